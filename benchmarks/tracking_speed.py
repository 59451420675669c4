"""The time to train and to track, beside the peers in one run, on one core.

OMP_NUM_THREADS=1 python benchmarks/tracking_speed.py CORPORA [NAME]
"""

import gc
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any

import fugashi
import numpy as np
from peers import BayesHmm, Crf

import dialog_topic as dt

ROUNDS = 5  # the contenders take turns, and each keeps its best time for a dialogue, so that a busy spell harms none
IN_SERVICE, WARM_UP = 500, 30  # training dialogues that a contender takes once, and again before each round
FORK = multiprocessing.get_context("fork")

Work = Callable[[dt.Dialogue], object]

FIRST_TURN = "import sys, dialog_topic as dt; dt.load(sys.argv[1]).tracker().feed(sys.argv[2])"
TRACK_ALL = """
import sys, dialog_topic as dt
model = dt.load(sys.argv[1])
for dialogue in dt.stream(sys.argv[2]):
    dt.replay(model, dialogue)
print(*(int(line.split()[1]) // 1024 for line in open("/proc/self/status") if line.startswith(("VmHWM", "RssAnon"))))
"""


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    start = time.process_time()
    result = work(*arguments)
    return time.process_time() - start, result


def live(new_tracker: Callable[[], Callable[..., Any]]) -> Work:
    def track(dialogue: dt.Dialogue) -> None:
        feed = new_tracker()
        for utterance in dialogue.utterances:
            feed(utterance.text, utterance.speaker)

    return track


def first_sight(work: Work, seen: list[dt.Dialogue], unseen: list[dt.Dialogue]) -> list[float]:
    """The seconds for each unseen dialogue, after a warm-up. The work is forked, so that no cache outlives it."""

    def run() -> None:
        gc.get_referents(*gc.get_objects())  # a forked process copies each page at its first touch: get that over
        answers.put([timed(work, dialogue)[0] for dialogue in [*seen, *unseen]][len(seen) :])

    answers = FORK.SimpleQueue()
    FORK.Process(target=run).start()
    seconds: list[float] = answers.get()
    return seconds


def start_up(*arguments: Any) -> float:
    """The CPU time of a whole Python process."""
    usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.executable, [sys.executable, "-c", *arguments]), 0)[2]
    return usage.ru_utime + usage.ru_stime


def main(corpora: Path, name: str = "ja-hotel") -> None:
    test_file = corpora / f"{name}.test.jsonl"
    train, test = dt.read(corpora / f"{name}.train.jsonl"), dt.read(test_file)
    dt.train(train[:5])  # imports are no part of training
    (ours, model), (theirs, crf) = timed(dt.train, train), timed(Crf, train)
    print(f"training: {ours:.1f} s, CRFsuite {theirs:.1f} s ({theirs / ours:.1f} times as long)")

    paper, bayes, tagger = dt.train(train, method="paper"), BayesHmm(train), fugashi.Tagger()
    required = {name: replace(topic, required=True) for name, topic in model.scenario.topics.items()}
    scripted = dt.train(replace(model.scenario, topics=required), train)
    contenders: dict[str, Work] = {
        "feed": live(lambda: model.tracker().feed),
        "replay": lambda dialogue: dt.replay(model, dialogue).finals,
        "feed, all steps required": live(lambda: scripted.tracker().feed),
        "feed, --method paper": live(lambda: paper.tracker().feed),
        "MeCab alone": live(lambda: lambda text, _: [word.surface for word in tagger(text)]),
        "CRFsuite, last 8": live(lambda: crf.tracker(window=8)),
        "scikit-learn + hmmlearn": live(bayes.tracker),
    }
    for work, dialogue in product(contenders.values(), train[:IN_SERVICE]):
        work(dialogue)
    rounds = [[first_sight(work, train[:WARM_UP], test) for work in contenders.values()] for _ in range(ROUNDS)]
    best, turns = np.min(rounds, axis=0).sum(axis=1), sum(len(dialogue.utterances) for dialogue in test)
    for label, seconds in zip(contenders, best):
        print(f"{label:24} {seconds / turns * 1e6:6.0f} µs a turn {seconds / best[0]:6.2f} × feed")

    with tempfile.TemporaryDirectory() as folder:
        model.save(path := Path(folder, "model.dtm"))
        peak, own = map(int, subprocess.check_output([sys.executable, "-c", TRACK_ALL, path, test_file]).split())
        print(
            f"model: {path.stat().st_size / 2**20:.1f} MB, tracking in {own} MB of its own, {peak} MB with mapped files"
        )
        first = test[0].utterances[0].text
        numpy, ready = np.min([(start_up("import numpy"), start_up(FIRST_TURN, path, first)) for _ in range(ROUNDS)], 0)
        print(f"start-up to the first answer: {ready:.2f} s, {ready / numpy:.1f} × importing NumPy")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
