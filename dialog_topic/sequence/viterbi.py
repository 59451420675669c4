"""Online Viterbi: the best path so far into each topic, cut off where it can no longer change."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from dialog_topic.core.dialogue import Floats
from dialog_topic.core.evidence import Step

Path = Sequence[int]


class Survivors(NamedTuple):
    weights: Floats
    """(topics,) Of the best path into each topic, relative to the best of all."""
    sources: tuple[Sequence[int], ...] = ()
    """For each unsettled utterance, latest first: where the best path into each topic came from."""

    @property
    def best(self) -> Path:
        """The unsettled end of the best path."""
        return _trace(int(self.weights.argmax()), self.sources)


def advance(survivors: Survivors | None, step: Step, lag: int | None) -> tuple[Survivors, Path]:
    """Extend the paths by one utterance. Returns them, and the labels that have settled.

    A label settles when every path agrees on it, or when it is more than `lag` utterances old.
    """
    sources: tuple[Sequence[int], ...]
    if survivors is None:
        weights, sources = step.belief, (list(range(len(step.belief))),)
    else:
        into = step.weights.T * survivors.weights  # (to, from)
        came_from = into.argmax(1)
        weights, sources = into.take(_row_starts(len(into)) + came_from), (came_from.tolist(), *survivors.sources)
    best = int(weights.argmax())
    weights = weights / weights.item(best)

    # Follow all the paths back together, until they meet or the lag runs out.
    age, alive = 1, set(sources[0])
    while age < len(sources) and len(alive) > 1:
        alive = {*map(sources[age].__getitem__, alive)}
        age += 1
    if lag is not None and age > lag:
        return Survivors(weights, sources[:lag]), _trace(best, sources)[: len(sources) - lag]
    return Survivors(weights, sources[:age]), _trace(alive.pop(), sources[age:])


def _trace(topic: int, sources: Sequence[Sequence[int]]) -> Path:
    """The path that ends in a topic, with a label for each of the sources."""
    path = []
    for came_from in sources:
        path.append(topic)
        topic = came_from[topic]
    return path[::-1]


@cache
def _row_starts(size: int) -> np.ndarray:
    """Of a square matrix, laid flat."""
    return np.arange(size) * size
