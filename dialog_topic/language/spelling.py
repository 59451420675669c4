"""One word, however it is written: restores the words that a model knows from kana, homophones and typos."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Self

from dialog_topic.core.dialogue import CONTENT, Token
from dialog_topic.core.evidence import State
from dialog_topic.language.acts import act_model

# Japanese text is re-read as the likeliest sequence of words that sounds the same. These are costs in nats.
NEW_WORD = 13.0  # a word that nobody knows: higher restores more, and mistakes more new words for known ones
LOOSE_KANA = 9.0  # a kana that is left over
HOMOPHONE = 3  # kana from which a word in kanji may be another's misspelling
TYPO = 5  # letters from which an unknown word may be a typo: shorter words have too many neighbours

_KANA = re.compile("[ぁ-ゖー]+")
_VOWELS = dict(
    zip(
        "あいうえお",
        [
            "ぁかがさざただなはばぱまゃやらわ",
            "ぃきぎしじちぢにひびぴみり",
            "ぅくぐすずつづぬふぶぷむゅゆる",
            "ぇけげせぜてでねへべぺめれ",
            "ぉこごそぞとどのほぼぽもょよろ",
        ],
    )
)
_VOWEL_OF = {kana: vowel for vowel, row in _VOWELS.items() for kana in vowel + row}
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_surface = itemgetter(0)


class Spelling:
    """`state["words"]` has each token of a model's training text, followed by its count."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._own = own = {Token(*word[:4]): word[4] for word in state["words"]}
        self._common = common = act_model().words
        self._known = {token.surface for words in (own, common) for token in words}
        self._lemmas = {token.lemma for token in own}

    @classmethod
    def fit(cls, tokens: Iterable[Token]) -> Self:
        return cls({"words": [[*token, count] for token, count in Counter(tokens).items() if token.pos != "number"]})

    def restore(self, tokens: list[Token]) -> list[Token]:
        """The tokens, with unknown ones replaced by the known words that they probably stand for."""
        if self._known.issuperset(map(_surface, tokens)):
            return tokens
        restored: list[Token] = []
        for doubtful, group in groupby(tokens, self._is_doubtful):
            run = list(group)
            restored += self._reread(run) if doubtful and any(map(self._is_new, run)) else run
        return [self._retype(token) if token.surface.isascii() and self._is_new(token) else token for token in restored]

    def _is_new(self, token: Token) -> bool:
        return token.surface not in self._known and token.lemma not in self._lemmas and token.pos != "number"

    def _is_doubtful(self, token: Token) -> bool:
        return _is_kana(token.surface) or (not token.surface.isascii() and self._is_new(token))

    def _reread(self, run: Sequence[Token]) -> list[Token]:
        """The cheapest path through a lattice of the run's own tokens, and of the known words that sound alike."""
        sounds = [sound(token) for token in run]
        said, edges = "".join(sounds), [0, *accumulate(map(len, sounds))]
        given = dict(zip(edges, zip(edges[1:], run)))
        kana = [_is_kana(token.surface) for token, each in zip(run, sounds) for _ in each]
        best: dict[int, tuple[float, int, Token]] = {0: (0.0, 0, run[0])}
        for start in range(len(said)):
            if start not in best:
                continue
            steps = [(start + 1, LOOSE_KANA, Token(said[start], said[start], "function"))] if kana[start] else []
            if start in given:
                end, token = given[start]
                steps.append((end, self._costs.get(token.surface, NEW_WORD), token))
            for end, token in self._words_at(said, start):
                whole = end in given or end == len(said) or kana[end - 1]
                if whole and (all(kana[start:end]) or (end - start >= HOMOPHONE and token in self._own)):
                    steps.append((end, self._costs[token.surface], token))
            for end, cost, token in steps:
                if end not in best or best[start][0] + cost < best[end][0]:
                    best[end] = best[start][0] + cost, start, token
        path, place = [], len(said)
        while place:
            _, place, token = best[place]
            path.append(token)
        return path[::-1]

    def _words_at(self, said: str, start: int) -> Iterator[tuple[int, Token]]:
        for end in range(start + 1, len(said) + 1):
            if said[start:end] not in self._sounds:
                return
            if token := self._sounds[said[start:end]]:
                yield end, token

    def _retype(self, token: Token) -> Token:
        """The commonest known word that is one slip away, and starts alike."""
        word = token.surface
        near = [self._slips[slip] for slip in _slips(word) if slip in self._slips] if TYPO <= len(word) <= 30 else []
        return max(near, key=self._own.__getitem__, default=token)

    @cached_property
    def _costs(self) -> dict[str, float]:
        """Each known word's surprisal, under an even mixture of the model's own text and everyday talk."""
        shares, total = {token.surface: uses / 1e7 for token, uses in self._common.items()}, sum(self._own.values())
        for token, count in self._own.items():
            shares[token.surface] = shares.get(token.surface, 0) + count / total
        return {word: -math.log(share / 2) for word, share in shares.items()}

    @cached_property
    def _sounds(self) -> dict[str, Token | None]:
        """The likeliest word for each sound, and None for the sounds that only begin one."""
        words = [token for token in [*self._common, *self._own] if not token.surface.isascii()]
        found = {sound(token): token for token in sorted(words, key=lambda token: -self._costs[token.surface])}
        return {said[:n]: None for said in found for n in range(1, len(said))} | found

    @cached_property
    def _slips(self) -> dict[str, Token]:
        words = [token for token in self._own if token.surface.isascii() and token.pos in CONTENT]
        words = sorted((token for token in words if TYPO <= len(token.surface) <= 30), key=self._own.__getitem__)
        return {slip: token for token in words for slip in _slips(token.surface)}


@lru_cache(maxsize=50_000)
def sound(token: Token) -> str:
    """How a word is said, in hiragana, with its long vowels written out.

    >>> sound(Token("ルーム", "ルーム", "noun")), sound(Token("解約", "解約", "noun", "カイヤク"))
    ('るうむ', 'かいやく')
    """
    kana = (token.surface if _is_kana(token.surface) else token.reading or token.surface).translate(_HIRAGANA)
    return re.sub("(.)ー", lambda long: long[1] + _VOWEL_OF.get(long[1], "ー"), kana)


@lru_cache(maxsize=50_000)
def _is_kana(word: str) -> bool:
    return _KANA.fullmatch(word) is not None


def _slips(word: str) -> list[str]:
    """Two words that are one slip apart have one of these in common."""
    return [word, *(word[:n] + word[n + 1 :] for n in range(1, len(word)))]
