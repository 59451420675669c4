"""Dates of birth. Other dates are left, since appointments are what many calls are about."""

import re
from collections.abc import Iterator

from dialog_topic.language.personal_data.spans import Span, found

_COUNT = r"(?:\d{1,4}|[〇一二三四五六七八九十百千元]{1,7})"
_ERA = r"(?:明治|大正|昭和|平成|令和|西暦|(?<![a-z])[tshr]\.?)"
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]{0,4}(?:ary|ber|ust|ch|il)|[eyt])?\b\.?"
_SPOKEN = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth)|first|second|third|fifth|eighth|ninth|twelfth|oh|zero"
    r"|hundred|thousand)(?:th)?"
)
_PART = rf"(?:{_MONTH}|(?<!\d)\d{{1,4}}(?:st|nd|rd|th)?(?![\d:])|\b{_SPOKEN}\b)"
_BETWEEN = r"(?:[-/., ']|\b(?:of|the|and|in)\b){1,6}"
_JAPANESE_DAY = rf"{_COUNT}月[の、]?(?:{_COUNT}日?|ついたち)"
_ANY_DATE = re.compile(
    rf"(?:{_ERA})?{_COUNT}年[の、]{{0,2}}(?:{_JAPANESE_DAY}|{_COUNT}月)?|{_JAPANESE_DAY}"
    rf"|{_ERA}?{_PART}(?:{_BETWEEN}{_PART}){{1,8}}(?! ?[ap]\.?m\b)|(?<!\d)(?:\d{{6,8}}|(?:19|20)\d\d)(?![\d円])"
    r"|(?<!\d)\d\d?[a-z]{3}\d{2,4}|(?!は)[ぁ-ゖ]{1,30}がつ[ぁ-ゖ]{1,10}?(?:か|にち|たち)"
)

# A whole date this far back is nobody's appointment.
_PAST = r"(?<!\d)(?:19\d\d|200\d|201[0-5])(?!\d)"
_DAY = r"(?<!\d)\d\d?(?:st|nd|rd|th)?(?!\d)"
_PAST_DATE = re.compile(
    rf"(?:{_PAST}|(?:大正|昭和|平成){_COUNT}|(?:千九百|一九)[〇一二三四五六七八九十]{{1,3}})"
    rf"年[の、]?{_JAPANESE_DAY}"
    rf"|(?:{_PAST}|(?<![a-z])[sh]\.?\d\d?)[-/.]\d\d?[-/.]\d\d?|{_DAY}[-/.]\d\d?[-/.](?:{_PAST}|[4-9]\d(?!\d))"
    rf"|(?:{_MONTH}{_BETWEEN}{_DAY}|{_DAY}{_BETWEEN}{_MONTH}){_BETWEEN}{_PAST}"
    rf"|(?:{_PART}{_BETWEEN}){{2,3}}nineteen(?:[- ]{_SPOKEN}\b){{1,2}}"
)
_DATED = re.compile(r"\d|年|nineteen")


def births(lower: str, expected: bool) -> Iterator[Span]:
    """`expected` is whether a birth is being spoken of, so that any date may be one."""
    if expected:
        yield from found(_ANY_DATE, lower)
    elif _DATED.search(lower):
        yield from found(_PAST_DATE, lower)
