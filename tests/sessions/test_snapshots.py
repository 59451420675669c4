import copy
import json
import random
import zlib
from base64 import b64decode
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt

quick = settings(max_examples=40, deadline=None, derandomize=True, database=None)


def stored(tracker):
    return json.loads(json.dumps(tracker.snapshot(), allow_nan=False).encode())


def assert_resuming_changes_nothing(model, said, **options):
    steady, resumed = model.tracker(**options), model.tracker(**options)
    for n, (text, speaker) in enumerate(said):
        resumed = model.tracker(stored(resumed))
        assert resumed.feed(text, speaker, id=n) == steady.feed(text, speaker, id=n)
    assert model.tracker(stored(resumed)).finish() == steady.finish()


@pytest.mark.parametrize("lag", [0, 2, 16, None])
def test_resuming_after_every_turn_changes_no_answer_or_event(model, said, lag):
    assert_resuming_changes_nothing(model, said, id="通話-1", lag=lag)


@quick
@given(data=st.data())
def test_resuming_changes_nothing_whatever_is_said(model, said, data):
    odd = st.tuples(st.sampled_from(["", "はい", "\ud83d"]) | st.text(), st.sampled_from([None, "user", "誰か"]))
    talk = data.draw(st.lists(st.sampled_from(said) | odd, max_size=20))
    assert_resuming_changes_nothing(model, talk, id=data.draw(st.sampled_from([None, "", "\ud83d"])))


def test_a_snapshot_may_be_given_as_json_text(default_model, said):
    tracker = default_model.tracker(id="a")
    tracker.feed(*said[0])
    text = json.dumps(tracker.snapshot())
    assert default_model.tracker(text).snapshot() == default_model.tracker(text.encode()).snapshot() == json.loads(text)


def test_a_snapshot_outlives_a_store_that_adds_keys_drops_nulls_and_rewrites_numbers(default_model):
    snapshot = default_model.tracker().snapshot()
    rewritten = {key: float(v) if isinstance(v, int) else v for key, v in snapshot.items() if v is not None}
    assert default_model.tracker(rewritten | {"_id": 7}).snapshot() == snapshot


def test_a_snapshot_resumes_on_the_saved_and_loaded_model(model, said, tmp_path):
    model.save(tmp_path / "m.dtm")
    tracker = model.tracker()
    tracker.feed(*said[0])
    resumed = dt.load(tmp_path / "m.dtm").tracker(stored(tracker))
    assert [resumed.feed(*each) for each in said[1:]] == [tracker.feed(*each) for each in said[1:]]


def test_a_snapshot_holds_no_words_speakers_or_utterance_ids(default_model):
    tracker = default_model.tracker()
    turn = tracker.feed("月謝と入会金はいくらですか", "山田花子", id="090-1234-5678", explain=True)
    snapshot = tracker.snapshot()
    inside = json.dumps([snapshot, json.loads(zlib.decompress(b64decode(snapshot["state"])))], ensure_ascii=False)
    assert turn.why
    assert not [secret for secret in [*turn.why, "山田", "090-1234"] if secret in inside]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_snapshot_of_16_topics_with_long_japanese_names_stays_under_8_kb(method):
    rng = random.Random(0)
    kanji = lambda count: "".join(chr(rng.randrange(0x4E00, 0x9FA0)) for _ in range(count))  # noqa: E731
    names, words = [kanji(40) for _ in range(16)], [f"{a}{b}word" for a in "abcd" for b in "wxyz"]
    topics = {
        name: dt.Topic(examples=(word, f"{word} {word}"), required=True, requires=tuple(names[:n]))
        for n, (name, word) in enumerate(zip(names, words))
    }
    tracker = dt.train(dt.Scenario(topics), method=method).tracker(id=kanji(40))
    sizes = []
    for n in range(400):
        text = words[-1 - n % 16] if n < 48 else " ".join(rng.choices(words, k=2))
        tracker.feed(text, [None, "user", "agent"][min(n // 16, 2)], id=kanji(300))
        sizes.append(len(json.dumps(tracker.snapshot())))
    assert max(sizes) < 8000
    assert max(sizes[200:]) < 1.05 * max(sizes[:200])


@pytest.mark.parametrize("name", ["array", "bytes", "items", "dtype", "kind", "state"])
def test_a_topic_may_have_any_name(scenario, said, name):
    topics = {name: scenario.topics["greeting"], "fees": scenario.topics["fees"]}
    plain = {key: replace(topic, next=(), requires=(), required=True) for key, topic in topics.items()}
    assert_resuming_changes_nothing(dt.train(dt.Scenario(plain)), said, id=name)


class Remembering:
    """A classifier that carries a given memory, and notes what comes back."""

    def __init__(self, memory):
        self.memory, self.got = memory, None

    def classify(self, utterance, memory):
        self.got = memory
        return None, self.memory


def with_memory(model, memory):
    model = copy.copy(model)
    model.loop.classifier = Remembering(memory)
    tracker = model.tracker()
    tracker.feed("one")
    return model, tracker


@pytest.mark.parametrize(
    "item",
    [
        *(np.float32(0.1), np.float64(0.1), np.int64(3), np.bool_(True), np.array(0.1), 0.1, 3, -np.inf, np.nan),
        *(np.arange(6, dtype=np.float32).reshape(2, 3).T, np.zeros((0, 3)), np.array([np.nan, np.inf])),
    ],
    ids=repr,
)
def test_a_components_memory_comes_back_with_its_type_and_value(default_model, item):
    model, tracker = with_memory(default_model, (item,))
    model.tracker(stored(tracker)).feed("two")
    (back,) = model.loop.classifier.got
    assert type(back) is type(item)
    np.testing.assert_array_equal(back, item, strict=True)


def test_a_memory_that_cannot_be_kept_is_blamed_on_its_component(default_model):
    _, tracker = with_memory(default_model, ({"a", "set"},))
    with pytest.raises(dt.PluginError, match="holds a set"):
        tracker.snapshot()


@pytest.fixture(scope="module")
def snapshot(default_model, said):
    tracker = default_model.tracker(id="a")
    for n, each in enumerate(said[:12]):
        tracker.feed(*each, id=n)
    return tracker.snapshot()


def test_any_changed_or_lost_character_is_refused_or_harmless(default_model, snapshot):
    text, refused = json.dumps(snapshot), 0
    for n, character in enumerate(text):
        for put in ("", "B" if character == "A" else "A"):
            try:
                assert default_model.tracker(text[:n] + put + text[n + 1 :]).snapshot() == snapshot
            except dt.SnapshotError:
                refused += 1
    assert refused > 1.9 * len(text)


@pytest.mark.parametrize("key", ["format", "model", "id", "turns", "topic", "state"])
@pytest.mark.parametrize("value", [None, "x", -1, [], {}])
def test_an_edited_snapshot_is_refused(default_model, snapshot, key, value):
    with pytest.raises(dt.SnapshotError, match="damaged"):
        default_model.tracker(snapshot | {key: value}, migrate=True)


@pytest.mark.parametrize("junk", [{}, "", b"\xff", "null", "[]", 5, [1], "[" * 100_000], ids=lambda j: repr(j)[:9])
def test_what_is_no_snapshot_is_refused(default_model, junk):
    with pytest.raises(dt.SnapshotError, match="damaged"):
        default_model.tracker(junk)


def test_a_snapshot_from_a_newer_release_asks_for_an_upgrade(default_model, snapshot):
    with pytest.raises(dt.SnapshotError, match="upgrade"):
        default_model.tracker(snapshot | {"format": 99})
