"""People's names in Latin script, told by word lists, by capitals where there are any, and by the words around them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from dialog_topic.language.personal_data.lexicon import lexicon
from dialog_topic.language.personal_data.spans import Span, found

LONGEST = 4  # words in a name
LEAD = 40  # characters before a name in which its cue is looked for

_WORD = re.compile(r"(?:[OoDd]')?[A-Za-zÀ-ÖØ-öø-ɏ]++(?:'(?![Ss]\b)[A-Za-z]{1,2}\b)?")
_ANNOUNCES = re.compile(
    r"(?:name(?:'s|s| is| was| would be| of| on [a-z ]{3,20} is)?|\b(?:mr|mrs|ms|mx|miss|mister|dr)\.?|\bcall me"
    r"|\bnamed|\b(?:book\w*|reserv\w*|it|it's|is) under|名前は|氏名は|名義は)[ :,=-]{0,3}(?:u[hm],? )?(?<![a-z])$"
)
_HINTS = re.compile(
    r"\b(?:i'?m|i am|(?:this|it|that)(?: is|'?s)|hi|hello|hey|dear|thanks|thank you|bye"
    r"|regards|wishes|cheers|ok|okay|add|belongs to|morning|afternoon"
    r"|(?:speak|spoke|talk)\w{0,3} (?:to|with)|ask for|under|wife|husband|partner|son|daughter|mother|father|mom|dad"
    r"|brother|sister|friend|colleague|\w{0,7}holder|guest|passenger|patient)(?: is)?[ ,]{1,2}$"
)
_HINTS_AFTER = re.compile(r" (?:here|speaking|calling)\b|様|さま|さん|と[申言い]")
_PREPOSITION = re.compile(r"\b(?:for|to|from|with|by|behalf of) $")
_PLACE = re.compile(r"\b(?:in|at|near|around|the|an?|san|santa|los|las|st\.?|saint|fort|lake) $")
_SPELT = re.compile(r"(?<![\w'])[a-z](?:[-., ]{1,2}[a-z](?![\w'])){2,30}")


class Word(NamedTuple):
    capital: bool
    common: bool
    ordinary: bool
    given: bool
    family: bool
    listed: bool
    """Whether it is either."""


def english_names(text: str, lower: str, asked: bool) -> Iterator[Span]:
    """`asked` is whether the speaker has been asked for a name."""
    matches = list(_WORD.finditer(text))
    words = [_word(match[0]) for match in matches]
    taken = 0
    for n, word in enumerate(words):
        if n < taken or (word.ordinary and not word.listed and not (word.capital and (n or not word.common))):
            continue
        last = n
        while last + 1 < min(len(words), n + LONGEST) and _continues(text, matches[last : last + 2], word):
            last += 1
        while last > n + 1 and words[last].ordinary and not words[last].listed:
            last -= 1
        start, end = matches[n].start(), matches[last].end()
        answers = asked and (n < 4 or word.capital)
        if _is_name(
            words[n : last + 1], lower[max(0, start - LEAD) : start], lower[start:end], lower[end : end + 10], answers
        ):
            taken = last + 1
            yield start, end
    if asked or taken:
        yield from found(_SPELT, lower)


@lru_cache(maxsize=50_000)
def _word(written: str) -> Word:
    word, lists = written.lower(), lexicon()
    if word in ("i", "a") or re.search("(?<!^[od])'", word):
        return Word(False, True, True, False, False, False)
    ordinary = word in lists.ordinary or len(word) < 3 or (written.isupper() and len(word) == 3)  # LAN, USB
    capital = written[0].isupper() and not (written.isupper() and word in lists.common)  # all capitals tell nothing
    given, family = word in lists.given, word in lists.family
    return Word(capital, word in lists.common, ordinary, given, family, given or family)


def _continues(text: str, pair: Sequence[re.Match[str]], first: Word) -> bool:
    """Whether the second of two words belongs to the same name."""
    gap, word = text[pair[0].end() : pair[1].start()], _word(pair[1][0])
    if gap not in (" ", "-", "_") and (gap != ". " or len(pair[0][0]) > 1):
        return False
    return word.capital or not word.ordinary or (word.listed and (not first.capital or pair[1][0].isupper()))


def _is_name(name: list[Word], before: str, written: str, after: str, answers: bool) -> bool:
    first, last = name[0], name[-1]
    if _ANNOUNCES.search(before):
        return first.listed or not first.common or first.capital
    if first.common and not first.listed:
        return False
    hinted = answers or bool(_HINTS.search(before) or _HINTS_AFTER.match(after))
    if not hinted and _is_place(before, written):
        return False
    if first.given and not first.ordinary:
        return True
    if len(name) == 1:
        if first.ordinary:  # a word and a name: Rose, Cook
            is_all = answers and (not after.strip(" .!") or bool(_HINTS.search(before)))
            return first.listed and (is_all or (hinted and first.capital and not first.common))
        return hinted and (first.listed or first.capital or answers)
    capitals = first.capital and last.capital
    if last.ordinary and not last.listed:  # more often a firm: Acme Broadband
        return capitals and (first.given or (answers and first.listed))
    if hinted:
        return capitals or first.given or not first.ordinary or not last.ordinary
    if first.given:
        return capitals or (
            not (first.common and last.ordinary) if last.family else not (first.common or last.ordinary)
        )
    if first.ordinary:
        return False
    return capitals or (not last.ordinary and (last.family or bool(_PREPOSITION.search(before))))


def _is_place(before: str, written: str) -> bool:
    places, words = lexicon().places, written.split()
    with_previous = " ".join([*before.split()[-1:], words[0]])
    return written in places or with_previous in places or bool(_PLACE.search(before))
