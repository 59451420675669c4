"""The measures, over labels and answers. An utterance without a label is not scored, and no answer is a wrong one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby, pairwise
from statistics import fmean
from typing import Any, NamedTuple, Self

import numpy as np

Labels = Sequence[str | None]

LISTED = 10  # confusions and dialogues


class Outcome(NamedTuple):
    """One dialogue's labels beside a model's answers."""

    source: str
    dialogue: str
    labels: Labels
    live: Labels
    confidence: Sequence[float]
    final: Labels


@dataclass(frozen=True)
class TopicScore:
    precision: float
    recall: float
    f1: float
    utterances: int


@dataclass(frozen=True)
class Confusion:
    label: str
    answer: str | None
    utterances: int


@dataclass(frozen=True)
class DialogueScore:
    source: str
    dialogue: str
    live: float
    utterances: int


@dataclass(frozen=True)
class Evaluation:
    """`topics`, `confusions` and `worst` are of the live answers."""

    dialogues: int
    utterances: int
    live: float
    final: float
    ece: float
    """The expected calibration error of the confidence."""
    pk: float | None
    """Of the final segments, over the fully labelled dialogues."""
    delay: float | None
    """The mean number of utterances before the live answer follows a change, of those that it does follow."""
    missed_changes: float | None
    """The share of changes that it never follows."""
    topics: dict[str, TopicScore]
    confusions: list[Confusion]
    worst: list[DialogueScore]
    trained_on: int = 0
    """How many of the dialogues the model has learned from."""

    @classmethod
    def of(cls, outcomes: Sequence[Outcome]) -> Self:
        rows = [row for o in outcomes for row in zip(o.labels, o.live, o.confidence, o.final) if row[0] is not None]
        labels, live, confidence, final = zip(*rows)
        right = [label == answer for label, answer in zip(labels, live)]
        pks = [error for o in outcomes if None not in o.labels and (error := pk(o.labels, o.final)) is not None]
        waits = [wait for o in outcomes for wait in delays(o.labels, o.live)]
        followed = [wait for wait in waits if wait is not None]
        confused = Counter(pair for pair in zip(labels, live) if pair[0] != pair[1])
        scores = [score for o in outcomes if (score := _dialogue_score(o))]
        return cls(
            dialogues=len(scores),
            utterances=len(rows),
            live=fmean(right),
            final=fmean(label == answer for label, answer in zip(labels, final)),
            ece=calibration_error(confidence, right),
            pk=fmean(pks) if pks else None,
            delay=fmean(followed) if followed else None,
            missed_changes=1 - len(followed) / len(waits) if waits else None,
            topics=topic_scores(labels, live),
            confusions=[Confusion(*pair, count) for pair, count in confused.most_common(LISTED)],
            worst=sorted((score for score in scores if score.live < 1), key=lambda score: score.live)[:LISTED],
        )

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def topic_scores(labels: Sequence[str], answers: Labels) -> dict[str, TopicScore]:
    """For each topic that is a label, commonest first."""
    said, hits = Counter(answers), Counter(label for label, answer in zip(labels, answers) if label == answer)
    return {
        t: TopicScore(hits[t] / max(1, said[t]), hits[t] / count, 2 * hits[t] / (count + said[t]), count)
        for t, count in Counter(labels).most_common()
    }


def calibration_error(confidence: Sequence[float], right: Sequence[bool]) -> float:
    """The mean gap between confidence and accuracy, over ten bins of equal width."""
    sure = np.array(confidence)
    bins = np.minimum(sure * 10, 9).astype(int)
    return float(np.abs(np.bincount(bins, sure - right)).sum() / len(sure))


def pk(labels: Sequence[object], answers: Sequence[object]) -> float | None:
    """How often two utterances half a true segment apart are wrongly put in, or not in, one segment."""
    true, found = (np.cumsum([0, *(a != b for a, b in pairwise(each))]) for each in (labels, answers))
    k = max(2, round(len(true) / (true[-1] + 1) / 2))
    return float(np.mean((true[k:] == true[:-k]) != (found[k:] == found[:-k]))) if len(true) > k else None


def delays(labels: Labels, live: Labels) -> Iterator[int | None]:
    """For each change of topic, how many utterances late the live answer is; None if it never follows.

    >>> list(delays("aabbbc", "aaabbb"))
    [1, None]
    """
    runs = [(label, [answer for _, answer in run]) for label, run in groupby(zip(labels, live), lambda pair: pair[0])]
    for (before, _), (label, answers) in pairwise(runs):
        if before is not None and label is not None:
            yield answers.index(label) if label in answers else None


def _dialogue_score(outcome: Outcome) -> DialogueScore | None:
    right = [label == answer for label, answer in zip(outcome.labels, outcome.live) if label is not None]
    return DialogueScore(outcome.source, outcome.dialogue, fmean(right), len(right)) if right else None
