"""Learns how the speakers of one corpus change the subject."""

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from dialog_topic.builtin.extractors.subjects.talk import Talk, presence, sample
from dialog_topic.core.cues import announces_shift, asks
from dialog_topic.core.dialogue import Floats

CUED, ANSWERING, OTHERWISE = 0.6, 0.05, 0.2  # the first guess at the chance of a shift
LESSON = 10_000  # utterances to learn from: more take longer and add little
FREEDOM = 4.0  # the inverse of the penalty on weights


class Gate:
    """The chance that the topic shifts at each utterance, from its wording and that of the one before."""

    def __init__(self, talk: Talk) -> None:
        self._opening = talk.position == 0
        cued = np.array([announces_shift(u.text) for u in talk.utterances])
        asking = np.array([asks(u.text) or u.text.rstrip().endswith(("?", "？")) for u in talk.utterances])
        before = np.arange(len(cued)) - 1
        self.guess = self._opened(np.where(cued, CUED, np.where(asking[before], ANSWERING, OTHERWISE)))

        words = presence([[*(t.lemma for t in u.tokens), f"@{u.speaker}"] for u in talk.utterances], least=5)
        words = normalize(words @ sparse.diags_array(1 + np.log(len(cued) / (1 + words.sum(axis=0)))))
        self._features = sparse.hstack([words, words[before], np.c_[cued, asking, asking[before]]], format="csr")
        later = np.flatnonzero(~self._opening)
        self._lesson = later[sample(len(later), LESSON)]

    def learn(self, shifted: Floats) -> Floats:
        """(utterances,) A better guess, given how likely it now seems that the topic did shift at each."""
        rows, chances = self._features[self._lesson], shifted[self._lesson].clip(1e-4, 1 - 1e-4)
        model = LogisticRegression(C=FREEDOM, solver="liblinear", tol=1e-2, intercept_scaling=5, random_state=0)
        model.fit(sparse.vstack([rows, rows]), np.repeat([True, False], len(chances)), np.r_[chances, 1 - chances])
        return self._opened(model.predict_proba(self._features)[:, 1])

    def _opened(self, chances: Floats) -> Floats:
        return np.where(self._opening, 1, chances).astype(np.float32)
