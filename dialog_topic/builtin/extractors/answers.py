"""What an extractor is asked for, and how it answers."""

from collections.abc import Sequence
from itertools import islice

from dialog_topic.builtin.extractors.term_matrix import Ints
from dialog_topic.core import limits
from dialog_topic.core.dialogue import Parsed
from dialog_topic.core.errors import DialogTopicError


def check_count(topics: int | None) -> None:
    if topics and topics > limits.SOUGHT_TOPICS:
        raise DialogTopicError(f"cannot look for {topics:,} topics; ask for at most {limits.SOUGHT_TOPICS}")


def by_dialogue(groups: Ints, dialogues: Sequence[Sequence[Parsed]]) -> list[list[int | None]]:
    """Each utterance's group, a row a dialogue, with None for -1."""
    numbers = (number if number >= 0 else None for number in groups.tolist())
    return [list(islice(numbers, len(dialogue))) for dialogue in dialogues]
