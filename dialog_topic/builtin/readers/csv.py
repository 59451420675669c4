"""CSV and its relatives, with commas, tabs, semicolons or bars between cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from dialog_topic.builtin.readers.tables.header import Cells, find_header, top_rows
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.limits import UTTERANCE_CHARACTERS
from dialog_topic.files.transcript_file import TranscriptFile
from dialog_topic.language.names import usual_role

DELIMITERS = ",\t;|"
UNMATCHED = 'a quotation mark is unmatched; put the cell in quotes, and write each " inside it as ""'


class CsvReader:
    suffixes = (".csv", ".tsv")

    def claims(self, file: TranscriptFile) -> bool:
        """Also a table with a header under another suffix, such as Excel's "Unicode text"."""
        if file.suffix in self.suffixes:
            return True
        headers = (find_header(_top(file, mark), file.columns) for mark in DELIMITERS if mark in file.text)
        return any("text" in header.places and header.known > 1 for header in headers)

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        from dialog_topic.builtin.readers.tables.cells import read_table

        marks = "\t" if file.suffix == ".tsv" and "\t" in file.text else DELIMITERS
        return read_table(_rows(file, max(marks, key=lambda mark: _merit(file, mark))), file)


def _merit(file: TranscriptFile, delimiter: str) -> tuple[int, int]:
    """How much of a header a delimiter reveals, or failing that, how many rows it cuts into equally many cells."""
    top = _top(file, delimiter)
    if (header := find_header(top, file.columns)).line:
        return header.known, len(header.names)
    return 0, max(Counter(len(cells) for _, cells in top if len(cells) > 1).values(), default=0)


def _top(file: TranscriptFile, delimiter: str) -> list[Cells]:
    filled = filter(str.strip, file.text[:UTTERANCE_CHARACTERS].split("\n"))
    return top_rows(_parsed("\n".join(filled), delimiter))


def _rows(file: TranscriptFile, delimiter: str) -> Iterable[Cells]:
    if delimiter != "\t":
        return _checked(file, delimiter)
    with suppress(csv.Error):
        rows = list(_parsed(file.text, delimiter, strict=True))
        if not any(_swallows_rows(cells, delimiter) for _, cells in rows):
            return rows
    # Tab-separated files often quote nothing, and then their quotation marks are text.
    return ((number, line.split("\t")) for number, line in enumerate(file.text.split("\n"), 1))


def _swallows_rows(cells: list[str], delimiter: str) -> bool:
    """Whether the further lines of a quoted cell are rows of their own, taken in between two stray quotation marks."""
    if "\n" not in (joined := delimiter.join(cells)):
        return False
    lines = joined.split("\n")
    if delimiter == "\t":
        return len(cells) > 1 and all(line.count(delimiter) == len(cells) - 1 for line in lines)
    openings = {re.sub(r"\d+", "0", line.partition(delimiter)[0]) for line in lines}
    alike = len(openings) == 1 or all(name.isalpha() and usual_role(name) for name in openings)
    return len(cells) > 1 and alike and all(line.count(delimiter) >= len(cells) - 1 for line in lines)


def _checked(file: TranscriptFile, delimiter: str) -> Iterator[Cells]:
    line, cells = 0, [""]
    try:
        for line, cells in _parsed(file.text, delimiter, strict=True):
            if _swallows_rows(cells, delimiter):
                raise file.error(UNMATCHED, line)
            yield line, cells
    except csv.Error as error:
        if "field limit" in str(error):
            problem = f"a cell runs past {UTTERANCE_CHARACTERS:,} characters; close its quotation mark, or shorten it"
        else:
            problem = UNMATCHED
        raise file.error(problem, line + 1 + "".join(cells).count("\n")) from None


def _parsed(text: str, delimiter: str, strict: bool = False) -> Iterator[Cells]:
    lines = (found[0] for found in re.finditer(r".+\n?|\n", text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    for cells in reader:
        yield line, cells
        line = reader.line_num + 1
