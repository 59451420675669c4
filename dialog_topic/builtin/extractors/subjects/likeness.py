"""Groups utterances by likeness alone, for lone requests, short scripted steps and very small corpora."""

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.neighbors import KNeighborsClassifier, kneighbors_graph
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from dialog_topic.builtin.extractors.subjects.talk import Ints, Sparse, Talk, links, sample, strongest
from dialog_topic.core.dialogue import Floats

DIMENSIONS = 100  # fewer join more synonyms, and more topics
GRAPH = 5_000  # distinct utterances in the graph; the rest join their nearest. Time grows with its square
NEIGHBOURS = 15
APART = 0.75  # the eigenvalue of a part of the graph that counts as a topic: lower finds more
MOST = 60  # topics, unless more are asked for
WORDS = 0.5  # the weight of words beside an encoder's vector
CHANCE = 0.05  # how well one utterance's group may predict the next one's in a list of unrelated requests
CONTEXT = 0.6  # the most that a neighbour weighs beside the utterance itself


def group(talk: Talk, topics: int | None) -> Ints:
    """(utterances,) Each one's topic, or -1. Neighbours count as far as their groups predict one another."""
    found = _group(talk.terms, talk.vectors, topics)
    later = np.flatnonzero(talk.position > 0)
    related = adjusted_mutual_info_score(found[later - 1], found[later]) if len(later) > 100 else 0
    if related < CHANCE:
        return found
    around = links((talk.position == 0).astype(np.float32), [min(CONTEXT, 3 * related)])
    return _group(normalize(talk.terms + around @ talk.terms), talk.vectors + around @ talk.vectors, topics)


def _group(terms: Sparse, vectors: Floats, topics: int | None) -> Ints:
    found = np.full(len(vectors), -1)
    said = np.flatnonzero((terms.sum(axis=1) > 0) | vectors.any(axis=1))
    if not len(said):
        return found
    _, _, axes = randomized_svd(terms, min(DIMENSIONS, *terms.shape), n_iter=4, random_state=0)
    points = normalize(terms[said] @ axes.T)
    if vectors.size:
        points = np.hstack([WORDS * points, normalize(vectors[said])])
    points, copy_of = np.unique(points.round(4), axis=0, return_inverse=True)
    chosen = sample(len(points), GRAPH)
    numbers = _cut(points[chosen], topics)
    if len(chosen) < len(points):
        numbers = KNeighborsClassifier(weights="distance").fit(points[chosen], numbers).predict(points)
    found[said] = numbers[copy_of]
    return found


def _cut(points: Floats, topics: int | None) -> Ints:
    """Spectral clustering of the graph of nearest neighbours."""
    if len(points) <= (topics or 3):
        return np.arange(len(points))
    near = kneighbors_graph(points, min(NEIGHBOURS, 1 + len(points) // 6))
    scale = sparse.diags_array(np.asarray((near + near.T).sum(axis=1)).ravel() ** -0.5)
    values, axes = strongest(scale @ (near + near.T) @ scale, topics or MOST)
    topics = topics or int((values >= APART).sum())
    numbers: Ints = KMeans(topics, n_init=5, random_state=0).fit_predict(normalize(axes[:, -topics:]))
    return numbers
