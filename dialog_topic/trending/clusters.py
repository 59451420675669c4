"""Groups new words, and the dialogues that hold them, by whether they are said together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dialog_topic.trending.bursts import Burst

Holders = Mapping[str, set[int]]
"""The places of a period's dialogues with each word."""

COINCIDENCE = 0.005  # the chance of a word's overlap with a cluster, below which it joins: higher merges two subjects


@dataclass
class Cluster:
    marks: list[str]
    """The words by which a dialogue belongs. It grew from the first."""
    words: set[str]
    """Those, and the other risen words that go with them."""
    places: set[int]


def grow(marks: Sequence[str], risen: Sequence[Burst], holders: Holders, dialogues: int) -> Cluster:
    """The dialogues with these words, then with the risen words that go with them, and so on."""
    from scipy.special import bdtrc

    cluster = Cluster(list(marks), set(marks), set().union(*(holders[word] for word in marks)))

    def joins(burst: Burst) -> bool:
        having, share = holders[burst.word], len(cluster.places) / dialogues
        shared = len(having & cluster.places)
        if burst.word in cluster.words or shared < len(having) * (1 + share) / 2:  # halfway from chance to always
            return False
        return burst.seeds or bool(bdtrc(shared - 1, len(having), share) <= COINCIDENCE)  # or it would start a twin

    while joining := list(filter(joins, risen)):
        for burst in joining:
            cluster.words.add(burst.word)
            if burst.marks:
                cluster.marks.append(burst.word)
                cluster.places |= holders[burst.word]
    return cluster
