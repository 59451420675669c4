"""The phrases that set one group of utterances apart from the others."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from dialog_topic.core.dialogue import Parsed, Token

KEYWORDS = 8  # more describe a topic better, and take longer to review
LONGEST = 24  # characters; a longer run of nouns is an address or a code

# Nouns, or words taken for nouns, that belong to talking and to no subject.
EMPTY = frozenset(
    """事 物 所 為 時 方 方々 様 他 外 訳 筈 積もり 感じ 辺り 奴 場合 際 内 上 中 後 前 今 今回 本日 以上 程度 自分 一緒
    願い 御願い 客 客様 承知 了解 確認 希望 可能 必要 利用 用意 案内 紹介 失礼 申し訳 是非 一応 結構 本当 大丈夫 有無
    actual alright also alway around away back bye call come cool could day done find fine get give go gonna good
    goodby got great guess hello help hey hi kind know like littl lol look lot love make mani mayb mean much need nice
    one put right said say see sorri sound still sure take tell thank thing think today tri use wanna want way well
    wonder""".split()  # noqa: SIM905
)


def phrases(tokens: Sequence[Token]) -> Iterator[str]:
    """Whole compound nouns (駐車場, and never 駐車), and Latin words alone and in pairs, as they were written."""
    for kind, group in groupby(tokens, _kind):
        run = list(group)
        if kind == "latin":
            words = [token.surface for token in run]
            yield from (word for word in words if 2 < len(word) <= LONGEST)
            yield from map(" ".join, pairwise(words))
        elif kind == "compound" and any(t.pos in ("noun", "name") and t.lemma not in EMPTY for t in run):
            phrase = "".join(token.surface for token in run)
            if len(phrase) <= LONGEST and run[0].pos != "number" and not (len(phrase) == 1 and phrase < "一"):
                yield phrase


def _kind(token: Token) -> str | None:
    if token.pos == "noun" and token.surface < "\u2000":
        return None if token.lemma in EMPTY else "latin"
    return "compound" if token.pos in ("noun", "name", "affix", "number") and token.lemma != "御" else None


def keywords(groups: Sequence[Iterable[Parsed]]) -> list[dict[str, float]]:
    """Each group's best phrases with their scores, best first: frequent in it, and rare outside it."""
    counts = [Counter(p for u in group for p in dict.fromkeys(phrases(u.tokens))) for group in groups]
    overall: Counter[str] = Counter()
    for count in counts:
        overall.update(count)
    return [_best(count, overall) for count in counts]


def _best(count: Counter[str], overall: Counter[str]) -> dict[str, float]:
    scores = {phrase: math.sqrt(n) * n / overall[phrase] * (1.5 if " " in phrase else 1) for phrase, n in count.items()}
    return {phrase: scores[phrase] for phrase in sorted(scores, key=lambda phrase: -scores[phrase])[:KEYWORDS]}


def title(best: dict[str, float]) -> str:
    """A name made of the best phrases."""
    return "・".join(list(best)[:2])
