"""From rows of one utterance each, in any order, to dialogues. Tables and flat JSON records both come this way."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from dialog_topic.builtin.readers.columns import Columns
from dialog_topic.builtin.readers.speakers import speaker_in_role
from dialog_topic.builtin.readers.times import DATE, normal_time
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.files.transcript_file import NotATranscript, TranscriptFile

log = logging.getLogger("dialog_topic")

FIELDS = ("text", "speaker", "role", "topic", "date", "time", "source", "dialogue", "id", "index")


class Row(NamedTuple):
    """An utterance and where it belongs. `id` may turn out to be the dialogue's or the row's own."""

    utterance: Utterance
    source: str
    dialogue: str
    id: str
    position: str
    corrected: bool
    """Whether the user has labelled this row of replay's output."""


class Layout:
    """Reads the rows under one header."""

    def __init__(self, columns: Columns) -> None:
        self.positions = [columns[field][0] if field in columns else None for field in FIELDS]
        self.replayed = "prediction" in columns

    def row(self, cells: Sequence[str], line: int | None) -> Row | None:
        """None if nothing was said. What replay wrote comes back exactly, even if it is empty."""
        values = [cells[n] if n is not None and n < len(cells) else "" for n in self.positions]
        text, speaker, role, topic, date, time, source, dialogue, name, position = map(str.strip, values)
        if not (text or (self.replayed and position)):
            return None
        utterance = Utterance(
            values[0] if self.replayed else text,
            speaker_in_role(role, speaker) if role else speaker or None,
            whole(topic) or None,
            normal_time(time if not date or re.match(DATE, time) else f"{date} {time}".strip()),
            line,
            int(whole(position)) if self.replayed and re.fullmatch(r"\d{1,9}(\.0)?", position) else None,
        )
        is_file = self.replayed or (position and "." in source)  # another program's `source` may be "web" or "bot"
        return Row(utterance, source if is_file else "", dialogue, name, position, self.replayed and bool(topic))


def whole(label: str) -> str:
    """A spreadsheet's 1.0 as 1."""
    return label[:-2] if label.endswith(".0") and label[:-2].isdecimal() else label


def regroup(rows: Sequence[Row], file: TranscriptFile) -> Iterator[Dialogue]:
    """Dialogues in the order of their first rows. A row with no dialogue id, as under a merged cell, continues one."""
    if file.in_folder and rows and all(row.source and not row.corrected for row in rows):
        raise NotATranscript(f"{file.source}: repeats the utterances of other files; give its name to read it anyway")
    ids = [row.id for row in rows if row.id]
    by_id = not any(row.dialogue for row in rows) and len(set(ids)) < len(ids)
    spellings: dict[str, str] = {}
    groups: dict[tuple[str, str], list[Row]] = {}
    dialogue = ""
    for row in rows:
        written = (row.id if by_id else row.dialogue) or dialogue
        dialogue = (
            written if row.source else spellings.setdefault(whole(unicodedata.normalize("NFKC", written)), written)
        )
        groups.setdefault((row.source, dialogue), []).append(row)
    ids_clash = len({dialogue for _, dialogue in groups}) < len(groups)
    for (source, dialogue), group in groups.items():
        utterances = tuple(row.utterance for row in _in_order(group, file))
        yield Dialogue(dialogue, utterances, f"{file.source} ({source})" if ids_clash else "")


def _in_order(rows: list[Row], file: TranscriptFile) -> Iterable[Row]:
    """By position if each row has its own, and otherwise as they stand."""
    positions = {float(row.position): row for row in rows if re.fullmatch(r"\d+(\.\d+)?", row.position)}
    if len(positions) == len(rows):
        return [positions[position] for position in sorted(positions)]
    if positions and rows[0].source:
        log.warning(
            '%s: dialogue "%s" has an index that is missing or repeated, so its rows are taken as they stand',
            file.source,
            rows[0].dialogue,
        )
    return rows
