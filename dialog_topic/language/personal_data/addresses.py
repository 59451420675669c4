"""E-mail and postal addresses. A town or a station alone is left."""

import re
from collections.abc import Iterator

from dialog_topic.language.personal_data.lexicon import lexicon
from dialog_topic.language.personal_data.numbers import digits
from dialog_topic.language.personal_data.spans import Span, found

_WORD = r"(?:[a-z\d_%+'-]{1,64}+|[ァ-ヶぁ-ゖー]{1,20}?)"
_DOT = r"(?: ?\. ?| dot | ?[(\[]dot[)\]] ?|、?(?:ドット|どっと)、?)"
_AT = re.compile(r" ?(?:@|[(\[]at[)\]]) ?|、?(?:アットマーク|あっとまーく|アット|あっと)、?| at (?:sign )?")
_DOMAIN = re.compile(
    rf"(?:{_WORD} ??){{1,3}}?(?:{_DOT}{_WORD}){{0,3}}{_DOT}"
    r"(?:(?:com|net|org|edu|gov|info|biz|io|co|jp|uk|us|ca|au|de|j p|u k)(?![a-z])|コム|こむ|ネット"
    r"|ジェ[ーイ]ピー|じぇーぴー)"
    rf"(?:{_DOT}[a-z]{{2}}(?![a-z]))?|(?:g ?mail|yahoo|hotmail|outlook|icloud)\b"
)
_TYPED_DOMAIN = re.compile(r"[a-z\d-]++(?:[.,][a-z\d-]++)*+")
_LOCAL = re.compile(r"(?:[a-z\d._%+'ァ-ヶー-]|どっと|、(?=[ァ-ヶ])|(?<=[トーン])、){1,80}+$")
_JOINTS = ("dot", "period", "underscore", "dash", "hyphen")
LOCAL = 80  # characters before the @ in which an address may begin

_NUMBER = r"[\d〇一二三四五六七八九十百]{1,5}"
_PLACE = r"[一-鿿々ァ-ヶー]"
_BLOCK = re.compile(
    rf"{_NUMBER}(?:丁目|番地)(?:[ の-]?{_NUMBER}(?:番地?|号)?){{0,3}}|{_NUMBER}番{_NUMBER}号"
    rf"|(?<={_PLACE}|[ぁ-ん])(?<![はがをにでとも])\d{{1,4}}(?:[-ーの]\d{{1,4}}){{1,3}}(?![\d:時名人日月泊円分])"
)
_TOWN = re.compile(rf"{_PLACE}{{0,12}}[ぁ-ん]{{0,4}}[都道府県市区町村郡](?:[^\s、。はをでにが]|が[丘谷崎関]){{0,16}}$")
_STREET = re.compile(rf"{_PLACE}{{1,12}}$")
_BUILDING = re.compile(rf"[ 、]?(?:{_PLACE}|[a-z]){{0,24}} ?\d{{1,4}}(?:号室?|階|f(?![a-z])|(?![\d時名人日月泊円分]))")

_WAY = (
    "street|st|avenue|ave|road|rd|boulevard|blvd|lane|ln|drive|dr|court|ct|place|pl|way|terrace|circle|square|parkway"
    "|pkwy|highway|hwy|close|crescent|trail|plaza|loop|row|gardens"
)
_HOUSE = (
    r"(?:\d{1,6}[a-z]?,?|(?:(?:one|two|three|four|five|six|seven|eight|nine|ten|\w{3,5}(?:teen|ty)|hundred)[- ]?){1,4})"
)
_NAME = (
    r"(?!(?:a|an|the|to|of|on|in|at|for|or|and|is|[ap]m|minutes?|hours?|miles?|people|stars?|tickets?|per"
    r"|percent|good|nice|more|other)\b)[\w.']{1,20}"
)
_FLAT = r"(?:,? (?:apt|apartment|suite|ste|unit|flat|#)\.? ?#?\w{1,5})?"
_CITY = r"(?:,?(?: [a-z]{2,15},?){1,4} \d{5}(?:-\d{4})?\b)?"
_ENGLISH = re.compile(
    rf"\b{_HOUSE}(?: {_NAME}){{1,4}} (?:{_WAY})\b{_FLAT}{_CITY}|\bp\.? ?o\.? box \d{{1,6}}{_CITY}"
    r"|\b[a-z]{1,2}\d[a-z\d]? \d(?![ap]m|st|nd|rd|th)[a-z]{2}\b|\b[a-z]\d[a-z] ?\d[a-z]\d\b"  # UK, Canada
)
_ANY_STREET = re.compile(rf"(?:^|(?<=is )|(?<='s )|(?<=at )|(?<=, ))\d{{1,6}}[a-z]?,?(?: {_NAME}){{2,4}}{_FLAT}{_CITY}")
_ADDRESSED = re.compile(rf"\d|\b(?:{_WAY})\b")


def emails(lower: str) -> Iterator[Span]:
    for at in _AT.finditer(lower):
        typed = at[0] == "@"
        domain = _DOMAIN.match(lower, at.end()) or (_TYPED_DOMAIN.match(lower, at.end()) if typed else None)
        if domain:
            before = lower[max(0, at.start() - LOCAL) : at.start()]
            local = _LOCAL.search(before)
            length = _spoken(before) if "at" in at[0] else len(local[0]) if local else 0
            rest = _TYPED_DOMAIN.match(lower, at.end()) if typed else None
            yield at.start() - length, max(domain.end(), rest.end() if rest else 0)


def _spoken(before: str) -> int:
    """The length of the last words that belong to an address: "it is «j smith dot home ninety»"."""
    *rest, local = before.split(" ")
    while rest and (word := rest.pop()):
        is_part = len(word) == 1 or digits(word) or (word.isalnum() and word not in lexicon().common)
        if not (is_part or word in _JOINTS or local.startswith(_JOINTS)):
            break
        local = f"{word} {local}"
    return len(local)


def postal(lower: str, expected: bool) -> Iterator[Span]:
    """`expected` is whether an address is being spoken of, so that it needs no town or "street" to be one."""
    if not lower.isascii():
        for block in _BLOCK.finditer(lower):
            before = max(0, block.start() - 36), block.start()
            sure = expected or bool(re.search("丁目.|番地", block[0]))
            if town := _TOWN.search(lower, *before) or (_STREET.search(lower, *before) if sure else None):
                yield town.start(), (_BUILDING.match(lower, block.end()) or block).end()
    if _ADDRESSED.search(lower):
        yield from found(_ENGLISH, lower)
        if expected:
            yield from found(_ANY_STREET, lower)
