"""The top eigenvectors of lagged covariance: the mixtures of terms that best predict themselves a few turns away.

Asking for a telephone number brings one in reply, and is then forgotten. Talk of a taxi goes on being about the taxi.
"""

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator
from sklearn.preprocessing import normalize

from dialog_topic.builtin.extractors.geometry import top_eigenvectors
from dialog_topic.builtin.extractors.term_matrix import Sparse, TermMatrix, links
from dialog_topic.core.dialogue import Floats

REACH = 8  # utterances on each side
WEIGHTS = [0.5] + [1] * (REACH - 1)  # less for a reply, which shares the function of an utterance as well
RARE = 1.5  # of the mean count, added to each term's: more trusts rare terms less
MOST = 50  # topics, unless more are asked for
SMALLEST = 40  # utterances a topic, on average; in a smaller corpus chance would pass for persistence
STRONG = 0.125  # how persistent a mixture must be, beside the best two, to count as a topic: lower finds more


def subjects(corpus: TermMatrix, shift: Floats, dimensions: int) -> Floats:
    """(utterances, dimensions) What each utterance and those around it are about, in rows of length 1 or 0."""
    near = links(shift, WEIGHTS)
    scale = _scale(corpus.terms, near)
    values, axes = top_eigenvectors(_covariance(corpus.terms, near, scale), dimensions)
    own = corpus.terms @ (scale[:, None] * axes * np.sqrt(values.clip(0)))
    around = links(shift, [1] * REACH)
    points: Floats = normalize(own + around @ own)
    return points


def count(corpus: TermMatrix, shift: Floats) -> int:
    """How many topics there may be: k topics leave k - 1 mixtures that persist in dialogues they were not fitted to."""
    near = links(shift, WEIGHTS)
    scale = _scale(corpus.terms, near)
    held = np.zeros(MOST - 1)
    for fold in np.unique(corpus.fold):
        parts = (corpus.fold != fold, corpus.fold == fold)
        inside, outside = (_covariance(corpus.terms[rows], near[rows][:, rows], scale) for rows in parts)
        _, axes = top_eigenvectors(inside, MOST - 1)
        held += (axes * (outside @ axes)).sum(axis=0)
    return min(1 + int((held > STRONG * np.sort(held)[-2:].mean()).sum()), len(shift) // SMALLEST)


def _company(terms: Sparse, near: Sparse) -> Floats:
    """(terms,) How much is said near each term."""
    counts: Floats = terms.T @ (near @ terms.sum(axis=1))
    return counts


def _scale(terms: Sparse, near: Sparse) -> Floats:
    """(terms,) Weights under which no term persists merely by being common."""
    company = _company(terms, near)
    scale: Floats = (company + RARE * company.mean()) ** -0.5
    return scale


def _covariance(terms: Sparse, near: Sparse, scale: Floats) -> LinearOperator:
    """(terms, terms) How much more often two terms are near each other than by chance. It is never written out."""
    scaled, company = terms @ sparse.diags_array(scale), _company(terms, near)
    chance, back = scale * company / np.sqrt(1e-9 + company.sum()), scaled.T

    def times(axes: Floats) -> Floats:
        product: Floats = back @ (near @ (scaled @ axes)) - np.multiply.outer(chance, chance @ axes)
        return product

    return LinearOperator((len(scale),) * 2, times, matmat=times, dtype=np.float32)
