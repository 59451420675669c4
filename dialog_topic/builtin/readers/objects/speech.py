"""What a speech recogniser found, in the order spoken, with words joined into utterances."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import Any

from dialog_topic.builtin.readers.objects.exports import Export
from dialog_topic.builtin.readers.objects.paths import Object, string, values_at

PAUSE = 0.7  # seconds of silence that end a phrase; less cuts sentences, more lets a reply fall outside its place
LONG_PAUSE = 3  # seconds after which one speaker's words are a new utterance
SENTENCE_ENDS = tuple("。？！.?!")

_DURATION = re.compile(r"PT(?:(\d{1,4})H)?(?:(\d{1,4})M)?(?:(\d{1,6}(?:\.\d{1,9})?)S)?")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")


@dataclass(slots=True)
class Phrase:
    text: str
    speaker: str
    channel: str
    start: float | None
    end: float | None


def phrases(items: Sequence[Object], keys: Mapping[str, str], export: Export) -> list[Phrase]:
    """Times are in the export's unit. Where there are several channels, they tell the speakers apart."""
    texts, speakers, channels, starts, ends = (
        values_at(items, keys.get(role, "")) for role in ("text", "speaker", "channel", "time", "end")
    )
    time = partial(_time, unit=export.unit)
    found = list(
        map(Phrase, *(map(string, v) for v in (texts, speakers, channels)), map(time, starts), map(time, ends))
    )
    if len({phrase.channel for phrase in found} - {""}) > 1:
        shared = len({(phrase.channel, phrase.speaker) for phrase in found if phrase.speaker}) > len(
            set(channels) - {None}
        )
        for phrase in found:
            phrase.speaker = f"{phrase.channel}-{phrase.speaker}" if shared and phrase.speaker else phrase.channel
    if export.speech == "words":
        found = list(_from_words(_once_each(found), PAUSE / export.unit))
    if all(phrase.start is not None for phrase in found if phrase.text):
        found.sort(key=lambda phrase: phrase.start or 0)
    return list(_turns(found, LONG_PAUSE / export.unit)) if export.speech == "words" else found


def changes_of_speaker(found: Iterable[Phrase]) -> float:
    """How much a reading tells of who spoke. Words with no speaker tell less than one speaker's, and more than none."""
    return sum(1 if speaker else 1e-9 for speaker, _ in groupby(phrase.speaker for phrase in found if phrase.text))


def _once_each(words: Iterable[Phrase]) -> Iterable[Phrase]:
    """Google's later results repeat the earlier words, and know their speakers better."""
    return {
        (word.channel, word.text, word.start, word.start is None and n): word for n, word in enumerate(words)
    }.values()


def _from_words(words: Iterable[Phrase], pause: float) -> Iterator[Phrase]:
    """A phrase ends with its sentence, its speaker or a pause. Punctuation may have neither speaker nor time."""
    run: list[Phrase] = []
    for word in words:
        word.text = word.text.partition("|")[0]  # Google adds the reading of a Japanese word
        if not word.text:
            continue
        if run and word.start is None:
            word.end = run[-1].end
        if run and any(map(str.isalnum, word.text)):
            other = word.speaker not in ("", run[0].speaker)
            if other or run[-1].text.endswith(SENTENCE_ENDS) or _gap(run[-1], word) >= pause:
                yield _joined(run)
                run = []
        run.append(word)
    if run:
        yield _joined(run)


def _turns(found: Iterable[Phrase], pause: float) -> Iterator[Phrase]:
    """One speaker's phrases in a row are one utterance. Where speakers are unknown, each phrase is."""
    run: list[Phrase] = []
    for phrase in found:
        if run and (not phrase.speaker or phrase.speaker != run[0].speaker or _gap(run[-1], phrase) >= pause):
            yield _joined(run)
            run = []
        run.append(phrase)
    if run:
        yield _joined(run)


def _gap(before: Phrase, after: Phrase) -> float:
    return 0 if before.end is None or after.start is None else after.start - before.end


def _joined(run: Sequence[Phrase]) -> Phrase:
    pieces = [run[0].text]
    for text in (each.text for each in run[1:]):
        attached = text[0] in ".,?!;:" or _UNSPACED.match(text) or _UNSPACED.match(pieces[-1][-1])
        pieces.append(text if attached else f" {text}")
    return Phrase("".join(pieces), run[0].speaker, run[0].channel, run[0].start, run[-1].end)


def _time(value: Any, unit: float) -> float | None:
    """A number, "1.5s", "PT1M2.5S", or protobuf's seconds and nanos."""
    if isinstance(value, str) and (duration := _DURATION.fullmatch(value)):
        return sum(float(part) * seconds for part, seconds in zip(duration.groups("0"), (3600, 60, 1))) / unit
    try:
        if isinstance(value, dict):
            return float(value.get("seconds", 0)) + float(value.get("nanos", 0)) / 1e9
        return None if value is None else float(str(value).removesuffix("s"))
    except ValueError, TypeError, OverflowError:
        return None
