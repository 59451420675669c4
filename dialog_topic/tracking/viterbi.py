"""Online Viterbi: the best path so far into each topic, cut off where it can no longer change."""

from typing import NamedTuple

from dialog_topic.core.dialogue import Floats
from dialog_topic.core.protocols import Step

Path = tuple[int, ...]


class Survivors(NamedTuple):
    """For each topic, the unsettled end of the best path into it, and that path's weight relative to the best."""

    weights: Floats
    paths: list[Path]

    @property
    def best(self) -> Path:
        return self.paths[self.weights.argmax()]


def advance(survivors: Survivors | None, step: Step, lag: int | None) -> tuple[Survivors, Path]:
    """Extend the paths by one utterance. Returns them, and the labels that have settled.

    A label settles when every path agrees on it, or when it is more than `lag` utterances old.
    """
    paths: list[Path]
    if survivors is None:
        weights, paths = step.belief, [(topic,) for topic in range(len(step.belief))]
    else:
        into = step.weights.T * survivors.weights  # (to, from)
        weights, before = into.max(axis=1), survivors.paths
        paths = [before[source] + (topic,) for topic, source in enumerate(into.argmax(axis=1).tolist())]  # noqa: RUF005

    best = weights.argmax()
    first, last = min(paths), max(paths)  # in sorted order, what these two share, all share
    done = 0 if lag is None else max(0, len(first) - lag)
    while done < len(first) and first[: done + 1] == last[: done + 1]:
        done += 1
    settled = paths[best][:done]
    return Survivors(weights / weights[best], [path[done:] for path in paths] if done else paths), settled
