"""Groups the utterances of connected dialogue, where a topic runs on until somebody changes it.

Knowing the topics shows where they shift, and knowing the shifts shows which words belong together. So each round
clusters afresh under the shifts of the last, and then refines both with a hidden Markov model.
"""

import numpy as np
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from dialog_topic.builtin.extractors.subjects import persistence
from dialog_topic.builtin.extractors.subjects.gate import Gate
from dialog_topic.builtin.extractors.subjects.talk import FOLDS, Ints, Sparse, Talk, sample
from dialog_topic.core.dialogue import Floats
from dialog_topic.core.progress import progress

ROUNDS = 3
STEPS = 2  # times a round that the gate is refitted
SPARE = 4  # dimensions beyond one a topic
SEEDS = 20_000  # utterances that k-means sees
TRUST = 0.6  # the weight of an utterance's own words: higher follows short topics, and also mere changes of function
SMOOTHING = 0.05
PURITY = 1.0


def group(talk: Talk, topics: int | None) -> Ints:
    """(utterances,) Each one's topic."""
    gate = Gate(talk)
    shift = gate.guess
    count = topics or persistence.count(talk, shift)
    for _ in progress(range(ROUNDS), "grouping"):
        points = persistence.subjects(talk, shift, count + SPARE)
        means = KMeans(count, n_init=4, random_state=0).fit(points[sample(len(points), SEEDS)])
        belief = np.eye(count, dtype=np.float32)[means.predict(points)]
        terms = talk.terms @ sparse.diags_array(_loyalty(talk.terms, points))
        for step in range(2 * STEPS):
            belief, shifted = smooth(_evidence(terms, belief, talk.fold), shift, talk.position, belief.mean(axis=0))
            if step % 2 == 0:
                shift = gate.learn(shifted)
    found: Ints = belief.argmax(axis=1)
    return found


def _loyalty(terms: Sparse, points: Floats) -> Floats:
    """(terms,) How far each term keeps to one subject: the length of the mean of its points. The average is 1."""
    lengths = np.linalg.norm(normalize(terms.T, "l1") @ points, axis=1)
    loyalty: Floats = (lengths / np.average(lengths, weights=terms.sum(axis=0))) ** PURITY
    return loyalty


def _evidence(terms: Sparse, belief: Floats, fold: Ints) -> Floats:
    """(utterances, topics) Naive Bayes likelihoods, each from other dialogues so that no mistake confirms itself."""
    counts, overall = terms.T @ belief, terms.sum(axis=0)
    prior = SMOOTHING * (1 + overall / overall.mean())[:, None]
    scores = np.zeros_like(belief)
    for rows in (fold == n for n in range(FOLDS)):
        others = (counts - terms[rows].T @ belief[rows]).clip(0) + prior
        scores[rows] = terms[rows] @ np.log(others / others.sum(axis=0))
    likelihoods: Floats = np.exp(TRUST * (scores - scores.max(axis=1, keepdims=True))) + 1e-9
    return likelihoods


def smooth(evidence: Floats, shift: Floats, position: Ints, sizes: Floats) -> tuple[Floats, Floats]:
    """Forward-backward over all dialogues at once, where a shift draws the next topic afresh.

    Gives the belief in each topic (utterances, topics), and the chance that there was a shift (utterances,).
    """
    prior = (sizes + 1 / len(sizes)) / 2
    turns = [np.flatnonzero(position == n) for n in range(1, position.max() + 1)]
    forward, backward, shifted = _shares(prior * evidence), np.ones_like(evidence), np.ones_like(shift)
    for now in turns:
        forward[now] = _shares(((1 - shift[now, None]) * forward[now - 1] + shift[now, None] * prior) * evidence[now])
    for now in reversed(turns):
        ahead = _shares(backward[now] * evidence[now])
        afresh = shift[now] * (ahead @ prior)
        backward[now - 1] = (1 - shift[now, None]) * ahead + afresh[:, None]
        shifted[now] = afresh / (forward[now - 1] * backward[now - 1]).sum(axis=1)
    return _shares(forward * backward), shifted


def _shares(weights: Floats) -> Floats:
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares
