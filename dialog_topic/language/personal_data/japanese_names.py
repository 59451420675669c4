"""People's names in Japanese, told by the dictionary and by the phrases in which names are given."""

import re
from collections.abc import Iterator

from dialog_topic.language.personal_data.japanese_words import is_noun, listed_kinds, word_kinds
from dialog_topic.language.personal_data.spans import Span, found

LEAD = 12  # characters before a name in which its cue is looked for

# What comes after a name.
_HONORIFIC = "様|さま|さん|殿|くん|君|ちゃん|氏(?!名)|先生"
_CALLED = "、?(?:と|って)(?:申し|申す|もうし|[言い]いま[すし]|[言い]う(?:者|もの|名|んです))"
_BOOKED = "でご?予約|で登録|の?名義|の名前|宛"
_SURELY = f"{_HONORIFIC}|{_CALLED}|{_BOOKED}"
_IS = f"です|でござ|でお願|にな[りっ]|{_BOOKED}"
_ENDS = rf"(?={_IS}|{_SURELY}|[、。,.!(」【/\d]|$|電話|住所|生年)"

# What comes before one.
_FILLER = (
    "はい|ええと?|えー[っと]{0,2}|えっと|あの[ーう]?|あ(?=[、一-鿿ァ-ヶ])|もしもし|では|わたくし|わたし|私は?|[、。]"
)
_FILLERS = f"(?:すみません|それでは|フルネームで|こんにちは|こんばんは|{_FILLER}){{0,4}}+"
_OPENS = rf"(?:^|(?<=[、。,.!?「(:】])|(?<=ます)|(?<=ました)){_FILLERS}"
_RELATION = (
    "(?:[夫妻父母娘兄姉弟妹孫]|主人|家内|息子|子供|友人|同僚|上司|担当者?|代表者?)の"
    "|(?:商事|[会商]社|工業|産業|物産|建設|[部課])の|[約表泊義取行当][者人][はがを]"
)
_LABEL = r"(?:名前|なまえ|氏名|名字|苗字|旧姓|名義人?|宛名|[者客様]名|フリガナ|ふりがな|読み方?)[はが:】\]]"

_KANJI, _KATAKANA, _HIRAGANA = "[一-鿿々ヶノ]", "[ァ-ヺー・]", "[ぁ-ゖー]"
_ANYTHING = (
    f"({_KANJI}{{1,7}}?(?:{_KATAKANA}{{2,8}}+|{_HIRAGANA}{{2,5}}?)??"
    f"|{_KATAKANA}{{2,20}}+|{_HIRAGANA}{{2,12}}?{_KANJI}{{0,3}}?)"
)
_NO_NAME = "[同仕模多異一皆奥神王有左人者名員親社店主那族体子客方生性用供孫嬢御父母組]"  # ends a word before 様
_CLAIMED = [  # whatever stands here is a name, unless it is plainly a phrase
    re.compile(rf"(?:{_OPENS}|(?<=[一-鿿ァ-ー][はの])|(?<=[たるの])(?!{_HIRAGANA})){_ANYTHING}(?={_CALLED})"),
    re.compile(rf"{_LABEL}{_FILLERS}{_ANYTHING}{_ENDS}"),
    re.compile(rf"(?:{_RELATION}|もしもし、?){_ANYTHING}(?={_IS}|{_HONORIFIC})"),
    re.compile(rf"{_OPENS}({_KANJI}{{1,7}}(?<!{_NO_NAME}){_HIRAGANA}{{0,4}}?)(?=様)"),
]
_ANSWER = re.compile(f"{_OPENS}{_ANYTHING}{_ENDS}")

# Where a word that is looked up as a name may begin and end.
_STARTS = re.compile(
    f"{_OPENS}|(?<=[一-鿿ァ-ー][はのをがにと])|(?<=[しっ]た)|(?<![一-鿿々ァ-ー0-9おご])(?=[一-鿿ァ-ヺ])"
)
_STOPS = re.compile(f"(?={_ENDS}|[はのをがにともでへ]|から)|(?<=[一-鿿々ァ-ー])(?![一-鿿々ァ-ー])")
_LETTERS = re.compile("[一-鿿々ぁ-ヺー]{0,12}")

