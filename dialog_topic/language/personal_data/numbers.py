"""Numbers that identify someone, in figures or as they are read out. Amounts, dates and times are left."""

import re
from collections.abc import Iterator

from dialog_topic.language.personal_data.spans import Span

LONG = 7  # digits from which a number is masked whatever is said around it: the shortest telephone number
SHORT = 4  # and from which it is masked unless it looks like an amount, a year or a time: a PIN

_READINGS = {
    "0": "〇 零 ゼロ ぜろ レイ れい マル まる zero oh o",
    "1": "一 イチ いち one",
    "2": "二 ニー にー ニイ にい ニ に two",
    "3": "三 サン さん three",
    "4": "四 ヨン よん four",
    "5": "五 ゴー ごー ごう ゴウ ゴ ご five",
    "6": "六 ロク ろく six",
    "7": "七 ナナ なな シチ しち seven",
    "8": "八 ハチ はち eight",
    "9": "九 キュウ キュー きゅう きゅー nine",
}
_DIGITS = {reading: digit for digit, readings in _READINGS.items() for reading in readings.split()}
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_DIGITS |= {word: str(value) for value, word in enumerate(_TEENS.split(), 10)}
_DIGITS |= {word: f"{value}0" for value, word in enumerate(_TENS.split(), 2)}
_DIGITS |= {"double": "?", "triple": "??", "hundred": "00", "thousand": "000", "十": "?", "百": "?", "千": "?"}

_LATIN = "|".join(word for word in _DIGITS if word.isascii())
_JAPANESE = "|".join(sorted((w for w in _DIGITS if not w.isascii()), key=len, reverse=True))
_PIECE = rf"\d++|(?<![a-z'])(?:{_LATIN})(?![a-z'])|(?:{_JAPANESE})(?!(?<=[イい])[チち])"
_GAP = r"(?:[-ー ./,、・()の\n]|ハイフン|えー[っと]{0,2}|\b(?:dash|hyphen|u[hm]|er|then)\b){0,5}"
_PIECES = re.compile(_PIECE)
_RUN = re.compile(rf"(?:\+ ?|\((?=\d{{2,5}}\)))?(?:{_PIECE})(?:{_GAP}(?:{_PIECE}))*+")
_CODE = re.compile(r"(?<![a-z\d])(?=[a-z-]{0,12}\d)(?=[\d-]{0,24}[a-z])[a-z\d]++(?:-[a-z\d]++)*+")

_UNIT = (
    r" ?(?:[円万億年月日時分秒名人泊件個回歳才台枚階室点%$€£]|えん|ドル|ポイント|マイル|キロ|メートル|グラム|平米"
    r"|カロリー"
    r"|(?:dollars?|bucks|usd|euros?|pounds?|yen|cents?|percent|points|miles|feet|[ap]\.?m|o'clock|hours|hrs|minutes"
    r"|days|years|people|[kmg][bgml]|kcal|sq|[mg]|per|st|nd|rd|th)(?![a-z]))"
)
_ENDS_IN_UNIT = re.compile(_UNIT)
_AMOUNT = r"\d{1,3}(?:,\d{3}){1,2}(?:\.\d\d)?|\d{1,6}(?:\.\d{1,2})?"
_DAY = r"(?:[0-2]?\d|3[01])"
_PRICE = (
    r"[料代]金|金額|値段|価格|予算|合計|残高|月謝|税込|\b(?:price|costs?|total|balance|fee|fare|rent|budget|amount)"
)
_READABLE = re.compile(
    rf"(?:{_PRICE})(?:[はが:、 ]|is|was|of|be|will|about|comes|to){{0,8}}(?:{_AMOUNT})(?![-. ]?\d)|"
    rf"(?:[$¥￥€£\\]|\busd) ?[\d,]{{1,13}}(?:\.\d\d)?(?:-(?:{_AMOUNT}))?"
    rf"|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?!\d)"
    rf"|(?<![\d.-])(?:(?:{_AMOUNT})[-~〜])?(?:{_AMOUNT}|\d{{1,4}}0{{3,6}})(?={_UNIT})"
    r"|(?<![\d,])\d{1,3}(?:,\d{3}){1,2}(?:\.\d\d)?(?!,?\d)(?<![1-9]\d\d,\d\d\d,\d\d[1-9])"
    rf"|(?<![\d./-])(?:20\d\d([-/.]){_DAY}\1{_DAY}|{_DAY}([-/.]){_DAY}\2(?:20\d\d|[23]\d)|{_DAY}/{_DAY}|\d{{1,5}}\.\d\d?)"
    r"(?![-/.]?\d)"
)
_PLAIN = re.compile(
    r"(?:19|20)\d\d|[1-9]\d{0,2}00+|[1-9]\d{3}000+|(?:[01]\d|2[0-3])[03]0"
)  # a year, a round amount or a time
_PRICED = re.compile(rf"{_PRICE}|\b(?:charge|pa[iy])")


def numbers(lower: str, expected: bool) -> Iterator[Span]:
    """`expected` is whether a number has been asked for or announced, so that even a short or round one is masked."""
    rest = _READABLE.sub(lambda match: "_" * len(match[0]), lower)
    priced = bool(_PRICED.search(lower))
    for run in _RUN.finditer(rest):
        start, end = run.span()
        if end - start < 3:
            continue
        pieces = _PIECES.findall(run[0])
        if pieces[-1] in ("に", "ご") and (len(pieces) == 1 or pieces[-2].isdigit()):  # a particle after figures
            end = start + len(run[0][:-1].rstrip(" 、,の"))
            pieces.pop()
        if _identifies(pieces, expected, priced, bool(_ENDS_IN_UNIT.match(rest, end))):
            yield start, end
    for code in _CODE.finditer(rest):
        if sum(map(str.isdigit, code[0])) >= (3 if expected else 5):
            yield code.span()


def digits(lower: str) -> str:
    """A number's digits, however it is written.

    >>> digits("4-8-2-1"), digits("四八二一"), digits("four eight two one")
    ('4821', '4821', '4821')
    """
    return "".join(_DIGITS.get(piece, piece) for piece in _PIECES.findall(lower))


def _identifies(pieces: list[str], expected: bool, priced: bool, has_unit: bool) -> bool:
    number = "".join(_DIGITS.get(piece, piece) for piece in pieces)
    in_words = not {"十", "百", "千", "hundred", "thousand"}.isdisjoint(pieces)  # as amounts are said
    if len(number) >= LONG and not (in_words and (has_unit or not expected)):
        return expected or not _PLAIN.fullmatch(number)
    if has_unit or len(number) < SHORT - expected:
        return False
    one_by_one = len(pieces) == len(number)
    if expected:
        return len(number) >= SHORT or one_by_one or len(pieces) == 1
    return one_by_one or (len(pieces) == 1 and not priced and not _PLAIN.fullmatch(number))
