"""The parts of an utterance that can say what it is about."""

import re
from functools import cache, lru_cache
from typing import Any

import numpy as np

from dialog_topic.core.dialogue import CONTENT, Floats, Parsed, Token
from dialog_topic.language.normalisation import stem

# Nouns, or words taken for nouns, that belong to talking and to no subject. Japanese ones match a lemma, in
# kanji or kana, and English ones any inflection, so that the list serves every tokenizer.
STOP_WORDS = frozenset(
    """事 物 所 為 時 方 方々 様 他 外 訳 筈 積もり 感じ 辺り 奴 場合 際 内 上 中 後 前 今 今回 本日 以上 程度 自分 一緒
    願い 御願い 客 客様 承知 了解 確認 希望 可能 必要 利用 用意 案内 紹介 失礼 申し訳 是非 一応 結構 本当 大丈夫 有無
    度 真 人 気 御免 今日 以下 幾ら 点 旨 件 全て 全部 皆 具体
    因み 前者 後者 先程 実際 基本 普通 最初 最後 次
    こと もの ところ ため とき ほう ほか わけ はず つもり あたり やつ うち お願い お客様 ぜひ いくら すべて ちなみ
    zero two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred thousand
    first keep last next nothing able afternoon appreciate anyway everything might morning sir ma'am off out up over
    down actually alright also always around away back bye call come cool could day done find fine get give go gonna
    good goodbye got great guess hello help hey hi kind know like little lol look lot love make many maybe mean much
    need nice one put right said say see sorry sound still sure take tell thank thing think today try use wanna want way
    well wonder""".split()  # noqa: SIM905
)

CALENDAR_WORDS = frozenset(
    """january february march april june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday
    月曜 火曜 水曜 木曜 金曜 土曜 日曜""".split()  # noqa: SIM905
)

PIECE = "#"  # marks a term that is only part of a word

_SCRIPT = re.compile("[一-鿿々]+|[ァ-ー]+")


def terms(utterance: Parsed, *, names: bool = True) -> list[str]:
    """Content words, and pieces of them by which 駐車 meets 駐輪 and ベッド meets ダブルベッド. Each comes once."""
    content = [token for token in utterance.tokens if token.pos in CONTENT and not is_stop_word(token)]
    content = [token for token in content if names or token.pos != "name"]
    return list(dict.fromkeys(term for token in content for term in _terms(token)))


@lru_cache(maxsize=50_000)
def is_stop_word(token: Token) -> bool:
    return token.lemma in STOP_WORDS or stem(token.surface) in _stop_stems()


def is_calendar_word(token: Token) -> bool:
    return token.surface in CALENDAR_WORDS


def idf(documents: int, having: Any, smoothing: float = 1) -> Floats:
    """The inverse document frequency of terms that occur in `having` documents each."""
    weights: Floats = np.log((documents + smoothing) / (having + smoothing))
    return weights


@cache
def _stop_stems() -> frozenset[str]:
    return frozenset(map(stem, STOP_WORDS))


@lru_cache(maxsize=50_000)
def _terms(token: Token) -> list[str]:
    pieces = [
        run[n : n + size]
        for run in _SCRIPT.findall(token.surface)
        for size in ((1, 2) if run[0] > "ー" else (2, 3))
        for n in range(len(run) - size + 1)
    ]
    return [token.lemma, *(PIECE + piece for piece in pieces)]
