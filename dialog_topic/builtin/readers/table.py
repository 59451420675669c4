"""From rows of cells to dialogues: finds the header and the text column. CSV files and workbooks share this."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from dialog_topic.builtin.readers.columns import Columns, recognise
from dialog_topic.builtin.readers.rows import Layout, Row, regroup
from dialog_topic.builtin.readers.speakers import is_usual
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.files.cells import restore
from dialog_topic.files.transcript_file import NotATranscript, TranscriptFile
from dialog_topic.language.names import fold

TOP_ROWS = 50  # filled rows searched for a header; more would risk finding one among the utterances
COLUMNS_SHOWN = 30

Cells = tuple[int, list[str]]
"""A row's line number and its cells."""


class Header(NamedTuple):
    """The row that names the columns. Its line is 0 if there is none."""

    line: int
    names: list[str]
    columns: Columns


def top_rows(rows: Iterable[Cells]) -> list[Cells]:
    """Where a header could be: the first rows, up to the last filled one that is searched."""
    top, filled = [], 0
    for row in rows:
        top.append(row)
        if (filled := filled + _is_filled(row[1])) == TOP_ROWS:
            break
    return top


def find_header(top: Sequence[Cells], text_column: str | None) -> Header:
    """The first of the rows that name the most columns. One name alone counts only in the first or the widest row."""
    likely = (next((cells for _, cells in top if _is_filled(cells)), []), _widest(top))
    headers = [Header(line, cells, recognise(cells, text_column)) for line, cells in top]
    named = [header for header in headers if len(header.columns) > (header.names not in likely)]
    return max(named, key=lambda header: len(header.columns) + ("text" in header.columns), default=Header(0, [], {}))


def read_table(rows: Iterable[Cells], file: TranscriptFile) -> Iterator[Dialogue]:
    """The dialogues in a table. What stands above its header, and rows with no text, are counted as skipped."""
    rows = iter(rows)
    top = top_rows(rows)
    if not any(_is_filled(cells) for _, cells in top):
        return
    header = _with_text_column(find_header(top, file.text_column), top, file)
    layout, width = Layout(header.columns), len(header.names)
    split = file.split == "blank" and "dialogue" not in header.columns
    blocks: list[list[Row]] = [[]]
    for line, cells in chain(top, rows):
        if not _is_filled(cells):
            if split:
                blocks.append([])
        elif line < header.line:
            file.skip("title row", line)
        elif line == header.line or (
            header.line and width > 1 and [cells[0].lstrip("\ufeff"), *cells[1:]] == header.names
        ):
            continue  # the header, perhaps again in files that were joined end to end
        elif len(cells) > width and _is_filled(cells[width:]):
            raise file.error(f"has {len(cells)} cells in a table of {width} columns; put quotes around its text", line)
        elif row := layout.row([restore(cell) for cell in cells], line):
            blocks[-1].append(row)
        else:
            file.skip("textless row", line)
    for block in blocks:
        yield from regroup(block, file)


def _with_text_column(header: Header, top: Sequence[Cells], file: TranscriptFile) -> Header:
    """The header with exactly one text column, or an error that lists the columns."""
    names, columns, choice = header.names or _widest(top), header.columns, file.text_column
    numbers = [str(n + 1) for n in range(len(names))]
    if not header.line and _opens_with_speakers(top):
        columns = {"speaker": [0], "text": [1] if len(names) == 2 else []}
    problem = "cannot tell which column holds the utterances"
    if choice and fold(choice) not in map(fold, header.names):
        picked = [numbers.index(choice)] if choice in numbers else []
        columns = {field: found for field, found in columns.items() if found[:1] != picked} | {"text": picked}
        problem = f'has no column "{choice}"'
    if len(columns.get("text", [])) == 1:
        return Header(header.line, names, columns)
    listed = [f'{number} "{name[:30]}"' for number, name in zip(numbers, names) if name.strip()]
    error = file.error(f"{problem}; pick one of {', '.join(listed[:COLUMNS_SHOWN])} with --text-column", header.line)
    raise error if "text" in header.columns else NotATranscript(*error.args)


def _opens_with_speakers(top: Sequence[Cells]) -> bool:
    """Whether the first column of a table with no header holds speakers, from the very first row."""
    names = [cells[0].strip() for _, cells in top if _is_filled(cells)]
    return len(names) > 1 and (all(map(is_usual, names)) or (names[0] in names[1:] and not names[0].isdecimal()))


def _widest(top: Sequence[Cells]) -> list[str]:
    return max((cells for _, cells in top), key=lambda cells: sum(map(bool, cells)), default=[])


def _is_filled(cells: Sequence[str]) -> bool:
    return any(map(str.strip, cells))
