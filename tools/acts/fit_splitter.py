"""Fits the splitter that needs no scenario, and prints the WEIGHTS of dialog_topic/builtin/segmenters/shifts.py.

python tools/acts/fit_splitter.py CORPORA

It is a logistic regression over the gaps between utterances, in which each source counts alike.
"""

import sys
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise
from pathlib import Path

import numpy as np
from sessions import DESKS, HERE, PUBLIC, labelled
from sklearn.linear_model import LogisticRegression

import dialog_topic as dt
from dialog_topic.builtin.segmenters.shifts import WINDOW, Features, features, initiative
from dialog_topic.core.dialogue import Parsed
from dialog_topic.language.acts import ASIDES
from dialog_topic.tracking.parser import Parser

DIALOGUES = 300  # as they are, and as many with long topics
ROUNDS = 3
BOLDER = 1.0  # added to the log-odds, since Pk forgives a near miss; chosen on training splits

Case = tuple[Sequence[Parsed], Features, list[bool]]


def sources(corpora: Path) -> Iterator[list[dt.Dialogue]]:
    """Only the last has taught the shift model, which is therefore too often right on it."""
    hotel = dt.read(corpora / "ja-hotel.train.jsonl")[PUBLIC["ja-hotel"] :]
    yield hotel[:DIALOGUES]
    yield list(long_topics(hotel[-DIALOGUES:]))
    yield [dialogue for path in DESKS for dialogue in labelled(path)[1::2]]
    paths = sorted([*HERE.glob("*/bots-*.txt"), *HERE.glob("*/calls-*.txt")])
    yield [dialogue for path in paths for dialogue in labelled(path)[::3]]


def long_topics(dialogues: Sequence[dt.Dialogue]) -> Iterator[dt.Dialogue]:
    """Their segments, sorted by topic and dealt out anew, so that a new request is often on the same subject."""
    segments = [list(run) for dialogue in dialogues for _, run in groupby(dialogue.utterances, lambda u: u.topic)]
    segments.sort(key=lambda segment: segment[0].topic)
    runs = [list(chain(*segments[n : n + 3])) for n in range(0, len(segments), 3)]
    for one, other in zip(runs[: len(runs) // 2], runs[len(runs) // 2 :]):
        yield dt.Dialogue("long", (*one, *other))


def cases(dialogues: Sequence[dt.Dialogue]) -> Iterator[Case]:
    parser = Parser(dt.Scenario())
    for dialogue in dialogues:
        if len(said := parser.parse_all(dialogue.utterances)) > WINDOW + 1:
            yield said, features(said), list(shifts(said, dialogue))


def shifts(said: Sequence[Parsed], dialogue: dt.Dialogue) -> Iterator[bool]:
    """A greeting or a closing is a topic in a script, but has no subject to name a segment by."""
    for n, (before, now) in enumerate(pairwise(dialogue.utterances), 1):
        begun = any(utterance.manner.act not in ASIDES for utterance in said[:n])
        yield before.topic != now.topic and begun and said[n].manner.act != "close"


def fit(groups: Sequence[Sequence[Case]]) -> dict[str, float]:
    """The initiative depends on the other weights, so they are fitted in rounds."""
    every = list(chain(*groups))
    shifted = [shift for *_, gaps in every for shift in gaps]
    shares = [len(every) / len(group) for group in groups for *_, gaps in group for _ in gaps]
    weights = dict.fromkeys([*every[0][1], "initiative"], 0.0)
    for _ in range(ROUNDS):
        rows = [np.column_stack([*found.values(), initiative(said, found, weights)]) for said, found, _ in every]
        fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(np.vstack(rows), shifted, shares)
        weights = dict(zip(weights, fitted.coef_[0].round(1).tolist()))
    return weights | {"always": round(weights["always"] + BOLDER, 1)}


if __name__ == "__main__":
    print(fit([list(cases(dialogues)) for dialogues in sources(Path(sys.argv[1]))]))
