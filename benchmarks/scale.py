"""Each feature on an input and on ten times as much: python benchmarks/scale.py CORPORA [SHAPE...] [--only PATTERN]

It needs Linux. Each figure is the CPU time of a forked process and the memory that it adds. The shapes are named in
SHAPES, of which `most_topics` runs only if asked for. `start_up` times whole commands on the bundled scenarios.
"""

import argparse
import gc
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import replace
from fnmatch import fnmatch
from itertools import cycle, groupby, islice
from multiprocessing import get_context
from pathlib import Path
from statistics import median

import psutil
from workload import as_installed

import dialog_topic as dt
from dialog_topic.cli import main as command
from dialog_topic.reports import audit_page
from dialog_topic.scenario.bundled import bundled
from dialog_topic.tracking.parser import Parser

LONG_UTTERANCES = 100


def said(dialogues):
    return [utterance for dialogue in dialogues for utterance in dialogue.utterances]


def more_dialogues(dialogues, times):
    return dialogues[: len(dialogues) // 10 * times]


def one_dialogue(dialogues, times):
    return [dt.Dialogue("long", tuple(said(more_dialogues(dialogues, times))))]


def long_utterances(dialogues, times):
    """Of 500 or 5,000 characters, each made of its own topic's talk."""
    talk = {topic: cycle(" ".join(u.text for u in said(dialogues) if u.topic == topic)) for topic in topics(dialogues)}
    long = [replace(u, text="".join(islice(talk[u.topic], 500 * times))) for u in said(dialogues)[:LONG_UTTERANCES]]
    return [dt.Dialogue(str(n), tuple(long[n : n + 10])) for n in range(0, len(long), 10)]


def more_topics(dialogues, times):
    """20 or 200 topics, dealt out to the segments of the same dialogues. Nothing tells them apart: the slowest case."""
    names = cycle(f"topic {n}" for n in range(20 * times))

    def dealt(dialogue):
        runs = zip((run for _, run in groupby(dialogue.utterances, lambda u: u.topic)), names)
        return replace(dialogue, utterances=tuple(replace(u, topic=name) for run, name in runs for u in run))

    return list(map(dealt, dialogues[: len(dialogues) // 4]))


def most_topics(dialogues, times):
    """200 topics, or the limit of 2,000, with two utterances each."""
    few = [replace(u, topic=f"topic {n // 2}") for n, u in enumerate(said(dialogues)[: 400 * times])]
    return [dt.Dialogue(str(n), tuple(few[n : n + 20])) for n in range(0, len(few), 20)]


SHAPES = {shape.__name__: shape for shape in (more_dialogues, one_dialogue, long_utterances, more_topics, most_topics)}


def topics(dialogues):
    """Each label as a required step, with five examples."""
    texts = {}
    for utterance in said(dialogues):
        texts.setdefault(utterance.topic, []).append(utterance.text)
    return {name: dt.Topic(examples=tuple(each[:5]), required=True) for name, each in texts.items() if name}


def live(model, dialogues, resume=False):
    for dialogue in dialogues:
        tracker = model.tracker()
        for utterance in dialogue.utterances:
            tracker.feed(utterance.text, utterance.speaker)
            tracker = model.tracker(json.dumps(tracker.snapshot())) if resume else tracker
        tracker.finish()


def features(dialogues):
    """What to time, by name. The commands find their files in the current folder."""
    model = dt.load("model.dtm")
    with Path("calls.jsonl").open("w") as file:
        for dialogue in dialogues:
            utterances = [{"speaker": u.speaker, "text": u.text, "topic": u.topic} for u in dialogue.utterances]
            print(json.dumps({"id": dialogue.id, "utterances": utterances}), file=file)
    logs = [replace(d, utterances=tuple(replace(u, topic=None) for u in d.utterances)) for d in dialogues]
    parser = Parser(dt.Scenario())
    lines = [
        "train -o new.dtm",
        "replay",
        "replay -m",
        "replay -m --format csv",
        "evaluate -m",
        "audit -m --html a.html",
    ]
    return {
        "train, labelled": lambda: dt.train(dialogues),
        "train, logs": lambda: dt.train(model.scenario, logs),
        "train, paper": lambda: dt.train(dialogues, method="paper"),
        "feed": lambda: live(model, dialogues),
        "feed, resuming every turn": lambda: live(model, dialogues, resume=True),
        "replay": lambda: [dt.replay(model, dialogue).finals for dialogue in dialogues],
        "evaluate": lambda: dt.evaluate(model, dialogues),
        "audit, with its page": lambda: audit_page.render(dt.audit(model, dialogues)),
        "segment": lambda: [dt.segment(dialogue, parser) for dialogue in dialogues],
    } | {f"`{line}`": lambda line=line: run(line) for line in lines}


def run(line):
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        status = command([*line.replace("-m", "-m model.dtm").split(), "calls.jsonl"])
    assert status == 0, line


def measure(work):
    """CPU seconds, and megabytes at the peak. The dictionary's pages, which processes share, do not count."""

    def child():
        gc.freeze()  # the benchmark's own data
        before, started = psutil.Process().memory_info(), time.process_time()
        work()
        seconds, peak = time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
        mapped = psutil.Process().memory_info().shared - before.shared
        results.put((seconds, max(0, peak - before.rss - mapped) / 1e6))

    results = get_context("fork").SimpleQueue()
    (process := get_context("fork").Process(target=child)).start()
    process.join()
    assert process.exitcode == 0
    return results.get()


def prepare(examples, dialogues=()):
    """Train the model apart: memory that this process had freed would hide what its children need."""
    measure(lambda: dt.train(dt.Scenario(topics=topics([*examples, *dialogues])), dialogues).save("model.dtm"))


def start_up():
    """Whole commands, which train on the spot: the medians of five runs, after one that compiles the bytecode."""
    print("\n| `replay -s` | s | CPU s |\n|---|--:|--:|")
    for name, folder in bundled().items():
        line, runs = [sys.executable, "-m", "dialog_topic", "replay", "-s", name, folder / "dialogue.txt"], []
        for _ in range(6):
            started, cpu = time.perf_counter(), sum(os.times()[2:4])
            subprocess.run(line, capture_output=True, check=True, env=as_installed(Path.cwd()))
            runs.append((time.perf_counter() - started, sum(os.times()[2:4]) - cpu))
        print("| {} | {:.2f} | {:.2f} |".format(name, *map(median, zip(*runs[1:]))), flush=True)


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("shapes", nargs="*", default=["start_up", *SHAPES][:-1])
    parser.add_argument("--corpus", default="ja-hotel")
    parser.add_argument("--only", default="*", help="a pattern for the features' names")
    parser.add_argument("--rounds", type=int, default=1, help="take the best of so many")
    options = parser.parse_args()
    corpus, others = (dt.read(options.folder / f"{options.corpus}.{part}.jsonl") for part in ("train", "test"))
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        prepare(corpus[:3])
        for work in features(corpus[:3]).values():  # everything is imported before any clock starts
            work()
        for name in options.shapes:
            if name == "start_up":
                start_up()
                continue
            columns = []
            for times in (1, 10):
                dialogues = SHAPES[name](corpus, times)
                prepare(dialogues) if name.endswith("topics") else prepare(corpus, others)
                chosen = (each for each in features(dialogues).items() if fnmatch(each[0], options.only))
                columns.append({feature: min(measure(work) for _ in range(options.rounds)) for feature, work in chosen})
            size = f"{len(said(dialogues)):,} utterances, {len(topics(dialogues))} topics"
            print(f"\n| {name}, up to {size} | s | s, larger | times | MB | MB, larger |\n|---|--:|--:|--:|--:|--:|")
            for feature in columns[0]:
                (short, small), (long, large) = (column[feature] for column in columns)
                print(
                    f"| {feature} | {short:.2f} | {long:.2f} | {long / short:.1f} | {small:.0f} | {large:.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
