"""What the labels and examples say about each topic: support vector machines, steadied by naive Bayes."""

import warnings
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from dialog_topic.builtin.classifiers.linear.cases import Cases, Linear, mix

C = 0.3  # the SVM's: higher fits the labels closer, lower bears their noise better
SMOOTHING = 0.03  # naive Bayes's alpha
MARGIN = 6.0  # nats for a unit of SVM margin, before the segmenter has measured how far to trust it
BAYES = 0.25  # the same for naive Bayes's log-likelihood ratio
OPENERS = 0.7  # for opening a topic, the share of an SVM that has seen only utterances that do


class TopicModels(NamedTuple):
    opens: Linear
    continues: Linear
    fits: Linear


def learn_from_labels(cases: Cases) -> TopicModels:
    everything, bayes = _svm(cases, cases.labelled), _naive_bayes(cases)
    openers = everything if np.array_equal(cases.opens, cases.labelled) else _svm(cases, cases.opens)
    return TopicModels(
        opens=mix((MARGIN * OPENERS, openers), (MARGIN * (1 - OPENERS), everything), (BAYES, bayes)),
        continues=mix((MARGIN, everything), (BAYES, bayes)),
        fits=Linear(everything.weights / 2, (everything.bias + 1) / 2),  # margins of -1 and 1 become 0 and 1
    )


def _svm(cases: Cases, rows: np.ndarray) -> Linear:
    """One topic against the rest."""
    matrix = cases.features.matrix[rows]
    if cases.size == 1:
        return Linear(np.zeros((matrix.shape[1], 1)), np.ones(1))
    matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix)
    svm = LinearSVC(C=C, dual=True, tol=0.1, intercept_scaling=0.3, random_state=0)
    with warnings.catch_warnings(action="ignore"):  # "many classes for so few samples" is how scenarios start
        svm.fit(matrix, cases.topics[rows], sample_weight=cases.weights[rows])
    signs = np.array([-1, 1]) if cases.size == 2 else 1  # two topics get a single column
    return Linear(svm.coef_.T * signs, svm.intercept_ * signs)


def _naive_bayes(cases: Cases) -> Linear:
    """Log-likelihood ratios, with every topic scaled to the same amount of text, so that none is a default."""
    rows = cases.labelled
    counts = cases.features.words[rows].T @ np.eye(cases.size)[cases.topics[rows]]
    totals = counts.sum(axis=0) + 1e-9
    log_counts = np.log(counts * (totals.mean() / totals) + SMOOTHING)
    ratios = log_counts - log_counts.mean(axis=1, keepdims=True)
    return Linear(np.pad(ratios, [(0, cases.features.matrix.shape[1] - len(ratios)), (0, 0)]), np.zeros(cases.size))
