"""From rows, in any order, to dialogues."""

import unicodedata
from collections import Counter
from collections.abc import Iterator

from dialog_topic.builtin.readers.order import Group, Row, by_position, by_time
from dialog_topic.builtin.readers.tables.rows import Chosen, Rows, whole
from dialog_topic.builtin.readers.tables.utterances import NUMBER, said_in
from dialog_topic.builtin.readers.times.calendar import Calendar
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.files.transcript_file import NotATranscript, TranscriptFile

Key = tuple[str, str]
"""The source and the id of a dialogue."""


def regroup(rows: Rows, chosen: Chosen, calendar: Calendar, file: TranscriptFile) -> Iterator[Dialogue]:
    """Dialogues in the order of their first rows. Further dialogues with one id are numbered from 2."""
    if file.in_folder and "source" in chosen and not {"prediction", "label"} <= chosen.keys():
        raise NotATranscript(f"{file.source}: repeats the utterances of other files; give its name to read it anyway")
    parts = _ordered(_groups(rows, chosen, calendar, file), rows, chosen, file)
    keys = {key for key, _ in parts}
    ids_clash = len({id for _, id in keys}) < len(keys)
    uses: dict[Key, int] = {}
    for (source, id), group in parts:
        uses[source, id] = uses.get((source, id), 0) + 1
        operators = Counter(row.operator for row in group if row.operator) if "operator" in chosen else None
        yield Dialogue(
            f"{id}-{uses[source, id]}" if id and uses[source, id] > 1 else id,
            tuple([row.utterance for row in group]),
            f"{file.source} ({source})" if ids_clash else "",
            operators.most_common(1)[0][0] if operators else rows.about.get("operator"),
            source,
        )
    if not parts and rows.listed:
        yield Dialogue("", ())


def _groups(rows: Rows, chosen: Chosen, calendar: Calendar, file: TranscriptFile) -> list[tuple[Key, Group]]:
    """A row with no dialogue id, as under a merged cell, continues the dialogue above it."""
    groups: list[tuple[Key, Group]] = []
    current: dict[Key, Group] = {}
    spellings: dict[str, str] = {}
    written, id, ended = "", rows.about.get("dialogue", ""), False
    columns = (rows.cells(chosen, role) for role in ("source", "dialogue", "position", "id", "operator"))
    for n, (said, source, name, place, own_id, operator) in enumerate(
        zip(said_in(rows, chosen, calendar, file), *columns)
    ):
        if name and name != written:
            written = name
            id = name if source else spellings.setdefault(whole(unicodedata.normalize("NFKC", name)), whole(name))
        is_call = len(said) > 1 and "dialogue" not in chosen
        ended = ended or is_call or n in rows.opens
        if said and (ended or (source, id) not in current):
            current[source, id], ended = [], False
            groups.append(((source, id or own_id if is_call else id), current[source, id]))
        position = float(place) if place and NUMBER.fullmatch(place) else None
        for utterance in said:
            current[source, id].append(Row(utterance, position, operator, "" if said[1:] else own_id or place))
    return groups


def _ordered(
    groups: list[tuple[Key, Group]], rows: Rows, chosen: Chosen, file: TranscriptFile
) -> list[tuple[Key, Group]]:
    if file.split == "line":
        return groups
    strict = not rows.listed and chosen.keys().isdisjoint(("prediction", "source"))
    if chosen.keys() & {"position", "id"} and not rows.verbatim:
        groups = [(key, _without_repeats(group, file)) for key, group in groups]
    if "position" in chosen:
        return [(key, part) for key, group in groups for part in by_position(group, file, strict)]
    parts = by_time([group for _, group in groups], file, rows.listed or "dialogue" in chosen, strict)
    return [(key, part) for (key, _), part in zip(groups, parts)]


def _without_repeats(rows: Group, file: TranscriptFile) -> Group:
    """A row that comes again, serial number and all, is a copy if it follows itself, or if nothing else repeats."""
    if len({row.serial for row in rows}) == len(rows):
        return rows
    distinct = dict.fromkeys(row for row in rows if row.serial)
    anywhere = len({row.serial for row in distinct}) == len(distinct)
    kept: Group = []
    seen: set[Row] = set()
    for row in rows:
        if row.serial and (row in seen if anywhere else row.position is not None and [row] == kept[-1:]):
            file.skip("repeated row", row.utterance.line)
        else:
            kept.append(row)
            seen.add(row)
    return kept
