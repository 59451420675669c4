"""Numbers that identify someone, in figures or as they are read out. Amounts, dates and times are left."""

import re
from collections.abc import Iterator

from dialog_topic.language.personal_data.spans import Span, found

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
_JAPANESE = "|".join(sorted((word for word in _DIGITS if not word.isascii()), key=len, reverse=True))
_PIECE = rf"\d++|(?<![a-z'])(?:{_LATIN})(?![a-z'])|(?:{_JAPANESE})(?!(?<=[イい])[チち])|(?<=さん)し|(?<=サン)シ"
_GAP = r"(?:[-ー ./,、・()\[\]_の\n]|ハイフン|えー[っと]{0,2}|\b(?:dash|hyphen|u[hm]|er|then)\b){0,5}"
_PIECES = re.compile(_PIECE)
_RUN = re.compile(rf"(?:\+ ?|[(\[](?=\d{{2,5}}[)\]]))?(?:{_PIECE})(?:{_GAP}(?:{_PIECE}))*+")
_CODE = re.compile(r"(?<![a-z\d])(?=[a-z-]{0,12}\d)(?=[\d-]{0,24}[a-z])[a-z\d]++(?:-[a-z\d]++)*+")
_PASSWORD = re.compile(r"(?:password(?: is |: ?)|パスワード[は:])(?=[!-~]{0,20}\d)([!-~]{4,40})")

# What follows an amount of any size, and what follows only a count: 4821名 is not people but 4821, and then 名前.
_UNIT = (
    r" ?(?:[円万億%$€£]|えん|ドル|ポイント|マイル|キロ|メートル|グラム|平米|カロリー|(?:dollars?|bucks|usd|euros?"
    r"|pounds?|yen|cents?|percent|points|miles|feet|[kmg][bgml]|kcal|sq|[mg]|per|each"
    r"|an? (?:night|month|year))(?![a-z]))"
)
_COUNTER = (
    r" ?(?:[年月日時分秒名人泊件個回歳才台枚階室点]"
    r"|(?:[ap]\.?m|o'clock|hours|hrs|minutes|days|years|people|st|nd|rd|th)(?![a-z]))"
)
_COUNTS = re.compile(f"{_UNIT}|{_COUNTER}")
_AMOUNT = r"[1-9]\d{0,2}(?:,\d{3}){1,2}(?:\.\d\d)?|[1-9]\d{0,5}(?:\.\d{1,2})?"
_PRICE = (
    r"[料代]金|[金月年総]額|[会学経]費|値段|価格|予算|合計|残高|月謝|税込"
    r"|\b(?:price|costs?|total|balance|fee|fare|rent|budget|amount|charged?|pay|paid|spent|owe)"
)
_DAY = r"(?:[0-2]?\d|3[01])"
_READABLE = re.compile(
    rf"(?:{_PRICE})(?:[はが:、 ]|is|was|of|be|will|about|comes|to|me){{0,8}}(?:{_AMOUNT})(?![-. ]?\d)"
    rf"|(?:[$¥€£₹\\]|\busd|\brs\.?) ?[\d,]{{1,13}}(?:\.\d\d)?(?:-(?:{_AMOUNT}))?"
    rf"|(?<![\d:])\d\d?:\d\d(?::\d\d)?(?!\d)"
    rf"|(?<![\d.-])(?:(?:{_AMOUNT})[-~〜])?(?:(?:{_AMOUNT}|\d{{1,4}}0{{3,6}})(?={_UNIT})"
    rf"|(?:\d{{1,3}}|\d{{4}}(?=年)|\d\d00)(?={_COUNTER}))"
    r"|(?<![\d,])\d{1,3}(?:,\d{3}){1,2}(?:\.\d\d)?(?!,?\d)(?<![1-9]\d\d,\d\d\d,\d\d[1-9])"
    rf"|(?<![\d./-])(?:20\d\d([-/.]){_DAY}\1{_DAY}|{_DAY}([-/.]){_DAY}\2(?:20\d\d|[23]\d)|{_DAY}/{_DAY}"
    r"|\d{1,5}\.\d\d?)(?![-/.]?\d)"
)
_PRICED = re.compile(_PRICE)
# A year, a round sum or a time of day.
_PLAIN = re.compile(r"19[5-9]\d|20[0-3]\d|[1-9](?:0|\d{0,2}00+|\d{3}000+)|(?:[01]\d|2[0-3])[03]0")
_IN_WORDS = frozenset({"十", "百", "千", "hundred", "thousand"})  # as amounts are said


def numbers(lower: str, expected: bool) -> Iterator[Span]:
    """`expected` is whether a number has been asked for or announced, so that even a short or round one is masked."""
    if not (expected or any(len(run) > 2 for run in _RUN.findall(lower))):
        return
    rest = _READABLE.sub(lambda match: "#" * len(match[0]), lower)
    priced = bool(_PRICED.search(lower))
    for run in _RUN.finditer(rest):
        (start, end), pieces = run.span(), _PIECES.findall(run[0])
        if pieces[-1] in ("に", "ご") and pieces[-2:][0].isdigit():  # a particle after figures
            end = start + len(run[0][:-1].rstrip(" 、,の"))
            pieces.pop()
        counts = not pieces[-1].isdigit() and bool(_COUNTS.match(rest, end))
        if _identifies(pieces, expected, priced, counts):
            yield start, end
    yield from found(_PASSWORD, lower)
    for code in _CODE.finditer(rest):
        if sum(map(str.isdigit, code[0])) >= (3 if expected else 5):
            yield code.span()


def digits(lower: str) -> str:
    """A number's digits, however it is written.

    >>> digits("4-8-2-1"), digits("四八二一"), digits("four eight two one")
    ('4821', '4821', '4821')
    """
    return "".join(_DIGITS.get(piece, piece) for piece in _PIECES.findall(lower))


def _identifies(pieces: list[str], expected: bool, priced: bool, counts: bool) -> bool:
    """`counts` is whether a unit follows, and `priced` whether the utterance speaks of money."""
    number = "".join(_DIGITS.get(piece, piece) for piece in pieces)
    if not expected and all(map(_PLAIN.fullmatch, pieces)):
        return False
    if len(number) >= LONG and (_IN_WORDS.isdisjoint(pieces) or (expected and not counts)):
        return True
    if counts or len(number) < SHORT - expected:
        return False
    one_by_one = len(pieces) == len(number)
    if expected:
        return len(number) >= SHORT or one_by_one or len(pieces) == 1
    return one_by_one or (len(pieces) == 1 and not (priced and number.endswith("0")))
