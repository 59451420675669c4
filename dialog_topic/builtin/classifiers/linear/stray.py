"""Whether an utterance belongs to no topic: its words are newer than usual, and no topic stands out."""

import math
from collections.abc import Container, Iterable

from dialog_topic.core.dialogue import CONTENT, Token

STRANGE = 0.25  # the share of otherwise known words that talk off script replaces with new ones
NOVELTY = 0.9  # the weight of new words, which show a far subject
CLARITY = 0.7  # the weight of the best topic's score, whose lack shows a near one
BIAS = 1.2  # higher finds more talk off script, and raises more false alarms


class Stray:
    """`unseen` is the share of new words in talk that is on script. The higher it is, the less is expected."""

    def __init__(self, known: Container[str], unseen: float) -> None:
        self._known = known
        self._new, self._old = math.log(1 + STRANGE * (1 - unseen) / (unseen + 0.02)), math.log(1 - STRANGE)
        self._clarity = CLARITY / (1 - 0.8 * unseen)

    def log_odds(self, tokens: Iterable[Token], best: float) -> float:
        """`best` is how far the best topic's score is above the mean. The caps keep one utterance from deciding."""
        words = [self._old if word in self._known else self._new for word, _, pos in tokens if pos in CONTENT]
        return BIAS + NOVELTY * min(max(sum(words), -2), 5) - self._clarity * min(best, 10)
