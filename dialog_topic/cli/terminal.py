"""Writing for a person: colour, columns of wide characters, notes and progress."""

import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from wcwidth import wcswidth

from dialog_topic.reports.records import CONTROL

BOLD, DIM, RED, GREEN, YELLOW = "1", "2", "31", "32", "33"
TOPIC_COLOURS = ["36", "35", "32", "34", "33", "96", "95", "92", "94", "93"]

_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # as in a log copied from a terminal

log = logging.getLogger("dialog_topic")


def harmless(text: str) -> str:
    """Text that stays on its line and cannot steer the terminal."""
    return CONTROL.sub(" ", _COLOUR.sub("", text))


def is_screen(stream: TextIO) -> bool:
    """Whether it is a terminal that takes colours and can redraw a line."""
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def paint(text: str, *styles: str) -> str:
    """Harmless text, in colour if standard output is a terminal that wants it."""
    coloured = styles and is_screen(sys.stdout) and not os.environ.get("NO_COLOR")
    return f"\x1b[{';'.join(styles)}m{harmless(text)}\x1b[0m" if coloured else harmless(text)


def width(text: str) -> int:
    """In columns, without its colours."""
    return int(wcswidth(harmless(text)))


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns under a dim header. Columns of figures go to the right."""
    cells = [[f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(header, *cells)]
    figures = [all(re.fullmatch(r"[-+\d.,%/ ]*", row[n]) for row in cells) for n in range(len(header))]
    for row in [header, *cells]:
        fitted = [" " * (w - width(c)) + c if right else pad(c, w) for c, w, right in zip(row, widths, figures)]
        print(paint("  ".join(fitted).rstrip(), *([DIM] if row is header else [])))


def note(message: str) -> None:
    """A line on standard error, in place of any progress bar. If nobody is reading it, the work goes on."""
    _on_last_line(f"{harmless(message)}\n")


@contextmanager
def busy(doing: str) -> Iterator[None]:
    """A step on the way to the result: named on a screen while it lasts, and leaving only its warnings, once each."""
    said: set[str] = set()

    def is_news(record: logging.LogRecord) -> bool:
        news = record.levelno >= logging.WARNING and record.getMessage() not in said
        said.add(record.getMessage())
        return news

    log.addFilter(is_news)
    _on_last_line(f"{harmless(doing)} ..." if is_screen(sys.stderr) else "")
    try:
        yield
    finally:
        _on_last_line("")
        log.removeFilter(is_news)


def _on_last_line(text: str) -> None:
    with suppress(OSError):
        print("\r\x1b[K" * is_screen(sys.stderr) + text, end="", file=sys.stderr, flush=True)


class NoteHandler(logging.Handler):
    """Shows what the library logs as notes."""

    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def progress_bar(items: Iterable[Any], doing: str) -> Iterable[Any]:
    from tqdm import tqdm

    return tqdm(items, desc=doing, leave=False, delay=0.5, unit="", ascii=" #")
