"""What classifiers and segmenters pass on, keep and remember."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from dialog_topic.core.dialogue import Floats, Parsed

State = Mapping[str, Any]
"""What a component has learned: each value is JSON data or a NumPy array."""

Memory = tuple[float | Floats, ...]
"""What a component carries from one turn of a conversation to the next: of fixed size, and `()` at the start."""


class Step(NamedTuple):
    """A segmenter's answer to one utterance."""

    belief: Floats
    """(topics,) The probability of each topic, given everything so far."""
    weights: Floats
    """(topics, topics) The weight of going from topic i to topic j here, evidence included, for Viterbi."""
    memory: Memory
    shift: float | None = None
    """The posterior probability that a topic opened here, if the segmenter can tell."""


class Evidence(NamedTuple):
    """What one utterance says about its topic. Scores are log-likelihoods, up to a constant."""

    scores: Floats
    """(topics,) A score for each topic."""
    continues: Floats | None = None
    """(topics,) Scores for "carries on this topic". With these, `scores` is for "opens this topic"."""
    shift: float | None = None
    """The probability that the topic changes here, from a classifier that knows better than `Parsed.shift`."""
    same_speaker: bool = False
    """Whether the same side spoke last, as when a bot feeds only the user's turns."""
    stray: float | None = None
    """The off-script score: the log-odds, from its words alone, that it belongs to no topic."""

    @property
    def best(self) -> int:
        """The topic that the utterance points to by itself."""
        if self.continues is not None and (self.shift or 0) < 0.5:
            return int(self.continues.argmax())
        return int(self.scores.argmax())


class Trial(NamedTuple):
    """Out-of-fold predictions: a dialogue's evidence from a classifier that did not learn from it, and its labels."""

    evidence: Sequence[Evidence | None]
    topics: Sequence[int | None]
    one_sided: bool = False
    """Whether it is a copy of another trial: with one side's turns only, or without the speakers."""
    utterances: Sequence[Parsed] = ()
    classifier: Any = None
    """The one that gave the evidence."""
