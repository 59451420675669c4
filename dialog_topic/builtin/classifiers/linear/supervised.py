"""What the labels and examples say about each topic: support vector machines, steadied by naive Bayes."""

import math
import warnings
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import entr
from sklearn.svm import LinearSVC

from dialog_topic.builtin.classifiers.linear.training_set import Linear, TrainingSet, mix
from dialog_topic.core.dialogue import Floats

C = 0.4  # the SVM's: higher fits the labels closer, lower bears their noise better
C_OPENERS = 0.8  # the same for utterances that open a topic, whose labels are the surer
LEAST_FOCUS = 0.1  # of a word that every topic uses, beside 1 for one topic's own: lower helps with few labels
SMOOTHING = 0.03  # naive Bayes's alpha
MARGIN = 5.5  # nats for a unit of SVM margin, before the segmenter has measured how far to trust it
BAYES = 0.35  # the same for naive Bayes's log-likelihood ratio
OPENERS = 0.7  # for opening a topic, the share of an SVM that has seen only utterances that do


class TopicModels(NamedTuple):
    opens: Linear
    continues: Linear


def fit_topics(data: TrainingSet) -> TopicModels:
    matrix, rows = data.features.matrix, data.labelled
    labels = np.eye(data.size)[data.topics[rows]] * np.minimum(1, data.weights[rows, None])
    words, dense = data.features.words[rows], [(0, matrix.shape[1] - data.features.words.shape[1])]
    focus = np.pad(_focus(words, labels, data.scarcity), dense, constant_values=1)
    bayes = Linear(np.pad(_naive_bayes(words, labels), [*dense, (0, 0)]), np.zeros(data.size))
    everything, openers = _svm(data, rows, focus), _svm(data, data.opens, focus, C_OPENERS)
    return TopicModels(
        opens=mix((MARGIN * OPENERS, openers), (MARGIN * (1 - OPENERS), everything), (BAYES, bayes)),
        continues=mix((MARGIN, everything), (BAYES, bayes)),
    )


def _svm(data: TrainingSet, rows: np.ndarray, focus: Floats, c: float = C) -> Linear:
    """One topic against the rest, on features scaled by `focus`."""
    if data.size == 1:
        return Linear(np.zeros((len(focus), 1)), np.ones(1))
    matrix = data.features.matrix[rows] @ sparse.diags_array(focus)
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix)
    svm = LinearSVC(C=c, dual=True, tol=0.1, intercept_scaling=0.3, random_state=0)
    with warnings.catch_warnings(action="ignore"):  # "many classes for so few samples" is how scenarios start
        svm.fit(matrix, data.topics[rows], sample_weight=data.weights[rows])
    signs = np.array([-1, 1]) if data.size == 2 else 1  # two topics get a single column
    return Linear((svm.coef_ * focus).T * signs, svm.intercept_ * signs)


def _naive_bayes(words: Any, labels: Floats) -> Floats:
    """(features, topics) Log-likelihood ratios."""
    log_counts = np.log(_counts(words, labels) + SMOOTHING)
    ratios: Floats = log_counts - log_counts.mean(axis=1, keepdims=True)
    return ratios


def _focus(words: Any, labels: Floats, power: float) -> Floats:
    """(features,) How far each feature keeps to few topics, scaled so that utterances keep their length."""
    size = labels.shape[1]
    shares = _counts(words.sign(), labels) + 1 / size
    entropy = entr(shares / shares.sum(axis=1, keepdims=True)).sum(axis=1) / math.log(max(size, 2))
    focus: Floats = (LEAST_FOCUS + 1 - entropy) ** power
    return focus / (math.sqrt((words.power(2) @ focus**2).mean()) or 1)


def _counts(words: Any, labels: Floats) -> Floats:
    """(features, topics) With every topic scaled to the same amount of text, so that none is a default."""
    counts: Floats = words.T @ labels
    totals = counts.sum(axis=0) + 1e-9
    counts *= totals.mean() / totals
    return counts
