"""A title for a topic that most of its utterances bear out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dialog_topic.discovery.clusters import Cluster, segments_of
from dialog_topic.discovery.keywords import joined, overlap, phrases

CANDIDATES = 40  # of a topic's phrases that are weighed
OPENS = 0.7  # how much more a phrase counts where it brings the subject up: "weather", though more say "degrees"
ENOUGH = 0.75  # the share of a topic that one phrase must bear out to need no second
SECOND, RIVAL = 0.3, 0.7  # the share of the first's score that a second must have, where it is needed and where not
WHOLE = 0.6  # the share of a phrase's support that a longer one must keep to replace it: "account number" for "number"


class Title(NamedTuple):
    phrases: list[str]
    """One or two, best first; none if the topic has no nouns."""
    support: float
    """The share of the topic's utterances whose segment has one of them."""

    @property
    def text(self) -> str:
        return joined(self.phrases)


class _Segment(NamedTuple):
    size: int
    opening: set[str]
    phrases: set[str]


def titles(clusters: Sequence[Cluster]) -> list[Title]:
    """For each cluster, the phrases that most of its segments have and few others do."""
    topics = [list(map(_segment, segments_of(cluster))) for cluster in clusters]
    candidates = [_candidates(segments) for segments in topics]
    wanted = {phrase for found in candidates for phrase in found}
    topics = [[s._replace(phrases=wanted.intersection(_with_parts(s.phrases))) for s in topic] for topic in topics]
    overall = Counter(phrase for segments in topics for segment in segments for phrase in segment.phrases)
    return [_title(segments, found, overall) for segments, found in zip(topics, candidates)]


def _segment(segment: Cluster) -> _Segment:
    said = [set(phrases(utterance.tokens)) for utterance in segment.values()]
    return _Segment(len(said), set(_with_parts(said[0])), set().union(*said))


def _candidates(segments: Sequence[_Segment]) -> list[str]:
    counts = Counter(phrase for segment in segments for phrase in sorted(segment.phrases))
    return [phrase for phrase, _ in counts.most_common(CANDIDATES)]


def _with_parts(found: set[str]) -> Iterator[str]:
    """無料駐車場 bears out 駐車場, and "tickets" bears out "ticket"."""
    for phrase in found:
        yield phrase
        if phrase.isascii():
            yield from (phrase.removesuffix("s"), *phrase.split())
        else:
            yield from (part for n in range(2, len(phrase)) for part in (phrase[:n], phrase[-n:]))


def _title(segments: Sequence[_Segment], candidates: Sequence[str], overall: Counter[str]) -> Title:
    size = sum(segment.size for segment in segments) or 1

    def support(*chosen: str) -> float:
        return sum(segment.size for segment in segments if not segment.phrases.isdisjoint(chosen)) / size

    def score(phrase: str) -> float:
        having = [segment for segment in segments if phrase in segment.phrases]
        opens = sum(phrase in segment.opening for segment in having) / len(having)
        return support(phrase) * len(having) / overall[phrase] * (1 + OPENS * opens)

    scores = {phrase: score(phrase) for phrase in candidates}
    chosen, ranked = [], sorted(scores, key=lambda phrase: (-scores[phrase], -len(phrase)))
    if ranked:
        top = ranked[0]
        best = max((p for p in ranked if top in _with_parts({p}) and support(p) >= WHOLE * support(top)), key=len)
        least = (SECOND if support(top) < ENOUGH else RIVAL) * scores[top]
        chosen = [best, *(p for p in ranked if not overlap(p, best) and scores[p] >= least)][:2]
    return Title(chosen, support(*chosen))
