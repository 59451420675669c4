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
        for event in new:
            text = event.get("text")
            if text and not text.startswith(UNSPOKEN):
                topics.feed(text[: dt.UTTERANCE_CHARACTERS], SPEAKERS[event["event"]])
        return [SlotSet("topic", topics.topic), SlotSet("topic_snapshot", topics.snapshot())]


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
