"""Checks for the components at the edges: readers and writers bring dialogues in, the others take answers out."""

from contextlib import suppress
from inspect import isawaitable
from io import BytesIO
from pathlib import Path
from typing import Any

from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.core.errors import TranscriptError
from dialog_topic.core.events import ForbiddenClaim, Revised, SegmentClosed, StepTooEarly, TopicChanged, WentOffScript
from dialog_topic.files import StrPath
from dialog_topic.files.transcript_file import TranscriptFile
from dialog_topic.plugin.conformance.rules import expect, must, must_have

JUNK = [bytes(range(256)), b"{", b"[1, null]", b"PK\x03\x04", "こんにちは".encode()]
EVENTS = [
    TopicChanged(None, 0, "price", None),
    StepTooEarly("call", 1, "closing", ("greeting",)),
    ForbiddenClaim("call", 1, "guarantee"),
    Revised("call", 2, None, "price"),
    WentOffScript("call", 5, 3),
    SegmentClosed("call", None, 0, 6),
]


def check_reader(reader: Any, example: StrPath | None = None) -> None:
    """`example` is a file of the reader's kind. Without one, only its manners with other files are checked."""
    must_have(reader, "claims", "read")
    with must(reader, 'be made with no arguments, and have `suffixes` in lower case, such as [".vtt"]'):
        made = reader()
        expect(all(s.startswith(".") and len(s) > 1 and s == s.lower() for s in made.suffixes), repr(made.suffixes))
    damaged = [(f"junk{suffix}", data) for suffix in [*made.suffixes, ""] for data in JUNK]
    if example is not None:
        source, data = str(example), Path(example).read_bytes()
        damaged.append((source, data[: len(data) // 2]))
        with must(reader, "claim the example, and read Dialogues of Utterances from it"):
            dialogues = _read(made, source, data)
            expect(any(dialogue.utterances for dialogue in dialogues), "it found none")
        with must(reader, "give the same dialogues every time"):
            expect(_read(made, source, data) == dialogues, "they changed")
    with must(reader, "read a damaged file, leave it unclaimed, or raise a TranscriptError"):
        for source, data in damaged:
            with suppress(TranscriptError):
                _read(made, source, data)


def check_writer(writer: Any, prompt: str | None = None, option: str | None = None) -> None:
    """Without a `prompt`, nothing is made or sent, since a request may need a key and cost money."""
    must_have(writer, "write")
    if prompt is not None:
        with must(writer, "be made from its option, if it takes one"):
            made = writer() if option is None else writer(option=option)
        with must(writer, "answer a prompt with text"):
            answer = made.write(prompt)
            expect(isinstance(answer, str) and answer.strip(), repr(answer))


def check_listener(listener: Any) -> None:
    """The listener really is called, with made-up events."""
    with must(listener, "be made with no arguments"):
        made = listener()
    with must(listener, "take every kind of event, and not be async"):
        for event in EVENTS:
            expect(not isawaitable(made(event)), "it returned an awaitable, which would never run")


def check_adapter(adapter: Any) -> None:
    """The rest of an adapter's contract is its framework's."""
    with must(adapter, "be a class or a function"):
        expect(callable(adapter), type(adapter))


def _read(reader: Any, source: str, data: bytes) -> list[Dialogue]:
    file = TranscriptFile(source, BytesIO(data))
    dialogues = list(reader.read(file)) if reader.claims(file) else []
    for dialogue in dialogues:
        expect(isinstance(dialogue, Dialogue), type(dialogue))
        for utterance in dialogue.utterances:
            expect(isinstance(utterance, Utterance) and isinstance(utterance.text, str), repr(utterance))
    return dialogues
