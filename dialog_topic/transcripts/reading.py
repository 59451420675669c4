"""From paths to dialogues: finds the files, picks a reader for each, and reports what was left out."""

import io
import logging
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, get_args

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError, PluginError, TranscriptError, suggest
from dialog_topic.core.limits import UTTERANCE_CHARACTERS
from dialog_topic.files import StrPath
from dialog_topic.files.transcript_file import ColumnRole, DateOrder, NotATranscript, Split, TranscriptFile
from dialog_topic.language.names import Spellings
from dialog_topic.plugin.protocols import LiveReader, Reader
from dialog_topic.plugin.registry import registry
from dialog_topic.transcripts.folders import STDIN, find_files, places_of
from dialog_topic.transcripts.summary import Summary

log = logging.getLogger("dialog_topic")

OWN_FILES = {".dtm": "a model; give it after -m"} | dict.fromkeys([".yaml", ".yml"], "a scenario; give it after -s")


def read(
    paths: StrPath | Iterable[StrPath],
    *,
    encoding: str | None = None,
    split: Split | None = None,
    text_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
    reader: str | None = None,
) -> list[Dialogue]:
    """The dialogues in files or folders of any known format. See `stream` for the options."""
    return list(
        stream(
            paths,
            encoding=encoding,
            split=split,
            text_column=text_column,
            columns=columns,
            date_order=date_order,
            reader=reader,
        )
    )


def stream(
    paths: StrPath | Iterable[StrPath],
    *,
    encoding: str | None = None,
    split: Split | None = None,
    text_column: str | None = None,
    columns: Mapping[str, str] | None = None,
    date_order: DateOrder | None = None,
    reader: str | None = None,
) -> Iterator[Dialogue]:
    """The dialogues in files or folders, one at a time. "-" is standard input.

    `encoding`, `date_order` and `reader` override what is recognised. `columns` names the column or key for a role, as
    in {"dialogue": "Order No"}, and `text_column` the text's. `split` makes each "blank"-separated block, or each
    "line", a dialogue of its own. What was read is logged at the end.
    """
    named = ({"text": text_column} if text_column else {}) | dict(columns or {})
    _check_choice(split, get_args(Split), "cannot split at")
    _check_choice(date_order, get_args(DateOrder), "there is no date order")
    for role in named:
        _check_choice(role, get_args(ColumnRole), "a column cannot have the role")
    names = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    readers = {reader: registry().make("reader", reader)} if reader else _installed_readers()
    suffixes = _suffixes(readers)
    files = find_files(names, suffixes)
    for source, _ in files:
        if (suffix := Path(source).suffix.lower()) in OWN_FILES and suffix not in suffixes:
            raise TranscriptError(f"{source}: is not a transcript but {OWN_FILES[suffix]}")

    def dialogues() -> Iterator[Dialogue]:
        summary, spelt = Summary(), Spellings()
        for source, in_folder in files:
            with _opened(source, in_folder) as opened:
                file = TranscriptFile(source, opened, encoding, split, named, in_folder, date_order)
                for dialogue in _read_file(file, readers, chosen=reader):
                    summary.count(dialogue.utterances)
                    yield replace(dialogue, operator=spelt(dialogue.operator)) if dialogue.operator else dialogue
                summary.add(file)
        if names and not summary.files:
            raise TranscriptError(f"{', '.join(names)}: found no transcripts; name a file, or a folder that holds some")
        summary.check_found(named)
        summary.tell()

    return dialogues()


def _check_choice(value: str | None, choices: Collection[str], problem: str) -> None:
    if value is not None and value not in choices:
        raise TranscriptError(f'{problem} "{value}"; {suggest(value, choices)}')


def is_read(path: Path, names: Iterable[str]) -> bool:
    """Whether reading these files and folders would read an existing file, and not pass over it."""
    readers = _installed_readers()
    found = (in_folder for name in names for in_folder in places_of(path, name, _suffixes(readers)))
    if (only_in_folders := min(found, default=None)) is not True:
        return only_in_folders is False
    with path.open("rb") as opened:
        try:
            next(_read_file(TranscriptFile(str(path), opened, in_folder=True), readers, None))
        except TranscriptError as error:
            return not isinstance(error, NotATranscript)
    return True


def _suffixes(readers: Mapping[str, Reader]) -> set[str]:
    return {suffix for each in readers.values() for suffix in each.suffixes}


