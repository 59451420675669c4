"""From rows, in any order, to dialogues."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import repeat

from dialog_topic.builtin.readers.calendar import Calendar
from dialog_topic.builtin.readers.order import Group, Row, by_position, by_time
from dialog_topic.builtin.readers.rows import Chosen, Column, Rows, whole
from dialog_topic.builtin.readers.speakers import speaker_in_role, with_speakers
from dialog_topic.builtin.readers.text import conversation_in
from dialog_topic.builtin.readers.times import dated, from_days, from_seconds
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.files.transcript_file import NotATranscript, TranscriptFile
from dialog_topic.language.names import unspaced, usual_role

TIMES = ("time", "start", "date")

_NUMBER = re.compile(r"\d{1,19}(\.\d{1,20})?")
_DAYS = re.compile(r"4\d{4}(\.\d{1,20})?")  # as a spreadsheet counts them, from 2009 to 2036
_COMPACT_DATE = re.compile(r"20\d\d[01]\d[0-3]\d(\d{4}|\d{6})?")
_MILLISECONDS = re.compile(r"(?i:(?<![a-z])ms\b|milli)|Ms$|ミリ秒")
_CALENDAR = re.compile(r"(?i)date|stamp|at$|日")

Key = tuple[str, str]
"""The source and the id of a dialogue."""


def stamps(rows: Rows, chosen: Chosen) -> Iterator[str]:
    """All that a calendar should see before these rows are grouped."""
    yield rows.about.get("date", "")
    for role in TIMES:
        yield from chosen[role].cells if role in chosen else ()


def regroup(rows: Rows, chosen: Chosen, calendar: Calendar, file: TranscriptFile) -> Iterator[Dialogue]:
    """Dialogues in the order of their first rows. A row with no dialogue id, as under a merged cell, continues one."""
    replayed = "prediction" in chosen
    if file.in_folder and "source" in chosen and not (replayed and "label" in chosen):
        raise NotATranscript(f"{file.source}: repeats the utterances of other files; give its name to read it anyway")
    identified = rows.listed or "dialogue" in chosen
    strict = not (rows.listed or replayed or "source" in chosen)
    parts: list[tuple[Key, Group]] = []
    for key, group in _groups(rows, chosen, calendar, file):
        if "position" not in chosen or file.split == "line":
            parts.append((key, group))
        else:
            parts += zip(repeat(key), by_position(group, file, strict))
    if "position" not in chosen and file.split != "line":
        parts = list(zip([key for key, _ in parts], by_time([group for _, group in parts], file, identified, strict)))
    keys = {key for key, _ in parts}
    ids_clash = len({id for _, id in keys}) < len(keys)
    uses: Counter[Key] = Counter()
    for (source, id), group in parts:
        uses[source, id] += 1
        operators = Counter(row.operator for row in group if row.operator) if "operator" in chosen else None
        yield Dialogue(
            f"{id}-{uses[source, id]}" if id and uses[source, id] > 1 else id,
            tuple(row.utterance for row in group),
            f"{file.source} ({source})" if ids_clash else "",
            operators.most_common(1)[0][0] if operators else rows.about.get("operator"),
            source,
        )
    if not parts and rows.listed:
        yield Dialogue("", ())


def _groups(rows: Rows, chosen: Chosen, calendar: Calendar, file: TranscriptFile) -> list[tuple[Key, Group]]:
    def cells(role: str) -> Sequence[str]:
        return chosen[role].cells if role in chosen else [""] * len(rows.lines)

    replayed, anonymous = (
        "prediction" in chosen,
        not ({"speaker", "role", "prediction"} & chosen.keys() or rows.verbatim),
    )
    speakers, texts = _speakers(chosen, rows), cells("text")
    if anonymous and not rows.given and file.columns.get("speaker") != "":
        calls = {n: call for n, text in enumerate(texts) if (call := conversation_in(text, file))}
        if not calls:
            parts = with_speakers(texts)
            speakers, texts = [part.speaker for part in parts], [part.text for part in parts]
    else:
        calls = {}
    opens = rows.opens if "dialogue" in chosen else rows.opens | calls.keys()
    groups: list[tuple[Key, Group]] = []
    current: dict[Key, Group] = {}
    spellings: dict[str, str] = {}
    seen: set[tuple[object, ...]] = set()
    written, id, ending = "", rows.about.get("dialogue", ""), False
    columns = map(cells, ("label", "position", "operator", "source", "dialogue", "id"))
    for n, (text, speaker, time, line, label, place, operator, source, name, own_id) in enumerate(
        zip(texts, speakers, _times(rows, chosen, calendar), rows.lines, *columns)
    ):
        if name and name != written:
            written = name
            id = name if source else spellings.setdefault(whole(unicodedata.normalize("NFKC", name)), whole(name))
        ending |= n in opens
        if not (text or rows.verbatim or (replayed and place)):
            file.skip(rows.blank, line)
            continue
        if place or own_id:
            if (
                not (rows.listed or "dialogue" in chosen)
                and (source, id, place, own_id, speaker, text, time) not in seen
            ):
                seen.clear()  # with no ids, two dialogues may open alike
            if (identity := (source, id, place, own_id, speaker, text, time)) in seen and not rows.verbatim:
                file.skip("repeated row", line)
                continue
            seen.add(identity)
        if ending or (source, id) not in current:
            current[source, id] = []
            groups.append(((source, own_id if n in calls and not id else id), current[source, id]))
        position = float(place) if place and _NUMBER.fullmatch(place) else None
        index = int(position) if replayed and position is not None else None
        utterance = Utterance(text, speaker, whole(label) or None, time, line, index)
        if n in calls:
            said = (replace(u, topic=u.topic or utterance.topic, time=dated(time, u.time), line=line) for u in calls[n])
            current[source, id] += (Row(each, position, operator) for each in said)
        else:
            current[source, id].append(Row(utterance, position, operator))
        ending = False
    return groups


def _speakers(chosen: Chosen, rows: Rows) -> Sequence[str | None]:
    names = chosen["speaker"].cells if "speaker" in chosen else [""] * len(rows.lines)
    if "role" in chosen:
        roles = chosen["role"].cells
        pairs = set(zip(roles, names))
        if len(pairs) >= 2 * len(set(names)) and not rows.verbatim:  # both sides have each name, so it is the caller's
            names = [""] * len(names)
        return [speaker_in_role(role, name) if role else name or None for role, name in zip(roles, names)]
    if "operator" in chosen:
        operators = set(map(unspaced, chosen["operator"].cells))
        agents = {name for name in set(names) if name and unspaced(name) in operators and not usual_role(name)}
        return [speaker_in_role("agent", name) if name in agents else name or None for name in names]
    return [name or None for name in names]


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
        if unit and _NUMBER.fullmatch(cell) and not (unit == 1 and _COMPACT_DATE.fullmatch(cell)):
            return from_seconds(float(cell) * unit)
        return calendar(cell)

    return list(map(normal, column.cells))
