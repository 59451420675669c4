"""Writing a file without ever leaving half of one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from dialog_topic.core.errors import DialogTopicError
from dialog_topic.files import StrPath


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


def is_behind(path: Path, stream: TextIO) -> bool:
    """Whether a standard stream is redirected to or from this file."""
    try:
        return os.path.samestat(path.stat(), os.fstat(stream.fileno()))
    except OSError:
        return False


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
