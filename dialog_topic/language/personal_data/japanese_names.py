"""People's names in Japanese, told by the dictionary and by the phrases in which names are given."""

import re
from collections.abc import Iterator

from dialog_topic.language.personal_data.japanese_words import kana_kinds, word_kinds
from dialog_topic.language.personal_data.spans import Span, found

LEAD = 12  # characters before a name in which its cue is looked for

# What comes after a name, and before it.
_HONORIFIC = "様|さま|さん|殿|くん|君|ちゃん|氏(?!名)|先生"
_CALLED = "、?(?:と|って)(?:申し|申す|もうし|[言い]いま[すし]|いう者|いうもの|いう名)"
_BOOKED = "でご?予約|で登録|の?名義|の名前|宛"
_IS = f"です|でござ|でお願|にな[りっ]|{_BOOKED}"
_ENDS = rf"(?={_IS}|{_CALLED}|{_HONORIFIC}|[、。,.!(」]|$|電話|住所|生年)"
_FILLER = "はい|ええ|えー[っと]{0,2}|えっと|あの[ーう]?|あ(?=[、一-鿿ァ-ヶ])|もしもし|わたくし|わたし|私は?|[、。]"
_FILLERS = f"(?:{_FILLER}){{0,4}}+"
_OPENS = rf"(?:^|(?<=[、。,.!?「(:])){_FILLERS}"
_RELATION = "(?:[夫妻父母娘兄姉弟妹孫]|主人|家内|息子|子供|友人|担当者?|代表者?)の|[約表泊義取][者人][はが]"
_LABEL = "(?:名前|なまえ|氏名|名字|苗字|旧姓|名義人?|宛名|フリガナ|ふりがな|読み方?)[はが:]"

_IN_KANJI = "[一-鿿々ヶノ]{1,7}?(?:[ァ-ヺー]{2,8}+|[ぁ-ゖ]{2,5}?)??"
_ANYTHING = f"({_IN_KANJI}|[ァ-ヺー・]{{2,20}}+|[ぁ-ゖー]{{2,12}}?[一-鿿]{{0,3}}?)"
_NO_NAME = "[同仕模多異一皆奥神王有左人者名員親社店主那族体子客方生性用供孫嬢御父母組]"  # ends a word before 様
_CLAIMED = [  # whatever stands here is a name, unless it is plainly a phrase
    re.compile(rf"(?:{_OPENS}|(?<=[一-鿿ァ-ー][はの])){_ANYTHING}(?={_CALLED})"),
    re.compile(rf"{_LABEL}{_FILLERS}{_ANYTHING}{_ENDS}"),
    re.compile(rf"(?:{_RELATION}|もしもし、?){_ANYTHING}(?={_IS})"),
    re.compile(rf"{_OPENS}([一-鿿々]{{1,7}}(?<!{_NO_NAME})[ぁ-ゖ]{{0,4}}?)(?=様)"),
]
_ANSWER = re.compile(rf"{_OPENS}{_ANYTHING}{_ENDS}")
_IN_KANA = re.compile(
    rf"([ァ-ヺー]{{2,}}+)|(?:{_OPENS}|(?<=[一-鿿][はの]))([ぁ-ゖ]{{3,12}}?)"
    rf"(?=様|さま|さん|{_CALLED}|{_BOOKED}|です[が。]|です$)"
)
_GIVEN_IN_KANA = re.compile(rf"[ぁ-ゖ]{{2,5}}?{_ENDS}|[一-鿿]{{1,3}}?(?={_IS}|{_CALLED}|{_HONORIFIC})")
_RUN = re.compile("[FGPLfgn]++")
_WHOLE = re.compile("[FLf]++n{0,2}[GP]++n?|^n{1,2}GG+|FF+[gf]++")
_PARTS = re.compile("FF+|GG+")
_HONORIFICS = re.compile(_HONORIFIC)
_PRESENTED = re.compile(f"{_IS}|{_CALLED}|[がにへ](?:代わ|替わ|かわ|承|担当|伝え)")
_PRESENTS = re.compile(f"(?:{_RELATION})$")
_OPENED = re.compile(f"{_OPENS}$")
_AS_PLACE = re.compile("[へのやか県はだ]|で(?![すご予])|に[行旅あ泊]|まで|$|。")


def japanese_names(text: str, asked: bool) -> Iterator[Span]:
    """`asked` is whether the speaker has been asked for a name."""
    kinds = _with_kana(text, word_kinds(text))
    for run in _RUN.finditer(kinds):
        if run[0].strip("n") and (span := _name_in(text, kinds, *run.span())):
            yield span
            yield from (part.span() for part in _PARTS.finditer(kinds, *span))  # each may recur alone
    for pattern in [*_CLAIMED, _ANSWER] if asked else _CLAIMED:
        yield from (span for span in found(pattern, text) if _may_be_name(text, kinds, *span))


def _name_in(text: str, kinds: str, start: int, end: int) -> Span | None:
    """The name in a run of nouns. A family name that runs on into other nouns is a place or a firm: 上野公園."""
    if honorific := _HONORIFICS.search(text, start + 1, end + 2):
        end = min(end, honorific.start())
        if end == honorific.start():
            return (start, end) if kinds[start:end].strip("n") else None
    run, before = kinds[start:end], text[max(0, start - LEAD) : start]
    if whole := _WHOLE.search(run):
        return start + whole.start(), start + whole.end()
    if run.endswith("F") and (given := _GIVEN_IN_KANA.match(text, end)) and _is_given(given[0]):
        return start, given.end()
    if _PRESENTS.search(before) or _PRESENTED.match(text, end):
        in_kana = re.fullmatch("[fg]{3,}", run) and (_PRESENTS.search(before) or _OPENED.search(before))
        return (start, end) if in_kana or re.fullmatch("n{0,2}[FG]++[FLn]{0,3}", run) else None
    alone = _PARTS.fullmatch(run) and re.search("[一-鿿]", text[start:end])
    return (start, end) if alone and not _AS_PLACE.match(text, end) else None


def _is_given(word: str) -> bool:
    return word[0] > "ヿ" or (kana_kinds(word) is not None and word[0] not in "はがのをにでともや")


def _may_be_name(text: str, kinds: str, start: int, end: int) -> bool:
    """Anything but a phrase of ordinary words."""
    run, written = kinds[start:end], text[start:end]
    if run.strip("n.") or re.match("、?と(?:申し|もうし)ま", text[end : end + 6]):
        return True
    if kana := re.search("[ぁ-ゖー]{2,}$", written):
        return len(kana[0]) > 2 and kana_kinds(kana[0]) is not None and not kana[0].startswith(("ありま", "ありが"))
    return "n" in run and not re.search("[ぁ-ゖ]", written)


def _with_kana(text: str, kinds: str) -> str:
    marked = list(kinds)
    for start, end in found(_IN_KANA, text):
        run = kinds[start:end]
        is_phrase = not run.strip(".") and text.startswith("です", end)  # ありがたいです
        if not is_phrase and (read := kana_kinds(text[start:end])) and (read.isupper() or not run.strip("n.")):
            marked[start:end] = read
    return "".join(marked)
