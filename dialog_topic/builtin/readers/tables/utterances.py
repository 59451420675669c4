"""What each row says: its text, with the speaker and the time that its columns add up to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from dialog_topic.builtin.readers.speakers import with_speakers
from dialog_topic.builtin.readers.tables.rows import Chosen, Column, Rows, whole
from dialog_topic.builtin.readers.text import conversation_in
from dialog_topic.builtin.readers.times.calendar import Calendar
from dialog_topic.builtin.readers.times.stamps import dated, from_days, from_seconds
from dialog_topic.core.dialogue import Utterance
from dialog_topic.files.transcript_file import TranscriptFile
from dialog_topic.language.names import fold, unspaced, usual_role

TIMES = ("time", "start", "date")
ASSISTANTS = frozenset({"assistant", "ai", "model", "gpt"})
MACHINERY = frozenset({"system", "developer", "tool", "function"})  # beside an assistant; otherwise a system speaks

NUMBER = re.compile(r"\d{1,19}(\.\d{1,20})?")
_DAYS = re.compile(r"4\d{4}(\.\d{1,20})?")  # as a spreadsheet counts them, from 2009 to 2036
_COMPACT_DATE = re.compile(r"20\d\d[01]\d[0-3]\d(\d{4}|\d{6})?")
_MILLISECONDS = re.compile(r"(?i:(?<![a-z])ms\b|milli)|Ms$|ミリ秒")
_CALENDAR = re.compile(r"(?i)date|stamp|at$|日")


def stamps(rows: Rows, chosen: Chosen) -> Iterator[str]:
    """All that a calendar should see before these rows are read."""
    yield rows.about.get("date", "")
    for role in TIMES:
        yield from chosen[role].cells if role in chosen else ()


def said_in(rows: Rows, chosen: Chosen, calendar: Calendar, file: TranscriptFile) -> Iterator[Sequence[Utterance]]:
    """For each row, its utterance: none if it is skipped, and several if its text is a whole call."""
    texts, speakers, replayed = rows.cells(chosen, "text"), _speakers(rows, chosen), "prediction" in chosen
    calls: dict[int, list[Utterance]] = {}
    if not (any(speakers) or replayed or rows.given or file.columns.get("speaker") == ""):  # they may open the texts
        calls = {n: call for n, text in enumerate(texts) if (call := conversation_in(text, file))}
        if not calls:
            parts = with_speakers(texts)
            speakers, texts = [part.speaker for part in parts], [part.text for part in parts]
    sides = rows.cells(chosen, "role" if "role" in chosen else "speaker")
    unspoken = set() if rows.verbatim or replayed else _machinery(set(sides))
    labels, places, times = rows.cells(chosen, "label"), rows.cells(chosen, "position"), _times(rows, chosen, calendar)
    for n, (text, speaker, label, time, line) in enumerate(zip(texts, speakers, labels, times, rows.lines)):
        if sides[n] in unspoken or not (text or rows.verbatim or (replayed and places[n])):
            file.skip("system or tool message" if text else rows.blank, line)
            yield ()
        elif n in calls:
            yield [
                replace(u, topic=u.topic or whole(label) or None, time=dated(time, u.time), line=line) for u in calls[n]
            ]
        else:
            index = int(float(places[n])) if replayed and NUMBER.fullmatch(places[n]) else None
            yield (Utterance(text, speaker, whole(label) or None, time, line, index),)


@lru_cache(maxsize=4096)
def speaker_in_role(role: str, name: str = "") -> str | None:
    """A speaker whose role will be recognised.

    >>> speaker_in_role("Account", "佐藤"), speaker_in_role("CUSTOMER"), speaker_in_role("judge", "Kim")
    ('agent (佐藤)', 'user', 'Kim')
    """
    side = "agent" if fold(role) in (*ASSISTANTS, "account", "supervisor") else usual_role(role)
    if not side:
        return name or role or None
    return f"{side} ({name})" if name and fold(name) not in (side, fold(role), "unknown") else side


def _machinery(sides: set[str]) -> set[str]:
    found = {side for side in sides if side.lower() in MACHINERY}
    return found if found and not ASSISTANTS.isdisjoint(map(str.lower, sides)) else set()


def _speakers(rows: Rows, chosen: Chosen) -> Sequence[str | None]:
    names = rows.cells(chosen, "speaker")
    if "role" in chosen:
        roles = chosen["role"].cells
        if len(set(zip(roles, names))) >= 2 * len(set(names)):  # both sides have each name, so it is the caller's
            names = [""] * len(names)
        return [speaker_in_role(role, name) if role else name or None for role, name in zip(roles, names)]
    operators = set(map(unspaced, chosen["operator"].cells)) if "operator" in chosen else set()
    agents = {name for name in set(names) if name and unspaced(name) in operators and not usual_role(name)}
    return [speaker_in_role("agent", name) if name in agents else name or None for name in names]


def _times(rows: Rows, chosen: Chosen, calendar: Calendar) -> Sequence[str | None]:
    """Each row's time, with the date of another column or of the dialogue if it has none of its own."""
    columns = [_normal(chosen[role], rows.unit, calendar) for role in TIMES if role in chosen]
    if "date" in rows.about:
        columns.append(_normal(Column("date", [rows.about["date"]]), None, calendar) * len(rows.lines))
    times = columns[0] if columns else [None] * len(rows.lines)
    for days in columns[1:]:
        times = list(map(dated, days, times))
    return times


def _normal(column: Column, unit: float | None, calendar: Calendar) -> list[str | None]:
    unit = 0.001 if _MILLISECONDS.search(column.name) else unit
    counts_days = bool(_CALENDAR.search(column.name)) and all(map(_DAYS.fullmatch, filter(None, column.cells)))

    def normal(cell: str) -> str | None:
        if counts_days and cell:
            return from_days(float(cell))
        if unit and NUMBER.fullmatch(cell) and not (unit == 1 and _COMPACT_DATE.fullmatch(cell)):
            return from_seconds(float(cell) * unit)
        return calendar(cell)

    return list(map(normal, column.cells))
