"""Groups the utterances of connected dialogue, where a topic runs on until somebody changes it.

Knowing the topics shows where they shift, and knowing the shifts shows which words belong together. So each round
clusters afresh under the shifts of the last, and then refines both with a hidden Markov model.
"""

from collections.abc import Iterable

import numpy as np
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from dialog_topic.builtin.extractors.subjects import persistence
from dialog_topic.builtin.extractors.subjects.gate import Gate
from dialog_topic.builtin.extractors.subjects.geometry import loyalty, merged, sample
from dialog_topic.builtin.extractors.subjects.talk import FOLDS, Ints, Sparse, Talk
from dialog_topic.core.dialogue import Floats
from dialog_topic.core.progress import progress

ROUNDS = 8  # more find the shifts a little better, and take longer
TRIAL = 2  # rounds, when the topics are only being counted
ALIKE = 0.6  # the cosine from which two groups count as one topic: higher finds more
STEPS = 3  # of the hidden Markov model, in each round
SPARE = 4  # dimensions beyond one a topic
SEEDS = 20_000  # utterances that k-means sees
LEAD = 2.7  # of an utterance's best topic over the average, in nats: higher follows short topics, and mere functions
MEANING = 0.2  # the weight of an encoder's vectors beside the words: higher groups by function
SMOOTHING = 0.05  # added to every count: more trusts rare terms less


def group(talk: Talk, topics: int | None) -> Ints:
    """(utterances,) Each one's topic."""
    gate = Gate(talk)
    belief, shift, terms = _fit(talk, gate, topics or _count(talk, gate), progress(range(ROUNDS), "grouping"))
    if talk.vectors.size:
        # The vector of an utterance without loyal terms is all function.
        meanings = talk.vectors * np.sqrt((terms**2).sum(axis=1))[:, None]
        for _ in range(STEPS):
            scores = _by_words(terms, belief, talk.fold) + MEANING * _by_meaning(meanings, belief)
            belief, _ = smooth(_likelihoods(scores), shift, talk.position, belief.mean(axis=0))
    found: Ints = belief.argmax(axis=1)
    return found


def _count(talk: Talk, gate: Gate) -> int:
    """Try rather too many topics, and count those that are left when the alike are merged."""
    most = persistence.count(talk, gate.guess)
    belief, _, _ = _fit(talk, gate, most, progress(range(TRIAL), "counting topics"))
    points = persistence.subjects(talk, gate.guess, most + SPARE)
    return int(merged(points, belief.argmax(axis=1), alike=ALIKE).max()) + 1


def _fit(talk: Talk, gate: Gate, count: int, rounds: Iterable[int]) -> tuple[Floats, Floats, Sparse]:
    """The belief in each topic (utterances, topics), the chance of each shift, and the terms weighted by loyalty."""
    shift = gate.guess
    for _ in rounds:
        points = persistence.subjects(talk, shift, count + SPARE)
        means = KMeans(count, n_init=3, random_state=0).fit(points[sample(len(points), SEEDS)])
        belief = np.eye(count, dtype=np.float32)[means.predict(points)]
        terms = (talk.terms * loyalty(talk.terms, points)).tocsr()
        for _ in range(STEPS):
            evidence = _likelihoods(_by_words(terms, belief, talk.fold))
            belief, shifted = smooth(evidence, shift, talk.position, belief.mean(axis=0))
        shift = gate.learn(shifted)
    return belief, shift, terms


def _by_words(terms: Sparse, belief: Floats, fold: Ints) -> Floats:
    """(utterances, topics) Naive Bayes, learned from other dialogues so that no mistake confirms itself."""
    counts, overall = terms.T @ belief, terms.sum(axis=0)
    prior = SMOOTHING * (1 + overall / overall.mean())[:, None]
    scores = np.zeros_like(belief)
    for held in (fold == n for n in range(FOLDS)):
        others = (counts - terms[held].T @ belief[held]).clip(0) + prior
        scores[held] = terms[held] @ np.log(others / others.sum(axis=0))
    return _lags(scores)


def _by_meaning(meanings: Floats, belief: Floats) -> Floats:
    """(utterances, topics) How far each utterance leans towards each topic's mean."""
    return _lags(meanings @ normalize(belief.T @ meanings).T)


def _likelihoods(scores: Floats) -> Floats:
    likelihoods: Floats = np.exp(LEAD * _lags(scores)) + 1e-9
    return likelihoods


def _lags(scores: Floats) -> Floats:
    """How far each score is behind the best in its row, scaled to average -1."""
    behind: Floats = scores - scores.max(axis=1, keepdims=True)
    return behind / (1e-9 - float(behind.mean()))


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
