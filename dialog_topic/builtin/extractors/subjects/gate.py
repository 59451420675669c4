"""Learns how the speakers of one corpus change the subject, starting from the shift model that ships."""

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.preprocessing import normalize

from dialog_topic.builtin.extractors.geometry import sample
from dialog_topic.builtin.extractors.term_matrix import Ints, Sparse, TermMatrix, presence
from dialog_topic.builtin.logistic import logistic
from dialog_topic.core.dialogue import Floats
from dialog_topic.language.terms import idf

SHIPPED = 0.6  # how far the first guess at the log-odds of a shift follows the shift model
LASTING = -2.0  # added to that guess, since subjects outlast the model's topics: higher finds more, and splits some
OPENING = 0.7  # how far that guess follows an utterance's likeness to those that open a dialogue
SAMPLE = 10_000  # utterances to learn from: more take longer and add little
PRIOR_VARIANCE = 4.0  # of the weights: higher trusts rarer wordings


class Gate:
    """The chance that the topic shifts at each utterance, from who says it, its wording and its neighbours'."""

    def __init__(self, corpus: TermMatrix) -> None:
        here = np.arange(len(corpus.position))
        before, after, self._first = here - 1, (here + 1) % len(here), corpus.position == 0
        self._sample = np.flatnonzero(~self._first)[sample(int((~self._first).sum()), SAMPLE)]

        words = presence([[*(t.lemma for t in u.tokens), f"@{u.speaker}"] for u in corpus.utterances], least=5)
        words = normalize(words @ sparse.diags_array(1 + idf(len(here), words.sum(axis=0))))
        shipped = np.array([utterance.shift for utterance in corpus.utterances])
        speaker = np.array([u.speaker for u in corpus.utterances], object)
        opening = self._like_an_opening(words)

        signs = [shipped / 2, speaker == speaker[before], speaker == speaker[here - corpus.position]]
        self._features = sparse.hstack([words, words[before], words[after], np.c_[*signs, expit(opening)]], "csr")
        self.guess = self._chances(SHIPPED * shipped + LASTING + OPENING * (opening - opening.mean()))
        """(utterances,) The chances before anything is known of the topics."""

    def learn(self, shifted: Floats) -> Floats:
        """(utterances,) Better chances, given how likely it now seems that the topic did shift at each."""
        return self._chances(_log_odds(self._features, self._sample, shifted[self._sample], PRIOR_VARIANCE))

    def _like_an_opening(self, words: Sparse) -> Floats:
        """(utterances,) Log odds. The starts of dialogues are the only starts of topics that are known for sure."""
        rows = np.r_[np.flatnonzero(self._first)[:SAMPLE], self._sample]
        first = self._first[rows]
        return _log_odds(words, rows, first, 1, np.where(first, 0.5 / first.mean(), 0.5 / (1 - first.mean())))

    def _chances(self, odds: Floats) -> Floats:
        chances: Floats = np.where(self._first, 1, expit(odds)).astype(np.float32)
        return chances


def _log_odds(
    features: Sparse, rows: Ints, targets: np.ndarray, variance: float, weights: Floats | float = 1.0
) -> Floats:
    """(utterances,) By a model fitted to some rows. `variance` is that of its weights' prior."""
    inputs = sparse.hstack([features, np.full((features.shape[0], 1), 5.0)], format="csr")  # a freer intercept
    odds: Floats = inputs @ logistic(inputs[rows], targets, np.zeros(inputs.shape[1]), variance**0.5, weights)
    return odds
