"""A whole recorded dialogue, through the same loop as a live one."""

from dataclasses import dataclass
from typing import NamedTuple

from dialog_topic.core.dialogue import Dialogue, Parsed
from dialog_topic.core.events import SegmentClosed, Turn
from dialog_topic.core.evidence import Evidence
from dialog_topic.tracking.checklist import Ticks
from dialog_topic.tracking.conversation import Conversation, end, hear
from dialog_topic.tracking.model import Model


class Heard(NamedTuple):
    """What the loop made of one utterance."""

    parsed: Parsed
    evidence: Evidence | None
    turn: Turn
    ticks: Ticks


@dataclass(frozen=True)
class Replay:
    dialogue: Dialogue
    heard: list[Heard]
    segments: list[SegmentClosed]

    @property
    def turns(self) -> list[Turn]:
        """The live answer to each utterance."""
        return [heard.turn for heard in self.heard]

    @property
    def finals(self) -> list[str | None]:
        """The final topic of each utterance."""
        return [segment.topic for segment in self.segments for _ in range(segment.start, segment.end)]


def replay(model: Model, dialogue: Dialogue) -> Replay:
    """Track a dialogue from start to finish. Its labels play no part."""
    conversation, heard = Conversation(dialogue.id), []
    for utterance in model.parser.parse_all(dialogue.utterances):
        conversation, turn, evidence = hear(model, conversation, utterance)
        heard.append(Heard(utterance, evidence, turn, conversation.ticks))
    events = [*(event for each in heard for event in each.turn.events), *end(model, conversation)]
    return Replay(dialogue, heard, [event for event in events if isinstance(event, SegmentClosed)])
