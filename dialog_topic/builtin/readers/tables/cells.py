"""From rows of cells to dialogues. CSV files and workbooks share this."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from dialog_topic.builtin.readers.speakers import is_usual
from dialog_topic.builtin.readers.tables.choosing import choose
from dialog_topic.builtin.readers.tables.columns import picked_by_name
from dialog_topic.builtin.readers.tables.grouping import regroup
from dialog_topic.builtin.readers.tables.header import Cells, Header, find_header, is_filled, top_rows, widest
from dialog_topic.builtin.readers.tables.rows import Column, Rows
from dialog_topic.builtin.readers.tables.strays import is_own_output, may_be_speech
from dialog_topic.builtin.readers.tables.utterances import stamps
from dialog_topic.builtin.readers.times.calendar import Calendar
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.files.cells import restore
from dialog_topic.files.transcript_file import NotATranscript, TranscriptFile
from dialog_topic.language.names import fold

COLUMNS_SHOWN = 30
LONGEST_UTTERANCE = 100  # seconds, as a rule; where they seem to last longer, times are in milliseconds

_OFFSET = re.compile(r"\d{1,8}(\.\d{1,20})?")


def read_table(lines: Iterable[Cells], file: TranscriptFile) -> Iterator[Dialogue]:
    """The dialogues in a table. What stands above its header, and rows with no text, are counted as skipped."""
    lines = iter(lines)
    top = top_rows(lines)
    if not any(is_filled(cells) for _, cells in top):
        return
    header = _completed(find_header(top, file.columns), top, file)
    rows = _body(chain(top, lines), header, file)
    if rows.lines:
        chosen = choose(rows, file)
        yield from regroup(rows, chosen, Calendar(file, stamps(rows, chosen)), file)


def _body(lines: Iterable[Cells], header: Header, file: TranscriptFile) -> Rows:
    width, split = len(header.names), file.split == "blank" and "dialogue" not in header.places
    body: list[list[str]] = []
    numbers, opens = [], set()
    for line, cells in lines:
        if not is_filled(cells):
            opens |= {len(body)} if split else set()
        elif line < header.line:
            file.skip("title row", line)
        elif line == header.line or (header.line and width > 1 and _is_furniture(cells, header.names)):
            continue
        elif len(cells) > width and is_filled(cells[width:]):
            raise file.error(f"has {len(cells)} cells in a table of {width} columns; put quotes around its text", line)
        else:
            body.append(cells if len(cells) == width else (cells + [""] * width)[:width])
            numbers.append(line)
    exact = header.places["text"] if "prediction" in header.places else []  # what replay wrote comes back as it was
    columns = [
        Column(name.strip() or str(n + 1), [restore(cell) if n in exact else restore(cell).strip() for cell in cells])
        for n, (name, cells) in enumerate(zip(header.names, zip(*body)))
    ]
    given = {role: columns[n] for role, n in header.given.items()} if body else {}
    return Rows(columns, numbers, header.line or None, given, opens, _unit(columns), blank="textless row")


def _unit(columns: Sequence[Column]) -> float | None:
    """Whether a `start` is in seconds or, as Whisper has it, milliseconds shows in how far off its `end` is."""
    cells = {fold(name): cells for name, cells in columns}
    pairs = zip(cells.get("start", ()), cells.get("end", ()))
    spans = sorted(
        float(end) - float(start) for start, end in pairs if _OFFSET.fullmatch(start) and _OFFSET.fullmatch(end)
    )
    return (0.001 if spans[len(spans) // 2] > LONGEST_UTTERANCE else 1) if spans else None


def _is_furniture(cells: Sequence[str], names: Sequence[str]) -> bool:
    """The header again, in files that were joined end to end, or the rule under a Markdown table's."""
    if cells[-1] == names[-1] and [cells[0].lstrip("\ufeff"), *cells[1:]] == names:
        return True
    return len(cells) > 1 and "--" in cells[1] and not "".join(cells).strip("-: ") and "--" in cells[-2]


def _completed(header: Header, top: Sequence[Cells], file: TranscriptFile) -> Header:
    """The header with the columns that are known by number, or an error that lists them if none is the text."""
    names = header.names or [""] * len(widest(top))
    numbers = [str(n + 1) for n in range(len(names))]
    given = {"speaker": 0, "text": 1} if not header.line and _opens_with_speakers(top) else {}
    if len(names) != 2:
        given.pop("text", None)
    named = picked_by_name(names, file.columns)
    numbered = {role: n for role, n in picked_by_name(numbers, file.columns).items() if role not in named}
    given = {role: n for role, n in given.items() if n not in numbered.values()} | numbered
    file.found.update(numbered)
    places = {**header.places, **{role: [n] for role, n in given.items()}}
    if "text" in places:
        return Header(header.line, names, places, given)
    shown = header.names or widest(top)
    listed = ", ".join([f'{n} "{name[:30]}"' for n, name in zip(numbers, shown) if name.strip()][:COLUMNS_SHOWN])
    choice = file.columns.get("text")
    problem = f'has no column "{choice}"' if choice else "cannot tell which column holds the utterances"
    error = file.error(f"{problem}; pick one of {listed} with --text-column", header.line)
    if is_own_output(shown) or not may_be_speech(cell for line, cells in top if line > header.line for cell in cells):
        raise NotATranscript(*error.args)
    raise error


def _opens_with_speakers(top: Sequence[Cells]) -> bool:
    """Whether the first column of a table with no header holds speakers, from the very first row."""
    names = [cells[0].strip() for _, cells in top if is_filled(cells)]
    return len(names) > 1 and (all(map(is_usual, names)) or (names[0] in names[1:] and not names[0].isdecimal()))
