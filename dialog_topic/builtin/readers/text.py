"""Typed transcripts: `speaker: text` a line, `[topic: fees]` to label what follows, `---` between dialogues."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from dialog_topic.builtin.readers.order import oldest_first
from dialog_topic.builtin.readers.speakers import (
    Said,
    beside_stamps,
    is_speech,
    is_usual,
    take_apart,
    unmarked_speakers,
    with_speakers,
)
from dialog_topic.builtin.readers.times.calendar import Calendar
from dialog_topic.builtin.readers.times.dates import DATE
from dialog_topic.builtin.readers.times.stamps import CLOCK, STAMP, dated, normal_time
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.files.transcript_file import TranscriptFile
from dialog_topic.language.names import usual_role

FOOTER_LINES = 3

_END = re.compile(r"[-－]{3,}|—-?|[—―─]{2,}")  # word processors turn --- into a dash
_LABEL = re.compile(r"[\[［【]\s*(?:topic|話題|トピック)\s*[:：](.*)[\]］】]", re.IGNORECASE)
_HEADING = re.compile(r"#{1,6} |={3,}$")
_MARKUP = re.compile(
    r"\s*+(?:<(?:!doctype|html|\?xml)|\{\\rtf|"
    r"(?:<[^<>]{1,200}>\s*+){0,5}<(\w{1,30})\b[^<>]{0,200}>[^<>]*+</\1>)",
    re.IGNORECASE,
)
_DAY = re.compile(
    rf"(?:(?i:date|日時|日付|通話日|通話日時)[ ]?[:：][ ]?)?({DATE}(?:[ ]?\w曜日|[ ]\w{{3,6}}day|[ T]{CLOCK})?)"
)
_FOOTER = re.compile(
    r"(?i)transcri(?:pt|bed)|\b(?:call|chat|meeting|recording|session) (?:has )?ended|文字起こし|自動生成"
)
_RUN_ON = re.compile(r"(?<!\w)(\w{1,20})[:：]")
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
        if _MARKUP.match(file.text):
            raise file.error("is a web page or other markup; save the conversation as text or CSV")
        blocks: list[list[Line]] = [[]]
        for line in _scan(_lines_of(file.text), blank_ends=file.split == "blank"):
            if line is None:
                blocks.append([])
            elif _HEADING.match(line.whole):
                file.skip("title line", line.number)
            else:
                blocks[-1].append(line)
        for written in _dated(_taken_apart(blocks, file), file):
            utterances = list(_joined(_without_furniture(written, file), file))
            if file.split == "line":
                yield from (Dialogue("", (utterance,)) for utterance in utterances)
            else:
                yield Dialogue("", oldest_first(utterances, file))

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
            utterance = _utterance(line, said, stamped=False)
            yield replace(utterance, time=normal_time(utterance.time or ""))


def conversation_in(text: str, file: TranscriptFile) -> list[Utterance]:
    """The utterances in a table's cell or a JSON string, if it holds a whole call."""
    if text.count(":") + text.count("：") < 2:
        return []
    lines = [line for line in _scan(_lines_of(text)) if line]
    parts = with_speakers([line.body for line in lines])
    names = Counter(part.speaker for part in parts if part.speaker)
    if sum(count > 1 or is_usual(name) for name, count in names.items()) < 2:
        return []
    utterances = (_utterance(line, part, stamped=False) for line, part in zip(lines, parts))
    return [replace(each, time=normal_time(each.time or "")) for each in _joined(utterances, file)]


def _lines_of(text: str) -> list[str]:
    """A call that has lost its line ends is cut before each role."""
    if "\n" not in text.strip() and len({usual_role(name) for name in _RUN_ON.findall(text)} - {None}) > 1:
        text = _RUN_ON.sub(lambda found: "\n" * bool(found.start() and usual_role(found[1])) + found[0], text.strip())
    return text.split("\n")


