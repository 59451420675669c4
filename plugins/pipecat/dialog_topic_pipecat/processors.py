"""Two processors that share a tracker, since no one place in a pipeline hears both sides.

Both run in direct mode, with no queue from which an interruption could drop what was said.
"""

from pipecat.frames.frames import (
    BotStoppedSpeakingFrame,
    CancelFrame,
    EndFrame,
    Frame,
    InterimTranscriptionFrame,
    InterruptionFrame,
    LLMAssistantPushAggregationFrame,
    LLMFullResponseEndFrame,
    LLMTextFrame,
    TranscriptionFrame,
    TTSTextFrame,
)
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.utils.string import TextPartForConcatenation, concatenate_aggregated_text

from dialog_topic import Tracker
from dialog_topic_pipecat.frames import InterimTopicFrame, TopicFrame

END_OF_SPEECH = (
    BotStoppedSpeakingFrame,
    CancelFrame,
    EndFrame,
    InterruptionFrame,
    LLMAssistantPushAggregationFrame,
    LLMFullResponseEndFrame,
)


class TopicProcessor(FrameProcessor):
    """Hears the user. It goes after the STT service and before the user aggregator, which consumes transcripts."""

    def __init__(self, tracker: Tracker, *, name: str | None = None) -> None:
        super().__init__(name=name, enable_direct_mode=True)
        self.tracker = tracker

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        try:
            if isinstance(frame, InterimTranscriptionFrame) and frame.text.strip():
                await self.push_frame(InterimTopicFrame(self.tracker.peek(frame.text, "user")))
            elif isinstance(frame, TranscriptionFrame) and frame.text.strip():
                await self.push_frame(TopicFrame(self.tracker.feed(frame.text, "user"), "user"))
        finally:  # Pipecat reports an error, and the call must go on
            await self.push_frame(frame, direction)


class BotTopicProcessor(FrameProcessor):
    """Hears the bot. It goes after the output transport, so words cut off by an interruption never count.

    Its frames go both ways, to reach the processors before it too.
    """

    def __init__(self, tracker: Tracker, *, name: str | None = None) -> None:
        super().__init__(name=name, enable_direct_mode=True)
        self.tracker = tracker
        self._said: list[TextPartForConcatenation] = []

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        try:
            # An LLM's own text gets this far only where no TTS service speaks it.
            if isinstance(frame, TTSTextFrame) or (isinstance(frame, LLMTextFrame) and frame.append_to_context):
                self._said.append(TextPartForConcatenation(frame.text, frame.includes_inter_frame_spaces))
            elif isinstance(frame, END_OF_SPEECH):
                text, self._said = concatenate_aggregated_text(self._said), []
                if text.strip():
                    await self.broadcast_frame(TopicFrame, turn=self.tracker.feed(text, "agent"), speaker="agent")
        finally:
            await self.push_frame(frame, direction)
