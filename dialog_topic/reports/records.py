"""Records as JSON Lines or CSV, written as they come, in UTF-8 whatever the terminal's encoding."""

import codecs
import csv
import json
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO

from dialog_topic.core.cells import protect

Record = Mapping[str, Any]

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_jsonl(records: Iterable[Record], stream: BinaryIO) -> None:
    """A record a line. A lone surrogate is written as its JSON escape, and so are the line ends that JSON allows."""
    for record in records:
        line = _to_json(record).replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
        stream.write(f"{line}\n".encode(errors="backslashreplace"))


def write_csv(records: Iterable[Record], stream: BinaryIO) -> None:
    """A table with the first record's keys as its columns. The byte order mark tells Excel that it is UTF-8."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream, "replace"))
    columns: list[str] = []
    for record in records:
        if not columns:
            columns = list(record)
            writer.writerow(map(protect, columns))
        writer.writerow([_cell(record.get(column)) for column in columns])


def _cell(value: object) -> str:
    match value:
        case str():
            return protect(value)
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case list() | tuple():
            return protect("; ".join(item if isinstance(item, str) else _to_json(item) for item in value))
        case dict():
            return _to_json(value)
    return str(value)