def _taken_apart(blocks: Sequence[Sequence[Line]], file: TranscriptFile) -> list[list[Utterance]]:
    """Each dialogue's lines, with their times as written."""
    lines = [line for block in blocks for line in block]
    bodies = [line.body for line in lines]
    aside = {
        n for n in range(len(bodies))[-FOOTER_LINES:] if _FOOTER.search(bodies[n]) and not take_apart(bodies[n]).speaker
    }
    aside |= {n for n, body in enumerate(bodies) if _DAY.fullmatch(body) or file.columns.get("speaker") == ""}
    parts = with_speakers(["" if n in aside else body for n, body in enumerate(bodies)])
    parts = [Said(None, bodies[n]) if n in aside else part for n, part in enumerate(parts)]
    spoken = any(part.speaker for part in parts)
    stamped = 2 * sum(line.bare_time for line in lines) >= max(len(lines), 3)
    if not (spoken or file.split == "line" or "speaker" in file.columns):
        if beside := beside_stamps(bodies, [n for n, line in enumerate(lines) if line.time]):
            parts, stamped = beside, True
        elif names := unmarked_speakers(bodies):
            remedy = f"write each line as `{names[0]}: text`, or give --column speaker= if they are not"
            raise file.error(f"{' and '.join(names)} seem to be speakers; {remedy}")
    answers = [False, *(bool(part.speaker and not part.text) for part in parts)]  # "10:30" under a lone name
    said = (
        _utterance(line, part, stamped or (spoken and not line.body and not answer))
        for line, part, answer in zip(lines, parts, answers)
    )
    return [list(islice(said, len(block))) for block in blocks if block]


def _dated(dialogues: list[list[Utterance]], file: TranscriptFile) -> Iterator[list[Utterance]]:
    """With normal times. Among lines that have speakers or times, a date on a line of its own dates those below."""
    everything = [utterance for written in dialogues for utterance in written]
    marked = 2 * sum(bool(u.speaker or u.time) for u in everything) >= len(everything) / 2
    days = {u.line: found[1] for u in everything if marked and not u.speaker and (found := _DAY.fullmatch(u.text))}
    calendar = Calendar(file, [*days.values(), *(u.time for u in everything if u.time)])
    day = None
    for written in dialogues:
        kept: list[Utterance] = []
        for each in written:
            if each.line in days and not (kept and kept[-1].speaker and not kept[-1].text):
                day = calendar(days[each.line])
                file.skip("title line", each.line)
            elif day or each.time:
                time = dated(day, calendar(each.time or "")) if each.time or each.speaker else None
                kept.append(Utterance(each.text, each.speaker, each.topic, time, each.line))
            else:
                kept.append(each)
        yield kept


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
    return Utterance(said.text, said.speaker, line.topic, line.time or said.time, line.number)


def _without_furniture(utterances: list[Utterance], file: TranscriptFile) -> Iterator[Utterance]:
    """Where lines have speakers or times, those above the first are a title, unless labelled or a whole sentence.

    Those below the last are a footer if they speak of the transcript itself.
    """
    marked = [n for n, utterance in enumerate(utterances) if utterance.speaker or utterance.time]
    opening = marked[0] if marked and marked[0] < len(marked) and file.split != "line" else 0
    ending = marked[-1] + (not utterances[marked[-1]].text) if marked else len(utterances)
    for n, utterance in enumerate(utterances):
        if n < opening and not utterance.topic and not utterance.text.endswith(tuple("。？！.?!")):
            file.skip("title line", utterance.line)
        elif n > ending and _FOOTER.search(utterance.text):
            file.skip("footer line", utterance.line)
        else:
            yield utterance


def _joined(utterances: Iterable[Utterance], file: TranscriptFile) -> Iterator[Utterance]:
    """A time on a line of its own goes to the words below it, and a name to all the words up to the next name."""
    heading, time, waiting = None, None, None
    for utterance in utterances:
        if utterance.speaker:
            if heading and waiting:
                file.skip("empty utterance", waiting)
            heading = None if utterance.text else utterance.speaker
            waiting = utterance.line if heading else None
        if time or heading or not utterance.text:
            time = max(utterance.time or "", time or "", key=len) or None  # rather than a date alone
            utterance = replace(utterance, speaker=utterance.speaker or heading, time=time)
        if utterance.text:
            time, waiting = None, None
            yield utterance
    if waiting:
        file.skip("empty utterance", waiting)
