"""One word, however it is written: restores the words that a model knows from kana, homophones and typos."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, groupby, repeat
from operator import itemgetter
from typing import Self

from dialog_topic.core.dialogue import CONTENT, Token
from dialog_topic.core.evidence import State
from dialog_topic.core.memo import Memo
from dialog_topic.language.acts import act_model

# Japanese text is re-read as the likeliest sequence of words that sounds the same. These are costs in nats.
NEW_WORD = 13.0  # a word that nobody knows: higher restores more, and mistakes more new words for known ones
NEW_KANA = 5.0  # each kana of a word that the tokenizer does not know either, if that comes to more
LOOSE_KANA = 9.0  # a kana that is left over
REWRITE = 4.0  # more for a word that tells no topic, where the writer could have used kanji
HOMOPHONE = 4  # kana from which a word in kanji may be another's misspelling; one fewer if they share a character
TYPO = 5  # letters from which an unknown word may be a typo: shorter words have too many neighbours

_HIRAGANA_WORD = re.compile("[ぁ-ゖー]+").fullmatch
_KANA_WORD = re.compile("[ぁ-ゖァ-ヶー]+").fullmatch
_HAS_KANJI = re.compile("[一-鿿]").search
_HAS_HIRAGANA = re.compile("[ぁ-ゖ]").search
_LONG = re.compile("(.)ー")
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
        self._retyped = Memo(self._retype)

    @classmethod
    def fit(cls, tokens: Iterable[Token]) -> Self:
        return cls({"words": [[*token, count] for token, count in Counter(tokens).items() if token.pos != "number"]})

    def restore(self, tokens: list[Token]) -> list[Token]:
        """The tokens, with unknown ones replaced by the known words that they probably stand for."""
        if self._known.issuperset(map(_surface, tokens)) or not any(map(self._is_new, tokens)):
            return tokens
        text = "".join(map(_surface, tokens))
        if not text.isascii():
            tokens = list(self._in_japanese(tokens, text))
        return [token if token.surface in self._known else self._retyped[token] for token in tokens]

    def _is_new(self, token: Token) -> bool:
        return token.surface not in self._known and token.lemma not in self._lemmas and token.pos != "number"

    def _in_japanese(self, tokens: list[Token], text: str) -> Iterator[Token]:
        """Re-reads each run of kana and new words. Katakana is taken for loanwords, unless all the text is in it."""
        kanji = bool(_HAS_KANJI(text))
        is_kana = _HIRAGANA_WORD if kanji or _HAS_HIRAGANA(text) else _KANA_WORD

        def is_doubtful(token: Token) -> bool:
            return bool(is_kana(token.surface)) or (not token.surface.isascii() and self._is_new(token))

        for doubtful, group in groupby(tokens, is_doubtful):
            run = list(group)
            if doubtful and any(new := list(map(self._is_new, run))):
                run = self._reread(run, [bool(is_kana(token.surface)) for token in run], new if kanji else None)
            yield from run

    def _reread(self, run: Sequence[Token], in_kana: Sequence[bool], new: Sequence[bool] | None) -> list[Token]:
        """The cheapest path through a lattice of the run's own tokens, and of the known words that sound alike.

        A writer who uses kanji is taken at their word, except in the tokens that are `new`.
        """
        sounds = [sound(token) for token in run]
        said, edges = _written_out("".join(sounds)), [0, *accumulate(map(len, sounds))]
        given = dict(zip(edges, zip(edges[1:], run)))
        kana = [flag for flag, each in zip(in_kana, sounds) for _ in each]
        doubt = [flag for flag, each in zip(new or repeat(True), sounds) for _ in each]
        rewrite, letters = REWRITE if new else 0, set("".join(map(_surface, run)))
        best: dict[int, tuple[float, int, Token]] = {0: (0.0, 0, run[0])}
        for start in range(len(said)):
            if start not in best:
                continue
            loose = start + 1, LOOSE_KANA + rewrite, Token(said[start], said[start], "function")
            steps = [loose] if kana[start] else []
            if start in given:
                end, token = given[start]
                unknown = NEW_WORD if token.reading else max(NEW_WORD, NEW_KANA * (end - start))
                steps.append((end, self._costs.get(token.surface, unknown), token))
            for end, token in self._words_at(said, start):
                wanted = token in self._own and token.pos in CONTENT
                whole = (start in given or kana[start]) and (end in given or end == len(said) or kana[end - 1])
                alike = end - start + (not letters.isdisjoint(token.surface)) >= HOMOPHONE
                homophone = wanted and whole and alike and len(token.surface) > 1
                if any(doubt[start:end]) and (homophone or all(kana[start:end])):
                    steps.append((end, self._costs[token.surface] + (0 if wanted else rewrite), token))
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
        """The commonest known word that is one slip away and starts alike, unless the token is a word as it is."""
        word = token.surface
        if not (word.isascii() and TYPO <= len(word) <= 30 and self._is_new(token)):
            return token
        alike = (other for key in _shortened(word) for other in self._by_shortened.get(key, ()))
        near = [other for other in alike if _is_one_slip(word, other.surface)]
        return max(near, key=self._own.__getitem__) if near and not _is_english(word) else token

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
        found = {_as_pronounced(said): token for said, token in found.items()} | found
        return {said[:n]: None for said in found for n in range(1, len(said))} | found

    @cached_property
    def _by_shortened(self) -> dict[str, list[Token]]:
        found = defaultdict(list)
        for token in self._own:
            if token.surface.isascii() and token.pos in CONTENT and TYPO <= len(token.surface) <= 30:
                for key in _shortened(token.surface):
                    found[key].append(token)
        return found


@lru_cache(maxsize=50_000)
def sound(token: Token) -> str:
    """How a word is said, in hiragana, with its long vowels written out.

    >>> sound(Token("ルーム", "ルーム", "noun")), sound(Token("解約", "解約", "noun", "カイヤク"))
    ('るうむ', 'かいやく')
    """
    kana = (token.surface if _KANA_WORD(token.surface) else token.reading or token.surface).translate(_HIRAGANA)
    return _written_out(kana)


def _written_out(kana: str) -> str:
    return _LONG.sub(lambda long: long[1] + _VOWEL_OF.get(long[1], "ー"), kana) if "ー" in kana else kana


def _as_pronounced(kana: str) -> str:
    """With the long vowels that a recogniser hears.

    >>> _as_pronounced("せいきゅうのほうほう")
    'せえきゅうのほおほお'
    """
    return _written_out(re.sub(f"(?<=[え{_VOWELS['え']}])い|(?<=[お{_VOWELS['お']}])う", "ー", kana))


def _shortened(word: str) -> Iterator[str]:
    """Two words that are one slip apart, and start alike, have one of these in common."""
    yield word
    yield from (word[:n] + word[n + 1 :] for n in range(1, len(word)))


def _is_one_slip(one: str, other: str) -> bool:
    """Whether a letter is missing, extra or wrong, or two are swapped.

    >>> _is_one_slip("cancle", "cancel"), _is_one_slip("brand", "bread")
    (True, False)
    """
    n = next((n for n, (a, b) in enumerate(zip(one, other)) if a != b), min(len(one), len(other)))
    swapped = one[n : n + 2][::-1] + one[n + 2 :] == other[n:]
    return swapped or one[n + 1 :] in (other[n:], other[n + 1 :]) or one[n:] == other[n + 1 :]


def _is_english(word: str) -> bool:
    from dialog_topic.language.personal_data.lexicon import lexicon  # slow to import, and seldom needed

    return any(word in words for words in (lexicon().ordinary, lexicon().places, lexicon().given))
