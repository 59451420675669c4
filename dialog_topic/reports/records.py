"""Records as JSON Lines or CSV, written as they come, in UTF-8 whatever the terminal's encoding."""

import codecs
import csv
import json
import re
from collections.abc import Iterable, Mapping
from typing import Any, BinaryIO

from dialog_topic.files.cells import protect

Record = Mapping[str, Any]

# Characters that steer a terminal, or that some programs take for the end of a line.
CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")

_to_json = json.JSONEncoder(ensure_ascii=False).encode


def write_jsonl(records: Iterable[Record], stream: BinaryIO) -> None:
    for record in records:
        stream.write(json_line(record))


def json_line(record: Record) -> bytes:
    """Control characters and lone surrogates are written as their JSON escapes."""
    return f"{_escaped(_to_json(record))}\n".encode(errors="backslashreplace")


def write_csv(records: Iterable[Record], stream: BinaryIO) -> None:
    """A table with the first record's keys as its columns. The byte order mark tells Excel that it is UTF-8."""
    writer = csv.writer(codecs.getwriter("utf-8-sig")(stream, "backslashreplace"))
    shown = _escaped if stream.isatty() else str
    columns: list[str] = []
    for record in records:
        if not columns:
            columns = list(record)
            writer.writerow(map(protect, columns))
        writer.writerow([shown(_cell(record.get(column))) for column in columns])


def _escaped(text: str) -> str:
    return CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _cell(value: object) -> str:
    match value:
        case str():
            return protect(value)
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case list() | tuple():
            return protect("; ".join(map(_item, value)))
        case dict():
            return _to_json(value)
    return str(value)


def _item(value: object) -> str:
    """One of a list in a cell.

    >>> _item(("fees", 0.97))
    'fees 0.97'
    """
    match value:
        case str():
            return value
        case (str(name), float(number)):
            return f"{name} {number}"
    return _to_json(value)
