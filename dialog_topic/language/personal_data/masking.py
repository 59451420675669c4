"""Masks a text, or a dialogue with all that its utterances tell of each other."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from dialog_topic.core.dialogue import Dialogue, Role, Utterance
from dialog_topic.language.names import Roles
from dialog_topic.language.personal_data.lexicon import lexicon
from dialog_topic.language.personal_data.spans import MASK, Even, Found, Kind, Span

RoleOf = Callable[[str | None], Role | None]

PATIENCE = 3  # utterances for which a question waits: more catches a late answer, and masks more that is none
REMEMBERED = 200  # values of one dialogue that are looked for in the rest of it

_PART = re.compile(r"[^\s・.,()\[\]【】_-]{2,}")
_INTRODUCES = re.compile(
    r"(?:name is|name's|this is|i'm|i am|speaking (?:with|to)|担当の?|わたくし|私)[ 、]?$", re.IGNORECASE
)
_INTRODUCED = re.compile(
    r"と申|です(?![ねかよ])|でございます(?![ねか])|が(?:承|担当|ご案内|お受け|対応)| speaking| here"
)
_FIGURES = re.compile(r"[\d\W年月日]+")


def mask(text: str) -> str:
    """The text with `***` for each name, address, date of birth and identifying number.

    >>> mask("山田と申します。電話は０９０－１２３４－５６７８、予算は15000円です")
    '***と申します。電話は***、予算は15000円です'
    """
    found = _find(text)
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
    masking = Masking(role, keep, keep_operators, cover)
    if keep_operators and dialogue.operator:
        masking.keep(dialogue.operator)
    found = list(map(masking.hear, dialogue.utterances))
    return replace(dialogue, utterances=tuple(map(masking.masked, dialogue.utterances, found)))


def mask_speaker(speaker: str) -> str:
    """
    >>> mask_speaker("Ann Lee"), mask_speaker("山田"), mask_speaker("spk_0"), mask_speaker("話者1")
    ('***', '***', 'spk_0', '話者1')
    """
    return MASK if _find_in_label(speaker).spans else speaker


def stand_in(value: str) -> str:
    """A cover from which a model still learns that a number or a name is said here.

    >>> stand_in("090-1234-5678"), stand_in("山田"), stand_in("Ann Lee")
    ('000-0000-0000', '権兵衛', '***')
    """
    if _FIGURES.fullmatch(value):
        return re.sub(r"\d", "0", value)
    return MASK if re.search(r"[a-zA-Z\d]", value) else "権兵衛"  # Japan's John Doe


class Masking:
    """What one dialogue has told so far. Called on each utterance in turn, it masks a live one."""

    def __init__(
        self,
        role: RoleOf | None = None,
        keep: Iterable[str] = (),
        keep_operators: bool = True,
        cover: Callable[[str], str] = lambda _: MASK,
    ) -> None:
        self._role, self._keep_operators, self._cover = role or Roles({}), keep_operators, cover
        self._kept = _parts_of(tuple(keep))
        self._values: dict[str, None] = {}  # the names and numbers that are masked wherever they recur
        self._aliases: dict[str | None, str | None] = {None: None}
        self._waiting: list[tuple[str | None, frozenset[Kind]]] = []

    def __call__(self, utterance: Utterance) -> Utterance:
        return self.masked(utterance, self.hear(utterance))

    def keep(self, *names: str) -> None:
        self._kept |= _parts_of(names)

    def hear(self, utterance: Utterance) -> Found:
        speaker = utterance.speaker
        if speaker and speaker not in self._aliases:
            self._meet(speaker)
        found = self._find_in_turn(utterance)
        if found.names and self._keep_operators and self._role(speaker) == "agent":
            self.keep(*_introduced(found))
        self._remember(found)
        return found

    def masked(self, utterance: Utterance, found: Found) -> Utterance:
        names = [span for span in found.names if not self._kept.issuperset(_parts(found.quote(span)) or [""])]
        values = (value for value in self._values if value not in self._kept)
        spans = [*names, *found.numbers, *found.others, *_mentions(values, found.even.text)]
        speaker = self._aliases.get(utterance.speaker)
        if not (spans or speaker):
            return utterance
        return replace(utterance, text=found.even.covered(spans, self._cover), speaker=speaker or utterance.speaker)

    def _meet(self, speaker: str) -> None:
        """A caller who is labelled by name or number gets an alias with the same role."""
        role, found = self._role(speaker), _find_in_label(speaker)
        self._aliases[speaker] = None
        if self._keep_operators and (role == "agent" or self._kept.issuperset(_parts_of((speaker,)))):
            return self.keep(speaker)
        if found.spans and role != "agent":
            self._aliases[speaker] = f"{'customer' if role else 'speaker'} #{len(self._aliases) - 1}"
        self._remember(found)

    def _find_in_turn(self, utterance: Utterance) -> Found:
        """A question is open to the other side until it is answered, and to its speaker's own next utterance."""
        waiting, speaker = self._waiting, utterance.speaker
        asked = frozenset[Kind]().union(*(kinds for by, kinds in waiting if by is None or by != speaker))
        found = _find(utterance.text, asked | (waiting[-1][1] - {"name"}) if waiting else asked)
        if found.names:
            waiting = [(by, kinds - {"name"}) for by, kinds in waiting]
        kinds = found.kinds | (asked & {"number"}) if found.numbers else found.kinds  # a number may come in pieces
        self._waiting = [*waiting[1 - PATIENCE :], (speaker, kinds)]
        return found

    def _remember(self, found: Found) -> None:
        values = [part for span in found.names for part in _parts(found.quote(span))]
        values += filter(str.isdigit, found.numbers.values())
        self._values |= dict.fromkeys(values[: max(0, REMEMBERED - len(self._values))])


