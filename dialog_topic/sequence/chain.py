"""The Markov chain over topics: one forward step, and forward-backward over many dialogues side by side.

    alpha' ∝ alpha · stay + (alpha @ moves) · arrive

Batched arrays have a row an utterance, with the dialogues one after another.
"""

from typing import NamedTuple

import numpy as np

from dialog_topic.core.dialogue import Floats

FLOOR = 1e-12  # keeps every topic possible, however strong the evidence against it


def forward(alpha: Floats, moves: Floats, stay: Floats | float, arrive: Floats | float) -> Floats:
    """(..., topics) One forward step, not yet normalised. `stay` and `arrive` weigh the utterance under each topic."""
    return alpha * stay + (alpha @ moves) * arrive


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
    filtered: Floats
    """(utterances, topics) Given the utterances so far: the live answer."""
    smoothed: Floats
    """(utterances, topics) Given the whole dialogue."""
    shifts: Floats
    """(utterances,) The probability that each was reached by a move."""


def forward_backward(steps: list[np.ndarray], start: Floats, moves: Floats, stay: Floats, arrive: Floats) -> Posteriors:
    """`steps` is from `side_by_side`, `moves` is (topics, topics), and `stay` and `arrive` are (utterances, topics)."""
    alpha = np.empty_like(arrive)
    alpha[steps[0]] = normalised(start * arrive[steps[0]])
    for now in steps[1:]:
        alpha[now] = normalised(forward(alpha[now - 1], moves, stay[now], arrive[now]))
    beta, shifts = np.ones_like(alpha), np.ones(len(alpha), alpha.dtype)
    for now in steps[:0:-1]:
        by_moving = (arrive[now] * beta[now]) @ moves.T
        either = by_moving + stay[now] * beta[now]
        shifts[now] = (alpha[now - 1] * by_moving).sum(axis=1) / (alpha[now - 1] * either).sum(axis=1)
        beta[now - 1] = normalised(either)
    return Posteriors(alpha, normalised(alpha * beta), shifts)
