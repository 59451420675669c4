"""Whether an utterance belongs to no topic: its words are newer than usual, and no topic stands out."""

import math
from collections.abc import Container, Iterable

from dialog_topic.core.dialogue import CONTENT, Token

STRANGE = 0.5  # the share of otherwise known words that talk off script replaces with new ones
NOVELTY = 0.32  # the weight of new words, which show a far subject
CLARITY = 2.0  # the weight of the best topic's score, whose lack shows a near one
BIAS = 1.2  # higher finds more talk off script, and raises more false alarms


class OffScriptScorer:
    """`unseen` is the share of new words in talk that is on script, and `usual` the best score in training.

    The fewer words a model knows, the less it expects of an utterance, and the slower it is to call one off script.
    """

    def __init__(self, known: Container[str], unseen: float, usual: float) -> None:
        self._known, self._bias, self._expected = known, BIAS * (1 - unseen), usual * (1 - unseen) + 1e-9
        self._new, self._old = math.log(1 + STRANGE * (1 - unseen) / (unseen + 0.02)), math.log(1 - STRANGE)

    def log_odds(self, tokens: Iterable[Token], best: float) -> float:
        """`best` is how far the best topic's score is above the mean. The caps keep one utterance from deciding."""
        novelty = sum([self._old if word in self._known else self._new for word, _, pos in tokens if pos in CONTENT])
        return self._bias + NOVELTY * min(max(novelty, -2), 5) - CLARITY * min(best / self._expected, 1.5)
