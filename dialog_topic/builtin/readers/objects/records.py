"""From JSON objects of one utterance each to rows, as their export describes them."""

import html
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress
from typing import Any

from dialog_topic.builtin.readers.objects.exports import OWN, Export
from dialog_topic.builtin.readers.objects.paths import (
    DECODER,
    KEYS,
    Object,
    flattened,
    path_in,
    string,
    value_at,
    values_at,
)
from dialog_topic.builtin.readers.tables.columns import recognise
from dialog_topic.builtin.readers.tables.rows import Column, Rows
from dialog_topic.core.errors import TranscriptError
from dialog_topic.files.transcript_file import TranscriptFile

PARTS = ("content", "parts")  # keys whose value may be a list of pieces of text, pictures and so on
SHOWN_CHARACTERS = 40


class Records:
    """Gathers records in batches, so that a long file's are not all kept whole."""

    def __init__(self, export: Export, file: TranscriptFile) -> None:
        self.export, self._file = export, file
        self.lines: list[int | None] = []
        self._columns: dict[str, list[str]] = {}
        self._given: dict[str, str] = {}
        self._opens: set[int] = set()
        self._restarted: set[str] = set()
        self._verbatim = export is OWN

    def extend(self, items: Sequence[Object], lines: Sequence[int | None]) -> None:
        if self.export.skip:
            spoken = list(self._spoken(items, lines))
            items, lines = list(compress(items, spoken)), list(compress(lines, spoken))
        before = len(self.lines)
        self.lines += lines
        columns = dict(flattened(items))
        header = list(columns)
        places = recognise(header, self._file.columns)
        text_keys = [header[n] for n in places.get("text", [])]
        self._verbatim |= "prediction" in places
        names = {role: paths if paths in columns else path_in(items, paths) for role, paths in self.export.keys.items()}
        for role, name in names.items():
            self._given[role] = name = self._given.get(role) or name  # its alternatives share one column
            if name and (name != self.export.keys[role] or name not in columns):
                columns[name] = values_at(items, self.export.keys[role])
        text_keys += filter(None, [self._given.get("text")])
        self._check(items, lines, {key: columns[key] for key in text_keys})
        for name, values in columns.items():
            if name in self._columns or len(self._columns) < KEYS or name in self._given.values():
                cells = self._columns.setdefault(name, [])
                cells += [""] * (before - len(cells)) + self._cells(name, values, name in text_keys)

    def rows(self, about: dict[str, str], listed: bool) -> Rows:
        for cells in self._columns.values():
            cells += [""] * (len(self.lines) - len(cells))
        columns = [Column(*pair) for pair in self._columns.items()]
        names = {role: name for role, name in self._given.items() if name or self.export is not OWN}
        given = {role: Column(name, self._columns.get(name) or [""] * len(self.lines)) for role, name in names.items()}
        return Rows(columns, self.lines, None, given, self._opens, self.export.unit, listed, self.export is OWN, about)

    def _spoken(self, items: Sequence[Object], lines: Sequence[int | None]) -> Iterator[bool]:
        """Whether each item is speech. Notes on the way where a new dialogue starts."""
        count, restart = len(self.lines), self.export.restart
        for item, line, kind in zip(items, lines, skipped_as(items, self.export)):
            if kind:
                self._file.skip(kind, line)
            if restart:
                who = str(value_at(item, self.export.keys["dialogue"]))
                if item.get(restart[0]) == restart[1]:
                    self._restarted.add(who)
                elif kind is None and item.get("text") and who in self._restarted:
                    self._restarted.remove(who)
                    self._opens.add(count)
            count += kind is None
            yield kind is None

    def _cells(self, name: str, values: list[Any], is_text: bool) -> list[str]:
        if is_text and self._verbatim:
            return [value if type(value) is str else string(value) for value in values]
        if name.endswith(PARTS):
            values = [_text_of(value) if type(value) is list else value for value in values]
        cells = [value.strip() if type(value) is str else string(value) for value in values]
        return list(map(html.unescape, cells)) if is_text and self.export.escaped else cells

    def _check(self, items: Sequence[Object], lines: Sequence[int | None], texts: dict[str, list[Any]]) -> None:
        """A record with no text, or with something else in its place, shows that the file is damaged."""
        if any(set(map(type, values)) <= {str} for values in texts.values()):
            return
        for n, (item, line) in enumerate(zip(items, lines)):
            found = {key: values[n] for key, values in texts.items() if values[n] is not None}
            wrong = [key for key, value in found.items() if type(value) in (dict, list) and not key.endswith(PARTS)]
            if found and len(wrong) == len(found):
                raise error(self._file, f'"{wrong[0]}" must be a string', found[wrong[0]], line, item)
            if not found and (self.export is OWN or not (self.export.skip or may_be_silent(item, self._file))):
                raise error(self._file, 'each utterance needs a "text", or a --column text=KEY', item, line)


def skipped_as(items: Sequence[Object], export: Export) -> list[str | None]:
    """For each item, what it is if it is not speech."""
    kinds: list[str | None] = [None] * len(items)
    for kind, patterns in reversed(list(export.skip.items())):
        for paths, pattern in patterns.items():
            fits = re.compile(pattern, re.DOTALL).fullmatch
            for n, value in enumerate(values_at(items, paths)):
                if fits("" if value is None else str(value)):
                    kinds[n] = kind
    return kinds


def roles_in(item: Object, file: TranscriptFile) -> dict[str, str]:
    """The likeliest key of a record for each role."""
    header = [name for name, _ in flattened([item])]
    return {role: header[places[0]] for role, places in recognise(header, file.columns).items()}


def may_be_silent(item: Object, file: TranscriptFile) -> bool:
    """A message may hold only a picture."""
    return not roles_in(item, file).keys().isdisjoint(("text", "speaker", "role"))


def error(
    file: TranscriptFile, problem: str, value: object, line: int | None, holder: object = None
) -> TranscriptError:
    shown = json.dumps(value, ensure_ascii=False)
    found = shown if len(shown) <= SHOWN_CHARACTERS else f"{shown[:SHOWN_CHARACTERS]}…"
    return file.error(f"{problem}, but found {found}", line or _line_of(holder or value, file.text))


def _line_of(wanted: object, text: str) -> int | None:
    """The parser keeps no positions, so an object is looked for again when something is wrong with it."""
    for opening in re.finditer(r'\{\s*"', text) if isinstance(wanted, dict) else ():
        with suppress(ValueError):
            if DECODER.raw_decode(text, opening.start())[0] == wanted:
                return text.count("\n", 0, opening.start()) + 1
    return None


def _text_of(parts: Iterable[Any]) -> str:
    texts = (part.get("text", part.get("transcript")) if isinstance(part, dict) else part for part in parts)
    texts = (text.get("value") if isinstance(text, dict) else text for text in texts)
    return "\n".join(text for text in texts if text and isinstance(text, str))
