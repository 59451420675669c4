"""Typed transcripts: `speaker: text` a line, `[topic: fees]` to label what follows, `---` between dialogues."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dialog_topic.builtin.readers.speakers import Said, is_speech, take_apart, with_speakers
from dialog_topic.builtin.readers.times import STAMP, normal_time
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.core.reader import NotATranscript, TranscriptFile

OWN_FILES = {".yaml": "a scenario; give it after -s", ".yml": "a scenario; give it after -s", ".html": "a web page"}

_END = re.compile(r"[-－]{3,}|—-?|[—―─]{2,}")  # word processors turn --- into a dash
_LABEL = re.compile(r"[\[［【]\s*(?:topic|話題|トピック)\s*[:：](.*)[\]］】]", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} |={3,}$")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in a log copied from a terminal
_MARGIN = re.compile(
    rf"""(?:[-*+>–]\s+|[•・●○■◆▪◦](?![•・●○■◆])\s*|\d{{1,4}}(?:[.)]\s+|[．）](?!\d)\s*|\t(?=.+[:：\t])))?
         (?:[\[(（［【](?P<boxed>{STAMP})(?:\s*(?:-+>?|[–~〜])\s*{STAMP})?[\])）］】]\s*
           |(?P<bare>{STAMP})(?:\s*(?:-+>?|[–~〜])\s*{STAMP})?(?:\s+(?:[-–|]\s+)?|$))?""",
    re.VERBOSE,
)


class Line(NamedTuple):
    """A line that says something, with the label in force and the margin (a bullet, a time stamp) marked off."""

    number: int
    topic: str | None
    margin: re.Match[str]

    @property
    def body(self) -> str:
        return self.margin.string[self.margin.end() :]

    @property
    def time(self) -> str | None:
        return self.margin["boxed"] or self.margin["bare"]


class TextReader:
    suffixes = (".txt", ".text", ".log")

    def claims(self, file: TranscriptFile) -> bool:
        return True

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        if file.suffix in OWN_FILES:
            raise NotATranscript(f"{file.source}: is not a transcript but {OWN_FILES[file.suffix]}")
        blocks: list[list[Line]] = [[]]
        for line in _scan(file.text.split("\n"), blank_ends=file.split == "blank"):
            if line is None:
                blocks.append([])
            elif _HEADING.match(line.margin.string):
                file.skip("title line", line.number)
            else:
                blocks[-1].append(line)
        lines = [line for block in blocks for line in block]
        stamped = 2 * sum(bool(line.margin["bare"]) for line in lines) >= max(len(lines), 3)
        parts = iter(with_speakers([line.body for line in lines]))
        for block in filter(None, blocks):
            utterances = tuple(_spoken([_utterance(line, next(parts), stamped) for line in block], file))
            if file.split == "line":
                yield from (Dialogue("", (utterance,)) for utterance in utterances)
            else:
                yield Dialogue("", utterances)

    def follow(self, lines: Iterable[str]) -> Iterator[Utterance | None]:
        """Each line as it arrives, judged only by those before it. None marks the end of a dialogue."""
        known: set[str] = set()
        for line in _scan(lines):
            if line is None:
                yield None
                continue
            said = take_apart(line.body)
            if said.speaker and is_speech(said, known):
                known.add(said.speaker)
            else:
                said = Said(None, line.body)
            yield _utterance(line, said, stamped=False)


def _scan(lines: Iterable[str], blank_ends: bool = False) -> Iterator[Line | None]:
    """The lines that say something, and None wherever a dialogue ends."""
    topic = None
    for number, written in enumerate(lines, 1):
        text = (_COLOUR.sub("", written) if written.startswith("\x1b") else written).strip().strip("\ufeff\u200b\x1a")
        if not text:
            if blank_ends:
                yield None
        elif _END.fullmatch(text):
            topic = None
            yield None
        elif label := _LABEL.fullmatch(text):
            topic = label[1].strip() or None
        elif margin := _MARGIN.match(text):
            yield Line(number, topic, margin)


def _utterance(line: Line, said: Said, stamped: bool) -> Utterance:
    """A bare time with no speaker after it is part of the sentence, unless most of the file is `stamped`."""
    if line.margin["bare"] and not said.speaker and not stamped:
        return Utterance(line.margin.string[line.margin.start("bare") :], None, line.topic, None, line.number)
    return Utterance(said.text, said.speaker, line.topic, normal_time(line.time or said.time or ""), line.number)


def _spoken(utterances: list[Utterance], file: TranscriptFile) -> Iterator[Utterance]:
    """A dialogue without its title. A name or time on a line of its own goes to the words below it."""
    opening = next((n for n, utterance in enumerate(utterances) if utterance.speaker or utterance.time), 0)
    above = None
    for n, (utterance, below) in enumerate(zip(utterances, [*utterances[1:], None])):
        if n < opening and not utterance.topic and file.split != "line":
            file.skip("title line", utterance.line)
        elif not utterance.text and (below is None or (below.speaker and utterance.speaker)):
            file.skip("empty utterance", utterance.line)
        else:
            if above:
                speaker, time = utterance.speaker or above.speaker, utterance.time or above.time
                utterance = Utterance(utterance.text, speaker, utterance.topic, time, utterance.line)
            above = None if utterance.text else utterance
            if utterance.text:
                yield utterance
