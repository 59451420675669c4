"""LINE's talk history: a line for each day, then `time name message`, with tabs from a phone and spaces from a PC."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from dialog_topic.builtin.readers.times.calendar import Calendar
from dialog_topic.builtin.readers.times.dates import DATE
from dialog_topic.builtin.readers.times.stamps import CLOCK
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.files.transcript_file import TranscriptFile

_DAY = rf"(?P<date>{DATE}(?:[ ]\w{{3,9}})?)"
_ENTRY = re.compile(rf"^(?:{_DAY}[ ]*+$|(?P<clock>{CLOCK})\t)", re.MULTILINE)
_PC_ENTRY = re.compile(rf"^(?:{_DAY}[ ]*+$|(?P<clock>{CLOCK})[ ])", re.MULTILINE)
_OPENING = re.compile(rf"\s*+(?:\[LINE\](?:.*+\n){{1,6}}?{CLOCK}\t|{_DAY}[ ]*+\n\s*+{CLOCK}\t[^\t\n]*+\t)")
_PC_OPENING = re.compile(rf"\s*+\d{{4}}\.\d\d\.\d\d \w{{3,9}}[ ]*+\n\s*+{CLOCK} [^\s:：]++ ")
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"(?=\n|\Z)')
_QUOTED_MESSAGE = re.compile(rf"[^\t\n]*+\t{_QUOTED.pattern}")
_ATTACHMENT = (
    "スタンプ|写真|画像|動画|ファイル|ボイスメッセージ|連絡先|位置情報|アルバム|ノート|プレゼント|"
    "Stickers?|Photos?|Videos?|Files?|Voice message|Audio|Contact|Location|Albums?|Notes?|Gift"
)
_NOTICE = re.compile(rf"\[(?:{_ATTACHMENT})\](?:(?<=位置情報\]).*|(?<=Location\]).*)?|☎.*", re.DOTALL)
_PC_NOTICE = re.compile(rf"{_ATTACHMENT}|不在着信|(?:通話時間|Call time) [\d:]++|Missed call|.*unsent a message\.?")


class LineReader:
    suffixes = (".txt",)

    def claims(self, file: TranscriptFile) -> bool:
        return bool(_OPENING.match(file.text) or _PC_OPENING.match(file.text))

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        from_pc = bool(_PC_OPENING.match(file.text))
        entries = list(_entries(file.text, _PC_ENTRY if from_pc else _ENTRY))
        calendar = Calendar(file, (entry["date"] for _, entry, _ in entries if entry["date"]))
        surnames = _surnames(rest for _, entry, rest in entries if entry["clock"]) if from_pc else set()
        utterances, date = [], ""
        for line, entry, rest in entries:
            if not entry["clock"]:
                date = entry["date"]
                if rest.strip():
                    file.skip("notice", line + 1)
                continue
            speaker, text = _from_pc(rest, surnames) if from_pc else rest.partition("\t")[::2]
            text = _unquoted(text.strip())
            is_notice = _NOTICE.fullmatch(text) or (from_pc and _PC_NOTICE.fullmatch(text))
            if speaker.strip() and "\n" not in speaker and text and not is_notice:
                utterances.append(
                    Utterance(text, speaker.strip(), None, calendar(f"{date} {entry['clock']}".strip()), line)
                )
            else:
                file.skip("notice", line)  # of a call, a sticker, or a message that was unsent
        yield Dialogue("", tuple(utterances))


def _surnames(messages: Iterable[str]) -> set[str]:
    """The first words that a second word always follows, and so are only half of a name."""
    followers = defaultdict(list)
    for message in messages:
        first, second, *rest = [*message.strip().partition("\n")[0].split(" ", 2), ""]
        followers[first].append(second if rest[1:] else None)
    return {first for first, seconds in followers.items() if seconds[1:] and seconds[0] and len(set(seconds)) == 1}


def _from_pc(message: str, surnames: set[str]) -> tuple[str, str]:
    speaker, _, text = message.partition(" ")
    if speaker in surnames:
        given_name, _, text = text.partition(" ")
        return f"{speaker} {given_name}", text
    return speaker, text


def _entries(text: str, opening: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str], str]]:
    """Each day or message: its line, its opening, and the rest of it, which may run over several lines."""
    line, counted = 1, 0
    entry = opening.search(text)
    while entry:
        line, counted = line + text.count("\n", counted, entry.start()), entry.start()
        quoted = _QUOTED_MESSAGE.match(text, entry.end())
        following = opening.search(text, quoted.end() if quoted else entry.end())
        yield line, entry, text[entry.end() : following.start() if following else None]
        entry = following


def _unquoted(message: str) -> str:
    quoted = _QUOTED.fullmatch(message)
    return quoted[1].replace('""', '"').strip() if quoted and "\n" in message else message
