"""Excel workbooks. Every visible sheet that holds a table of utterances is read."""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from io import BytesIO
from typing import Any

from dialog_topic.builtin.readers.tables.header import Cells
from dialog_topic.builtin.readers.times.stamps import from_seconds
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import TranscriptError
from dialog_topic.core.limits import SHEET_CELLS, WORKBOOK_BYTES
from dialog_topic.files.transcript_file import NotATranscript, TranscriptFile

log = logging.getLogger("dialog_topic")

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

_FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]{1,7})(\d{1,10})["'][^<>]*+(?<!/)>(?!</)""")
_SHARED_STRING = re.compile(rb"<(?:\w+:)?si\b")
_STRING_USE = re.compile(rb"""t=["']s["'][^<>]*+>\s*+<(?:\w+:)?v>(\d{1,10})<""")


class XlsxReader:
    suffixes = (".xlsx", ".xlsm", ".xls")

    def claims(self, file: TranscriptFile) -> bool:
        return file.head.startswith((ZIP, OLE)) and file.suffix in (*self.suffixes, ".csv", "")

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        from dialog_topic.builtin.readers.tables.cells import read_table

        if file.head.startswith(OLE):
            raise file.error("is an old or locked workbook; save it as .xlsx, with no password")
        tables, others = {}, {}
        for name, rows in _sheets(file):
            try:
                if dialogues := list(read_table(rows, file)):
                    tables[name] = dialogues
            except NotATranscript as error:
                others[name] = error
        for name, reason in others.items():
            if not tables:
                raise reason
            log.warning('%s: skipped 1 sheet with no column of utterances: "%s"', file.source, name)
        for name, dialogues in tables.items():
            for dialogue in dialogues:  # two sheets, like two files, may use the same id
                source = f"{dialogue.source or file.source} [{name}]" if len(tables) > 1 else dialogue.source
                yield replace(dialogue, source=source)


def _sheets(file: TranscriptFile) -> Iterator[tuple[str, Iterator[Cells]]]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        _check_size(file)
        workbook = CalamineWorkbook.from_filelike(BytesIO(file.data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible != SheetVisibleEnum.Visible:
                file.skip("hidden sheet")
                continue
            loaded = workbook.get_sheet_by_name(sheet.name, load_merged_cells=True)
            rows = loaded.to_python(skip_empty_area=False)
            _fill_down(rows, loaded.merged_cell_ranges or [])
            cells = (list(map(_text, row)) if row.count("") < len(row) else [] for row in rows)
            yield sheet.name, enumerate(cells, 1)
    except TranscriptError, MemoryError:
        raise
    except Exception as error:  # zipfile, its decompressors and calamine each have errors of their own
        raise file.error(f"is not a whole Excel workbook ({error}); save it again as .xlsx or CSV") from None


def _fill_down(rows: list[list[Any]], merged: Iterable[tuple[tuple[int, int], tuple[int, int]]]) -> None:
    """A speaker or label in a cell merged over several rows belongs to each of them that is not empty."""
    filled = [any(cell != "" for cell in row) for row in rows] if merged else []
    for (top, left), (bottom, _) in merged:
        for n in range(top + 1, min(bottom + 1, len(rows))):
            if filled[n] and left < len(rows[n]):
                rows[n][left] = rows[top][left]


def _text(cell: object) -> str:
    match cell:
        case str():
            return cell.replace("\r\n", "\n")
        case float() if cell.is_integer():
            return str(int(cell))
        case bool():
            return str(cell).upper()
        case timedelta():
            return from_seconds(cell.total_seconds()) or ""
    return str(cell)


def _check_size(file: TranscriptFile) -> None:
    """Calamine lays a sheet out in full, each shared string copied, and ends the process if memory runs out."""
    from zipfile import ZipFile

    too_large = file.error(f"unpacks to over {WORKBOOK_BYTES >> 20} MB; split it, or save it as CSV")
    with ZipFile(BytesIO(file.data)) as archive:
        parts = [part for part in archive.infolist() if part.filename.lower().endswith((".xml", ".rels"))]
        if sum(part.file_size for part in parts) > WORKBOOK_BYTES:
            raise too_large
        if not any(part.filename.lower() == "xl/workbook.xml" for part in parts):
            raise file.error("is not an Excel workbook; save it as .xlsx or CSV")
        shared = b"".join(archive.read(part) for part in parts if "sharedstrings" in part.filename.lower())
        lengths = dict(enumerate(map(len, _SHARED_STRING.split(shared)[1:])))
        for xml in map(archive.read, parts):
            if sum(lengths.get(int(use[1]), 0) for use in _STRING_USE.finditer(xml)) > WORKBOOK_BYTES:
                raise too_large
            _check_extent(xml, file)


def _check_extent(xml: bytes, file: TranscriptFile) -> None:
    columns, last_row = set(), 0
    for cell in _FILLED_CELL.finditer(xml):
        columns.add(cell[1])
        last_row = max(last_row, int(cell[2]))
    last_column = max(columns, key=lambda letters: (len(letters), letters), default=b"")
    width = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(last_column)))
    if width * last_row > SHEET_CELLS:
        raise file.error(
            f"a sheet reaches {last_column.decode()}{last_row}, over the limit of {SHEET_CELLS:,} cells; "
            "delete its far-off cells, or save it as CSV"
        )
