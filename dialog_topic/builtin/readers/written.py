"""Dialogues written by a language model, in its answer as it comes: Markdown, code fences, chatter and all."""

import re
from collections import Counter
from collections.abc import Iterator

from dialog_topic.builtin.readers.speakers import is_usual, take_apart
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.files.transcript_file import TranscriptFile

_MARK = re.compile(r"[\[［【]model[- _]written\\?[\]］】]", re.IGNORECASE)
_FENCE = re.compile(r"^[ \t]*(?:```|~~~)", re.MULTILINE)
_LABEL = re.compile(
    r"[\[［【] *(?:topic|話題|トピック) *[:：](?P<boxed>(?:[^\[\]］】\n]|\[[^\[\]\n]*\])*)[\]］】]"
    r"|^(?:topic|話題|トピック) *[:：](?P<bare>.*)",
    re.IGNORECASE,
)
_END = re.compile(
    r"(?:```|~~~).*|[-－—―─*_= ]{3,}|—"
    r"|[\[【]?(?:dialog(?:ue)?|conversation|chat|call|対話|会話) ?#?\d+ ?(?:[-–—:：.(（\]】].*)?",
    re.IGNORECASE,
)
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_MARGIN = re.compile(r"^(?:[\s\ufeff\u200b>]|#+ |[-*+•・] |\d+[.)] )+")
_EMPHASIS = re.compile(r"\*\*|`|\\(?=[\[\]_*-])|^[*_]|(?<=[:：\]])[*_]|[*_](?=[:：])")


class WrittenReader:
    suffixes = (".txt",)

    def claims(self, file: TranscriptFile) -> bool:
        """By the mark or, if the assistant left that out, by the file's name or by labels inside a code fence."""
        if ".written." in file.source.lower().rpartition("/")[2] or _MARK.search(file.text):
            return True
        fence = ("```" in file.text or "~~~" in file.text) and _FENCE.search(file.text)
        if not fence:
            return False
        chatter, answer = file.text[: fence.start()], file.text[fence.end() :]
        speakers = (take_apart(_unformatted(line)).speaker for line in chatter.split("\n"))
        return bool(_LABEL.search(answer)) and not any(name and is_usual(name) for name in speakers)

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        for lines in _blocks(file.text):
            speakers = _speakers(lines) if any(line.topic for line in lines) else set()
            for line in lines:
                if line.speaker not in speakers:
                    file.skip("commentary line", line.line)
            if said := tuple(line for line in lines if line.speaker in speakers and line.text.strip(".… ")):
                yield Dialogue("", said, written=True)


def _blocks(text: str) -> Iterator[list[Utterance]]:
    """The lines between one rule, fence or heading and the next, each with the label in force."""
    block: list[Utterance] = []
    topic = None
    for number, raw in enumerate(_THINKING.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n"), 1):
        bare, marks = _MARK.subn("", _unformatted(raw))
        line = bare.strip()
        if label := _LABEL.search(line):
            topic = (label["boxed"] or label["bare"] or "").strip() or None
            line = _unformatted(line.replace(label[0], "", 1))
        elif _END.fullmatch(raw.strip()) or _END.fullmatch(line) or raw.startswith("#") or (marks and not line):
            yield block
            topic = None if block and block[-1].topic == topic else topic  # a label may stand above the heading
            block, line = [], ""
        speaker, words, _ = take_apart(line)
        if line and block and not block[-1].text and not (speaker and is_usual(speaker)):
            speaker, words = block.pop().speaker, line  # the name had a line of its own
        if line:
            block.append(Utterance(words, speaker, topic, line=number))
    yield block


def _unformatted(line: str) -> str:
    """
    >>> _unformatted("> 1. **User:** Is it *free*?"), _unformatted(r"### \\[topic: pay\\_bill\\]")
    ('User: Is it *free*?', '[topic: pay_bill]')
    """
    return _EMPHASIS.sub("", _MARGIN.sub("", line)).strip()


def _speakers(lines: list[Utterance]) -> set[str]:
    """Those who speak in a dialogue, unlike the "Setting:" above it or the "Here they are:" around it."""
    turns = Counter(line.speaker for line in lines if line.speaker and line.text)
    roles = set(filter(is_usual, turns))
    if len(roles) > 1:
        return roles
    named = Counter(line.speaker for line in lines if line.speaker and line.text and line.topic)
    return roles | {name for name, _ in named.most_common(2)}
