"""Spectral clustering of single utterances, for lone requests, short scripted steps and very small corpora."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering
from sklearn.linear_model import Ridge
from sklearn.metrics import adjusted_mutual_info_score
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import normalize

from dialog_topic.builtin.extractors.geometry import latent, loyalty, merged, sample, sums, top_eigenvectors
from dialog_topic.builtin.extractors.term_matrix import Ints, Sparse, TermMatrix, links, presence, weighted
from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.language.terms import PIECE, terms

DIMENSIONS = 200  # fewer join more synonyms, and more topics
WORD_PAIRS = (
    0.6  # the weight of two words together, by which 子供 × 温泉 parts from 景色 × 温泉: higher splits by phrasing
)
PAIRED = 12  # words of an utterance that are paired: more take memory by their square
PIECES = 0.33  # the weight of a piece of a word: higher lets long words drown short ones
IDF = 0.6  # the power of idf in a term's weight: higher splits topics by their details
GRAPH = 5_000  # distinct utterances in the graph; more find rarer topics, in time that grows with the square
WIDE, SHARP = 0.03, 3  # the graph that counts topics: neighbours as a share of it, and the power of their cosines
SHARPER = 4  # that power with an encoder, whose cosines run higher
REACH = 0.55  # the neighbours in the graph that is cut, as a share of a mean topic: fewer break up large topics
WIDEST = 0.05  # and at most this share of the graph
FEWEST = 10  # neighbours, unless the corpus is tiny
TIME = 7  # steps of a walk on the graph: more blur the details within a topic
LOYAL = 1.5  # the power of loyalty in a term's weight: higher lets one word decide
FOCUS = 1.5  # the weight of the part of a vector that tells its subject, beside the whole: higher joins near topics
STEPS = 3  # of moving every utterance to the nearest topic
PULL = 0.04  # the power of a topic's size in its pull on outliers
APART = 0.78  # the eigenvalue of a part of the graph that counts as a topic: lower finds more
ALIKE = 0.6  # the cosine from which two parts are one topic, said in two ways: higher finds more
MOST = 64  # topics, unless more are asked for
CHANCE = 0.38  # of the relatedness of neighbours times the root of their number: few shuffled lists reach it
PAIRS = 100  # of neighbours, below which their relatedness cannot be measured
GAIN = 8  # from the relatedness beyond chance to a neighbour's weight
FAINT, CONTEXT = 0.05, 0.6  # the least weight of a neighbour that is worth its noise, and the most


def group(corpus: TermMatrix, topics: int | None) -> Ints:
    """(utterances,) Each one's topic, or -1. Neighbours count as far as their groups predict one another."""
    words = _terms(corpus.utterances)
    found = _group(words, corpus.vectors, topics)
    later = np.flatnonzero(corpus.position > 0)
    if len(later) < PAIRS:
        return found
    related = adjusted_mutual_info_score(found[later - 1], found[later]) - CHANCE / len(later) ** 0.5
    if GAIN * related < FAINT:
        return found
    around = links((corpus.position == 0).astype(np.float32), [min(CONTEXT, GAIN * related)])
    return _group(normalize(words + around @ words), corpus.vectors + around @ corpus.vectors, topics)


def _terms(utterances: Sequence[Parsed]) -> Sparse:
    """(utterances, terms) Words, pieces of words, and pairs of words, since one utterance has little else to go by."""
    said = list(map(terms, utterances))
    words, pieces = (
        [[t for t in row if t.startswith(PIECE) == is_piece] for row in said] for is_piece in (False, True)
    )
    pairs = [list(map(" ".join, combinations(sorted(row[:PAIRED]), 2))) for row in words]
    kinds = [(1, words), (PIECES, pieces), (WORD_PAIRS, pairs)]
    return weighted(sparse.hstack([weight * presence(rows, least=2) for weight, rows in kinds], "csr"), IDF)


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
    """One graph counts the topics. Another, whose neighbourhoods suit topics of that size, is cut into them."""
    chosen = sample(len(vectors), GRAPH)
    plain = _points(terms, vectors)[chosen]

    def look(share: float, power: float, focus: bool = False) -> tuple[Floats, Floats, int]:
        """A first look shows which terms and directions keep to one subject, and the second weighs those more."""
        rough, _ = _diffuse(plain, share, power, topics)
        points = _points(
            normalize(terms * loyalty(terms[chosen], rough) ** LOYAL),
            _focused(vectors, chosen, rough) if focus else vectors,
        )
        return points, *_diffuse(points[chosen], share, power, topics)

    count = topics or look(WIDE, SHARPER if vectors.size else SHARP)[2]
    points, places, _ = look(min(WIDEST, REACH / count), 1, focus=bool(vectors.size))
    cut = AgglomerativeClustering(min(count, len(places))).fit_predict(places)
    for _ in range(STEPS):
        found: Ints = (points @ normalize(sums(points[chosen], cut)).T * np.bincount(cut) ** PULL).argmax(axis=1)
        cut = found[chosen] = _spare(cut, found[chosen])
    return found if topics else merged(points, found, alike=ALIKE)


def _focused(vectors: Floats, chosen: Ints, places: Floats) -> Floats:
    """Each vector, beside the place in the graph that a ridge regression predicts from it. Phrasing predicts none."""
    vectors = normalize(vectors)
    predicted = Ridge(0.5).fit(vectors[chosen], places - places.mean(axis=0)).predict(vectors)
    return np.hstack([vectors, FOCUS * normalize(predicted)], dtype=np.float32)


def _spare(before: Ints, after: Ints) -> Ints:
    """The new groups, except that one which would be wiped out keeps its members."""
    while (lost := ~np.isin(before, after)).any():
        after = np.where(lost, before, after)
    return after


def _points(terms: Sparse, vectors: Floats) -> Floats:
    """(utterances, dimensions) Latent semantic analysis of the terms, beside the encoder's vectors if there are any."""
    words = latent(terms, DIMENSIONS)
    return np.hstack([words, normalize(vectors)]) if vectors.size else words


def _diffuse(points: Floats, share: float, power: float, topics: int | None) -> tuple[Floats, int]:
    """Where a random walk between near neighbours leads from each point, and how many parts it seldom leaves."""
    size = len(points)
    neighbours = max(int(share * size), min(FEWEST, 3 + size // 30, 1 + size // 6))
    near = kneighbors_graph(normalize(points), neighbours, mode="distance")
    near.data = (1 - near.data**2 / 2).clip(1e-3) ** power
    scale = sparse.diags_array(np.asarray((near + near.T).sum(axis=1)).ravel() ** -0.5)
    values, axes = top_eigenvectors(scale @ (near + near.T) @ scale, max(topics or 0, MOST))
    return normalize(axes * values.clip(0) ** TIME), int((values >= APART).sum())
