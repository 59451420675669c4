import asyncio
import subprocess
import sys

import pytest
from dialog_topic_pipecat.frames import BotTopicFrame, InterimTopicFrame, TopicFrame
from dialog_topic_pipecat.processors import BotTopicProcessor, TopicProcessor
from pipecat.frames.frames import (
    BotStartedSpeakingFrame,
    BotStoppedSpeakingFrame,
    EndFrame,
    ErrorFrame,
    InterimTranscriptionFrame,
    InterruptionFrame,
    LLMContextFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMTextFrame,
    TranscriptionFrame,
    TTSAudioRawFrame,
    TTSTextFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.services.settings import TTSSettings
from pipecat.services.tts_service import TTSService
from pipecat.tests.utils import SleepFrame, run_test
from pipecat.transports.base_output import BaseOutputTransport
from pipecat.transports.base_transport import TransportParams
from pipecat.turns.user_mute import AlwaysUserMuteStrategy
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies

import dialog_topic as dt
from dialog_topic.plugin.conformance import check

TOPICS = {
    "price": dt.Topic(examples=("What is the price?", "The price is ninety dollars", "料金はいくらですか")),
    "parking": dt.Topic(examples=("Is there parking?", "Parking is underground", "駐車場はあります")),
}


@pytest.fixture(scope="module")
def model():
    return dt.train(dt.Scenario(TOPICS))


def final(text):
    return TranscriptionFrame(text, "caller", "", finalized=True)


def interim(text):
    return InterimTranscriptionFrame(text, "caller", "")


def spoken(*words):
    return [TTSTextFrame(word, "word") for word in words]


def run(processors, frames):
    return asyncio.run(run_test(Pipeline(processors), frames_to_send=frames, start_timeout=30))


def turns(frames):
    return [(frame.speaker, frame.turn) for frame in frames if isinstance(frame, TopicFrame)]


def fed(model, *said):
    """The oracle: a tracker that is fed directly."""
    tracker = model.tracker()
    return [(speaker, tracker.feed(text, speaker)) for speaker, text in said]


def test_the_plugin_is_found_without_importing_pipecat():
    check("adapter", "pipecat")
    code = "import sys, dialog_topic.plugin.registry as r; r.registry(); print(*sys.modules)"
    assert "pipecat" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()


def test_interim_speech_is_answered_but_only_final_speech_counts(model):
    frames = [interim("Is there parking"), interim(" "), interim("What is the price"), final("The price?"), final("")]
    down, _ = run([TopicProcessor(model.tracker())], frames)
    assert [f.turn.topic for f in down if isinstance(f, InterimTopicFrame)] == ["parking", "price"]
    assert turns(down) == fed(model, ("user", "The price?"))
    assert [frame for frame in down if not isinstance(frame, TopicFrame | InterimTopicFrame)] == frames


def test_the_topic_arrives_before_its_transcript(model):
    down, _ = run([TopicProcessor(model.tracker())], [final("料金は")])
    assert list(map(type, down)) == [TopicFrame, TranscriptionFrame]


@pytest.mark.parametrize("end", [BotStoppedSpeakingFrame, InterruptionFrame, LLMFullResponseEndFrame])
def test_the_bots_words_make_one_utterance_that_is_told_both_ways(model, end):
    frames = [*spoken("Parking", "is", "underground"), SleepFrame(), end(), SleepFrame(), *spoken("ninety", "dollars")]
    down, up = run([BotTopicProcessor(model.tracker())], frames)
    assert turns(down) == turns(up) == fed(model, ("agent", "Parking is underground"), ("agent", "ninety dollars"))


def test_a_bot_with_no_voice_is_heard_too(model):
    frames = [LLMTextFrame("駐車"), LLMTextFrame("場はあります"), LLMFullResponseEndFrame()]
    down, _ = run([BotTopicProcessor(model.tracker())], frames)
    assert turns(down) == fed(model, ("agent", "駐車場はあります"))


def test_a_failing_tracker_is_reported_and_the_transcript_goes_on(model):
    tracker = model.tracker()
    tracker.finish()
    down, up = run([TopicProcessor(tracker)], [transcript := final("Hello"), SleepFrame()])
    assert down == [transcript]
    assert ["finished" in frame.error for frame in up if isinstance(frame, ErrorFrame)] == [True]


class ScriptedLlm(FrameProcessor):
    """Answers by the latest topic, and says when the tracker has heard that answer."""

    def __init__(self):
        super().__init__()
        self.frames, self.heard = [], asyncio.Queue()

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        self.frames.append(frame)
        if isinstance(frame, TopicFrame) and frame.speaker == "agent":
            self.heard.put_nowait(frame)
        if isinstance(frame, LLMContextFrame):
            reply = TOPICS[turns(self.frames)[-1][1].topic].examples[1]
            for each in (LLMFullResponseStartFrame(), LLMTextFrame(reply), LLMFullResponseEndFrame()):
                await self.push_frame(each)
        else:
            await self.push_frame(frame, direction)


class PoliteCaller(FrameProcessor):
    """Does not hang up until the bot has answered."""

    def __init__(self, heard):
        super().__init__()
        self.heard = heard

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, EndFrame):
            await asyncio.wait_for(self.heard.get(), 30)
        await self.push_frame(frame, direction)


