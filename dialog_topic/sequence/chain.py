"""The Markov chain over topics: one forward step, and forward-backward over many dialogues side by side.

    alpha' ∝ alpha · stay + (alpha @ moves) · arrive + restart

Batched arrays have a row an utterance, with the dialogues one after another.
"""

from typing import NamedTuple

import numpy as np

from dialog_topic.core.dialogue import Floats

FLOOR = 1e-12  # keeps every topic possible, however strong the evidence against it


def forward(
    alpha: Floats, moves: Floats, stay: Floats | float, arrive: Floats | float, restart: Floats | float = 0.0
) -> Floats:
    """(..., topics) One forward step, not yet normalised. The last three weigh the utterance under each topic."""
    stepped: Floats = alpha * stay + (alpha @ moves) * arrive + restart
    return stepped


def normalised(weights: Floats) -> Floats:
    """Scaled to sum to 1 along the last axis, unless all are zero."""
    scaled: Floats = weights / np.maximum(weights.sum(axis=-1, keepdims=True), np.finfo(weights.dtype).tiny)
    return scaled


def likelihoods(scores: Floats) -> Floats:
    """Log-likelihoods as likelihoods that sum to 1 along the last axis."""
    return normalised(np.exp(scores - scores.max(axis=-1, keepdims=True))) + FLOOR


def side_by_side(first: np.ndarray) -> list[np.ndarray]:
    """The rows of all the first utterances, of all the second ones, and so on. `first` marks where dialogues start."""
    rows = np.arange(len(first))
    position = rows - np.maximum.accumulate(rows * first)
    return np.split(np.argsort(position, kind="stable"), np.bincount(position).cumsum()[:-1])


class Posteriors(NamedTuple):
    smoothed: Floats
    """(utterances, topics) Given the whole dialogue."""
    shifts: Floats
    """(utterances,) The probability that each opened a topic."""


class Chain(NamedTuple):
    steps: list[np.ndarray]
    """From `side_by_side`."""
    start: Floats
    """(topics,) In place of `alpha @ moves`, at a dialogue's first utterance."""
    moves: Floats
    """(topics, topics)"""
    stay: Floats
    """(utterances, topics) The weight of carrying a topic on."""
    arrive: Floats
    """(utterances, topics) Of opening it by one of the moves."""
    restart: Floats
    """(utterances, topics) Of opening it whatever came before."""

    def filtered(self) -> tuple[Floats, Floats]:
        """The live posteriors (utterances, topics), and what each was divided by (utterances, 1)."""
        alpha, totals = self.start * self.arrive + self.restart, np.empty_like(self.stay[:, :1])
        for position, now in enumerate(self.steps):
            if position:
                alpha[now] = forward(alpha[now - 1], self.moves, self.stay[now], self.arrive[now], self.restart[now])
            totals[now] = alpha[now].sum(axis=1, keepdims=True)
            alpha[now] /= totals[now]
        return alpha, totals

    def forward_backward(self) -> Posteriors:
        alpha, _ = self.filtered()
        beta, shifts = np.ones_like(alpha), np.ones(len(alpha), alpha.dtype)
        for now in self.steps[:0:-1]:
            staying, opening = self._backward(now, beta[now])
            shifts[now] = (alpha[now - 1] * opening).sum(axis=1) / (alpha[now - 1] * (staying + opening)).sum(axis=1)
            beta[now - 1] = normalised(staying + opening)
        return Posteriors(normalised(alpha * beta), shifts)

    def gradients(self, alpha: Floats, totals: Floats, by_alpha: Floats) -> tuple[Floats, Floats, Floats]:
        """Of a loss, by the logarithms of `stay`, `arrive` and `restart`, from its gradient by `alpha`."""
        by_step, by_alpha = np.empty_like(alpha), by_alpha.copy()
        for now in self.steps[::-1]:
            by_step[now] = (by_alpha[now] - (by_alpha[now] * alpha[now]).sum(axis=1, keepdims=True)) / totals[now]
            if now is not self.steps[0]:
                by_alpha[now - 1] += sum(self._backward(now, by_step[now]))
        staying = np.roll(alpha, 1, axis=0) * self.stay
        staying[self.steps[0]] = 0
        return by_step * staying, by_step * (alpha * totals - staying - self.restart), by_step * self.restart

    def _backward(self, now: np.ndarray, beta: Floats) -> tuple[Floats, Floats]:
        """The transpose of a forward step: its part by staying, and its part by opening a topic."""
        anew = (self.restart[now] * beta).sum(axis=1, keepdims=True)
        return self.stay[now] * beta, (self.arrive[now] * beta) @ self.moves.T + anew
