"""Fits the gates, and the model of who is speaking that stands in when speakers have no known name."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy import sparse

from dialog_topic.builtin.classifiers.linear.gate import ANSWERS, ASKS, CUES, SIDE, SIDES, cues
from dialog_topic.builtin.classifiers.linear.training_set import TrainingSet
from dialog_topic.builtin.logistic import logistic
from dialog_topic.core.dialogue import Floats

# How far a weight may stray from its prior: further learns more from many labels, and overfits a few.
CUE_SPREAD = 2.0
WORD_SPREAD = 2.0
SIDE_SPREAD = 0.25  # with many labels, so that the words learn who opens topics, and a gate works without names
SPEAKER_SPREAD = 4.0
MAIN_SPEAKER = 0.15  # the share of utterances from which a name with no role is worth learning


class Weights(NamedTuple):
    """Of one gate."""

    cues: Floats
    now: Floats
    """(features,) Of this utterance."""
    before: Floats
    """(features,) Of the one before."""


class Pairs:
    """Neighbouring utterances, for either gate: 0 where the speakers take turns, 1 where one speaks again."""

    def __init__(self, data: TrainingSet) -> None:
        self._data = data
        names = [utterance.role or utterance.speaker for utterance in data.utterances]
        self.sides = _sides(names)
        self._side = np.array([self.sides.get(name or "", 0) for name in names])
        self._cues = np.array([cues(utterance, side, 0) for utterance, side in zip(data.utterances, self._side)])

        found: list[tuple[int, int, int]] = []
        last: dict[tuple[int, str | None], int] = {}
        for n, (dialogue, name) in enumerate(zip(data.dialogue.tolist(), names)):
            again = last.get((dialogue, name)) if name else None
            if not data.first[n]:
                found.append((again == n - 1, n, n - 1))
            if again is not None and again != n - 1:
                found.append((1, n, again))  # as a bot hears them that is fed one side only
            last[dialogue, name] = n
        self.gate, self.now, self.before = np.array(found, dtype=int).reshape(-1, 3).T
        self.adjacent = self.now == self.before + 1
        self.labelled = data.labelled[self.now] & data.labelled[self.before]
        self.cues = self._cues[self.now]
        self.cues[:, ANSWERS] = self._cues[self.before, ASKS]

    def fit(self, gate: int) -> Weights:
        """A gate, from the pairs that have both labels."""
        rows, matrix, topics = self.labelled & (self.gate == gate), self._data.features.matrix, self._data.topics
        now, before, size = self.now[rows], self.before[rows], matrix.shape[1]
        inputs = sparse.hstack([sparse.csr_array(self.cues[rows]), matrix[now], matrix[before]], format="csr")
        prior = np.concatenate([[weights[gate] for weights in CUES.values()], np.zeros(2 * size)])
        spread = np.repeat([CUE_SPREAD, WORD_SPREAD], [len(CUES), 2 * size])
        spread[SIDE] = max(SIDE_SPREAD, CUE_SPREAD * self._data.scarcity**2)
        found = logistic(inputs, topics[now] != topics[before], prior, spread)
        return Weights(*np.split(found, [len(CUES), len(CUES) + size]))

    def log_odds(self, gates: list[Weights]) -> Floats:
        """(utterances,) Of a shift since the utterance before; 0 for a dialogue's first."""
        matrix, log_odds = self._data.features.matrix, np.zeros(len(self._side))
        for gate, weights in enumerate(gates):
            rows = self.adjacent & (self.gate == gate)
            words = (matrix @ weights.now)[self.now[rows]] + (matrix @ weights.before)[self.before[rows]]
            log_odds[self.now[rows]] = self.cues[rows] @ weights.cues + words
        return log_odds

    def fit_speaker(self) -> Floats:
        """(features,) The log-odds that the first side is speaking, from a few thousand utterances."""
        matrix, rows = self._data.features.matrix, np.flatnonzero(self._side)[:4000]
        rows = rows if len(set(self._side[rows])) == 2 else rows[:0]
        return logistic(matrix[rows], self._side[rows] > 0, np.zeros(matrix.shape[1]), SPEAKER_SPREAD)


def _sides(names: list[str | None]) -> dict[str, float]:
    """1 or -1 for the two roles, and for up to two other names that do much of the talking."""
    counts = Counter(filter(None, names))
    main = [name for name, count in counts.most_common(2) if count > MAIN_SPEAKER * counts.total()]
    sides = dict(SIDES)
    for name in main:
        sides.setdefault(name, -sum(sides.get(other, 0) for other in main) or 1.0)
    return sides
