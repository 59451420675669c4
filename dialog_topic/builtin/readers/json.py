"""JSON and JSON Lines. A value is a dialogue in one of the known shapes, a lone utterance, or a list of either."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from dialog_topic.builtin.readers.columns import recognise
from dialog_topic.builtin.readers.exports import DECODER, SHAPES, Object, Place, as_dialogue, chat
from dialog_topic.builtin.readers.rows import Layout, Row, regroup
from dialog_topic.builtin.readers.times import from_seconds
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import TranscriptError
from dialog_topic.core.limits import TRANSCRIPT_LINES
from dialog_topic.files.transcript_file import NotATranscript, TranscriptFile

WRAPPERS = ("dialogues", "dialogs", "conversations", "data")

_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?[\s\[]*\{\s*"')


class JsonReader:
    """One JSON document."""

    suffixes = (".json",)

    def claims(self, file: TranscriptFile) -> bool:
        return file.suffix in self.suffixes or bool(_OPENING.match(file.head))

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        return _dialogues(_documents(file), file)


class JsonLinesReader:
    """A JSON value a line, in UTF-8, streamed."""

    suffixes = (".jsonl", ".ndjson")

    def claims(self, file: TranscriptFile) -> bool:
        """Not if the first line shows an indented document, or UTF-16: those are read whole."""
        first, _, rest = file.head.removeprefix(b"\xef\xbb\xbf").strip().partition(b"\n")
        if first.strip() in (b"{", b"[", b"[{") or b"\0" in first or b"\r" in first.strip():
            return False
        if file.suffix in self.suffixes:
            return True
        with suppress(ValueError, RecursionError):
            return bool(rest and _OPENING.match(first) and json.loads(first))
        return not rest and file.suffix != ".json" and bool(_OPENING.match(first))

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        return _dialogues(_lines(file), file)


def _lines(file: TranscriptFile) -> Iterator[tuple[Any, int | None]]:
    for number, line in enumerate(file.lines(), 1):
        try:
            text = line.decode().lstrip("\ufeff").strip()
        except UnicodeDecodeError:
            raise file.error("is not UTF-8, as JSON Lines must be; save the file as UTF-8", number) from None
        if text:
            value, end = _parse(text, 0, file, number)
            if end < len(text):
                raise file.error(f'has "{text[end : end + 20]}" after its JSON value; write one value a line', number)
            yield value, number


def _documents(file: TranscriptFile) -> Iterator[tuple[Any, int | None]]:
    """The file's value, or its values and their lines if several follow one another."""
    text, end, line, counted = file.text, 0, 1, 0
    filled = re.compile(r"\S")
    while found := filled.search(text, end):
        line += text.count("\n", counted, found.start())
        counted, first = found.start(), end == 0
        value, end = _parse(text, counted, file, 1)
        yield value, None if first and not filled.search(text, end) else line


def _parse(text: str, start: int, file: TranscriptFile, line: int) -> tuple[Any, int]:
    try:
        return DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        problem = f"is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
        raise file.error(f"{problem}; mend it or export it again", line + error.lineno - 1) from None
    except RecursionError:
        raise file.error("is nested too deeply for a transcript; export it again", line) from None
    except ValueError:
        raise file.error("has a number thousands of digits long; put it in quotes", line) from None


def _dialogues(values: Iterable[tuple[Any, int | None]], file: TranscriptFile) -> Iterator[Dialogue]:
    """Whole dialogues come as they are read. Lone utterances are gathered, since they may be in any order."""
    rows: list[Row] = []
    for count, (value, line) in enumerate(values):
        at = Place(file, line)
        with _no_longer_skippable(count > 0):
            if len(rows) == TRANSCRIPT_LINES:
                raise file.error(f"has over {TRANSCRIPT_LINES:,} lone utterances; write one dialogue a line", line)
            if not isinstance(value := _unwrapped(value), list):
                yield from _contents(value, at, rows)
                continue
            listed: list[Row] = []
            for number, item in enumerate(value):
                with _no_longer_skippable(number > 0):
                    yield from _contents(item, at, listed)
            yield from regroup(listed, file)
    yield from regroup(rows, file)


@contextmanager
def _no_longer_skippable(after_sound_values: bool) -> Iterator[None]:
    """An unknown value after sound ones shows a damaged transcript, which a folder must not pass over."""
    try:
        yield
    except NotATranscript as error:
        raise (TranscriptError(*error.args) if after_sound_values else error) from None


def _unwrapped(value: Any) -> Any:
    if isinstance(value, dict) and value.keys().isdisjoint(SHAPES):
        return next((value[key] for key in WRAPPERS if isinstance(value.get(key), list)), value)
    return value


def _contents(value: Any, at: Place, rows: list[Row]) -> Iterator[Dialogue]:
    """The dialogues in a value. A lone utterance is added to `rows`."""
    if isinstance(value, list):
        yield from regroup([row for item in value for row in _rows(item, at)], at.file)
    elif isinstance(value, dict) and (dialogue := as_dialogue(value, at)):
        yield dialogue
    else:
        rows += _rows(value, at)


def _rows(record: Any, at: Place) -> Iterator[Row]:
    """A lone utterance: a record whose keys are named as a table's columns would be, such as a chat message."""
    if isinstance(record, dict) and "role" in record and ("content" in record or "tool_calls" in record):
        if not (utterance := next(chat({"messages": [record]}, at), None)):
            return
        record = record | {"content": utterance.text}
    keys, layout = _layout(tuple(record), at.file.text_column) if isinstance(record, dict) else ((), None)
    if not layout:
        shapes = ", ".join(f'"{key}"' for key in SHAPES)
        raise NotATranscript(*at.error(f'expected an object with a "text" or a list of {shapes}', record).args)
    if row := layout.row(_cells(record, keys, at), at.line):
        yield row
    else:
        at.file.skip("empty utterance", at.line)


def _cells(record: Object, keys: Iterable[str], at: Place) -> list[str]:
    """A record's values as a table would hold them. In JSON, unlike a table, a numeric `start` is in seconds."""
    if type(record.get("start")) in (int, float):
        record = record | {"start": from_seconds(record["start"])}
    return [at.string(record, key) if key else "" for key in keys]


@lru_cache(maxsize=64)
def _layout(keys: tuple[str, ...], text_column: str | None) -> tuple[tuple[str, ...], Layout | None]:
    """The keys, with "" for those that are not needed, and their layout if one of them is the text."""
    columns = recognise(keys, text_column)
    if "text" not in columns:
        return (), None
    layout = Layout(columns)
    return tuple(key if n in layout.positions else "" for n, key in enumerate(keys)), layout
