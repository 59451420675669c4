"""LINE's talk history: a line for each day, then `time<tab>name<tab>message`."""

import re
from collections.abc import Iterator

from dialog_topic.builtin.readers.times import CLOCK, DATE, normal_time
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.files.transcript_file import TranscriptFile

_DAY = rf"(?P<date>{DATE})(?:[ ]\w{{3,9}})?|[A-Z][a-z]{{2}},[ ](?P<local>\d\d?/\d\d?/\d{{4}})"
_ENTRY = re.compile(rf"^(?:(?:{_DAY})[ ]*$|(?P<clock>{CLOCK})\t)", re.MULTILINE)
_OPENING = re.compile(rf"\s*+(?:\[LINE\](?:.*\n){{1,6}}?{CLOCK}\t|(?:{_DAY})\s*\n{CLOCK}\t.*\t)")
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"(?=\n|\Z)')
_QUOTED_MESSAGE = re.compile(rf"[^\t\n]*+\t{_QUOTED.pattern}")


class LineReader:
    suffixes = (".txt",)

    def claims(self, file: TranscriptFile) -> bool:
        return bool(_OPENING.match(file.text))

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        utterances, date = [], ""
        for line, entry, rest in _entries(file.text):
            if not entry["clock"]:
                date = entry["date"] or entry["local"]
                if rest.strip():
                    file.skip("notice", line + 1)
                continue
            speaker, _, text = rest.partition("\t")
            if speaker.strip() and "\n" not in speaker and (text := _unquoted(text.strip())):
                time = normal_time(f"{date} {entry['clock']}".strip())
                utterances.append(Utterance(text, speaker.strip(), None, time, line))
            else:
                file.skip("notice", line)  # of a call, or a message that was unsent
        yield Dialogue("", tuple(utterances))


def _entries(text: str) -> Iterator[tuple[int, re.Match[str], str]]:
    """Each day or message: its line, its opening, and the rest of it, which may run over several lines."""
    line, counted = 1, 0
    entry = _ENTRY.search(text)
    while entry:
        line, counted = line + text.count("\n", counted, entry.start()), entry.start()
        quoted = _QUOTED_MESSAGE.match(text, entry.end())
        following = _ENTRY.search(text, quoted.end() if quoted else entry.end())
        yield line, entry, text[entry.end() : following.start() if following else None]
        entry = following


def _unquoted(message: str) -> str:
    quoted = _QUOTED.fullmatch(message)
    return quoted[1].replace('""', '"').strip() if quoted and "\n" in message else message
