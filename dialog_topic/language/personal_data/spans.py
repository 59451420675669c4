"""What the finders share: places in a text, and the one spelling that their patterns are written in."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

Span = tuple[int, int]

MASK = "***"  # symbols, so that it can never become a keyword; ASCII, so that every encoding has it

_NARROW = {code: unicodedata.normalize("NFKC", chr(code))[-1] for code in (0x3000, *range(0xFF01, 0xFFA0))}
_SPELLING = (
    _NARROW
    | dict.fromkeys(map(ord, "‐‑‒–—―−─"), "-")
    | dict.fromkeys([0, 0x9, 0xA0, 0x2009, 0x202F, *range(0x200B, 0x2010), 0x2060, 0xFEFF], " ")
    | dict.fromkeys(range(0xD800, 0xE000), "?")
    | {ord("’"): "'", ord("İ"): "I"}  # İ is the one letter that grows in lower case
)


def even(text: str) -> str:
    """Text in one width, with one dash and one space. Every character keeps its place.

    >>> even("０９０−１２３４　ﾀﾅｶ")
    '090-1234 タナカ'
    """
    return text.translate(_SPELLING)


def found(pattern: re.Pattern[str], text: str) -> Iterator[Span]:
    """Where a pattern matches, or its last group if it has any."""
    return (match.span(match.lastindex or 0) for match in pattern.finditer(text))


def cover(text: str, spans: Iterable[Span]) -> str:
    """The text with one mask for each stretch of spans.

    >>> cover("I am Ann Lee.", [(5, 8), (9, 12)])
    'I am ***.'
    """
    pieces: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if not pieces or text[done:start].strip():
            pieces += text[done:start], MASK
        done = max(done, end)
    return "".join(pieces) + text[done:]
