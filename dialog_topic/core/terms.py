"""The parts of an utterance that can say what it is about."""

import re
from functools import lru_cache

from dialog_topic.core.dialogue import CONTENT, Parsed, Token

# Nouns, or words taken for nouns, that belong to talking and to no subject.
EMPTY = frozenset(
    """事 物 所 為 時 方 方々 様 他 外 訳 筈 積もり 感じ 辺り 奴 場合 際 内 上 中 後 前 今 今回 本日 以上 程度 自分 一緒
    願い 御願い 客 客様 承知 了解 確認 希望 可能 必要 利用 用意 案内 紹介 失礼 申し訳 是非 一応 結構 本当 大丈夫 有無
    度 真 人 気 御免 今日 以下 幾ら 点 旨 件 全て 全部 皆 具体
    zero two three four five six seven eight nine ten eleven twelv twenti thirti forti fifti hundr thousand
    first keep last next noth abl afternoon appreci anyway everyth might morn sir ma'am off out up over down
    actual alright also alway around away back bye call come cool could day done find fine get give go gonna good
    goodby got great guess hello help hey hi kind know like littl lol look lot love make mani mayb mean much need nice
    one put right said say see sorri sound still sure take tell thank thing think today tri use wanna want way well
    wonder""".split()  # noqa: SIM905
)


PIECE = "#"  # marks a term that is only part of a word

_SCRIPT = re.compile("[一-鿿々]+|[ァ-ー]+")


def terms(utterance: Parsed, *, names: bool = True) -> list[str]:
    """Content words, and pieces of them by which 駐車 meets 駐輪 and ベッド meets ダブルベッド. Each comes once."""
    telling = [token for token in utterance.tokens if token.pos in CONTENT and token.lemma not in EMPTY]
    telling = [token for token in telling if names or token.pos != "name"]
    return list(dict.fromkeys(term for token in telling for term in _terms(token)))


@lru_cache(maxsize=50_000)
def _terms(token: Token) -> list[str]:
    pieces = [
        run[n : n + size]
        for run in _SCRIPT.findall(token.surface)
        for size in ((1, 2) if run[0] > "ー" else (2, 3))
        for n in range(len(run) - size + 1)
    ]
    return [token.lemma, *(PIECE + piece for piece in pieces)]
