"""Masks a text, or a dialogue with all that its utterances tell of each other."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from dialog_topic.core.dialogue import Dialogue, Role, Utterance
from dialog_topic.language.names import Roles
from dialog_topic.language.personal_data.finding import Found, find
from dialog_topic.language.personal_data.kinds import Kind
from dialog_topic.language.personal_data.lexicon import lexicon
from dialog_topic.language.personal_data.numbers import digits
from dialog_topic.language.personal_data.spans import MASK, Even, Span

RoleOf = Callable[[str | None], Role | None]

PATIENCE = 3  # utterances for which a question waits: more catches a late answer, and masks more that is none
REMEMBERED = 200  # values of one dialogue that are looked for in the rest of it

_PART = re.compile(r"[^\s・.,()\[\]【】_-]{2,}")
_INTRODUCES = re.compile(r"(?:name is|name's|this is|i'm|i am|speaking (?:with|to)|担当の?|わたくし|私)[ 、]?$", re.IGNORECASE)
_INTRODUCED = re.compile(r"と申|です(?![ねかよ])|でございます(?![ねか])|が(?:承|担当|ご案内|お受け|対応)| speaking| here")
_FIGURES = re.compile(r"[\d\W年月日]+")


def mask(text: str) -> str:
    """The text with `***` for each name, address, date of birth and identifying number.

    >>> mask("山田と申します。電話は０９０－１２３４－５６７８、予算は15000円です")
    '***と申します。電話は***、予算は15000円です'
    """
    found = find(text)
    return found.even.covered(found.spans)


def mask_dialogue(
    dialogue: Dialogue,
    role: RoleOf | None = None,
    *,
    keep: Iterable[str] = (),
    keep_operators: bool = True,
    cover: Callable[[str], str] = lambda _: MASK,
) -> Dialogue:
    """The dialogue with its texts masked, and its callers' names taken out of `speaker`.

    It finds more than `mask` does: a bare answer to "your PIN?", and every later or earlier mention of a value.
    `role` tells who is an agent. Words in `keep`, such as a scenario's own, are never taken for names.
    """
    role, said = role or Roles({}), dialogue.utterances
    found = list(_find_in_turn(said))
    speakers = {u.speaker: _find_in_label(u.speaker) for u in said if u.speaker}
    callers = {name: each for name, each in speakers.items() if each.spans and role(name) != "agent"}
    aliases = {name: f"{'customer' if role(name) else 'speaker'} #{n}" for n, name in enumerate(callers, 1)}
    kept = _parts_of_all(tuple(keep))
    if keep_operators:
        kept |= _parts_of_all((dialogue.operator or "", *_operators(said, found, role)))
    values = _values([*found, *callers.values()], kept)

    def masked(utterance: Utterance, each: Found) -> Utterance:
        names = [span for span in each.names if not kept.issuperset(_parts(each.quote(span)) or [""])]
        spans = [*names, *each.numbers, *each.others, *_mentions(values, each.even.text)]
        if not spans and utterance.speaker not in aliases:
            return utterance
        speaker = utterance.speaker and aliases.get(utterance.speaker, utterance.speaker)
        return replace(utterance, text=each.even.covered(spans, cover), speaker=speaker)

    return replace(dialogue, utterances=tuple(map(masked, said, found)))


def stand_in(value: str) -> str:
    """A cover from which a model still learns that a number or a name is said here.

    >>> stand_in("090-1234-5678"), stand_in("山田"), stand_in("Ann Lee")
    ('000-0000-0000', '権兵衛', '***')
    """
    if _FIGURES.fullmatch(value):
        return re.sub(r"\d", "0", value)
    return MASK if re.search(r"[a-zA-Z\d]", value) else "権兵衛"  # Japan's John Doe


def _find_in_turn(said: Sequence[Utterance]) -> Iterator[Found]:
    """A question is open to the other side until it is answered, and to its speaker's own next utterance."""
    waiting: list[tuple[str | None, frozenset[Kind]]] = []
    for utterance in said:
        asked = frozenset[Kind]().union(*(kinds for by, kinds in waiting if by is None or by != utterance.speaker))
        found = find(utterance.text, asked | (waiting[-1][1] - {"name"} if waiting else frozenset()))
        kinds = found.kinds | (asked & {"number"} if found.numbers else frozenset())  # it may come in pieces
        waiting = [*waiting[1 - PATIENCE :], (utterance.speaker, kinds)]
        if found.names:
            waiting = [(by, kinds - {"name"}) for by, kinds in waiting[:-1]] + waiting[-1:]
        yield found


@lru_cache(maxsize=4096)
def _find_in_label(speaker: str) -> Found:
    """With an honorific, a lone 山田 or Patel is known for a name, and 店員 or Tourist is still none."""
    found = find(re.sub(r"(?<!様)([)】\]]?)$", r"様\1", speaker.replace("_", " "), count=1))
    return found._replace(names=[span for span in found.names if not _is_generic(found.quote(span))])


def _is_generic(label: str) -> bool:
    """Whether a label is one word that is no listed name, such as "spk" or "Recommender"."""
    word = label.lower()
    return word.isascii() and word.isalpha() and word not in lexicon().given and word not in lexicon().family


def _operators(said: Sequence[Utterance], found: Sequence[Found], role: RoleOf) -> Iterator[str]:
    """Agents' names, from their labels and from how they introduce themselves."""
    for utterance, each in zip(said, found):
        if utterance.speaker and role(utterance.speaker) == "agent":
            yield utterance.speaker
            for start, end in each.names:
                text = each.even.text
                if _INTRODUCES.search(text, max(0, start - 16), start) or _INTRODUCED.match(text, end):
                    yield from (each.quote(part) for part in each.names if start <= part[0] < end)


def _parts(name: str) -> list[str]:
    return _PART.findall(name.lower())


@lru_cache(maxsize=256)
def _parts_of_all(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(part for name in set(names) for word in (name, *name.split()) for part in _parts(Even(word).text))


def _values(found: Iterable[Found], kept: frozenset[str]) -> list[str]:
    """The names and numbers that are to be masked wherever they recur."""
    values = []
    for each in found:
        values += [part for span in each.names for part in _parts(each.quote(span)) if part not in kept]
        values += [number for span in each.numbers if (number := digits(each.quote(span).lower())).isdigit()]
    return list(dict.fromkeys(values))[:REMEMBERED]


def _mentions(values: Sequence[str], text: str) -> Iterator[Span]:
    """Whole words only. A name that is also an English word counts only with its capital."""
    lower = text.lower()
    for value in values:
        start = lower.find(value)
        while start >= 0:
            end = start + len(value)
            joined = value.isascii() and re.search(r"[a-z\d$¥円]", lower[max(0, start - 1) : start] + lower[end : end + 1])
            if not joined and (value not in lexicon().ordinary or (text[start].isupper() and not _is_generic(value))):
                yield start, end
            start = lower.find(value, end)
