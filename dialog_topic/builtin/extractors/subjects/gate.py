"""Learns how the speakers of one corpus change the subject."""

import numpy as np
from scipy import sparse
from scipy.special import expit, logit
from sklearn.preprocessing import normalize

from dialog_topic.builtin.extractors.subjects.geometry import sample
from dialog_topic.builtin.extractors.subjects.talk import Ints, Sparse, Talk, presence
from dialog_topic.builtin.logistic import logistic
from dialog_topic.core.cues import announces_shift, asks
from dialog_topic.core.dialogue import Floats

CUED, ANSWERING, OTHERWISE = 0.6, 0.05, 0.12  # the first guess at the chance of a shift
OPENING = 0.7  # how far that guess follows an utterance's likeness to those that open a dialogue
LESSON = 10_000  # utterances to learn from: more take longer and add little
FREEDOM = 4.0  # the inverse of the penalty on weights: higher trusts rarer wordings


class Gate:
    """The chance that the topic shifts at each utterance, from who says it, its wording and its neighbours'."""

    def __init__(self, talk: Talk) -> None:
        here = np.arange(len(talk.position))
        before, after, self._first = here - 1, (here + 1) % len(here), talk.position == 0
        self._lesson = np.flatnonzero(~self._first)[sample(int((~self._first).sum()), LESSON)]

        words = presence([[*(t.lemma for t in u.tokens), f"@{u.speaker}"] for u in talk.utterances], least=5)
        words = normalize(words @ sparse.diags_array(1 + np.log((1 + len(here)) / (1 + words.sum(axis=0)))))
        cued = np.array([announces_shift(u.text) for u in talk.utterances])
        asking = np.array([asks(u.text) or u.text.rstrip().endswith(("?", "？")) for u in talk.utterances])
        speaker = np.array([u.speaker for u in talk.utterances], object)
        opening = self._like_an_opening(words)

        signs = [cued, asking, asking[before], speaker == speaker[before], speaker == speaker[here - talk.position]]
        self._features = sparse.hstack([words, words[before], words[after], np.c_[*signs, expit(opening)]], "csr")
        by_cues = np.where(cued, CUED, np.where(asking[before], ANSWERING, OTHERWISE))
        self.guess = self._chances(logit(by_cues) + OPENING * (opening - opening.mean()))
        """(utterances,) The chances before anything is known of the topics."""

    def learn(self, shifted: Floats) -> Floats:
        """(utterances,) Better chances, given how likely it now seems that the topic did shift at each."""
        return self._chances(_log_odds(self._features, self._lesson, shifted[self._lesson], FREEDOM))

    def _like_an_opening(self, words: Sparse) -> Floats:
        """(utterances,) Log odds. The starts of dialogues are the only starts of topics that are known for sure."""
        rows = np.r_[np.flatnonzero(self._first)[:LESSON], self._lesson]
        first = self._first[rows]
        return _log_odds(words, rows, first, 1, np.where(first, 0.5 / first.mean(), 0.5 / (1 - first.mean())))

    def _chances(self, odds: Floats) -> Floats:
        return np.where(self._first, 1, expit(odds)).astype(np.float32)


def _log_odds(
    features: Sparse, rows: Ints, targets: np.ndarray, freedom: float, weights: Floats | float = 1.0
) -> Floats:
    """(utterances,) By a model fitted to some rows. `freedom` is the variance of its weights' prior."""
    inputs = sparse.hstack([features, np.full((features.shape[0], 1), 5.0)], format="csr")  # a freer intercept
    odds: Floats = inputs @ logistic(inputs[rows], targets, np.zeros(inputs.shape[1]), freedom**0.5, weights)
    return odds
