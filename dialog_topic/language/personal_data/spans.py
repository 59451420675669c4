"""What the finders share: places in a text, and the one spelling that their patterns are written in."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

Span = tuple[int, int]
Kind = Literal["number", "birth", "name", "address"]

MASK = "***"  # symbols, so that it can never become a keyword; ASCII, so that every encoding has it

_SPELLING = (
    {code: unicodedata.normalize("NFKC", chr(code))[-1] for code in (0x3000, *range(0xFF01, 0xFFA0))}
    | dict.fromkeys(map(ord, "‐‑‒–—―−─"), "-")
    | dict.fromkeys([0, 0x9, 0xA0, 0x2009, 0x202F, *range(0x200B, 0x2010), 0x2060, 0xFEFF], " ")
    | dict.fromkeys(range(0xD800, 0xE000), "?")
    | {ord("’"): "'", ord("İ"): "I"}  # İ is the one letter that grows in lower case
)
_UNEVEN = re.compile(f"[{re.escape(''.join(map(chr, _SPELLING)))}]")
_VOICED = re.compile("[ぁ-ヺ][\u3099\u309a]")
_JAPANESE = "\u3001-\u30ff\u3400-\u9fff"
# Spaces beside Japanese, which recognisers put between all words, and half-width kana's separate voicing marks.
_IDLE = re.compile(f"(?<=[{_JAPANESE}]) ++|(?<! ) ++(?=[{_JAPANESE}])|(?<= ) ++|[\u3099\u309a]")


class Even:
    """A text in one width, with one dash and no needless spaces. Spans are places in `text`.

    >>> Even("０９０−１２３４ は　ﾀﾅｶ").text
    '090-1234はタナカ'
    """

    def __init__(self, written: str) -> None:
        self.written = written
        self._spaced = _UNEVEN.sub(lambda match: _SPELLING[ord(match[0])], written)
        voiced = _VOICED.sub(lambda match: unicodedata.normalize("NFC", match[0])[0] + match[0][1], self._spaced)
        self.text = _IDLE.sub("", voiced)

    def as_written(self, spans: Iterable[Span]) -> list[Span]:
        """The same stretches in the text as it was written, in order, and joined where only spaces part them."""
        joined: list[Span] = []
        for start, end in sorted(spans):
            if joined and not self.text[joined[-1][1] : start].strip():
                joined[-1] = joined[-1][0], max(end, joined[-1][1])
            elif start < end:
                joined.append((start, end))
        if len(self.text) == len(self.written):
            return joined
        idle = {n for match in _IDLE.finditer(self._spaced) for n in range(*match.span())}
        places = [n for n in range(len(self.written)) if n not in idle]
        return [(places[start], self._past_marks(places[end - 1] + 1)) for start, end in joined]

    def covered(self, spans: Iterable[Span], cover: Callable[[str], str] = lambda _: MASK) -> str:
        """The text as it was written, with each stretch of spans replaced.

        >>> Even("I am Ann  Lee.").covered([(5, 8), (9, 12)])
        'I am ***.'
        """
        pieces, done = [], 0
        for start, end in self.as_written(spans):
            pieces += [self.written[done:start], cover(self._spaced[start:end])]
            done = end
        return "".join(pieces) + self.written[done:]

    def _past_marks(self, place: int) -> int:
        return place + (self._spaced[place : place + 1] in ("\u3099", "\u309a"))


class Found(NamedTuple):
    """The personal data in one utterance."""

    even: Even
    names: list[Span]
    numbers: dict[Span, str]
    """Each with its digits."""
    others: list[Span]
    kinds: frozenset[Kind]
    """What the utterance speaks of, and so may be asking for."""

    @property
    def spans(self) -> list[Span]:
        return [*self.names, *self.numbers, *self.others]

    def quote(self, span: Span) -> str:
        return self.even.text[slice(*span)]


def found(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    """Where a pattern matches, or its last group if it has any."""
    return (match.span(match.lastindex or 0) for match in pattern.finditer(text))