@contextmanager
def _opened(source: str, in_folder: bool) -> Iterator[BinaryIO]:
    """A file to read. What goes wrong is blamed on it, and one that lay in a folder may be no transcript."""
    try:
        with nullcontext(sys.stdin.buffer) if source == STDIN else Path(source).open("rb") as opened:
            yield opened
    except NotATranscript as error:
        if not in_folder:
            raise
        log.warning("skipped 1 file: %s", error)
    except OSError as error:
        raise TranscriptError(f"{source}: cannot read it ({error.strerror}); check its permissions") from None
    except MemoryError, RecursionError:
        raise TranscriptError(f"{source}: is too large or too deeply nested to read; split it up") from None


def live_reader(opening: bytes) -> LiveReader | None:
    """The reader of a pipe that starts so, unless its format is read a dialogue at a time."""
    file = TranscriptFile(STDIN, io.BytesIO(opening[: opening.rfind(b"\n") + 1] or opening))
    readers, name = _installed_readers(), "text"
    with suppress(TranscriptError):
        name = _claimant(readers, file)
    return reader if isinstance(reader := readers[name], LiveReader) else None


def _installed_readers() -> dict[str, Reader]:
    """Latest first: other plugins come before the built-in readers, and plain text, which takes anything, is last."""
    readers = {}
    for name in reversed(registry().names("reader")):
        try:
            readers[name] = reader = registry().make("reader", name)
            if not isinstance(reader, Reader) or not isinstance(reader.suffixes, Collection):
                raise PluginError("it needs `suffixes`, `claims` and `read`")
        except Exception as error:
            readers.pop(name, None)
            log.warning('skipped the reader "%s": %s', name, error)
    return readers


def _claimant(readers: Mapping[str, Reader], file: TranscriptFile) -> str:
    return next((name for name, reader in readers.items() if _claims(name, reader, file)), "text")


def _claims(name: str, reader: Reader, file: TranscriptFile) -> bool:
    try:
        return reader.claims(file)
    except DialogTopicError, OSError, MemoryError:
        raise
    except Exception as error:
        log.warning('%s: skipped the reader "%s": %r', file.source, name, error)
        return False


def _read_file(file: TranscriptFile, readers: Mapping[str, Reader], chosen: str | None) -> Iterator[Dialogue]:
    if not file.head:
        raise file.error("is empty; export it again, delete it, or type lines such as `agent: Hello`")
    name = chosen or _claimant(readers, file)
    found = False
    for dialogue in _named(_spoken(readers[name].read(file), file), file.source):
        found = True
        check_lengths(dialogue)
        if file.split == "line" and len(dialogue.utterances) > 1:
            for number, utterance in enumerate(dialogue.utterances, 1):
                yield replace(dialogue, id=f"{dialogue.id}-{number}", utterances=(utterance,))
        else:
            yield dialogue
    for what, count in file.skipped.items():
        line = file.first_skipped[what]
        place = f" ({'the first ' if count > 1 else ''}at line {line})" if line else ""
        log.warning("%s: skipped %d %s%s%s", file.source, count, what, "s" if count > 1 else "", place)
    for warning in file.warnings.values():
        log.warning("%s", warning)
    file.format = f"{name}, {file.format}" if file.format else name
    if not found:  # a silent call may be passed over, but not one whose words were lost
        error = file.error(f'the "{name}" reader finds no utterances; check the file, or name a --reader')
        raise error if file.skipped.keys() & {"malformed cue", "textless row"} else NotATranscript(*error.args)


def _spoken(dialogues: Iterable[Dialogue], file: TranscriptFile) -> Iterator[Dialogue]:
    for dialogue in dialogues:
        if dialogue.utterances:
            yield dialogue
        else:
            file.skip("empty dialogue")


def _named(dialogues: Iterator[Dialogue], source: str) -> Iterator[Dialogue]:
    """A dialogue with no id of its own takes the file's stem, numbered if there are several."""
    stem = "stdin" if source == STDIN else Path(source).stem
    first = list(islice(dialogues, 2))
    for number, dialogue in enumerate(chain(first, dialogues), 1):
        name = dialogue.id or (f"{stem}-{number}" if len(first) > 1 else stem)
        yield replace(dialogue, id=name, utterances=tuple(dialogue.utterances), source=dialogue.source or source)


def check_lengths(dialogue: Dialogue) -> None:
    for utterance in dialogue.utterances:
        if len(utterance.text) > UTTERANCE_CHARACTERS:
            raise TranscriptError(
                f"{dialogue.place(utterance)}: an utterance of {len(utterance.text):,} characters is over "
                f"the limit of {UTTERANCE_CHARACTERS:,}; split it into several"
            )
