"""What a classifier tells a segmenter."""

from collections.abc import Sequence
from typing import NamedTuple

from dialog_topic.core.dialogue import Floats


class Evidence(NamedTuple):
    """What one utterance says about its topic. Scores are log-likelihoods, up to a constant."""

    scores: Floats
    """(topics,) A score for each topic."""
    continues: Floats | None = None
    """(topics,) Scores for "carries on this topic". With these, `scores` is for "opens this topic"."""
    shift: float | None = None
    """The probability that the topic changes here."""
    same_speaker: bool = False
    """Whether the same side spoke last, as when a bot feeds only the user's turns."""
    stray: float | None = None
    """The log-odds, from its words alone, that it belongs to no topic."""

    @property
    def best(self) -> int:
        """The topic that the utterance points to by itself."""
        if self.continues is not None and (self.shift or 0) < 0.5:
            return int(self.continues.argmax())
        return int(self.scores.argmax())


class Trial(NamedTuple):
    """A training dialogue's evidence, from a classifier that did not learn from it, beside its labels."""

    evidence: Sequence[Evidence | None]
    topics: Sequence[int | None]
    one_sided: bool = False
    """Whether it is a copy with one side's turns only."""
