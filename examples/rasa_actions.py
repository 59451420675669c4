"""A Rasa custom action that follows the topic. Copy it into your `actions` package; docs/bots.md has the rest."""

import os
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet

import dialog_topic as dt

MODEL = dt.load(os.environ["TOPIC_MODEL"])
SPEAKERS = {"user": "user", "bot": "agent"}


class TrackTopic(Action):
    def name(self) -> str:
        return "action_track_topic"

    def run(self, dispatcher: Any, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        topics = MODEL.tracker(tracker.get_slot("topic_snapshot"), id=tracker.sender_id, migrate=True)
        # Everything since the snapshot was last saved, or since the conversation began, is new.
        new: list[dict[str, Any]] = []
        for event in tracker.applied_events():
            new = [] if (event["event"], event.get("name")) == ("slot", "topic_snapshot") else [*new, event]
        for event in new:
            text = event.get("text")
            if event["event"] in SPEAKERS and text and not text.startswith("/"):  # a button sends "/intent"
                topics.feed(text, SPEAKERS[event["event"]])
        return [SlotSet("topic", topics.topic), SlotSet("topic_snapshot", topics.snapshot())]
