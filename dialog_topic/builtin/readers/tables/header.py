"""Finds the row that names a table's columns."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from dialog_topic.builtin.readers.tables.columns import Places, recognise

TOP_ROWS = 50  # filled rows searched for a header; more would risk finding one among the utterances

Cells = tuple[int, list[str]]
"""A row's line number and its cells."""


class Header(NamedTuple):
    """The row that names the columns. Its line is 0 if there is none."""

    line: int
    names: list[str]
    places: Places
    given: Mapping[str, int] = {}
    """The columns that are known by their number."""

    @property
    def known(self) -> int:
        """How many roles it names. The operator's column is called what a speaker may be, and so is no sign."""
        return len(self.places.keys() - {"operator"})


def top_rows(rows: Iterable[Cells]) -> list[Cells]:
    """Where a header could be: the first rows, up to the last filled one that is searched."""
    top, filled = [], 0
    for row in rows:
        top.append(row)
        if (filled := filled + is_filled(row[1])) == TOP_ROWS:
            break
    return top


def find_header(top: Sequence[Cells], named: Mapping[str, str]) -> Header:
    """The first of the rows that name the most columns. One name alone counts only in the first or the widest row."""
    named = {role: name for role, name in named.items() if name and not name.isdecimal()}
    likely = (next((cells for _, cells in top if is_filled(cells)), []), widest(top))
    headers = [Header(line, cells, recognise(cells, named)) for line, cells in top if is_filled(cells)]
    fit = [header for header in headers if header.known > (header.names not in likely)]
    return max(fit, key=lambda header: header.known + ("text" in header.places), default=Header(0, [], {}))


def widest(top: Sequence[Cells]) -> list[str]:
    return max((cells for _, cells in top), key=lambda cells: sum(map(bool, cells)), default=[])


def is_filled(cells: Sequence[str]) -> bool:
    return any(map(str.strip, cells))
