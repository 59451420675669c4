"""Fits the calibration that ships, for models without labelled dialogues, and writes sequence/calibration.json.

python tools/acts/calibrate.py CORPORA

Each model learns from a scenario's examples alone, and follows labelled dialogues that the shift model has not seen.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
from sessions import CALIBRATING, CHATS, DESKS, PUBLIC, labelled

import dialog_topic as dt
from dialog_topic.core.dialogue import Floats
from dialog_topic.plugin.protocols import classify_all
from dialog_topic.sequence import calibration
from dialog_topic.sequence.calibration import OUTPUTS, ROWS, Batch
from dialog_topic.sequence.transitions import Transitions

DIALOGUES = 300  # of each corpus
EXAMPLES = 4  # of each topic of a written desk
VARIANCE = 0.001  # of each weight around its prior
# A move along the chart needs words that fit a topic, and a restart needs a request: the more so among many topics.
# A question for a detail and its answer restart nothing, whatever words they share with a topic.
PRIOR = {
    "always": (-1.2, -1.6, 0, -2, -1),
    "shift": (0.7, 1, 0, 0, 0),
    "learned shift": (1, 1, 0, 0, 0),
    "off script": (-2, -0.5, 0.5, 0, 0),
    "topics": (0, 1.5, 0, 0, 0),
    "length": (0, 0, 0, 0.4, 0.4),
    "detail": (0, -1.5, 0, 0, -1),
    "answer": (-0.5, -1.5, 0, 0, -0.7),
    "after detail": (-0.7, -0.5, 0, 0, -0.3),
    "request": (-0.5, 0.5, 0, 0, 0),
} | dict.fromkeys(["followup", "yes", "no", "ack", "close", "invite"], (-0.5, -0.5, 0, 0, -0.7))

Problem = tuple[Batch, Transitions]


def prior() -> Floats:
    return np.array([PRIOR.get(name, (0,) * len(OUTPUTS)) for name in ROWS], float)


def problem(scenario: dt.Scenario, dialogues: list[dt.Dialogue]) -> Problem:
    """The dialogues whole, and every third also as the user's turns alone."""
    model, trials = dt.train(scenario), []
    users = [[u for u in dialogue.utterances if u.speaker == "user"] for dialogue in dialogues[::3]]
    for said in [*(dialogue.utterances for dialogue in dialogues), *users]:
        parsed = model.parser.parse_all(said)
        topics = [model.topics.index(u.topic) if u.topic in model.topics else None for u in said]
        for n, utterance in enumerate(parsed[1:], 1):  # a neutral reply, or a request that fits no topic, moves nothing
            if topics[n] is None and not {"invite", "close"} & {clause.act for clause in utterance.clauses}:
                topics[n] = topics[n - 1]
        trials.append(dt.Trial(classify_all(model.classifier, parsed), topics, utterances=parsed))
    return calibration.labelled_batch(trials, len(model.topics)), model.segmenter.transitions


def from_openers(dialogues: list[dt.Dialogue]) -> dt.Scenario:
    """A scenario whose examples are the last few utterances that open each topic."""
    openers = defaultdict(list)
    for dialogue in dialogues:
        for topic, run in groupby(dialogue.utterances, lambda utterance: utterance.topic):
            openers[topic].append(next(run).text)
    return dt.Scenario({topic: dt.Topic(examples=tuple(texts[-EXAMPLES:])) for topic, texts in openers.items()})


def problems(corpora: Path) -> Iterator[Problem]:
    unseen = {name: slice(seen, seen + DIALOGUES) for name, seen in PUBLIC.items()} | dict.fromkeys(
        CHATS, slice(CALIBRATING)
    )
    for name, part in unseen.items():
        yield problem(
            dt.Scenario.load(corpora / f"{name}.scenario.yaml"), dt.read(corpora / f"{name}.train.jsonl")[part]
        )
    for dialogues in map(labelled, DESKS):
        yield problem(from_openers(dialogues[::2]), dialogues[1::2])


def save(weights: Floats) -> None:
    rows = (f"  {json.dumps(name)}: {row}" for name, row in zip(ROWS, (weights.round(2) + 0).tolist()))
    Path(calibration.__file__).with_suffix(".json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    save(calibration.calibrate(list(problems(Path(sys.argv[1]))), prior(), VARIANCE))
