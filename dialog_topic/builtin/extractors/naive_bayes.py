"""Naive Bayes on soft labels, learned from other dialogues so that no mistake confirms itself."""

import numpy as np

from dialog_topic.builtin.extractors.term_matrix import Ints, Sparse
from dialog_topic.core.dialogue import Floats


def out_of_fold_scores(terms: Sparse, posterior: Floats, fold: Ints, smoothing: float) -> Floats:
    """(rows, groups) Log-likelihoods. `smoothing` is added to every count, and more to those of common terms."""
    counts, overall = terms.T @ posterior, terms.sum(axis=0)
    prior = smoothing * (1 + overall / (1e-9 + overall.mean()))[:, None]
    scores = np.zeros_like(posterior)
    for held in (fold == n for n in np.unique(fold)):
        others = (counts - terms[held].T @ posterior[held]).clip(0) + prior
        scores[held] = terms[held] @ np.log(others / others.sum(axis=0))
    return scores
