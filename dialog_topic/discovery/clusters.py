"""Groups of utterances, and their unbroken stretches."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from itertools import groupby

from dialog_topic.core.dialogue import Parsed
from dialog_topic.discovery.result import Place

Cluster = dict[Place, Parsed]


def clusters_of[Name: Hashable](
    dialogues: Sequence[Sequence[Parsed]], names: Sequence[Sequence[Name | None]]
) -> dict[Name, Cluster]:
    """The utterances under each name, largest first. `names` has a row a dialogue."""
    clusters: dict[Name, Cluster] = defaultdict(dict)
    for d, row in enumerate(names):
        for u, name in enumerate(row):
            if name is not None:
                clusters[name][Place(d, u)] = dialogues[d][u]
    return dict(sorted(clusters.items(), key=lambda item: -len(item[1])))


def segments_of(cluster: Cluster) -> list[Cluster]:
    """A cluster's unbroken stretches of dialogue."""
    runs = groupby(enumerate(cluster), lambda item: (item[1].dialogue, item[1].utterance - item[0]))
    return [{place: cluster[place] for _, place in run} for _, run in runs]
