"""Work on many dialogues at once."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.tracking.model import Model

T = TypeVar("T")


def map_dialogues(
    work: Callable[[Model, Dialogue], T], model: Model, dialogues: Iterable[Dialogue], jobs: int = 1
) -> Iterator[T]:
    """`work(model, dialogue)` for each dialogue, in order."""
    return (work(model, dialogue) for dialogue in dialogues)
