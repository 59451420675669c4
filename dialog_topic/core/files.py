"""Text in and files out: one way to decode, and one way to write without ever leaving half a file."""

import codecs
import math
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from dialog_topic.core.errors import DialogTopicError

StrPath = str | os.PathLike[str]

# How garbled a reading may look, by charset-normalizer's measure. Higher lets in more binary files; lower turns away
# short, emphatic chat. Bytes are not valid UTF-8, or marked as UTF-16, by accident, so those may look as they like.
UNICODE = {"utf_8": math.inf, "utf_16": math.inf}
LEGACY = {"cp932": 1.0, "euc_jp": 1.0, "cp1252": 0.2}
UNMARKED_UTF16 = {"utf_16_le": 0.2, "utf_16_be": 0.2}
BINARY_SHARE = 0.1  # of control characters, beyond the odd stray one


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with plain line ends. Raises ValueError, with the remedy, if it is not text.

    `encoding` is for files that are not UTF-8: one command reads the user's old logs beside replay's own output.
    """
    try:
        text = _named_text(data, codec(encoding)) if encoding else _likeliest_text(data)
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"cannot be read as {encoding} ({error}); name another --encoding") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def codec(encoding: str) -> str:
    """Python's name for an encoding. What people call Shift_JIS is CP932, which also has ① and ㈱."""
    "".encode(encoding)  # raises LookupError unless it is an encoding of text
    name = codecs.lookup(encoding).name
    return "cp932" if name == "shift_jis" else name


def _named_text(data: bytes, encoding: str) -> str:
    if b"\0" not in data and b"\x1b$" not in data:  # UTF-16 and ISO-2022-JP can be valid UTF-8 too
        with suppress(UnicodeDecodeError):
            return data.decode()
    return data.decode(encoding)


def _likeliest_text(data: bytes) -> str:
    from charset_normalizer import from_bytes

    allowed = UNICODE | (UNMARKED_UTF16 if b"\0" in data else LEGACY)
    readings = from_bytes(data, cp_isolation=list(allowed), threshold=math.inf, preemptive_behaviour=False)
    for reading in sorted(readings, key=lambda reading: _rank(reading.encoding, str(reading))):
        start = str(reading)[:1000]
        binary = len(re.findall(r"[\0-\b\x0e-\x1a]", start)) > 1 + BINARY_SHARE * len(start)
        by_chance = reading.encoding in UNMARKED_UTF16 and "\n" not in start  # nearly any bytes are valid UTF-16
        if reading.chaos < allowed[reading.encoding] and not binary and not by_chance:
            return str(reading)
    raise ValueError("is not text in UTF-8, UTF-16, CP932 or EUC-JP; save it as UTF-8, or name its --encoding")


def _rank(encoding: str, text: str) -> tuple[bool, ...]:
    """Readings that are seldom valid by chance come first: UTF-8, EUC-JP, and CP932 that spells a word in kana."""
    return encoding != "utf_8", encoding != "euc_jp", not (encoding == "cp932" and re.search("[ぁ-ヶ]{2}", text))


def check_writable(path: Path) -> None:
    """Refuse, before any long work, a place where `replacing` would fail."""
    target = Path(os.path.realpath(path))
    if str(path) == "-":
        raise DialogTopicError("- stands only for standard input; name a file to write")
    if path.is_dir():
        raise DialogTopicError(f"{path}: is a folder; name a file in it")
    if path.exists() and not os.access(path, os.W_OK):
        raise DialogTopicError(f"{path}: is read-only; choose another name")
    if path.is_file() or not path.exists():
        if not target.parent.is_dir():
            raise DialogTopicError(f"{path}: there is no folder {target.parent}; make it, or choose another")
        if not os.access(target.parent, os.W_OK):
            raise DialogTopicError(f"{path}: the folder {target.parent} is read-only; choose another")


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on disk."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        if Path(path).exists() and not Path(path).is_file():  # a device or a pipe cannot be replaced
            with Path(path).open("wb") as file:
                yield file
            return
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DialogTopicError(f"{path}: cannot write it ({error.strerror}); choose another place") from None
    finally:
        with suppress(OSError):
            draft.unlink()
