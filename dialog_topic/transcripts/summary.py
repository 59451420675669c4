"""What was read, in a line or two, so that a file that was misunderstood shows at once."""

import logging
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import get_args

from dialog_topic.core.dialogue import Utterance
from dialog_topic.core.errors import TranscriptError, suggest
from dialog_topic.files.transcript_file import NAMES_KEPT, ColumnRole, TranscriptFile

log = logging.getLogger("dialog_topic")

SPEAKERS_KEPT = 10_000
NAMES_SHOWN = 8
ROLES = {role: role for role in get_args(ColumnRole)} | {"date": "date", "start": "date"}


class Summary:
    def __init__(self) -> None:
        self.files: list[str] = []
        self.formats: Counter[str] = Counter()
        self._dialogues = self._utterances = 0
        self._speakers: dict[str | None, None] = {}
        self._used: dict[tuple[str, str], None] = {}
        self._ignored: dict[str, None] = {}
        self._found: set[str] = set()

    def count(self, utterances: Collection[Utterance], new_dialogue: bool = True) -> None:
        self._dialogues += new_dialogue
        self._utterances += len(utterances)
        if len(self._speakers) < SPEAKERS_KEPT:
            self._speakers |= dict.fromkeys([utterance.speaker for utterance in utterances])

    def add(self, file: TranscriptFile) -> None:
        """A file that has been read to its end."""
        self.files.append(file.source)
        self.formats[", ".join(filter(None, [file.format, file.decoded_as]))] += 1
        self._found |= file.found
        self._used |= {(ROLES[role], name): None for name, role in file.names.items() if role in ROLES}
        if len(self._ignored) < NAMES_KEPT:
            self._ignored |= {name: None for name, role in file.names.items() if not role}

    def check_found(self, columns: Mapping[str, str]) -> None:
        """Refuse a column that the user named and that no file has."""
        names = [*(name for _, name in self._used), *self._ignored]
        for role, name in columns.items():
            if name and names and role not in self._found:
                raise TranscriptError(f'{self._what}: has no column "{name}"; {suggest(name, names)}')

    def tell(self) -> None:
        if not self._utterances:
            return
        formats = [
            f"{count:,} {name}" if self.formats.total() > count else name for name, count in self.formats.items()
        ]
        names = list(filter(None, self._speakers))
        speakers = f"{_counted(len(names), 'speaker')} ({_listed(names)})" if names else "no speakers"
        if len(self._speakers) >= SPEAKERS_KEPT:
            speakers = f"at least {speakers}"
        counts = f"{_counted(self._dialogues, 'dialogue')}, {_counted(self._utterances, 'utterance')}, {speakers}"
        log.info("read %s (%s): %s", self._what, "; ".join(formats), counts)
        if self._used:
            used = sorted(self._used, key=lambda pair: list(ROLES).index(pair[0]))
            ignored = f"; ignored {_listed(self._ignored)}" if self._ignored else ""
            log.info("used %s%s", ", ".join(f"{role}={name}" for role, name in used), ignored)

    @property
    def _what(self) -> str:
        return self.files[0] if len(self.files) == 1 else _counted(len(self.files), "file")


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _listed(names: Iterable[str]) -> str:
    names = list(names)
    return ", ".join(name[:40] for name in names[:NAMES_SHOWN]) + (", …" if names[NAMES_SHOWN:] else "")
