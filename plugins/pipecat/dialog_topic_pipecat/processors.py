"""Two processors that share a tracker, since no one place in a pipeline hears both sides.

Both run in direct mode, with no queue from which an interruption could drop what was said.
"""

from weakref import WeakValueDictionary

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
    StartFrame,
    TranscriptionFrame,
    TTSTextFrame,
    UserMuteStartedFrame,
    UserMuteStoppedFrame,
)
from pipecat.processors.aggregators.llm_response_universal import LLMUserAggregator
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.utils.string import TextPartForConcatenation, concatenate_aggregated_text

from dialog_topic import Tracker
from dialog_topic_pipecat.frames import BotTopicFrame, InterimTopicFrame, TopicFrame

END_OF_SPEECH = (
    BotStoppedSpeakingFrame,
    CancelFrame,
    EndFrame,
    InterruptionFrame,
    LLMAssistantPushAggregationFrame,
    LLMFullResponseEndFrame,
)


class TopicProcessor(FrameProcessor):
    """Hears the user, unless muted. It goes before the user aggregator, which consumes transcripts.

    A speech-to-speech service sends its transcripts upstream, to that aggregator, so it listens in there too.
    """

    def __init__(self, tracker: Tracker, *, name: str | None = None) -> None:
        super().__init__(name=name, enable_direct_mode=True)
        self.tracker = tracker
        self._muted = False
        self._heard: WeakValueDictionary[int, Frame] = WeakValueDictionary()

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        try:
            if isinstance(frame, StartFrame):
                self._listen_to_aggregator()
            elif isinstance(frame, UserMuteStartedFrame | UserMuteStoppedFrame):
                self._muted = isinstance(frame, UserMuteStartedFrame)
            else:
                await self._hear(self, frame)
        finally:  # Pipecat reports an error, and the call must go on
            await self.push_frame(frame, direction)

    def _listen_to_aggregator(self) -> None:
        processor = self.next
        while processor and not isinstance(processor, LLMUserAggregator):
            processor = processor.next
        if processor:
            processor.add_event_handler("on_before_process_frame", self._hear)

    async def _hear(self, _: FrameProcessor, frame: Frame) -> None:
        if not isinstance(frame, InterimTranscriptionFrame | TranscriptionFrame) or frame.id in self._heard:
            return
        self._heard[frame.id] = frame
        if self._muted or not frame.text.strip():
            return
        if isinstance(frame, InterimTranscriptionFrame):
            await self.push_frame(InterimTopicFrame(self.tracker.peek(frame.text, "user")))
        else:
            await self.push_frame(TopicFrame(self.tracker.feed(frame.text, "user"), "user"))


class BotTopicProcessor(FrameProcessor):
    """Hears the bot. It goes after the output transport, so words cut off by an interruption never count.

    Its frames go both ways, to reach the processors before it too.
    """

    def __init__(self, tracker: Tracker, *, name: str | None = None) -> None:
        super().__init__(name=name, enable_direct_mode=True)
        self.tracker = tracker
        self._said: list[TextPartForConcatenation] = []
        self._topic: str | None = None

    async def process_frame(self, frame: Frame, direction: FrameDirection) -> None:
        await super().process_frame(frame, direction)
        try:
            # An LLM's own text gets this far only where no TTS service speaks it.
            if isinstance(frame, TTSTextFrame) or (isinstance(frame, LLMTextFrame) and frame.append_to_context):
                self._said.append(TextPartForConcatenation(frame.text, frame.includes_inter_frame_spaces))
            elif isinstance(frame, BotTopicFrame):
                self._topic = frame.topic
            elif isinstance(frame, END_OF_SPEECH) and (self._said or isinstance(frame, InterruptionFrame)):
                text, topic = concatenate_aggregated_text(self._said), self._topic
                self._said, self._topic = [], None
                if text.strip():
                    turn = self.tracker.feed(text, "agent", topic=topic)
                    await self.broadcast_frame(TopicFrame, turn=turn, speaker="agent")
        finally:
            await self.push_frame(frame, direction)
