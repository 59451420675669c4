"""The recipe, run by rasa-sdk's own executor on the requests that Rasa sends. It needs `pip install rasa-sdk`."""

import asyncio
import json
import runpy
from pathlib import Path

import pytest
from rasa_sdk.executor import ActionExecutor

import dialog_topic as dt

TOPICS = {
    "price": dt.Topic(examples=("What is the price?", "The price is ninety dollars")),
    "parking": dt.Topic(examples=("Is there parking?", "Parking is underground")),
}


@pytest.fixture(scope="module")
def model():
    return dt.train(dt.Scenario(TOPICS))


@pytest.fixture
def say(model, tmp_path, monkeypatch):
    """Adds events to one conversation, calls the action, and returns the slots."""
    events, slots = [], {"topic": None, "topic_snapshot": None}

    def say(*new, model=model, metadata=None, **more_slots):
        slots.update(more_slots)
        model.save(tmp_path / "m.dtm")
        monkeypatch.setenv("TOPIC_MODEL", str(tmp_path / "m.dtm"))
        executor = ActionExecutor()
        executor.register_action(runpy.run_path(str(Path(__file__).with_name("rasa_actions.py")))["TrackTopic"])
        for kind, text in new:
            carried = [event for event in events if event["event"] == "slot"] if kind == "session_started" else []
            events.extend([{"event": kind, "text": text, "metadata": metadata}, *carried])
        tracker = {"sender_id": "a", "slots": slots, "events": events}
        result = asyncio.run(executor.run({"next_action": "action_track_topic", "tracker": tracker, "domain": {}}))
        for event in json.loads(json.dumps(result.events)):
            events.append(event)
            slots[event["name"]] = event["value"]
        return dict(slots)

    return say


def test_both_sides_are_fed_once_and_buttons_and_pictures_not_at_all(say, model):
    assert (
        say(("user", "/greet"), ("bot", None), ("user", "EXTERNAL: parking"), ("user", "What is the price?"))["topic"]
        == "price"
    )
    slots = say(("bot", "Ninety dollars"), ("user", "Also, is there parking?"))
    tracker = model.tracker(id="a")
    for said in [("What is the price?", "user"), ("Ninety dollars", "agent"), ("Also, is there parking?", "user")]:
        tracker.feed(*said)
    assert slots == {"topic": "parking", "topic_snapshot": tracker.snapshot()}
    assert say() == slots


def test_a_conversation_goes_on_after_a_retrain(say):
    say(("user", "What is the price?"))
    assert say(("user", "Okay"), model=dt.train(dt.Scenario(dict(reversed(TOPICS.items())))))["topic"] == "price"


def test_a_new_session_starts_afresh_though_rasa_carries_the_slots_over(say, model):
    say(("user", "What is the price?"), ("bot", "Ninety dollars"))
    assert say(("bot", "Goodbye"), ("session_started", None), ("user", "/greet"))["topic"] is None
    tracker = model.tracker(id="a")
    tracker.feed("Is there parking?", "user")
    assert say(("user", "Is there parking?"))["topic_snapshot"] == tracker.snapshot()


@pytest.mark.parametrize("metadata", [{"topic": "parking"}, {"metadata": {"topic": "parking"}}])
def test_a_response_may_name_its_own_topic_but_a_user_may_not(say, metadata):
    assert say(("user", "What is the price?"), metadata=metadata)["topic"] == "price"
    assert say(("bot", "Okay"), metadata=metadata)["topic"] == "parking"


def test_a_domain_that_has_the_slot_gets_the_whole_turn(say):
    turn = say(("user", "What is the price?"), topic_turn=None)["topic_turn"]
    assert (turn["heard"], turn["alternatives"][0][0]) == (["price"], "price")
