"""The time to train and to track, beside the peers in one run, on one core.

OMP_NUM_THREADS=1 python benchmarks/tracking_speed.py CORPORA [NAME]
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fugashi
from peers import BayesHmm, Crf

import dialog_topic as dt

ROUNDS = 7  # the contenders take turns, and each keeps its best, so that a busy spell harms none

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


def track(new_tracker: Callable[[], Callable[..., Any]], dialogues: list[dt.Dialogue]) -> None:
    for dialogue in dialogues:
        feed = new_tracker()
        for utterance in dialogue.utterances:
            feed(utterance.text, utterance.speaker)


def main(corpora: Path, name: str = "ja-hotel") -> None:
    test_file = corpora / f"{name}.test.jsonl"
    train, test = dt.read(corpora / f"{name}.train.jsonl"), dt.read(test_file)
    dt.train(train[:5])  # imports are no part of training
    (ours, model), (theirs, crf) = timed(dt.train, train), timed(Crf, train)
    print(f"training: {ours:.1f} s, CRFsuite {theirs:.1f} s ({theirs / ours:.1f} times as long)")

    paper, bayes, tagger = dt.train(train, method="paper"), BayesHmm(train), fugashi.Tagger()
    contenders = {
        "dialog-topic": lambda: model.tracker().feed,
        "--method paper": lambda: paper.tracker().feed,
        "MeCab alone": lambda: lambda text, _: [word.surface for word in tagger(text)],
        "CRFsuite, last 8": lambda: crf.tracker(window=8),
        "scikit-learn + hmmlearn": bayes.tracker,
    }
    rounds = [[timed(track, contender, test)[0] for contender in contenders.values()] for _ in range(ROUNDS)]
    best, turns = list(map(min, zip(*rounds))), sum(len(dialogue.utterances) for dialogue in test)
    for label, seconds in zip(contenders, best):
        print(f"{label:24} {seconds / turns * 1e6:6.0f} µs a turn {seconds / best[0]:6.2f} × dialog-topic")

    with tempfile.TemporaryDirectory() as folder:
        model.save(path := Path(folder, "model.dtm"))
        peak, own = map(int, subprocess.check_output([sys.executable, "-c", TRACK_ALL, path, test_file]).split())
        print(
            f"model: {path.stat().st_size / 2**20:.1f} MB, tracking in {own} MB of its own, {peak} MB with mapped files"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
