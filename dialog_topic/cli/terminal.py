"""Writing for a person: colour, columns of wide characters, notes and progress."""

import logging
import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from wcwidth import wcswidth

BOLD, DIM, RED, GREEN, YELLOW = "1", "2", "31", "32", "33"
TOPIC_COLOURS = ["36", "35", "32", "34", "33", "96", "95", "92", "94", "93"]

_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """Text that stays on its line and cannot steer the terminal."""
    return _CONTROL.sub(" ", text)


def paint(text: str, *styles: str) -> str:
    """Harmless text, in colour if standard output is a terminal that wants it."""
    coloured = styles and sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return f"\x1b[{';'.join(styles)}m{harmless(text)}\x1b[0m" if coloured else harmless(text)


def width(text: str) -> int:
    return int(wcswidth(harmless(text)))


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns under a dim header. Columns of figures go to the right."""
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(header, *cells)]
    figures = [all(re.fullmatch(r"[-+\d.,%/ ]*", row[n]) for row in cells) for n in range(len(header))]
    for row in [header, *cells]:
        fitted = [" " * (w - width(c)) + c if right else pad(c, w) for c, w, right in zip(row, widths, figures)]
        print(paint("  ".join(fitted).rstrip(), *([DIM] if row is header else [])))


def note(message: str) -> None:
    print(harmless(message), file=sys.stderr)


class NoteHandler(logging.Handler):
    """Shows what the library logs as notes."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def progress_bar(items: Iterable[Any], doing: str) -> Iterable[Any]:
    from tqdm import tqdm

    return tqdm(items, desc=doing, leave=False, delay=0.5, unit="")
