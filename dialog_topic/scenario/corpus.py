"""What components learn from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from dialog_topic.core.dialogue import Parsed
from dialog_topic.scenario.scenario import Scenario


class Labelled(NamedTuple):
    """A dialogue with the number of each utterance's topic, or None where that is unknown."""

    utterances: Sequence[Parsed]
    topics: Sequence[int | None]


@dataclass(frozen=True)
class Corpus:
    """Topics are numbered in the scenario's order. `examples` and `keywords` have a list for each."""

    scenario: Scenario
    examples: Sequence[Sequence[Parsed]]
    keywords: Sequence[Sequence[Parsed]]
    dialogues: Sequence[Labelled]
    written: Sequence[Labelled] = ()
    """Model-written dialogues. They teach words, and show nothing of how real talk goes."""

    @property
    def size(self) -> int:
        """The number of topics."""
        return len(self.scenario.topics)

    def utterances(self) -> Iterator[Parsed]:
        """Every example, keyword and utterance."""
        return chain(
            *self.examples, *self.keywords, *(dialogue.utterances for dialogue in [*self.written, *self.dialogues])
        )

    def labelled(self) -> Iterator[tuple[Parsed, int]]:
        """Every example, keyword and labelled utterance, with its topic."""
        for topic in range(self.size):
            yield from ((utterance, topic) for utterance in [*self.examples[topic], *self.keywords[topic]])
        for dialogue in [*self.written, *self.dialogues]:
            yield from ((u, topic) for u, topic in zip(dialogue.utterances, dialogue.topics) if topic is not None)
