"""Operations on points, which every way of grouping needs."""

import numpy as np
from scipy.sparse.linalg import eigsh
from sklearn.cluster import KMeans
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from dialog_topic.builtin.extractors.term_matrix import Ints, Sparse
from dialog_topic.core.dialogue import Floats

SMALL = 600  # rows of a matrix that is solved whole; more than any number of eigenvectors sought
SEEDS = 20_000  # points that k-means sees


def latent(terms: Sparse, dimensions: int) -> Floats:
    """(rows, dimensions) Latent semantic analysis, in rows of length 1 or 0."""
    _, _, axes = randomized_svd(terms, min(dimensions, *terms.shape), n_iter=4, random_state=0)
    points: Floats = normalize(terms @ axes.T)
    return points


def k_means(points: Floats, count: int, seed: int = 0) -> Ints:
    """(points,) Groups numbered from 0: `count` of them, unless fewer points differ."""
    seen = points[sample(len(points), SEEDS)]
    means = KMeans(min(count, len(np.unique(seen.round(2), axis=0))), n_init=3, random_state=seed).fit(seen)
    groups: Ints = np.unique(means.predict(points), return_inverse=True)[1]
    return groups


def loyalty(terms: Sparse, points: Floats) -> Floats:
    """(terms,) How far each term keeps to one subject: how alike its utterances' points are, in pairs."""
    present = (terms > 0).astype(np.float32)
    counts, sums = present.sum(axis=0), present.T @ points
    alike = ((sums**2).sum(axis=1) - present.T @ (points**2).sum(axis=1)) / (counts**2 + 1e-9)
    weights: Floats = np.sqrt(alike.clip(1e-3)).astype(np.float32)
    return weights


def sample(count: int, most: int) -> Ints:
    """Up to `most` numbers below `count`, in order, and the same every time."""
    return np.sort(np.random.default_rng(0).permutation(count)[:most])


def top_eigenvectors(matrix: Sparse, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of a symmetric matrix, in rising order, and their eigenvectors as columns."""
    if matrix.shape[0] <= SMALL:
        values, axes = np.linalg.eigh(matrix @ np.eye(matrix.shape[0]))
        return values[-count:], axes[:, -count:]
    start = np.random.default_rng(0).random(matrix.shape[0])
    values, axes = eigsh(matrix, count, which="LA", tol=1e-3, v0=start)
    return values, axes


def sums(points: Floats, groups: Ints) -> Floats:
    """(groups, dimensions) The sum of each group's points."""
    totals = np.zeros((groups.max() + 1, points.shape[1]), np.float32)
    np.add.at(totals, groups, points)
    return totals


def merged(points: Floats, groups: Ints, *, down_to: int = 1, alike: float = -np.inf) -> Ints:
    """Join the two groups of highest cosine, while there are more than `down_to` and that cosine reaches `alike`."""
    _, groups = np.unique(groups, return_inverse=True)
    totals = list(sums(points, groups))
    while len(totals) > down_to:
        ones, others = np.triu_indices(len(totals), 1)
        cosines = cosine_similarity(totals)[ones, others]
        if cosines.max() < alike:
            break
        one, other = ones[cosines.argmax()], others[cosines.argmax()]
        totals[one] += totals.pop(other)
        groups = np.where(groups == other, one, groups - (groups > other))
    return groups
