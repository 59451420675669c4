"""Typed transcripts: `speaker: text` a line, `[topic: fees]` to label what follows, `---` between dialogues."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from dialog_topic.builtin.readers.speakers import Said, is_speech, take_apart, with_speakers
from dialog_topic.builtin.readers.times import STAMP, normal_time
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.files.transcript_file import NotATranscript, TranscriptFile

_END = re.compile(r"[-－]{3,}|—-?|[—―─]{2,}")  # word processors turn --- into a dash
_LABEL = re.compile(r"[\[［【]\s*(?:topic|話題|トピック)\s*[:：](.*)[\]］】]", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} |={3,}$")
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")  # in a log copied from a terminal
_MARGIN = re.compile(
    rf"""(?P<bullet>[-*+>–]\s+|[•・●○■◆▪◦](?![•・●○■◆])\s*|\d{{1,4}}(?:[.)]\s+|[．）](?!\d)\s*|\t(?=.+[:：\t]))|)
         (?:[\[(（［【](?P<boxed>{STAMP})(?:\s*(?:-+>?|[–~〜])\s*{STAMP})?[\])）］】]\s*
           |(?P<bare>{STAMP})(?:\s*(?:-+>?|[–~〜])\s*{STAMP})?(?:\s+(?:[-–|]\s+)?|$))?""",
    re.VERBOSE,
)


class Line(NamedTuple):
    """A line that says something, without its bullet, and with the label in force."""

    number: int
    topic: str | None
    whole: str
    time: str | None
    body: str
    """What follows the time stamp."""

    @property
    def bare_time(self) -> bool:
        """Whether it opens with a time that is not in brackets, and so could be part of the sentence."""
        return bool(self.time) and self.whole[0] not in "[(（［【"


class TextReader:
    suffixes = (".txt", ".text", ".log")

    def claims(self, file: TranscriptFile) -> bool:
        return True

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        if _WEB_PAGE.match(file.text):
            raise NotATranscript(f"{file.source}: is a web page; save the conversation as text or CSV")
        blocks: list[list[Line]] = [[]]
        for line in _scan(file.text.split("\n"), blank_ends=file.split == "blank"):
            if line is None:
                blocks.append([])
            elif _HEADING.match(line.whole):
                file.skip("title line", line.number)
            else:
                blocks[-1].append(line)
        lines = [line for block in blocks for line in block]
        stamped = 2 * sum(line.bare_time for line in lines) >= max(len(lines), 3)
        parts = iter(with_speakers([line.body for line in lines]))
        for block in filter(None, blocks):
            written = [_utterance(line, next(parts), stamped) for line in block]
            utterances = tuple(_joined(_without_title(written, file), file))
            if file.split == "line":
                yield from (Dialogue("", (utterance,)) for utterance in utterances)
            else:
                yield Dialogue("", utterances)

    def follow(self, lines: Iterable[str], speakers: Iterable[str] = ()) -> Iterator[Utterance | None]:
        """Each line as it arrives, judged only by those before it. None marks the end of a dialogue."""
        known = set(speakers)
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
            yield Line(
                number, topic, text[margin.end("bullet") :], margin["boxed"] or margin["bare"], text[margin.end() :]
            )


def _utterance(line: Line, said: Said, stamped: bool) -> Utterance:
    """A bare time with no speaker after it is part of the sentence, unless most of the file is `stamped`."""
    if line.bare_time and not said.speaker and not stamped:
        return Utterance(line.whole, None, line.topic, None, line.number)
    return Utterance(said.text, said.speaker, line.topic, normal_time(line.time or said.time or ""), line.number)


def _without_title(utterances: list[Utterance], file: TranscriptFile) -> Iterator[Utterance]:
    """Where lines have speakers or times, those above the first are a title, unless labelled or a whole sentence."""
    marked = [n for n, utterance in enumerate(utterances) if utterance.speaker or utterance.time]
    opening = marked[0] if marked and marked[0] < len(marked) and file.split != "line" else 0
    for n, utterance in enumerate(utterances):
        if n < opening and not utterance.topic and not utterance.text.endswith(tuple("。？！.?!")):
            file.skip("title line", utterance.line)
        else:
            yield utterance


def _joined(utterances: Iterable[Utterance], file: TranscriptFile) -> Iterator[Utterance]:
    """A name or a time on a line of its own goes to the words below it."""
    above = None
    for utterance in utterances:
        if above and above.speaker and utterance.speaker:
            file.skip("empty utterance", above.line)
        elif above:
            utterance = replace(
                utterance, speaker=utterance.speaker or above.speaker, time=utterance.time or above.time
            )
        above = None if utterance.text else utterance
        if utterance.text:
            yield utterance
    if above:
        file.skip("empty utterance", above.line)
