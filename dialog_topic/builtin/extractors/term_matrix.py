"""A corpus as arrays, with a row an utterance."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.core.progress import progress
from dialog_topic.language.terms import idf, terms

Ints = NDArray[np.intp]
type Sparse = Any

PIECE = 100  # a longer dialogue is cut, so that the pieces can be worked on side by side
FOLDS = 5
VOCABULARY = 20_000  # the commonest terms: more take memory, and are too rare to join anything
COPY = 0.7  # the cosine from which a dialogue is a near copy of another: higher lets copies pass for persistent topics
COMPARED, SKETCH = 3_000, 256  # the first dialogues, which may have copies, and the dimensions they are compared in
IDF = 0.5  # the power of idf in a term's weight: higher splits topics by their details, lower joins them by phrasing


@dataclass(frozen=True)
class TermMatrix:
    utterances: Sequence[Parsed]
    terms: Sparse
    """(utterances, terms) Weighted by rarity, with rows of length 1 or 0."""
    vectors: Floats
    """(utterances, dimensions) From the encoder, centred. Without one there are no dimensions."""
    position: Ints
    """(utterances,) The index in its dialogue."""
    fold: Ints
    """(utterances,) Which part of the corpus the dialogue is held out with. Near copies go together."""

    @classmethod
    def of(cls, dialogues: Sequence[Sequence[Parsed]]) -> Self:
        pieces = [dialogue[n : n + PIECE] for dialogue in dialogues for n in range(0, len(dialogue), PIECE)]
        utterances = [utterance for piece in pieces for utterance in piece]
        # A name says which town or which shop, and would group the dialogues by that.
        said = [terms(utterance, names=False) for utterance in progress(utterances, "weighing words")]
        vectors = np.array([() if u.vector is None else u.vector for u in utterances], np.float32)
        hashes = [zlib.crc32("".join(u.text for u in piece).encode(errors="replace")) for piece in pieces]
        matrix, sizes = presence(said, least=2), list(map(len, pieces))
        folds = np.unique(hashes, return_inverse=True)[1] % FOLDS
        return cls(
            utterances,
            weighted(matrix),
            vectors - vectors.mean(axis=0),
            np.concatenate([np.arange(len(piece)) for piece in pieces]),
            np.repeat(folds[_originals(matrix, sizes)], sizes),
        )

    def cohesion(self) -> float:
        """How much more an utterance shares with the next than with any other, as a cosine."""
        later = np.flatnonzero(self.position > 0)
        a, b = self.terms[later - 1], self.terms[later]
        return float(((a * b).sum() - a.mean(axis=0) @ b.sum(axis=0)) / len(self.position))


def _originals(present: Sparse, sizes: Sequence[int]) -> Ints:
    """(dialogues,) The first that each is a near copy of, which may be itself. `present` has a row an utterance."""
    first, talks = np.arange(len(sizes)), np.flatnonzero(np.array(sizes) > 1)  # a lone utterance shows nothing persist
    if len(talks):
        rows = sparse.csr_array((np.ones(sum(sizes)), range(sum(sizes)), np.cumsum([0, *sizes])))[talks]
        axes = np.random.default_rng(0).standard_normal((present.shape[1], SKETCH), np.float32)
        points = normalize(weighted((rows @ present).sign(), 2) @ axes)
        for n, point in enumerate(points):
            if (alike := points[: min(n, COMPARED)] @ point >= COPY).any():
                first[talks[n]] = first[talks[alike.argmax()]]
    return first


def weighted(weights: Sparse, power: float = IDF) -> Sparse:
    """(rows, terms) Weighted by rarity, in rows of length 1 or 0."""
    rarity = 1 + idf(weights.shape[0], (weights > 0).sum(axis=0))
    return normalize(weights @ sparse.diags_array(rarity**power)).astype(np.float32)


def presence(rows: Sequence[Sequence[str]], least: int) -> Sparse:
    """(rows, items) 1 where a row has an item, for items in at least `least` rows. There is always a column."""
    counts = Counter(item for row in rows for item in row)
    kept = [item for item, count in counts.most_common(VOCABULARY) if count >= least] or [""]
    return sparse.csr_array(
        CountVectorizer(analyzer=iter, lowercase=False, vocabulary=kept, binary=True, dtype=np.float32).transform(rows)
    )


def links(shift: Floats, weights: Sequence[float]) -> Sparse:
    """(utterances, utterances) The chance that no shift parts two utterances, times the weight of their distance."""
    together, diagonals = np.ones_like(shift), []
    for distance, weight in enumerate(weights, 1):
        together = together[:-1] * (1 - shift[distance:])
        diagonals.append(weight * together)
    onward = sparse.diags_array(diagonals, offsets=range(1, len(weights) + 1), shape=(len(shift),) * 2, format="csr")
    return onward + onward.T
