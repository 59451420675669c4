"""What components must do that work without topics or labels."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from dialog_topic.core.dialogue import Parsed


@runtime_checkable
class Extractor(Protocol):
    """Groups the utterances of a corpus by topic. It is made with no arguments, and always gives the same answer."""

    def extract(self, dialogues: Sequence[Sequence[Parsed]], topics: int | None = None) -> list[list[int | None]]:
        """A cluster number, or None, for each utterance. There are at most `topics` clusters, if that is given."""


@runtime_checkable
class Splitter(Protocol):
    """A segmenter that needs no topics: it only says where they change. It is made with no arguments."""

    def split(self, utterances: Sequence[Parsed]) -> list[int]:
        """The index at which each segment starts, in order and from 0; empty if there are no utterances."""
