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
VECTOR_MARGIN = 7.0  # the same for the SVM on an encoder's vectors
BAYES = 0.35  # the same for naive Bayes's log-likelihood ratio
MEANING = 0.55  # the share of an encoder's vectors in the scores, beside the words; it falls as labels grow
OPENERS = 0.7  # for opening a topic, the share of an SVM that has seen only utterances that do


class TopicModels(NamedTuple):
    opens: Linear
    continues: Linear


def fit_topics(data: TrainingSet) -> TopicModels:
    rows = np.flatnonzero(data.labelled)
    labels = sparse.csr_array(
        (np.minimum(1, data.weights[rows]), (range(len(rows)), data.topics[rows])), (len(rows), data.size)
    )
    words, dimensions = data.features.words[rows], data.features.matrix.shape[1] - data.features.words.shape[1]
    focus = np.pad(_focus(words, labels, data.scarcity), (0, dimensions))
    bayes = _naive_bayes(words, labels, len(focus))

    def fit(rows: np.ndarray, c: float) -> Linear:
        by_words = mix((MARGIN, _svm(data, rows, focus, c)), (BAYES, bayes))
        if not dimensions:
            return by_words
        # Beside the words, which fit their examples exactly, the vectors would have nothing left to learn.
        share = MEANING * data.scarcity**0.25
        return mix((1 - share, by_words), (share * VECTOR_MARGIN, _svm(data, rows, 1.0 * (focus == 0), c)))

    opens = fit(data.opens, C_OPENERS)
    if np.array_equal(data.opens, data.labelled):
        return TopicModels(opens, opens)
    continues = fit(data.labelled, C)
    return TopicModels(mix((OPENERS, opens), (1 - OPENERS, continues)), continues)


def _svm(data: TrainingSet, rows: np.ndarray, scale: Floats, c: float) -> Linear:
    """One topic against the rest, on features multiplied by `scale`."""
    if data.size == 1:
        return Linear(np.zeros((len(scale), 1)), np.ones(1))
    matrix = data.features.matrix[rows] @ sparse.diags_array(scale)
    matrix.eliminate_zeros()
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix)
    svm = LinearSVC(C=c, dual=True, tol=0.1, intercept_scaling=0.3, random_state=0)
    with warnings.catch_warnings(action="ignore"):  # "many classes for so few samples" is how scenarios start
        svm.fit(matrix, data.topics[rows], sample_weight=data.weights[rows])
    weights = np.multiply(svm.coef_.T, scale[:, None], dtype=np.float32)
    if data.size == 2:  # two topics get a single column
        return Linear(weights * [-1, 1], svm.intercept_ * [-1, 1])
    return Linear(weights, svm.intercept_)


def _naive_bayes(words: Any, labels: Any, features: int) -> Linear:
    """Log-likelihood ratios, up to a constant for each feature."""
    ratios = (_counts(words, labels) / SMOOTHING).log1p().astype(np.float32)
    ratios.resize(features, labels.shape[1])
    return Linear(ratios.toarray(), np.zeros(labels.shape[1]))


def _focus(words: Any, labels: Any, power: float) -> Floats:
    """(features,) How far each feature keeps to few topics, scaled so that utterances keep their length."""
    counts, size = _counts(words.sign(), labels), labels.shape[1]
    totals, used = counts.sum(axis=1) + 1, np.diff(counts.indptr)
    counts.data = entr((counts.data + 1 / size) / np.repeat(totals, used))  # each topic has 1 / size to start with
    entropy = (counts.sum(axis=1) + (size - used) * entr(1 / size / totals)) / math.log(max(size, 2))
    focus: Floats = (LEAST_FOCUS + 1 - entropy) ** power
    return focus / (math.sqrt((words.power(2) @ focus**2).mean()) or 1)


def _counts(words: Any, labels: Any) -> Any:
    """(features, topics) Sparse, with every topic scaled to the same amount of text, so that none is a default."""
    counts = words.T @ labels
    totals = counts.sum(axis=0) + 1e-9
    return sparse.csr_array(counts @ sparse.diags_array(totals.mean() / totals))
