"""How well each topic's utterances hold together."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, groupby
from statistics import fmean
from typing import Literal, NamedTuple

from dialog_topic.core.dialogue import Parsed
from dialog_topic.language.terms import terms

SEGMENTS = 200  # of a topic that are compared in pairs: more take longer and change little
TYPICAL = 0.5  # the share of a term's segments that a topic must have for the term to be typical of it
MIXED = 0.3  # the coherence below which a topic is marked: higher marks more sound topics too
FEW = 5  # segments, below which a topic is marked as unstable


class Quality(NamedTuple):
    """What `Finding` says of a topic, under the same names."""

    coherence: float | None
    weak: Literal["mixed", "unstable"] | None


def assess(dialogues: Sequence[Sequence[Parsed]], assignments: Sequence[Sequence[str | None]]) -> dict[str, Quality]:
    """The quality of every topic that has an utterance, whoever assigned them: discovery, a tracker or a person.

    `dialogues` are from `Parser.parse_dialogues`, and `assignments` has a row for each.
    """
    segments: dict[str | None, list[set[str]]] = defaultdict(list)
    for dialogue, row in zip(dialogues, assignments):
        for name, run in groupby(zip(dialogue, row), lambda pair: pair[1]):
            segments[name].append({term for utterance, _ in run for term in terms(utterance, names=False)})
    overall = Counter(term for runs in segments.values() for run in runs for term in run)
    return {name: _quality(runs, overall) for name, runs in segments.items() if name is not None}


def _quality(segments: Sequence[set[str]], overall: Counter[str]) -> Quality:
    if len(segments) < 2:
        return Quality(None, "unstable")
    counts = Counter(term for segment in segments for term in segment)
    typical = {term for term, count in counts.items() if count >= TYPICAL * overall[term]}
    sample = [segment & typical for segment in segments[:: 1 + len(segments) // SEGMENTS]]
    coherence = fmean(not one.isdisjoint(other) for one, other in combinations(sample, 2))
    return Quality(coherence, "unstable" if len(segments) < FEW else "mixed" if coherence < MIXED else None)
