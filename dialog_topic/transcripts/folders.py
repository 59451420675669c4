"""Which files to read, given the files and folders that the user named."""

import logging
import os
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from dialog_topic.core.errors import TranscriptError, suggest
from dialog_topic.files.writing import is_behind
from dialog_topic.transcripts.decisions import SUFFIX

log = logging.getLogger("dialog_topic")

STDIN = "-"
NAMES_SHOWN = 5


def find_files(names: Iterable[str], suffixes: Collection[str]) -> list[tuple[str, bool]]:
    """Each file once, and whether it was only come across in a folder.

    All are listed before any is read, so a mistyped name fails at once, and output sent into a folder is not read back.
    """
    files: dict[Path | None, tuple[str, bool]] = {}
    for name in names:
        for source, in_folder in _expand(name, suffixes):
            key = None if source == STDIN else Path(os.path.realpath(source))
            first, only_in_folders = files.get(key, (source, True))
            files[key] = first, in_folder and only_in_folders
    return list(files.values())


def places_of(path: Path, name: str, suffixes: Collection[str]) -> Iterator[bool]:
    """For each time that a name leads to this file, whether it does so as a folder."""
    if name == STDIN or not Path(name).is_dir():
        if is_behind(path, sys.stdin) if name == STDIN else Path(name).exists() and path.samefile(name):
            yield False
    else:
        yield from (True for file in _walk(Path(name), set()) if _is_wanted(file, suffixes) and path.samefile(file))


def _expand(name: str, suffixes: Collection[str]) -> list[tuple[str, bool]]:
    path = Path(name)
    try:
        if name != STDIN and path.is_dir() and name:
            return [(str(file), True) for file in _transcripts_in(path, suffixes)]
        if name == STDIN or (path.exists() and name):
            return [(name, False)]
        beside = [str(other) for other in path.parent.glob("*")]
    except OSError as error:
        raise TranscriptError(f"{error.filename}: cannot read it ({error.strerror}); check the path") from None
    remedy = suggest(name, beside)
    raise TranscriptError(f"{name}: no such file or folder; {remedy if remedy.endswith('?') else 'check the path'}")


def _transcripts_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    files, skipped = [], []
    for path in _walk(folder, set()):
        if _is_wanted(path, suffixes):
            files.append(path)
        else:
            skipped.append(os.path.relpath(path, folder))
    if skipped:
        named = ", ".join(skipped[:NAMES_SHOWN]) + (", …" if len(skipped) > NAMES_SHOWN else "")
        kind = "file that is not a transcript" if len(skipped) == 1 else "files that are not transcripts"
        log.warning("%s: skipped %d %s: %s", folder, len(skipped), kind, named)
    return files


def _is_wanted(path: Path, suffixes: Collection[str]) -> bool:
    """Not the file that the shell has just made for this command's own output."""
    fits = path.suffix.lower() in suffixes and not _hidden(path) and path.is_file()
    return fits and bool(path.stat().st_size or not (is_behind(path, sys.stdout) or is_behind(path, sys.stderr)))


def _walk(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Everything under a folder, with call2 before call10. Hidden folders are not entered, nor any folder twice."""
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir(), key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(20), path.name)):
        if not path.is_dir() or _hidden(path):
            yield path
        elif path.resolve() not in seen:
            yield from _walk(path, seen)


def _hidden(path: Path) -> bool:
    """Dot files, and what Excel, macOS and `review` leave beside a user's files."""
    return path.name.startswith((".", "~$", "__MACOSX")) or path.name.endswith(SUFFIX)
