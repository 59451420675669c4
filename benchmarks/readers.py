"""Reading beside tracking, start-up and streaming: python benchmarks/readers.py CORPORA [PART...]

CORPORA holds NAME.scenario.yaml, NAME.train.jsonl and NAME.test.jsonl. The parts are named in PARTS.
"""

import csv
import json
import logging
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median

import openpyxl

import dialog_topic as dt
from dialog_topic.language.names import Roles

TIMED = "ja-hotel"
SIZES = (5_000, 50_000)
STREAMED = (10_000, 100_000, 1_000_000)
DIALOGUE = 20  # utterances, in the formats that hold several dialogues


def clock(n):
    return f"{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02}"


def in_dialogues(items):
    return [items[start : start + DIALOGUE] for start in range(0, len(items), DIALOGUE)]


def write_formats(utterances, folder):
    """The same utterances in every format, by its name."""
    said = [(n, u.speaker, u.text) for n, u in enumerate(utterances)]
    role = {speaker: "user" if speaker == said[0][1] else "assistant" for _, speaker, _ in said}
    texts = {
        "text.txt": "\n---\n".join("\n".join(part) for part in in_dialogues([f"{s}: {t}" for _, s, t in said])),
        "text with times.txt": "\n".join(f"[{clock(n)}] {s}: {t}" for n, s, t in said),
        "JSON Lines.jsonl": "\n".join(
            json.dumps({"utterances": part}) for part in in_dialogues([{"speaker": s, "text": t} for _, s, t in said])
        ),
        "chat messages.jsonl": "\n".join(
            json.dumps({"messages": part})
            for part in in_dialogues([{"role": role[s], "content": t} for _, s, t in said])
        ),
        "LINE.txt": "2025/01/12(日)\n" + "\n".join(f"{clock(n)[3:]}\t{s}\t{t}" for n, s, t in said),
        "WebVTT.vtt": "WEBVTT\n\n"
        + "\n".join(f"{clock(n)}.000 --> {clock(n)}.900\n<v {s}>{t}</v>\n" for n, s, t in said),
        "SRT.srt": "\n".join(f"{n + 1}\n{clock(n)},000 --> {clock(n)},900\n{s}: {t}\n" for n, s, t in said),
        "Whisper.json": json.dumps({"segments": [{"start": n, "speaker": s, "text": t} for n, s, t in said]}),
        "Amazon.json": json.dumps(
            {"Transcript": [{"BeginOffsetMillis": n, "ParticipantRole": role[s], "Content": t} for n, s, t in said]}
        ),
        "Rasa.json": json.dumps({"events": [{"event": "user", "timestamp": 1.7e9 + n, "text": t} for n, _, t in said]}),
    }
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
    rows = [("通話ID", "時刻", "話者", "発話"), *((n // DIALOGUE, clock(n), s, t) for n, s, t in said)]
    with (folder / "CSV in CP932.csv").open("w", encoding="cp932", errors="replace", newline="") as file:
        csv.writer(file).writerows(rows)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(folder / "xlsx.xlsx")
    return {path.stem: path for path in sorted(folder.iterdir(), key=lambda path: path.name.lower())}


def microseconds(work, argument, count, repeats=3):
    """CPU time an utterance, the best of several runs."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work(argument)
        times.append(time.process_time() - start)
    return min(times) / count * 1e6


def process(*arguments):
    """The CPU seconds and peak megabytes of a Python process."""
    child = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, arguments
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def table(header, rows):
    for row in [header, ["---", *["--:"] * (len(header) - 1)], *rows]:
        print("|", " | ".join(row), "|")
    print(flush=True)


def timed_model(corpora, folder):
    """A model's file, trained in a process of its own, and utterances that it has not seen."""
    if not (path := folder / "model.dtm").exists():
        process("-m", "dialog_topic", "train", corpora / f"{TIMED}.train.jsonl", "-o", path)
    return path, [u for dialogue in dt.read(corpora / f"{TIMED}.test.jsonl") for u in dialogue.utterances]


def start_up(corpora, folder):
    model, pool = timed_model(corpora, folder)
    (call := folder / "call.txt").write_text("\n".join(f"{u.speaker}: {u.text}" for u in pool[:30]), encoding="utf-8")
    commands = [("-c", "import numpy"), ("-m", "dialog_topic", "replay", call, "-m", model)]
    numpy, replay = map(median, zip(*([process(*command)[0] for command in commands] for _ in range(15))))
    table(
        ["import numpy, ms", "replay, ms", "ratio"],
        [[f"{numpy * 1e3:.0f}", f"{replay * 1e3:.0f}", f"{replay / numpy:.1f}"]],
    )


def streaming(corpora, folder):
    (model, pool), path, rows = timed_model(corpora, folder), folder / "corpus.jsonl", []
    for size in STREAMED:
        said = ({"speaker": u.speaker, "text": f"{u.text} {n}"} for n, u in enumerate(cycle(pool)))  # all different
        with path.open("w") as file:
            for number in range(size // DIALOGUE):
                print(json.dumps({"id": number, "utterances": list(islice(said, DIALOGUE))}), file=file)
        seconds, peak = process("-m", "dialog_topic", "replay", path, "-m", model, "--format", "jsonl")
        rows.append([f"{size:,}", f"{seconds:.1f}", f"{peak:.0f}"])
    table(["utterances", "CPU seconds", "peak memory, MB"], rows)


def formats(corpora, folder):
    path, pool = timed_model(corpora, folder)
    model, costs = dt.load(path), {}

    def track(utterances):
        for part in in_dialogues(utterances):
            dt.replay(model, dt.Dialogue("", tuple(part)))

    tracking = microseconds(track, pool, len(pool))
    for size in SIZES:
        (written := folder / str(size)).mkdir()
        for name, path in write_formats(list(islice(cycle(pool), size)), written).items():
            assert sum(len(dialogue.utterances) for dialogue in dt.stream(path)) == size, name
            costs.setdefault(name, []).append(microseconds(dt.read, path, size))
    print(f"Tracking takes {tracking:.0f} µs an utterance.\n")
    rows = [[name, *(f"{cost:.1f}" for cost in each), f"{each[-1] / tracking:.0%}"] for name, each in costs.items()]
    table(["format", *(f"µs an utterance, of {size:,}" for size in SIZES), "share of tracking"], rows)


RUNS = [*"1aAあ漢 \t:-.,;|\"'([{<&*#\\\n", "1:", "1/", "a ", "A: ", "<a ", "a.", "1\n", " \n", "--> "]
PLACES = {  # where a run is put, in place of @
    "text": ("a.txt", "@x"),
    "text after a name": ("a.txt", "A: はい\nB: @x\n1:00 @x"),
    "model-written": ("a.txt", "[model-written]\n[topic: a]\nA: はい\nB: はい\n@x"),
    "LINE": ("a.txt", "2025/01/12(日)\n@x\n9:00\tA\t@x"),
    "LINE, from the start": ("a.txt", "2025/01/12(日)\n9:00\tA\tはい\n9:00\t@x"),
    "subtitles": ("a.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\n@x"),
    "header": ("a.csv", "text,@x\na,b"),
    "cells": ("a.csv", "text,time,turn,operator,other\n" + ",".join(['"@x"'] * 5)),
    "speaker": ("a.csv", 'text,speaker,role\na,"@x","@x"'),
    "unknown table": ("a.csv", 'a,b\n"@x",c'),
    "JSON": ("a.json", '{"text": "@x", "list": [{"@x": "@x"}]}'),
    "Rasa": ("a.jsonl", '{"event": "user", "sender_id": "@x", "text": "/@x", "timestamp": "@x"}'),
}


def growth(corpora, folder):
    """Long runs of one character class in each place, at two lengths. A refusal counts as an answer."""

    def read(path):
        with suppress(dt.TranscriptError):
            [Roles({})(u.speaker) for dialogue in dt.read(path) for u in dialogue.utterances]

    logging.disable()
    rows = []
    for place, (name, form) in PLACES.items():
        costs = {}
        for run, length in product(RUNS, (9_000, 90_000)):
            (folder / name).write_text(form.replace("@", run * (length // len(run))), encoding="utf-8")
            costs[run, length] = microseconds(read, folder / name, 1000, repeats=1)
        worst = max(RUNS, key=lambda run: costs[run, 90_000])
        rows.append([place, f"`{worst!r}`", f"{costs[worst, 9_000]:.0f}", f"{costs[worst, 90_000]:.0f}"])
    table(["place", "slowest run", "ms, 9,000 characters", "ms, 90,000"], rows)


PARTS = {part.__name__: part for part in (start_up, streaming, formats, growth)}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[2:] or PARTS:
            PARTS[part](Path(sys.argv[1]), Path(scratch))
