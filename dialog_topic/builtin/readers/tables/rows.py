"""Rows of one utterance each, column by column. Tables and JSON both become these."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


class Column(NamedTuple):
    name: str
    cells: list[str]


Chosen = dict[str, Column]
"""The column that plays each role."""


@dataclass
class Rows:
    """The rows of one sheet, one CSV file or one JSON list."""

    columns: list[Column]
    lines: Sequence[int | None]
    header_line: int | None = None
    given: Chosen = field(default_factory=dict)
    """What a known export says of its own keys."""
    opens: set[int] = field(default_factory=set)
    """The rows with which a new dialogue starts, whatever their id."""
    unit: float | None = None
    """The seconds in one unit of a time that is a bare number, if that is known."""
    listed: bool = False
    """Whether the file itself has put these rows together as a dialogue."""
    verbatim: bool = False
    """Whether this project wrote them, so that even an empty text is an utterance."""
    about: dict[str, str] = field(default_factory=dict)
    """The `dialogue`, `operator` and `date` of the object that holds the list."""
    blank: str = "empty utterance"
    """What to call a row with no text."""

    @property
    def line(self) -> int | None:
        """Where to point for a fault in the columns."""
        return self.header_line or self.lines[0]

    def cells(self, chosen: Chosen, role: str) -> Sequence[str]:
        """Empty ones if no column plays the role."""
        return chosen[role].cells if role in chosen else [""] * len(self.lines)


def whole(label: str) -> str:
    """A spreadsheet's 1.0 as 1."""
    return label[:-2] if label.endswith(".0") and label[:-2].isdecimal() else label
