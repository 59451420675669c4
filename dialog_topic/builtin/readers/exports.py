"""The JSON shapes that hold a dialogue: this project's own, and those of chat APIs, Whisper, Amazon and Rasa."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from dialog_topic.builtin.readers.rows import whole
from dialog_topic.builtin.readers.speakers import speaker_in_role
from dialog_topic.builtin.readers.times import from_seconds, normal_time
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.core.errors import TranscriptError
from dialog_topic.files.transcript_file import TranscriptFile

Object = dict[str, Any]

DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)  # pandas writes a missing value as NaN
ID_KEYS = ("id", "dialogue_id", "conversation_id", "session_id", "sender_id", "ContactId")
UNSPOKEN_ROLES = ("system", "developer", "tool", "function")
SHOWN_CHARACTERS = 40


@dataclass
class Place:
    """Takes values out of JSON objects, and knows where they stand. `line` is None in a single document."""

    file: TranscriptFile
    line: int | None

    def error(self, problem: str, value: object, holder: object = None) -> TranscriptError:
        shown = json.dumps(value, ensure_ascii=False)
        found = shown if len(shown) <= SHOWN_CHARACTERS else f"{shown[:SHOWN_CHARACTERS]}…"
        return self.file.error(f"{problem}, but found {found}", self.line or self._line_of(holder or value))

    def _line_of(self, wanted: object) -> int | None:
        """The parser keeps no positions, so an object is looked for again when something is wrong with it."""
        text = self.file.text
        for opening in re.finditer(r'\{\s*"', text) if isinstance(wanted, dict) else ():
            with suppress(ValueError):
                if DECODER.raw_decode(text, opening.start())[0] == wanted:
                    return text.count("\n", 0, opening.start()) + 1
        return None

    def string(self, item: Object, key: str) -> str:
        """A value that may be missing, or written as a number."""
        value = item.get(key)
        if type(value) is str:
            return value
        if value is None:
            return ""
        if type(value) in (int, float):
            return whole(str(value))
        raise self.error(f'"{key}" must be a string', value, item)

    def name(self, item: Object, *keys: str) -> str:
        """The first of these keys that has a value."""
        for key in keys:
            if key in item and (name := self.string(item, key).strip()):
                return name
        return ""

    def objects(self, record: Object, key: str) -> list[Object]:
        items = record.get(key, [])
        if not isinstance(items, list):
            raise self.error(f'"{key}" must be a list', items, record)
        for item in items:
            if not isinstance(item, dict):
                raise self.error(f'each of "{key}" must be an object', item, record)
        return items

    def said(self, text: str, speaker: str | None, time: object, topic: str = "") -> Iterator[Utterance]:
        """The utterance, unless it is empty."""
        if text := text.strip():
            yield Utterance(text, speaker or None, topic or None, _time(time), self.line)
        else:
            self.file.skip("empty utterance", self.line)


def _time(value: object) -> str | None:
    if isinstance(value, str):
        return normal_time(value.strip())
    return from_seconds(value) if isinstance(value, int | float) else None


def _own(record: Object, at: Place) -> Iterator[Utterance]:
    for item in at.objects(record, "utterances"):
        if item.get("text") is None:
            raise at.error('each utterance needs a "text"', item)
        speaker, topic = at.name(item, "speaker") or None, whole(at.name(item, "topic")) or None
        yield Utterance(at.string(item, "text"), speaker, topic, _time(item.get("time")), at.line)


def chat(record: Object, at: Place) -> Iterator[Utterance]:
    for message in at.objects(record, "messages"):
        role = at.name(message, "role")
        if role.lower() in UNSPOKEN_ROLES:
            at.file.skip("system or tool message", at.line)
            continue
        if isinstance(parts := message.get("content"), list):
            texts = (at.string(part, "text") if isinstance(part, dict) else part for part in parts)
            text = "\n".join(text for text in texts if text and isinstance(text, str))
        elif role or "content" in message or "text" in message:
            text = at.name(message, "content", "text")
        else:
            raise at.error('each message needs a "role" and a "content"', message)
        speaker = speaker_in_role(role, at.name(message, "name", "speaker"))
        time = message.get("time") or message.get("timestamp") or message.get("created_at")
        yield from at.said(text, speaker, time, at.name(message, "topic"))


def _whisper(record: Object, at: Place) -> Iterator[Utterance]:
    for segment in at.objects(record, "segments"):
        if "text" not in segment:
            raise at.error('each segment needs a "text"', segment)
        speaker, topic = at.name(segment, "speaker"), at.name(segment, "topic")
        yield from at.said(at.string(segment, "text"), speaker, segment.get("start"), topic)


def _amazon(record: Object, at: Place) -> Iterator[Utterance]:
    """Transcribe Call Analytics gives a role with each turn, and Contact Lens in a list of participants."""
    roles = {
        at.name(one, "ParticipantId"): at.name(one, "ParticipantRole") for one in at.objects(record, "Participants")
    }
    for turn in at.objects(record, "Transcript"):
        who = at.name(turn, "ParticipantId")
        role = at.name(turn, "ParticipantRole") or (who and roles.get(who)) or who
        offset = at.name(turn, "BeginOffsetMillis")
        time = float(offset) / 1000 if offset.replace(".", "", 1).isdecimal() else turn.get("AbsoluteTime")
        yield from at.said(at.string(turn, "Content"), speaker_in_role(role, at.name(turn, "DisplayName")), time)


def _rasa(record: Object, at: Place) -> Iterator[Utterance]:
    for event in at.objects(record, "events"):
        if event.get("event") in ("user", "bot"):
            yield from at.said(at.string(event, "text"), speaker_in_role(event["event"]), event.get("timestamp"))


SHAPES: dict[str, Callable[[Object, Place], Iterator[Utterance]]] = {
    "utterances": _own,
    "messages": chat,
    "segments": _whisper,
    "Transcript": _amazon,
    "events": _rasa,
}


def as_dialogue(record: Object, at: Place) -> Dialogue | None:
    """The dialogue that an object holds, if it has one of the shapes."""
    for key, utterances in SHAPES.items():
        if isinstance(record.get(key), list) or (key == "utterances" and key in record):
            return Dialogue(at.name(record, *ID_KEYS), tuple(utterances(record, at)))
    return None
