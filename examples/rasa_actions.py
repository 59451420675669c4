"""A Rasa custom action that follows the topic. Copy it into your `actions` package; docs/bots.md has the rest."""

import os
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet

import dialog_topic as dt

MODEL = dt.load(os.environ["TOPIC_MODEL"])
SPEAKERS = {"user": "user", "bot": "agent"}
UNSPOKEN = ("/", "EXTERNAL: ")  # a button's intent, and one triggered from outside


class TrackTopic(Action):
    def name(self) -> str:
        return "action_track_topic"

    def run(self, dispatcher: Any, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        resumes, new = _news(tracker.applied_events())
        snapshot = tracker.get_slot("topic_snapshot") if resumes else None
        topics = MODEL.tracker(snapshot, id=tracker.sender_id, migrate=True)
        turn = tracker.slots.get("topic_turn") if resumes else None
        for event in new:
            text = event.get("text")
            if text and not text.startswith(UNSPOKEN):
                speaker = SPEAKERS[event["event"]]
                turn = topics.feed(text[: dt.UTTERANCE_CHARACTERS], speaker, topic=_own_topic(event)).to_dict()
        optional = [SlotSet("topic_turn", turn)] if "topic_turn" in tracker.slots else []
        return [SlotSet("topic", topics.topic), SlotSet("topic_snapshot", topics.snapshot()), *optional]


def _own_topic(event: dict[str, Any]) -> str | None:
    """From `utter_message(topic=…)` or a response's `metadata`. A topic that a retrain has removed is passed over."""
    given = (event.get("metadata") if event["event"] == "bot" else None) or {}
    topic = given.get("topic") or (given.get("metadata") or {}).get("topic")
    return topic if topic in MODEL.topics else None


def _news(events: list[dict[str, Any]]) -> tuple[bool, list[dict[str, Any]]]:
    """Whether the snapshot is of this session, and the messages that it lacks.

    Rasa copies the last session's slots into a new one, ahead of the user's first message.
    """
    resumes, begun = False, False
    new: list[dict[str, Any]] = []
    for event in events:
        if event["event"] == "session_started":
            resumes, begun, new = False, False, []
        elif event["event"] in SPEAKERS:
            begun = begun or event["event"] == "user"
            new.append(event)
        elif begun and (event["event"], event.get("name")) == ("slot", "topic_snapshot"):
            resumes, new = True, []
    return resumes, new