_RUN = re.compile("[FGPLfgn]++")
_WHOLE = re.compile("(?<![FLf])[FLf]++n{0,2}[GP]++n?|^n{1,2}GG+|(?<!F)FF++[gf]++")
_PARTS = re.compile("FF+|GG+")
_HONORIFICS = re.compile(_HONORIFIC)
_SURE = re.compile(f"{_SURELY}|です[がけ]|でございます")
_PRESENTED = re.compile(f"{_IS}|{_CALLED}|[がにへ](?:代わ|替わ|かわ|承|担当|伝え)")
_PRESENTS = re.compile(f"(?:{_RELATION})$")
_AS_PLACE = re.compile("[へのやか県はだ]|で(?![すご予])|に[行旅あ泊]|まで|$|。")


def japanese_names(text: str, asked: bool) -> Iterator[Span]:
    """`asked` is whether the speaker has been asked for a name."""
    kinds = _with_listed(text, word_kinds(text))
    for run in _RUN.finditer(kinds):
        if run[0].strip("n") and (span := _name_in(text, kinds, *run.span())):
            yield span
            yield from (part.span() for part in _PARTS.finditer(kinds, *span))  # each may recur alone
    for pattern in [*_CLAIMED, _ANSWER] if asked else _CLAIMED:
        yield from (span for span in found(pattern, text) if _may_be_name(text, kinds, *span))


def _name_in(text: str, kinds: str, start: int, end: int) -> Span | None:
    """The name in a run of nouns. A family name that runs on into other nouns is a place or a firm: 上野公園."""
    if (honorific := _HONORIFICS.search(text, start + 1, end + 3)) and honorific.start() <= end:
        return (start, honorific.start()) if kinds[start : honorific.start()].strip("n") else None
    run = kinds[start:end]
    if whole := _WHOLE.search(run):
        return start + whole.start(), start + whole.end()
    if _follows_relation(text, start) or _PRESENTED.match(text, end):
        return (start, end) if re.fullmatch("n{0,2}[FG]++[FLn]{0,3}|[fg]++", run) else None
    alone = _PARTS.fullmatch(run) and re.search(_KANJI, text[start:end])
    return (start, end) if alone and not _AS_PLACE.match(text, end) else None


def _may_be_name(text: str, kinds: str, start: int, end: int) -> bool:
    """Anything but a phrase of ordinary words."""
    run, written = kinds[start:end], text[start:end]
    if run.strip("n.") or re.match("、?と(?:申し|もうし)ま", text[end : end + 6]):
        return True
    if kana := re.search("[ぁ-ゖ]{1,12}", written):
        is_listed = listed_kinds(written) or (len(kana[0]) > 2 and listed_kinds(kana[0]))
        return len(written) > 2 and bool(is_listed) and not kana[0].startswith(("ありま", "ありが"))
    return "n" in run or bool(listed_kinds(written))


def _with_listed(text: str, kinds: str) -> str:
    """The kinds, with the longest name that MeCab missed at each place."""
    marked, done = list(kinds), 0
    stops = {stop.start() for stop in _STOPS.finditer(text)}
    for _, start in found(_STARTS, text):
        limit = next(found(_LETTERS, text[start : start + LEAD]))[1] if start >= done else 0
        for end in range(start + limit, start, -1):
            if end in stops and (listed := listed_kinds(text[start:end])) and _is_name(text, kinds, start, end, listed):
                marked[start:end], done = listed, end
                break
    return "".join(marked)


def _is_name(text: str, kinds: str, start: int, end: int, listed: str) -> bool:
    """Much can be read as a name by chance, so each needs further evidence."""
    word, run = text[start:end], kinds[start:end]
    is_sure = bool(_SURE.match(text, end)) or _follows_relation(text, start)
    is_said = text.startswith("です", end)
    is_sure |= is_said and text.endswith("た", 0, start) and "L" in run  # 先ほど電話した川越です
    if re.fullmatch(f"{_KATAKANA}+", word):
        return is_sure or ((listed.isupper() or (is_said and len(word) > 2)) and not is_noun(word))
    if listed.islower():
        is_noun_like = "." not in run or (len(word) > 2 and not is_said)
        is_family = listed[0] == "f" and not re.search(f"{_NO_NAME}$|^さよう", word)
        return is_sure and is_family and is_noun_like and bool(run.strip("FG"))
    family = listed.count("F")
    given = word[family:]
    if len(given) < 3 and re.fullmatch(f"{_HIRAGANA}+", given) and not is_sure:  # as likely particles: 山田から
        return False
    is_long = family > 2 and len(given) > 2
    is_proper = bool(re.fullmatch("F+|L+", run[:family])) and (is_sure or is_said or run[0] == "F" or "." in run)
    return is_proper or "GG" in run[family:] or is_sure + is_long + bool(run.strip(".")) > 1


def _follows_relation(text: str, start: int) -> bool:
    return bool(_PRESENTS.search(text, max(0, start - LEAD), start))