class SilentTts(TTSService):
    def __init__(self):
        settings = TTSSettings(model=None, voice=None, language=None)
        super().__init__(push_start_frame=True, push_stop_frames=True, settings=settings)

    async def run_tts(self, text, context_id):
        yield TTSAudioRawFrame(bytes(9600), self.sample_rate, 1, context_id=context_id)


class Loudspeaker(BaseOutputTransport):
    async def start(self, frame):
        await super().start(frame)
        await self.set_transport_ready(frame)

    async def write_audio_frame(self, frame):
        if any(frame.audio):  # anything but silence plays until it is interrupted
            await asyncio.sleep(30)
        return True


def test_words_that_an_interruption_cuts_off_do_not_count(model):
    output = Loudspeaker(TransportParams(audio_out_enabled=True))
    sound = TTSAudioRawFrame(b"\x10" * 9600, 24000, 1)
    frames = [*spoken("Parking"), sound, *spoken("ninety", "dollars"), SleepFrame(0.5), InterruptionFrame()]
    down, _ = run([output, BotTopicProcessor(model.tracker())], frames)
    assert turns(down) == fed(model, ("agent", "Parking"))


def test_a_whole_voice_pipeline_hears_both_sides_and_steers_by_topic(model):
    tracker, llm = model.tracker(), ScriptedLlm()
    strategies = UserTurnStrategies(stop=[SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.05)])
    pair = LLMContextAggregatorPair(LLMContext(), user_params=LLMUserAggregatorParams(user_turn_strategies=strategies))
    output = Loudspeaker(TransportParams(audio_out_enabled=True))
    processors = [TopicProcessor(tracker), pair.user(), llm, SilentTts(), output, BotTopicProcessor(tracker)]
    run([PoliteCaller(llm.heard), *processors, pair.assistant()], [final("What is the price?")])
    assert turns(llm.frames) == fed(model, ("user", "What is the price?"), ("agent", "The price is ninety dollars"))


def user_aggregator(**options):
    strategies = UserTurnStrategies(stop=[SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.05)])
    params = LLMUserAggregatorParams(user_turn_strategies=strategies, **options)
    return LLMContextAggregatorPair(LLMContext(), user_params=params).user()


class SpeechToSpeech(FrameProcessor):
    """Sends its transcripts upstream, as the realtime services do. Here, text stands in for audio."""

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, TTSTextFrame):
            await self.push_frame(final(frame.text), FrameDirection.UPSTREAM)
        else:
            await self.push_frame(frame, direction)


@pytest.mark.parametrize("order", [1, -1], ids=["before the aggregator", "after it"])
def test_a_speech_to_speech_services_transcripts_are_heard_once(model, order):
    processors = [TopicProcessor(model.tracker()), user_aggregator()][::order]
    down, _ = run([*processors, SpeechToSpeech()], [*spoken("What is the price?"), SleepFrame(0.5)])
    assert turns(down) == fed(model, ("user", "What is the price?"))


def test_muted_speech_does_not_count(model):
    aggregator = user_aggregator(user_mute_strategies=[AlwaysUserMuteStrategy()])
    said = [interim("Is there"), final("Is there parking?")]
    frames = [BotStartedSpeakingFrame(), *said, BotStoppedSpeakingFrame(), final("What is the price?")]
    down, _ = run([TopicProcessor(model.tracker()), aggregator], [f for each in frames for f in (each, SleepFrame())])
    assert turns(down) == fed(model, ("user", "What is the price?"))
    assert not [frame for frame in down if isinstance(frame, InterimTopicFrame)]


def test_a_bot_may_name_the_topic_of_one_reply(model):
    def reply(text):
        return [LLMFullResponseStartFrame(), LLMTextFrame(text), LLMFullResponseEndFrame(), SleepFrame(0.6)]

    output = Loudspeaker(TransportParams(audio_out_enabled=True))
    frames = [BotTopicFrame("parking"), *reply("Okay."), *reply("The price is ninety dollars.")]
    down, _ = run([SilentTts(), output, BotTopicProcessor(model.tracker())], frames)
    tracker = model.tracker()
    first, second = (
        tracker.feed("Okay.", "agent", topic="parking"),
        tracker.feed("The price is ninety dollars.", "agent"),
    )
    assert turns(down) == [("agent", first), ("agent", second)]
    assert (first.topic, turns(down)[1][1].heard) == ("parking", ("price",))
