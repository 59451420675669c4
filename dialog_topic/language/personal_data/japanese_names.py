"""People's names in Japanese, told by the dictionary and by the phrases in which names are given."""

import re
import threading
from collections.abc import Callable, Iterator
from functools import cache

from dialog_topic.language.personal_data.spans import Span, found

PIECE = 1000  # MeCab takes quadratic time on longer text

# Each character is written as the kind of its word, so that a run of words can be matched like text.
_KINDS = {
    "名詞,固有名詞,人名,姓": "F",
    "名詞,固有名詞,人名,名": "G",
    "名詞,固有名詞,人名": "P",
    "名詞,固有名詞": "L",
    "名詞,数詞": "9",
    "名詞": "n",
    "接尾辞": "s",
    "接頭辞": "p",
    "感動詞": "i",
    "代名詞": "d",
}
_PROPER = re.compile(r"[FGPL][FGPLns]*+(?: [FGPL][FGPLns]*+)?")
_HONORIFIC = re.compile(r"様|さま|さん|殿|くん|君|ちゃん|氏|先生")
_SELF = re.compile(r" ?(?:です|でございます|と[申言い]|で予約|名義|宛)")

_LETTERS = r"[一-鿿々ァ-ヺー゙゚]"
_NAME = rf"(?:{_LETTERS}{{1,12}}+(?:[ ・]?{_LETTERS}{{1,8}}+)?(?: ?[ぁ-ゖ]{{2,4}}?)??|[ぁ-ゖー]{{2,10}}?(?: [ぁ-ゖー]{{2,6}}?)?)"
_START = r"(?:^|(?<=[\s、。,.!?「:はの])|(?<=わたくし)|(?<=わたし)|(?<=私))"
_FILLER = r"(?:(?:はい|ええ|えー[っと]{0,2}|えっと|あのー?|あ、|わたくし|わたし|私は?|名前は)[、。, ]{0,2})*+"
_END = r"(?= ?(?:です|でござ|と[申言いも]|って[言い]|でお願|で[予ご、]|にな[りっ]|[、。,.!(」]|$))"
_INTRODUCED = re.compile(rf"{_START}{_FILLER}({_NAME})[ 、]?と(?:申します|申しまして|申す|もうします)")
_ANNOUNCED = re.compile(
    rf"(?:名前|なまえ|氏名|名字|苗字|旧姓|名義|フリガナ|ふりがな|読み方?)"
    rf"(?:は|が|:)[、 ]?{_FILLER}({_NAME}){_END}"
)
_ANSWER = re.compile(rf"(?:^|(?<=[、。,(])){_FILLER}({_NAME}){_END}")
_KATAKANA = re.compile(r"(?<![ァ-ヺー])([ァ-ヺー゙゚]{2,12}+(?:[ ・][ァ-ヺー゙゚]{2,8}+)?) ?(?:様|さま)")
_LOCK = threading.Lock()


def japanese_names(text: str, expected: bool) -> Iterator[Span]:
    """`expected` is whether the speaker has been asked for a name."""
    kinds = "".join(_kinds(text[start : start + PIECE]) for start in range(0, len(text), PIECE))
    for run in _PROPER.finditer(kinds):
        start, end = run.span()
        if honorific := _HONORIFIC.search(text, start + 1, end + 2):
            if honorific.start() <= end:
                yield start, honorific.start()
        elif _is_person(run[0], bool(_SELF.match(text, end))):
            yield start, end
    yield from found(_INTRODUCED, text)
    for pattern in (_ANNOUNCED, _KATAKANA, *[_ANSWER] * expected):
        yield from (span for span in found(pattern, text) if _may_be_name(text[slice(*span)], kinds[slice(*span)]))


def _is_person(kinds: str, presented: bool) -> bool:
    """A family name that runs on into other nouns is a place or a firm: 上野公園, 山田電機."""
    return bool(re.match(r"F+ ?[GP]|[LP]+ ?G|[FG]+(?: F+)?$", kinds)) or (
        presented and bool(re.match(r"[FG]+.{0,2}$", kinds))
    )


def _may_be_name(written: str, kinds: str) -> bool:
    """Anything but a phrase of ordinary words. Kana are often split wrongly, so they get the benefit of the doubt."""
    if re.search("[FGPL]", kinds):
        return True
    return bool(re.fullmatch(r"[ァ-ヺー゙゚ ・]+", written)) or (
        len(written) > 3 and bool(re.fullmatch(r"[ぁ-ゖ ]+", written)) and "n" in kinds
    )


def _kinds(text: str) -> str:
    with _LOCK:
        *lines, _ = _tagger()(text).split("\n")
    kinds = ""
    for line in lines:
        surface, _, tag = line.rpartition("\t")
        kinds = kinds.ljust(text.find(surface, len(kinds))) + _kind(tag) * len(surface)
    return kinds.ljust(len(text))


@cache
def _kind(tag: str) -> str:
    return next((kind for start, kind in _KINDS.items() if tag.startswith(start)), ".")


@cache
def _tagger() -> Callable[[str], str]:
    import fugashi
    import unidic_lite

    folder, line = unidic_lite.DICDIR, r'"%m\t%F,[0,1,2,3]\n"'
    options = f'-r "{folder}/mecabrc" -d "{folder}" -O "" -F {line} -U {line} -E "EOS"'
    parse: Callable[[str], str] = fugashi.GenericTagger(options).parse
    return parse
