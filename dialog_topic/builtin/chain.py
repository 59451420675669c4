"""The gated Markov chain, run over many dialogues side by side, for training.

Arrays have a row an utterance, with the dialogues one after another.
"""

from typing import NamedTuple

import numpy as np

from dialog_topic.core.dialogue import Floats

FLOOR = 1e-12  # keeps every topic possible, however strong the evidence against it


def likelihoods(scores: Floats) -> Floats:
    """Scores as likelihoods that sum to 1 along the last axis."""
    result: Floats = np.exp(scores - np.logaddexp.reduce(scores, -1, keepdims=True)) + FLOOR
    return result


def side_by_side(first: np.ndarray) -> list[np.ndarray]:
    """The rows of all the first utterances, of all the second ones, and so on. `first` marks where dialogues start."""
    rows = np.arange(len(first))
    position = rows - np.maximum.accumulate(rows * first)
    return np.split(np.argsort(position, kind="stable"), np.bincount(position).cumsum()[:-1])


class Chain(NamedTuple):
    steps: list[np.ndarray]
    """From `side_by_side`."""
    start: Floats
    """(topics,)"""
    leave: Floats
    """(topics, topics) The weight of each move, with zeros on the diagonal."""
    odds: Floats
    """(utterances, 1) Of a shift."""
    opens: Floats
    """(utterances, topics) Likelihoods."""
    continues: Floats
    """(utterances, topics) Likelihoods."""

    def _forward(self) -> Floats:
        """(utterances, topics) The live beliefs."""
        beliefs = self.start * self.opens
        for position, now in enumerate(self.steps):
            if position:
                before = beliefs[now - 1]
                beliefs[now] = before * self.continues[now] + self.odds[now] * (before @ self.leave) * self.opens[now]
            beliefs[now] /= beliefs[now].sum(axis=1, keepdims=True)
        return beliefs

    def beliefs(self) -> tuple[Floats, Floats, Floats]:
        """The beliefs (utterances, topics), live and in hindsight, and the chance (utterances,) of each shift."""
        live = self._forward()
        later, shifts = np.ones_like(live), np.ones(len(live))
        for now in self.steps[:0:-1]:
            by_moving = (self.odds[now] * self.opens[now] * later[now]) @ self.leave.T
            either = by_moving + self.continues[now] * later[now]
            shifts[now] = (live[now - 1] * by_moving).sum(axis=1) / (live[now - 1] * either).sum(axis=1)
            later[now - 1] = either / either.sum(axis=1, keepdims=True)
        both = live * later
        return live, both / both.sum(axis=1, keepdims=True), shifts
