"""Masks a text, or a dialogue with all that its utterances tell of each other."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from dialog_topic.core.dialogue import Dialogue, Role, Utterance
from dialog_topic.language.names import Roles
from dialog_topic.language.personal_data.english_names import lexicon
from dialog_topic.language.personal_data.finding import Found, find
from dialog_topic.language.personal_data.kinds import Kind
from dialog_topic.language.personal_data.numbers import digits
from dialog_topic.language.personal_data.spans import cover, even

RoleOf = Callable[[str | None], Role | None]

PATIENCE = 3  # utterances for which a question waits: more catches a late answer, and masks more that is none
REMEMBERED = 200  # values of one dialogue that are looked for in the rest of it

_PART = re.compile(r"[^\s・.,()-]{2,}")
_INTRODUCES = re.compile(
    r"(?:name is|name's|this is|i'm|i am|speaking (?:with|to)|担当の?|わたくし|私)[ 、]?$", re.IGNORECASE
)
_INTRODUCED = re.compile(r" ?(?:と申|です|でござ|が(?:承|担当|ご案内|お受け|対応)|speaking|here)")


def mask(text: str) -> str:
    """The text with `***` for each name, address, date of birth and identifying number.

    >>> mask("山田と申します。電話は０９０－１２３４－５６７８、予算は15000円です")
    '***と申します。電話は***、予算は15000円です'
    """
    found = find(text)
    return cover(text, found.names + found.numbers + found.others)


def mask_dialogue(
    dialogue: Dialogue, role: RoleOf | None = None, *, keep: Iterable[str] = (), keep_operators: bool = True
) -> Dialogue:
    """The dialogue with its texts masked, and its callers' names taken out of `speaker`.

    It finds more than `mask` does: a bare answer to "your PIN?", and every later or earlier mention of a value.
    `role` tells who is an agent. Words in `keep`, such as a scenario's own, are never taken for names.
    """
    role = role or Roles({})
    said = dialogue.utterances
    found = list(_find_in_turn(said))
    named = {speaker: find(speaker, frozenset()) for speaker in dict.fromkeys(u.speaker for u in said) if speaker}
    kept = {part for word in keep for part in _parts(word)}
    if keep_operators:
        kept |= _operators(said, found, role)
    callers = [speaker for speaker, f in named.items() if role(speaker) != "agent" and any(f[:3])]

    names = [u.text[slice(*span)] for u, f in zip(said, found) for span in f.names]
    names += [speaker[slice(*span)] for speaker in callers for span in named[speaker].names]
    numbers = [digits(even(u.text[slice(*span)]).lower()) for u, f in zip(said, found) for span in f.numbers]
    again = _pattern([part for name in names for part in _parts(name) if part not in kept], numbers)

    def masked(utterance: Utterance, found: Found) -> Utterance:
        text = utterance.text
        spans = [span for span in found.names if not _is_kept(text[slice(*span)], kept)]
        spans += [*found.numbers, *found.others, *(m.span() for m in (again.finditer(even(text)) if again else ()))]
        speaker = aliases.get(utterance.speaker, utterance.speaker)
        return replace(utterance, text=cover(text, spans), speaker=speaker) if spans or aliases else utterance

    aliases: dict[str | None, str] = {
        speaker: f"{'customer' if role(speaker) else 'speaker'} #{n}" for n, speaker in enumerate(callers, 1)
    }
    return replace(dialogue, utterances=tuple(map(masked, said, found)))


def _find_in_turn(said: Sequence[Utterance]) -> Iterator[Found]:
    recent: list[tuple[str | None, frozenset[Kind]]] = []
    for utterance in said:
        speaker = utterance.speaker
        others = [kinds for by, kinds in recent if by is None or by != speaker]
        found = find(utterance.text, frozenset().union(*others))
        recent = [*recent[1 - PATIENCE :], (speaker, found.kinds)]
        yield found


def _operators(said: Sequence[Utterance], found: Sequence[Found], role: RoleOf) -> set[str]:
    """The parts of agents' names, from their labels and from how they introduce themselves."""
    names = set()
    for utterance, each in zip(said, found):
        if utterance.speaker and role(utterance.speaker) == "agent":
            names.add(utterance.speaker)
            text = utterance.text
            for start, end in each.names:
                if _INTRODUCES.search(text, max(0, start - 16), start) or _INTRODUCED.match(text, end):
                    names.add(text[start:end])
    return {part for name in names for part in _parts(name)}


def _parts(name: str) -> list[str]:
    return _PART.findall(even(name).lower())


def _is_kept(name: str, kept: Collection[str]) -> bool:
    return all(part in kept for part in _parts(name) or [name])


def _pattern(names: Iterable[str], numbers: Iterable[str]) -> re.Pattern[str] | None:
    """Matches these wherever they recur. A name that is also a word does so only with its capital."""
    patterns = [re.escape(name) for name in names if not name.isascii()]
    for name in filter(str.isascii, names):
        word = re.escape(name.title()) if name in lexicon().ordinary else f"(?i:{re.escape(name)})"
        patterns.append(f"(?<![A-Za-z]){word}(?![A-Za-z])")
    patterns += [rf"(?<![\d$¥]){number}(?![\d円])" for number in numbers if number.isdigit()]
    unique = sorted(list(dict.fromkeys(patterns))[:REMEMBERED], key=len, reverse=True)
    return re.compile("|".join(unique)) if unique else None
