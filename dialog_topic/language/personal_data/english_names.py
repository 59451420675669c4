"""People's names in Latin script, told by word lists, by capitals where there are any, and by what leads up to them."""

import gzip
import json
import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from dialog_topic.language.personal_data.spans import Span, found

LONGEST = 4  # words in a name

_WORD = re.compile(r"(?:[OoDd]')?[A-Za-zÀ-ÖØ-öø-ɏ]++(?:'(?![Ss]\b)[A-Za-z]{1,2}\b)?")
_JOINED = re.compile(r"[ -]|\. ")
_ANNOUNCES = re.compile(
    r"(?:name(?:'s|s| is| was| would be| of| on [a-z ]{3,20} is)?|\b(?:mr|mrs|ms|mx|miss|mister|dr)\.?|\bcall me"
    r"|\bnamed|\b(?:booked|reservation|booking|is|it's) under)[ :,=-]{1,3}(?:u[hm],? )?(?=\w)"
)
_MAY_ANNOUNCE = re.compile(
    r"\b(?:i'?m|i am|(?:this|it|that)(?: is|'?s)|hi|hello|hey|dear|thanks|thank you|bye|regards|morning|afternoon"
    r"|(?:speak|spoke|talk)\w{0,3} (?:to|with)|ask for|under|wife|husband|son|daughter|mother|father|friend)"
    r"(?: is)?[ ,]{1,2}"
)
_PLACE = re.compile(r"\b(?:in|at|near|around|the|san|santa|los|las|new|st\.?|saint|fort|lake|north|south|east|west) $")
_SPELT = re.compile(r"(?<![\w'])[a-z](?:[-., ]{1,2}[a-z](?![\w'])){3,30}")


class Lexicon(NamedTuple):
    common: frozenset[str]
    """The few thousand commonest words."""
    ordinary: frozenset[str]
    """Those, and the rest of a small dictionary."""
    given: frozenset[str]
    family: frozenset[str]


@cache
def lexicon() -> Lexicon:
    lists = json.loads(gzip.decompress((files(__package__) / "lexicon.json.gz").read_bytes()))
    return Lexicon(**{name: frozenset(entries.split()) for name, entries in lists.items()})


class Word(NamedTuple):
    capital: bool
    common: bool
    ordinary: bool
    given: bool
    family: bool

    @property
    def listed(self) -> bool:
        return self.given or self.family

    @property
    def possible(self) -> bool:
        """Whether it can be part of a name, once there is reason to expect one."""
        return self.listed or not self.ordinary or (self.capital and not self.common)


def english_names(text: str, lower: str, expected: bool) -> Iterator[Span]:
    """`expected` is whether the speaker has been asked for a name."""
    matches = list(_WORD.finditer(text))
    words = [_word(match[0]) for match in matches]
    announced = {match.end() for match in _ANNOUNCES.finditer(lower)}
    hinted = {match.end() for match in _MAY_ANNOUNCE.finditer(lower)}
    for n, word in enumerate(words):
        start = matches[n].start()
        if not (word.possible or (start in announced and word.capital and len(matches[n][0]) > 2)):
            continue
        last = n
        while last + 1 < min(len(words), n + LONGEST) and _continues(text, matches, words, last):
            last += 1
        name = words[n : last + 1]
        stands_out = _stands_out(name, start in hinted, expected and (n < 4 or word.capital))
        if start in announced or (stands_out and not _PLACE.search(lower, max(0, start - 8), start)):
            yield start, matches[last].end()
    if expected or announced:
        yield from found(_SPELT, lower)


def _word(written: str) -> Word:
    word, lists = written.lower(), lexicon()
    grammar = "'" in word[2:] or len(word) == 1 or word in ("i'm", "i'd", "i've", "i'll")
    ordinary = grammar or word in lists.ordinary
    return Word(
        written[0].isupper(), grammar or word in lists.common, ordinary, word in lists.given, word in lists.family
    )


def _continues(text: str, matches: list[re.Match[str]], words: list[Word], n: int) -> bool:
    """Whether the word after the nth belongs to the same name."""
    this, following = matches[n], matches[n + 1]
    gap = text[this.end() : following.start()]
    if not _JOINED.fullmatch(gap) or (gap == ". " and len(this[0]) > 1):
        return False
    if len(following[0]) == 1:  # an initial
        return following[0].isupper() and following[0] != "I"
    return words[n + 1].possible and (words[n + 1].capital or not words[n].capital or not words[n + 1].ordinary)


def _stands_out(name: list[Word], hinted: bool, expected: bool) -> bool:
    first, last = name[0], name[-1]
    if first.given and not first.ordinary:
        return True
    if len(name) == 1:
        known = first.listed and (first.capital or not first.ordinary) and not first.common
        return (hinted or expected) and (known or (not first.ordinary and (first.capital or expected)))
    capitals = first.capital and last.capital
    if hinted or expected:
        return capitals or first.given or not first.ordinary
    if first.given:
        return (last.family and (capitals or not first.common)) or (capitals and not last.ordinary)
    return not first.ordinary and (
        (last.family and (capitals or not last.ordinary)) or (capitals and not last.ordinary)
    )
