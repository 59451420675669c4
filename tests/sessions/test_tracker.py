import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b

import pytest

import dialog_topic as dt
from dialog_topic.tracking.receipts import receipt
from dialog_topic.tracking.tracker import REMEMBERED_IDS


def follow(model, dialogue):
    tracker = model.tracker(id=dialogue.id)
    return [tracker.feed(u.text, u.speaker) for u in dialogue.utterances], tracker.finish()


def test_peek_gives_feeds_answer_and_changes_nothing(model, said):
    heard = []
    tracker = model.tracker(listeners=[heard.append])
    for text, speaker in said:
        before = tracker.snapshot(), list(heard)
        peeked = [tracker.peek(text[:end], speaker) for end in (0, len(text) // 2, len(text))]
        assert (tracker.snapshot(), heard) == before
        assert tracker.feed(text, speaker) == peeked[-1]


def test_a_recent_id_is_answered_again_and_not_counted(model, said):
    heard = []
    tracker = model.tracker(listeners=[heard.append])
    turns = [tracker.feed(*each, id=n) for n, each in enumerate(said)]
    before = tracker.snapshot(), list(heard)
    for again in (tracker, model.tracker(tracker.snapshot())):
        for n in range(len(said) - REMEMBERED_IDS, len(said)):
            assert again.feed(*said[n], id=n) == again.feed(*said[n], id=str(n)) == turns[n]
        assert (again.snapshot(), heard) == before


@pytest.mark.parametrize(
    ("first", "other"), [("はい", "いいえ"), ("1番です", "2番です"), ("4821", "8421"), ("one", "two")]
)
def test_an_id_used_again_with_other_text_is_refused(default_model, first, other):
    tracker = default_model.tracker()
    tracker.feed(first, id=1)
    for each in (tracker, default_model.tracker(tracker.snapshot())):
        with pytest.raises(dt.ConflictError, match="other text"):
            each.feed(other, id=1)
        assert each.turns == 1


def test_a_receipt_fits_hundreds_of_pins():
    assert sum(receipt(1, f"{pin:04}") == receipt(1, "4821") for pin in range(10_000)) > 500


def test_an_id_from_a_format_1_snapshot_is_still_answered_again(default_model):
    tracker = default_model.tracker()
    turn = tracker.feed("はい", id=1)
    tracker._answered = {blake2b(b"'1'", digest_size=8).hexdigest(): turn}
    assert default_model.tracker(tracker.snapshot()).feed("はい", id=1) == turn


def test_an_utterance_is_taken_only_at_the_index_expected(default_model):
    tracker = default_model.tracker()
    first = tracker.feed("はい", id="a", index=0)
    for wrong in ({"index": 0}, {"index": 2}, {"id": "a", "index": 1}):
        with pytest.raises(dt.ConflictError, match="index"):
            tracker.feed("はい", **wrong)
    assert tracker.feed("はい", id="a", index=0) == first
    assert tracker.feed("はい", index=1).index == 1


def test_an_old_id_is_forgotten(default_model):
    tracker = default_model.tracker()
    for n in range(REMEMBERED_IDS + 1):
        tracker.feed("はい", id=n)
    assert tracker.feed("はい", id=0).index == REMEMBERED_IDS + 1


@pytest.mark.parametrize(("id", "turns"), [(None, 2), ("", 2), (0, 1)])
def test_an_empty_id_is_no_id_but_zero_is_one(default_model, id, turns):
    tracker = default_model.tracker()
    tracker.feed("はい", id=id)
    tracker.feed("はい", id=id)
    assert tracker.turns == turns


def test_a_redelivered_utterance_is_explained_as_before(default_model):
    tracker = default_model.tracker()
    first = tracker.feed("月謝と入会金はいくらですか", id=1, explain=True)
    assert first.why
    assert tracker.feed("月謝と入会金はいくらですか", id=1, explain=True) == first


def test_a_refused_utterance_uses_up_nothing(default_model):
    tracker = default_model.tracker()
    with pytest.raises(dt.TranscriptError):
        tracker.feed("あ" * 100_001, id=1)
    assert tracker.snapshot() == default_model.tracker().snapshot()


def test_a_finished_conversation_keeps_its_ending_and_takes_no_more(model, said):
    tracker = model.tracker()
    turns = [tracker.feed(*each, id=n) for n, each in enumerate(said)]
    events = tracker.finish()
    assert events[-1].end == len(said)
    for each in (tracker, model.tracker(tracker.snapshot())):
        assert (each.finished, each.finish(), each.ending) == (True, (), events)
        assert each.feed(*said[-1], id=len(said) - 1) == turns[-1]
        with pytest.raises(dt.DialogTopicError, match="finished"):
            each.feed("もしもし")


def test_listeners_hear_every_event_once_though_one_fails(default_model, said):
    heard = []
    tracker = default_model.tracker(listeners=[lambda event: 1 / 0, heard.append])
    events = [event for each in said for event in tracker.feed(*each).events]
    events += tracker.finish()
    assert heard == events != []


def test_an_async_listener_is_refused(default_model):
    class Bot:
        async def __call__(self, event): ...

    for listener in (Bot(), Bot().__call__):
        with pytest.raises(dt.PluginError, match="async"):
            default_model.tracker(listeners=[listener])


@pytest.fixture
def threads():
    """A pool whose threads are switched as often as can be."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    with ThreadPoolExecutor(8) as pool:
        yield pool
    sys.setswitchinterval(interval)


def test_threads_that_share_a_model_get_the_answers_of_one(model, dialogues, threads):
    assert list(threads.map(lambda d: follow(model, d), dialogues * 2)) == [follow(model, d) for d in dialogues] * 2


def test_threads_that_share_a_tracker_count_each_utterance_once(default_model, said, threads):
    tracker = default_model.tracker()
    assert sorted(threads.map(lambda each: tracker.feed(*each).index, said * 8)) == list(range(len(said) * 8))
    assert len(set(threads.map(lambda _: tracker.feed(*said[0], id="same"), range(50)))) == 1


def test_a_thousand_interleaved_tasks_get_the_answers_of_one(default_model, dialogues):
    async def converse(dialogue):
        tracker, turns = default_model.tracker(id=dialogue.id), []
        for u in dialogue.utterances[:4]:
            turns.append(tracker.feed(u.text, u.speaker))
            await asyncio.sleep(0)
        return turns

    async def everyone():
        return await asyncio.gather(*map(converse, dialogues[:20] * 50))

    assert asyncio.run(everyone()) == [follow(default_model, d)[0][:4] for d in dialogues[:20]] * 50
