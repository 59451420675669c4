"""WebVTT and SRT. A cue is an utterance, or one for each voice in it."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from dialog_topic.builtin.readers.speakers import with_speakers
from dialog_topic.builtin.readers.times.stamps import normal_time
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.files.transcript_file import TranscriptFile

_TIME = r"\d{1,3}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_TIMING = re.compile(rf"({_TIME})\s*-->\s*{_TIME}(?:\s|$)")
_OPENING = re.compile(rf"\s*(?:WEBVTT|(?:\d+\s*\n)?{_TIME} *--> *{_TIME} *\n)")
_NOT_A_CUE = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)\b")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?\s([^<>]*+)>")
_MARKUP = re.compile(r"<rt>[^<>]*</rt>|</?(?:[biucv]|font|lang|ruby|rt)\b[^<>]*>|<[\d:.]+>|\{\\[^{}]*\}")
_WRAP_IN_JAPANESE = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n(?=[\u3000-\u9fff\uff00-\uffef])")

Lines = list[tuple[int, str]]


class SubtitlesReader:
    suffixes = (".vtt", ".srt")

    def claims(self, file: TranscriptFile) -> bool:
        return file.suffix in self.suffixes or bool(_OPENING.match(file.text))

    def read(self, file: TranscriptFile) -> Iterator[Dialogue]:
        utterances = [utterance for cue in _cues(file) for utterance in _voices(cue, file)]
        if not any(utterance.speaker for utterance in utterances):  # Zoom and WhisperX put names in the text
            parts = with_speakers([utterance.text for utterance in utterances], captions=False)
            utterances = [Utterance(s.text, s.speaker, None, u.time, u.line) for s, u in zip(parts, utterances)]
        yield Dialogue("", tuple(utterances))


def _cues(file: TranscriptFile) -> Iterator[Lines]:
    """Each cue from its timing line on. The empty line between two cues may be missing."""
    lines = enumerate(map(str.strip, file.text.split("\n")), 1)
    for filled, group in groupby(lines, key=lambda line: bool(line[1])):
        if not filled:
            continue
        block = list(group)
        starts = [n for n, (_, text) in enumerate(block) if "-->" in text and text[0].isdecimal()]
        if (starts[0] > 1 if starts else True) and not _NOT_A_CUE.match(block[0][1]):
            file.skip("malformed cue", block[0][0])
        for start, end in zip(starts, [*starts[1:], None]):
            numbered = end is not None and block[end - 1][1].isdecimal()
            yield block[start:end][: -1 if numbered else None]


def _voices(cue: Lines, file: TranscriptFile) -> list[Utterance]:
    (line, first), *rest = cue
    if not (timing := _TIMING.match(first)):
        file.skip("malformed cue", line)
        return []
    unvoiced, *voiced = _VOICE.split("\n".join(text for _, text in rest))
    time = normal_time(timing[1])
    utterances = [
        Utterance(text, html.unescape(voice).strip() or None, None, time, line)
        for voice, marked in [("", unvoiced), *zip(voiced[::2], voiced[1::2])]
        if marked and (text := _plain(marked))
    ]
    if not utterances:
        file.skip("empty cue", line)
    return utterances


def _plain(marked: str) -> str:
    return html.unescape(_WRAP_IN_JAPANESE.sub("", _MARKUP.sub("", marked)).replace("\n", " ")).strip()
