"""Groups the utterances of connected dialogue, where a topic runs on until somebody changes it.

Knowing the topics shows where they shift, and knowing the shifts shows which words belong together. So each round
clusters afresh under the shifts of the last, and then refines both with a hidden Markov model. Any one round may
split a topic or join two by chance, so the answer is the consensus of the later ones.
"""

from collections.abc import Iterable

import numpy as np
from sklearn.preprocessing import normalize

from dialog_topic.builtin.extractors.geometry import k_means, loyalty, merged
from dialog_topic.builtin.extractors.naive_bayes import out_of_fold_scores
from dialog_topic.builtin.extractors.subjects import lagged_covariance
from dialog_topic.builtin.extractors.subjects.gate import Gate
from dialog_topic.builtin.extractors.term_matrix import Ints, Sparse, TermMatrix
from dialog_topic.core.dialogue import Floats
from dialog_topic.core.progress import progress
from dialog_topic.sequence.chain import Chain, side_by_side

ROUNDS = 8  # more find the shifts a little better, and take longer
TRIAL = 2  # rounds, when the topics are only being counted; nor do so many count in the consensus
ALIKE = 0.6  # the cosine from which two groups count as one topic: higher finds more
STEPS = 3  # of the hidden Markov model, in each round
SPARE = 4  # dimensions beyond one a topic
LEAD = 2.7  # of an utterance's best topic over the average, in nats: higher follows short topics, and mere functions
MEANING = 0.2  # the weight of an encoder's vectors beside the words: higher groups by function
SMOOTHING = 0.1  # added to every count: more trusts rare terms less


def group(corpus: TermMatrix, topics: int | None) -> Ints:
    """(utterances,) Each one's topic."""
    gate = Gate(corpus)
    posterior, shift, terms = _fit(corpus, gate, topics or _count(corpus, gate), progress(range(ROUNDS), "grouping"))
    if corpus.vectors.size:
        # The vector of an utterance without loyal terms is all function.
        meanings = corpus.vectors * np.sqrt((terms**2).sum(axis=1))[:, None]
        for _ in range(STEPS):
            scores = _by_words(terms, posterior, corpus.fold) + MEANING * _by_meaning(meanings, posterior)
            posterior, _ = posteriors(_likelihoods(scores), shift, corpus.position, posterior.mean(axis=0))
    found: Ints = posterior.argmax(axis=1)
    return found


def _count(corpus: TermMatrix, gate: Gate) -> int:
    """Try rather too many topics, and count those that are left when the alike are merged."""
    most = lagged_covariance.count(corpus, gate.guess)
    posterior, _, _ = _fit(corpus, gate, most, progress(range(TRIAL), "counting topics"))
    points = lagged_covariance.subjects(corpus, gate.guess, most + SPARE)
    return int(merged(points, posterior.argmax(axis=1), alike=ALIKE).max()) + 1


def _fit(corpus: TermMatrix, gate: Gate, count: int, rounds: Iterable[int]) -> tuple[Floats, Floats, Sparse]:
    """The posterior in each topic (utterances, topics), the chance of each shift, and the terms weighted by loyalty."""
    shift, found = gate.guess, []
    for seed in rounds:
        points = lagged_covariance.subjects(corpus, shift, count + SPARE)
        terms = (corpus.terms * loyalty(corpus.terms, points)).tocsr()
        posterior, shifted = _refined(corpus, terms, k_means(points, count, seed), shift)
        shift = gate.learn(shifted)
        found.append(posterior)
    if settled := found[TRIAL:]:
        posterior, _ = _refined(corpus, terms, k_means(normalize(np.hstack(settled)), count), shift)
    return posterior, shift, terms


def _refined(corpus: TermMatrix, terms: Sparse, groups: Ints, shift: Floats) -> tuple[Floats, Floats]:
    """What `posteriors` gives after a few steps of the hidden Markov model, starting from some groups."""
    posterior: Floats = np.eye(groups.max() + 1, dtype=np.float32)[groups]
    for _ in range(STEPS):
        evidence = _likelihoods(_by_words(terms, posterior, corpus.fold))
        posterior, shifted = posteriors(evidence, shift, corpus.position, posterior.mean(axis=0))
    return posterior, shifted


def _by_words(terms: Sparse, posterior: Floats, fold: Ints) -> Floats:
    """(utterances, topics) How far each utterance's words are behind those of its best topic."""
    return _lags(out_of_fold_scores(terms, posterior, fold, SMOOTHING))


def _by_meaning(meanings: Floats, posterior: Floats) -> Floats:
    """(utterances, topics) How far each utterance leans towards each topic's mean."""
    return _lags(meanings @ normalize(posterior.T @ meanings).T)


def _likelihoods(scores: Floats) -> Floats:
    likelihoods: Floats = np.exp(LEAD * _lags(scores)) + 1e-9
    return likelihoods


def _lags(scores: Floats) -> Floats:
    """How far each score is behind the best in its row, scaled to average -1."""
    behind: Floats = scores - scores.max(axis=1, keepdims=True)
    return behind / (1e-9 - float(behind.mean()))


def posteriors(evidence: Floats, shift: Floats, position: Ints, sizes: Floats) -> tuple[Floats, Floats]:
    """Of each topic (utterances, topics) and of a shift (utterances,), where a shift draws the next topic afresh."""
    prior = (sizes + 1 / len(sizes)) / 2
    stay, arrive = (1 - shift[:, None]) * evidence, shift[:, None] * evidence
    nowhere = np.zeros((len(prior),) * 2, evidence.dtype)
    return Chain(side_by_side(position == 0), prior, nowhere, stay, arrive, prior * arrive).forward_backward()
