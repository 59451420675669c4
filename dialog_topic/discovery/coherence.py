"""How well each topic's utterances hold together."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.discovery.clusters import clusters_of, segments_of
from dialog_topic.discovery.script import prompts, wording
from dialog_topic.language.terms import idf, terms

MIXED = 0.6  # the coherence below which a subject is marked: higher marks more sound ones too
MIXED_STEP = 0.4  # and a step, which is put in more ways: "bye", "thanks", "take care"
STABLE = 0.7  # the share of a topic's segments that must be nearer to its other segments than to another topic
FEW = 5  # segments, below which chance may have made a topic


class Quality(NamedTuple):
    """What `Finding` says of a topic, under the same names."""

    coherence: float | None
    weak: Literal["mixed", "unstable"] | None


def assess(
    dialogues: Sequence[Sequence[Parsed]], assignments: Sequence[Sequence[str | None]], *, steps: bool = False
) -> dict[str, Quality]:
    """The quality of every topic that has an utterance, whoever assigned them: discovery, a tracker or a person.

    `dialogues` are from `Parser.parse_dialogues`, and `assignments` has a row for each. `steps` are judged by the
    wording of their prompts.
    """
    clusters = clusters_of(dialogues, assignments)
    segments = [
        (number, {w for u in part.values() for w in (wording(u) if steps else terms(u, names=False))})
        for number, cluster in enumerate(clusters.values())
        for segment in segments_of(cluster)
        for part in [(steps and prompts(segment)) or segment]
    ]
    sizes = Counter(number for number, _ in segments)
    coherences, stabilities = _measures(segments) if segments else ((), ())
    qualities = {}
    for number, (name, coherence, stability) in enumerate(zip(clusters, coherences, stabilities)):
        if sizes[number] < FEW:
            qualities[name] = Quality(None, "unstable")
        elif coherence < (MIXED_STEP if steps else MIXED):
            qualities[name] = Quality(float(coherence), "mixed")
        else:
            qualities[name] = Quality(float(coherence), "unstable" if stability < STABLE else None)
    return qualities


def _measures(segments: Sequence[tuple[int, set[str]]]) -> tuple[Floats, Floats]:
    """(topics,) Each topic's correlation with its best word, and the leave-one-out recall of its centroid."""
    from scipy import sparse
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.preprocessing import normalize

    topic = np.array([number for number, _ in segments])
    rows, sizes = np.arange(len(topic)), np.bincount(topic)
    members = sparse.csr_array((np.ones(len(topic)), (topic, rows)))
    words = sparse.csr_array(CountVectorizer(analyzer=sorted).fit_transform([*(said for _, said in segments), {""}]))[
        :-1
    ]
    inside, having = (members @ words).tocoo(), words.sum(axis=0)
    coherence = np.zeros(len(sizes))
    p, q = sizes[inside.row] / (len(topic) + 1), having[inside.col] / (len(topic) + 1)
    np.maximum.at(coherence, inside.row, (inside.data / (len(topic) + 1) - p * q) / np.sqrt(p * (1 - p) * q * (1 - q)))

    points = normalize(words * idf(len(topic) + 1, having)).tocsr()
    centroids = members @ points
    squares, own = (centroids**2).sum(axis=1), (points**2).sum(axis=1)
    products = (points @ centroids.T).toarray()
    cosines = products / np.sqrt(1e-9 + squares)
    rest = (squares[topic] - 2 * products[rows, topic] + own).clip(1e-9)
    cosines[rows, topic] = (products[rows, topic] - own) / np.sqrt(rest)
    return coherence, members @ (cosines[rows, topic] >= cosines.max(axis=1)) / sizes
