"""What trends need of one dialogue, read from the loop's answers."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.replay import Replay, replay
from dialog_topic.trending.words import Use, uses

SURE = 0.5  # the confidence that a segment must reach for its topic to have come up: higher loses real ones


class Observation(NamedTuple):
    dialogue: Dialogue
    topics: list[str | None]
    """The final topic of each utterance, or None in a segment whose topic is in doubt."""
    off_script: list[bool]
    words: dict[str, Use]


def observe(model: Model, dialogue: Dialogue) -> Observation:
    replayed = replay(model, dialogue)
    off_script = [turn.off_script for turn in replayed.turns]
    return Observation(dialogue, list(_topics(replayed)), off_script, uses(replayed.heard))


def _topics(replayed: Replay) -> Iterator[str | None]:
    for topic, group in groupby(zip(replayed.finals, replayed.turns), lambda pair: pair[0]):
        sure = [turn.topic == topic and turn.confidence >= SURE for _, turn in group]
        yield from [topic if any(sure) else None] * len(sure)
