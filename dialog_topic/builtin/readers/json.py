"""JSON and JSON Lines. A value is a dialogue, a lone utterance, or something that holds either."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from dialog_topic.builtin.readers.objects.paths import DECODER
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.files.transcript_file import TranscriptFile

_OPENING = re.compile(rb'(?:\xef\xbb\xbf)?[\s\[]*\{\s*"')


class JsonReader:
    """One JSON document."""

    suffixes = (".json",)

    def claims(self, file: TranscriptFile) -> bool:
        return file.suffix in self.suffixes or bool(_OPENING.match(file.head))

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        from dialog_topic.builtin.readers.objects.lists import dialogues_in

        return dialogues_in(_documents(file), file)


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
        from dialog_topic.builtin.readers.objects.lists import dialogues_in

        file.decoded_as = "UTF-8"
        return dialogues_in(_lines(file), file)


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
