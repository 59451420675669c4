"""The file that a reader is handed."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from io import BytesIO
from pathlib import PurePath
from typing import BinaryIO, Literal

from dialog_topic.core.errors import TranscriptError
from dialog_topic.core.limits import TRANSCRIPT_BYTES, TRANSCRIPT_LINES
from dialog_topic.files.decoding import recognise

Split = Literal["blank", "line"]
DateOrder = Literal["dmy", "mdy", "ymd"]
ColumnRole = Literal["text", "speaker", "role", "label", "dialogue", "position", "time", "operator"]

HEAD_BYTES = 4096
NAMES_KEPT = 200  # of columns and keys, to tell the user of


class NotATranscript(TranscriptError):
    """A file that surely holds something else: an error if it was named, and skipped if it lay in a folder."""


@dataclass
class TranscriptFile:
    """An open file, which may be a pipe, and the user's options for reading it. It keeps a record of the reading."""

    source: str
    stream: BinaryIO
    encoding: str | None = None
    split: Split | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # the name of the column or key for each role; "" for none
    in_folder: bool = False  # come across, and not asked for by name
    date_order: DateOrder | None = None
    format: str = field(default="", init=False)  # which of its formats the reader found, if it has several
    decoded_as: str = field(default="", init=False)
    found: set[str] = field(default_factory=set, init=False)  # the roles in `columns` whose names were there
    names: dict[str, str | None] = field(default_factory=dict, init=False)  # the role of each column or key, if any
    warnings: dict[str, str] = field(default_factory=dict, init=False)
    skipped: Counter[str] = field(default_factory=Counter, init=False)
    first_skipped: dict[str, int | None] = field(default_factory=dict, init=False)

    @property
    def suffix(self) -> str:
        return PurePath(self.source).suffix.lower()

    @cached_property
    def head(self) -> bytes:
        """The first few thousand bytes. Looking at them costs nothing, however large the file."""
        return self.stream.read(HEAD_BYTES)

    @cached_property
    def data(self) -> bytes:
        """The whole file."""
        if len(self.head) < HEAD_BYTES:  # a terminal would wait for a second end of input
            return self.head
        data = self.head + self.stream.read(TRANSCRIPT_BYTES)
        if len(data) > TRANSCRIPT_BYTES:
            raise self.error(f"is over {TRANSCRIPT_BYTES >> 20} MB; split it, or use JSON Lines, which has no limit")
        return data

    @cached_property
    def text(self) -> str:
        """The whole file, decoded, with plain line ends."""
        try:
            text, self.decoded_as = recognise(self.data, self.encoding)
        except ValueError as error:
            raise self.error(str(error)) from None
        if text.count("\n") > TRANSCRIPT_LINES:
            raise self.error(f"has over {TRANSCRIPT_LINES:,} lines; split it, or use JSON Lines, which has no limit")
        return text

    def lines(self) -> Iterator[bytes]:
        """The file a line at a time, in constant memory. It can be gone through once, and `data` is then lost."""
        if "data" in vars(self) or len(self.head) < HEAD_BYTES:
            yield from BytesIO(self.data)
            return
        yield from BytesIO(self.head + self._rest_of_line())
        yield from iter(self._rest_of_line, b"")

    def _rest_of_line(self) -> bytes:
        line = self.stream.readline(TRANSCRIPT_BYTES)
        if len(line) == TRANSCRIPT_BYTES:
            raise self.error(f"has a line of over {TRANSCRIPT_BYTES >> 20} MB; write one dialogue a line")
        return line

    def skip(self, what: str, line: int | None = None) -> None:
        """Count something that was left out, such as a "malformed cue". The user is told when the file is done."""
        self.skipped[what] += 1
        self.first_skipped.setdefault(what, line)

    def warn(self, subject: str, message: str, line: int | None = None) -> None:
        """Tell the user, when the file is done and once a subject, of something that was mended or left open."""
        self.warnings.setdefault(subject, str(self.error(message, line)))

    def account_for(self, names: Iterable[str], used: Mapping[str, str]) -> None:
        """Note the columns or keys that are there, and the one that was used for each role."""
        if len(self.names) < NAMES_KEPT:
            self.names |= dict.fromkeys(name for name in names if name not in self.names)
        self.names |= {name: role for role, name in used.items()}

    def error(self, problem: str, line: int | None = None) -> TranscriptError:
        """An error to raise, with its place."""
        return TranscriptError(f"{self.source}:{line}: {problem}" if line else f"{self.source}: {problem}")