def _find(text: str, asked: frozenset[Kind] = frozenset()) -> Found:
    from dialog_topic.language.personal_data.finding import find  # slow to import, and tracking has no need of it

    return find(text, asked)


@lru_cache(maxsize=4096)
def _find_in_label(speaker: str) -> Found:
    """With an honorific, a lone 山田 or Patel is known for a name, and 店員 or Tourist is still none."""
    found = _find(re.sub(r"(?<!様)([)】\]]?)$", r"さん\1", speaker.replace("_", " "), count=1))
    return found._replace(names=[span for span in found.names if not _is_generic(found.quote(span))])


def _is_generic(label: str) -> bool:
    """Whether a label is one word that is no listed name, such as "spk" or "Recommender"."""
    word = label.lower()
    return word.isascii() and word.isalpha() and word not in lexicon().given and word not in lexicon().family


def _introduced(found: Found) -> Iterator[str]:
    """The names by which the speaker introduces themselves."""
    text = found.even.text
    for start, end in found.names:
        if _INTRODUCES.search(text, max(0, start - 20), start) or _INTRODUCED.match(text, end):
            yield from (found.quote(part) for part in found.names[:REMEMBERED] if start <= part[0] < end)


def _parts(name: str) -> list[str]:
    return _PART.findall(name.lower())


@lru_cache(maxsize=256)
def _parts_of(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(part for name in set(names) for word in (name, *name.split()) for part in _parts(Even(word).text))


def _mentions(values: Iterable[str], text: str) -> Iterator[Span]:
    """Whole words only. A name that is also an English word counts only with its capital."""
    lower = text.lower()
    for value in values:
        start = lower.find(value)
        while start >= 0:
            end = start + len(value)
            joined = value.isascii() and re.search(
                r"[a-z\d$¥円]", lower[max(0, start - 1) : start] + lower[end : end + 1]
            )
            if not joined and (value not in lexicon().ordinary or (text[start].isupper() and not _is_generic(value))):
                yield start, end
            start = lower.find(value, end)
