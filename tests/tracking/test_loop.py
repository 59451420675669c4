"""What a tracker answers in a real conversation."""

import json
import subprocess
import sys
from dataclasses import replace
from itertools import cycle, islice, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt

BASEBALL = [
    "昨日の野球見ましたか",
    "阪神が逆転ホームランで勝ちましたね",
    "はい",
    "投手も捕手も絶好調でした",
    "優勝パレードは御堂筋でしょう",
    "甲子園の応援団が騒ぎました",
    "監督が胴上げされました",
    "犬も猫も吠えました",
]


@pytest.fixture
def on_fees(default):
    tracker = default.tracker()
    tracker.feed("こもれび英会話の水野と申します", "agent")
    assert tracker.feed("料金はいくらですか", "user").topic == "fees"
    return tracker


def test_a_live_answer_depends_on_no_later_utterance_and_no_label(model, calls):
    call = calls[-1]
    turns = dt.replay(model, call).turns
    for count in range(len(turns) + 1):
        mislabelled = tuple(replace(u, topic="closing") for u in call.utterances[:count])
        assert dt.replay(model, replace(call, utterances=mislabelled)).turns == turns[:count]


@pytest.mark.parametrize("cells", [0, 300, 100_000])
def test_a_replay_gives_the_live_answers_however_it_is_batched(model, calls, monkeypatch, cells):
    monkeypatch.setattr("dialog_topic.builtin.segmenters.gated.CELLS", cells)
    said = [dt.Utterance("はい"), *calls[-1].utterances, *map(dt.Utterance, BASEBALL), *calls[-2].utterances]
    tracker = model.tracker(id="call")
    assert dt.replay(model, dt.Dialogue("call", tuple(said))).turns == [tracker.feed(u.text, u.speaker) for u in said]


def test_the_events_tell_the_whole_story(model, calls):
    for call in calls[-8:]:
        tracker = model.tracker(id=call.id, listeners=[(events := []).append])
        live = [tracker.feed(u.text, u.speaker).topic for u in call.utterances]
        tracker.finish()
        segments = [e for e in events if isinstance(e, dt.SegmentClosed)]
        finals = [segment.topic for segment in segments for _ in range(segment.start, segment.end)]
        assert finals == dt.replay(model, call).finals
        assert all(a.end == b.start and a.topic != b.topic for a, b in pairwise(segments))
        changes = [(n, now, was) for n, (was, now) in enumerate(pairwise([None, *live])) if now != was]
        assert [(e.index, e.topic, e.previous) for e in events if isinstance(e, dt.TopicChanged)] == changes
        revisions = [(n, was, now) for n, (was, now) in enumerate(zip(live, finals, strict=True)) if now != was]
        assert [(e.index, e.live, e.final) for e in events if isinstance(e, dt.Revised)] == revisions


def test_100_000_utterances_neither_underflow_nor_grow_the_state(default, calls):
    tracker, sizes = default.tracker(), []
    for n, utterance in enumerate(islice(cycle(calls[0].utterances), 100_000)):
        turn = tracker.feed(utterance.text, utterance.speaker)
        if n % 997 == 0:
            assert 0 <= turn.confidence <= 1
            sizes.append(len(json.dumps(tracker.snapshot())))
    assert max(sizes[-50:]) < 1.2 * max(sizes[:50]) < 4000
    assert tracker.feed("月謝と入会金はいくらですか", "user").topic == "fees"


@pytest.mark.parametrize("text", ["はい", "ええと", "なるほど。", "そうですか", "uh-huh", "いいえ", "3", "", "👍"])
def test_back_channels_and_short_answers_keep_the_topic(on_fees, text):
    turns = [on_fees.feed(text, speaker) for speaker in ["agent", "user", None] * 3]
    assert {(turn.topic, turn.changed, turn.off_script) for turn in turns} == {("fees", False, False)}


@pytest.mark.parametrize("text", ["ヌルポガッ", "zxqv wibble frobnicate", "魑魅魍魎", "Привет, как дела"])
def test_unknown_words_give_no_topic_and_lead_to_no_other(default, on_fees, text):
    assert default.tracker().feed(text).topic is None
    assert {on_fees.feed(text).topic for _ in range(5)} <= {"fees", None}


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.text(st.characters() | st.sampled_from("\0\ud800\n\t料金は😀a ")), max_size=4), st.none() | st.text()
)
def test_any_text_gets_an_answer(models, texts, speaker):
    for model in models.values():
        tracker = model.tracker()
        for index, text in enumerate(texts):
            turn = tracker.feed(text, speaker, explain=True)
            assert (turn.index, 0 <= turn.confidence <= 1, 0 <= turn.off_script_score <= 1) == (index, True, True)


def test_lasting_talk_of_no_topic_raises_one_event_and_ends_with_the_next_topic(on_fees):
    turns = [on_fees.feed(text) for text in BASEBALL]
    [event] = [event for turn in turns for event in turn.events if isinstance(event, dt.WentOffScript)]
    assert event.start == next(turn.index for turn in turns if turn.off_script)
    assert turns[-1].off_script
    assert not on_fees.feed("では土曜日に体験レッスンを予約できますか").off_script


def test_punctuation_changes_few_answers(default, calls):
    """It marks clauses and questions, so it is evidence, but speech must do nearly as well without."""
    bare = [
        replace(c, utterances=tuple(replace(u, text=u.text.rstrip("。？")) for u in c.utterances)) for c in calls[-8:]
    ]
    assert dt.evaluate(default, bare).final > dt.evaluate(default, calls[-8:]).final - 0.03


def test_words_are_given_only_on_request(model):
    tracker = model.tracker()
    assert tracker.feed("料金はいくらですか").why == ()
    assert tracker.feed("あの、月謝のことで", explain=True).why[0] == "月謝"


SHOP = {
    "greeting": ("hello", "good morning"),
    "refund": ("I want a refund", "refund my order"),
    "delivery": ("where is my parcel", "the parcel is late"),
    "hours": ("when do you open", "are you open on sunday"),
}


@pytest.fixture(scope="module")
def shop():
    return dt.train(dt.Scenario({name: dt.Topic(examples=examples) for name, examples in SHOP.items()}))


def test_an_explanation_names_only_words_that_the_model_saw(shop):
    assert shop.tracker().feed("a refund for the nonrefundable gizmo", explain=True).why == ("refund",)


@pytest.mark.parametrize("topic", ["refund", "delivery", "hours"])
def test_without_arrows_the_other_subjects_come_next_and_the_greeting_does_not(shop, topic):
    turn = shop.tracker().feed(SHOP[topic][0], "user")
    assert set(turn.next) == set(SHOP) - {"greeting", topic}


def test_loading_and_tracking_import_no_training_library(model, tmp_path):
    model.save(tmp_path / "model.dtm")
    code = "import sys, dialog_topic as dt; dt.load('model.dtm').tracker().feed('料金は'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).split()
    assert {"numpy", "sklearn", "scipy", "hmmlearn"} & set(modules) == {"numpy"}
