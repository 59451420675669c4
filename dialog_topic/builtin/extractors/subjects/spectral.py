"""Spectral clustering of single utterances, for lone requests, short scripted steps and very small corpora."""

import numpy as np
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize

from dialog_topic.builtin.extractors.geometry import latent, loyalty, merged, sample, sums, top_eigenvectors
from dialog_topic.builtin.extractors.term_matrix import Ints, Sparse, TermMatrix, links
from dialog_topic.core.dialogue import Floats

DIMENSIONS = 100  # fewer join more synonyms, and more topics
GRAPH = 5_000  # distinct utterances in the graph; more find rarer topics, in time that grows with the square
NEIGHBOURS = 0.01  # as a share of the graph: fewer keep small topics apart, and break up large ones
FEWEST = 8  # neighbours, unless the corpus is tiny
TIME = 10  # steps of a walk on the graph: more blur the details within a topic
LOYAL = 1.5  # the power of loyalty in a term's weight: higher lets one word decide
EXTRA = 1.3  # parts cut for each topic: more keep large topics whole, and join small ones
STEPS = 2  # of moving every utterance to the nearest topic
PULL = 0.04  # the power of a topic's size in its pull on outliers
APART = 0.78  # the eigenvalue of a part of the graph that counts as a topic: lower finds more
MOST = 64  # topics, unless more are asked for
CHANCE = 0.38  # of the relatedness of neighbours times the root of their number: few shuffled lists reach it
PAIRS = 100  # of neighbours, below which their relatedness cannot be measured
GAIN = 8  # from the relatedness beyond chance to a neighbour's weight
FAINT, CONTEXT = 0.05, 0.6  # the least weight of a neighbour that is worth its noise, and the most


def group(corpus: TermMatrix, topics: int | None) -> Ints:
    """(utterances,) Each one's topic, or -1. Neighbours count as far as their groups predict one another."""
    found = _group(corpus.terms, corpus.vectors, topics)
    later = np.flatnonzero(corpus.position > 0)
    if len(later) < PAIRS:
        return found
    related = adjusted_mutual_info_score(found[later - 1], found[later]) - CHANCE / len(later) ** 0.5
    if GAIN * related < FAINT:
        return found
    around = links((corpus.position == 0).astype(np.float32), [min(CONTEXT, GAIN * related)])
    return _group(normalize(corpus.terms + around @ corpus.terms), corpus.vectors + around @ corpus.vectors, topics)


def _group(terms: Sparse, vectors: Floats, topics: int | None) -> Ints:
    found = np.full(len(vectors), -1)
    said = np.flatnonzero((terms.sum(axis=1) > 0) | vectors.any(axis=1))
    if len(said):
        points = _points(terms[said], vectors[said]).round(4)
        _, first, copy_of = np.unique(points, axis=0, return_index=True, return_inverse=True)
        copy_of = copy_of.ravel()  # a column in NumPy 2.0.0
        few = len(first) <= (topics or 2)
        found[said] = copy_of if few else _cluster(terms[said[first]], vectors[said[first]], topics)[copy_of]
    return found


def _cluster(terms: Sparse, vectors: Floats, topics: int | None) -> Ints:
    """A first look shows which terms keep to one subject. The second weighs those more, and is cut into topics."""
    chosen = sample(len(vectors), GRAPH)
    rough, _ = _diffuse(_points(terms, vectors)[chosen], topics)
    points = _points(normalize(terms * loyalty(terms[chosen], rough) ** LOYAL), vectors)
    places, parts = _diffuse(points[chosen], topics)
    count = topics or parts
    # Ward's method cuts evenly, and so splits large topics. Merging the most alike of a few extra parts mends that.
    ward = AgglomerativeClustering(min(int(EXTRA * count), len(places)))
    cut = merged(places, ward.fit_predict(places), down_to=count)
    for _ in range(STEPS):
        found: Ints = (points @ normalize(sums(points[chosen], cut)).T * np.bincount(cut) ** PULL).argmax(axis=1)
        cut = found[chosen] = _spare(cut, found[chosen])
    return found


def _spare(before: Ints, after: Ints) -> Ints:
    """The new groups, except that one which would be wiped out keeps its members."""
    while (lost := ~np.isin(before, after)).any():
        after = np.where(lost, before, after)
    return after


def _points(terms: Sparse, vectors: Floats) -> Floats:
    """(utterances, dimensions) Latent semantic analysis of the terms, beside the encoder's vectors if there are any."""
    words = latent(terms, DIMENSIONS)
    return np.hstack([words, normalize(vectors)]) if vectors.size else words


def _diffuse(points: Floats, topics: int | None) -> tuple[Floats, int]:
    """Where a random walk between near neighbours leads from each point, and how many parts it seldom leaves."""
    size, share = len(points), min(NEIGHBOURS, 0.5 / (topics or 1))
    near = kneighbors_graph(points, max(int(share * size), min(FEWEST, 3 + size // 30, 1 + size // 6)))
    scale = sparse.diags_array(np.asarray((near + near.T).sum(axis=1)).ravel() ** -0.5)
    values, axes = top_eigenvectors(scale @ (near + near.T) @ scale, max(topics or 0, MOST))
    return normalize(axes * values.clip(0) ** TIME), int((values >= APART).sum())
