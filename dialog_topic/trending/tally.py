"""The counts of a period's dialogues."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from dialog_topic.trending.observation import Observation


@dataclass
class Tally:
    dialogues: int = 0
    utterances: int = 0
    off_script: int = 0
    """Utterances."""
    topics: Counter[str | None] = field(default_factory=Counter)
    """The dialogues in which each came up, and under None those that went off script."""
    words: dict[str, tuple[int, float, float]] = field(default_factory=dict)
    """The dialogues with each word, and the sums of its doubt and its salience in them."""


def tally(observations: Iterable[Observation]) -> Tally:
    counts = Tally()
    for _, topics, off_script, words in observations:
        counts.dialogues += 1
        counts.utterances += len(topics)
        counts.off_script += sum(off_script)
        counts.topics.update(set(topics) - {None})
        counts.topics[None] += any(off_script)
        for word, (doubt, salience) in words.items():
            n, doubts, saliences = counts.words.get(word, (0, 0.0, 0.0))
            counts.words[word] = n + 1, doubts + doubt, saliences + salience
    return counts
