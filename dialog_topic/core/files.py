"""Text in and files out: one way to decode, and one way to write without ever leaving half a file."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from dialog_topic.core.errors import DialogTopicError

StrPath = str | os.PathLike[str]

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp932", "euc_jp", "cp1252"]


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with plain line ends. Raises ValueError, with the remedy, if it is not text."""
    from charset_normalizer import from_bytes

    try:
        found = data.decode(encoding) if encoding else from_bytes(data, cp_isolation=ENCODINGS).best()
    except (LookupError, UnicodeError) as error:
        raise ValueError(f"cannot be read as {encoding} ({error}); name another --encoding") from None
    if found is None:
        raise ValueError("is not text in UTF-8, UTF-16, CP932 or EUC-JP; save it as UTF-8, or name its --encoding")
    return str(found).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: StrPath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on disk."""
    target = Path(path).resolve()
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
    except OSError as error:
        raise DialogTopicError(f"{path}: cannot write it ({error.strerror}); choose another place") from None
    finally:
        if draft.exists():
            draft.unlink()
