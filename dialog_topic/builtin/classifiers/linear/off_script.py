"""Whether an utterance belongs to no topic: its words are newer than usual, and no topic stands out."""

import math
from collections.abc import Callable
from typing import Any

STRANGE = 0.5  # the share of otherwise known words that talk off script replaces with new ones
NOVELTY = 0.2  # the weight of new words, which show a far subject
CLARITY = 2.5  # the weight of the best topic's score, whose lack shows a near one
NO_SUBJECT = 2.1  # where it has words of substance and none is known, so that any score is from their frame or field
BIAS = -1.6  # higher finds more talk off script, and raises more false alarms


class OffScriptScorer:
    """`unseen` is the out-of-vocabulary rate of talk that is on script, and `usual` the best score in training.

    The fewer words a model knows, the less it expects of an utterance, and the slower it is to call one off script.
    """

    def __init__(self, unseen: float, usual: float) -> None:
        self._expected = usual * max(1 - unseen, 0.5) + 1e-9
        self._new, self._old = math.log(1 + STRANGE * (1 - unseen) / (unseen + 0.02)), math.log(1 - STRANGE)

    def log_odds(self, known: list[float], best: float) -> float:
        """`best` is how far the best topic's score is above the mean. The caps keep one utterance from deciding."""
        novelty = self._old * sum(known) + self._new * (len(known) - sum(known))
        log_odds: float = by_clarity(best / self._expected) + NO_SUBJECT * (set(known) == {0})
        return log_odds + NOVELTY * min(max(novelty, -2), 5)


def by_clarity(clarity: Any, log: Callable[[Any], Any] = math.log) -> Any:
    """The log-odds from the best score over the expected one. For an array, pass NumPy's `log`."""
    return BIAS - CLARITY * log(clarity + 0.1)
