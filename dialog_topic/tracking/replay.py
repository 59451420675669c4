"""A whole recorded dialogue, through the same loop as a live one."""

from dataclasses import dataclass
from typing import NamedTuple

from dialog_topic.core.dialogue import Dialogue, Parsed
from dialog_topic.core.events import SegmentClosed, Turn
from dialog_topic.core.evidence import Evidence
from dialog_topic.plugin.protocols import classify_all, follow_all
from dialog_topic.tracking.covered import Covered
from dialog_topic.tracking.loop import Conversation, end
from dialog_topic.tracking.model import Model


class Heard(NamedTuple):
    """What the loop made of one utterance."""

    parsed: Parsed
    evidence: Evidence | None
    turn: Turn
    covered: Covered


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


def replay(model: Model, dialogue: Dialogue, *, every_step: bool = False) -> Replay:
    """Track a dialogue from start to finish. Its labels play no part.

    With `every_step`, the coverage of steps that no rule concerns is followed too.
    """
    conversation, heard = Conversation(dialogue.id), []
    utterances = model.parser.parse_all(dialogue.utterances)
    found = list(map(model.loop.without_claims, classify_all(model.classifier, utterances)))
    for utterance, evidence, step in zip(utterances, found, follow_all(model.segmenter, utterances, found)):
        conversation, turn = model.loop.advance(conversation, utterance, evidence, step, every_step=every_step)
        heard.append(Heard(utterance, evidence, turn, conversation.covered))
    events = [*(event for each in heard for event in each.turn.events), *end(model.topics, conversation)]
    return Replay(dialogue, heard, [event for event in events if isinstance(event, SegmentClosed)])
