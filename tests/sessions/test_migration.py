from dataclasses import replace

import pytest

import dialog_topic as dt


@pytest.fixture(scope="module", params=["default", "paper"])
def retrained(request, scenario):
    """The topics in the opposite order, without `fees`, and with a new one."""
    topics = {"parking": dt.Topic(examples=("駐車場はありますか", "車を駐車場に停められますか"))}
    for name, topic in reversed(scenario.topics.items()):
        kept = {key: tuple(n for n in getattr(topic, key) if n != "fees") for key in ("next", "requires")}
        topics[name] = replace(topic, **kept)
    del topics["fees"]
    return dt.train(replace(scenario, topics=topics), method=request.param)


def finals(events):
    segments = [event for event in events if isinstance(event, dt.SegmentClosed)]
    assert [s.start for s in segments] == [0, *(s.end for s in segments)][: len(segments)]
    assert all(s.start < s.end for s in segments)
    return [s.topic for s in segments for _ in range(s.start, s.end)]


@pytest.fixture
def on_fees(default_model, scenario):
    tracker = default_model.tracker(id="a")
    for n, text in enumerate([*scenario.topics["greeting"].examples[:2], *scenario.topics["fees"].examples[:3]]):
        tracker.feed(text, "agent", id=n)
    assert tracker.topic == "fees"
    return tracker


def test_another_models_snapshot_is_refused_unless_asked_for(on_fees, retrained):
    with pytest.raises(dt.SnapshotError, match=f"{on_fees.model.fingerprint}.*{retrained.fingerprint}.*migrate=True"):
        retrained.tracker(on_fees.snapshot())


def test_migrating_to_the_same_model_changes_nothing(on_fees):
    assert on_fees.model.tracker(on_fees.snapshot(), migrate=True).snapshot() == on_fees.snapshot()


def test_after_any_turn_the_topic_goes_on_by_name_and_the_past_stays_as_it_was(default_model, retrained, said):
    old, events = default_model.tracker(id="a"), []
    for n, each in enumerate(said):
        new = retrained.tracker(old.snapshot(), migrate=True)
        topic = old.topic if old.topic != "fees" else None
        assert (new.id, new.turns, new.topic, new.ending) == ("a", n, topic, old.ending)
        assert set(new.outstanding) == set(old.outstanding) - {"fees"}
        assert (new.peek("").topic, new.peek("").changed) == (topic, False)

        new = retrained.tracker(new.snapshot())
        later = [event for rest in [("", None), *said[n:]] for event in new.feed(*rest).events]
        labels = finals([*events, *later, *new.finish()])
        assert labels[:n] == finals([*events, *old.ending])
        assert len(labels) == len(said) + 1
        assert "fees" not in labels[n:]
        events += old.feed(*each).events


def test_a_conversation_whose_topic_is_gone_has_none_until_the_next_evidence(on_fees, retrained):
    tracker = retrained.tracker(on_fees.snapshot(), migrate=True)
    turn = tracker.feed("")
    assert (turn.topic, turn.confidence, turn.changed) == (None, 0, False)
    turns = [tracker.feed("車を駐車場に停められますか", speaker) for speaker in ("user", "agent", "user")]
    assert turns[0].changed
    assert turns[-1].topic == "parking"


def test_an_utterance_redelivered_across_a_migration_is_not_counted_twice(on_fees, retrained, scenario):
    last = scenario.topics["fees"].examples[2]
    tracker = retrained.tracker(on_fees.snapshot(), migrate=True)
    assert tracker.feed(last, id=4) == on_fees.feed(last, id=4)
    assert tracker.turns == 5


def test_two_migrations_in_a_row_lose_no_event(on_fees, retrained):
    there = retrained.tracker(on_fees.snapshot(), migrate=True)
    assert on_fees.model.tracker(there.snapshot(), migrate=True).finish() == on_fees.finish()
