"""An utterance as tf-idf features, arranged so that scoring it is a few look-ups and one sum.

The features are words, lemmas, character n-grams and pairs of neighbouring words. Each has a row in a table of
weights. A known word's row already includes those of its lemma and n-grams, so only unknown words are spelt out.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, repeat
from typing import Any, Self

import numpy as np

from dialog_topic.core.dialogue import CONTENT, Floats, Token

UNKNOWN = 0  # the row of every unknown feature: it has no weights, but adds to the utterance's length
EDGE = ""  # stands before the first word and after the last

FUNCTION_WEIGHT = 0.6  # of words that carry no content: lower helps with few examples, higher with many
PAIR_WEIGHT = 0.7
GRAM_WEIGHT = 1.0  # of all of a word's n-grams together


class Vocabulary:
    """The row of each word, part of a word and pair of words."""

    def __init__(self, words: list[str], parts: list[str], pairs: np.ndarray) -> None:
        """`pairs` is (pairs, 2), of places in `words`."""
        self.state = {"words": words, "parts": parts, "pairs": pairs}
        self.size = 1 + len(words) + len(parts) + len(pairs)
        self.words = dict(zip(words, range(1, self.size)))
        self._parts = dict(zip(parts, range(1 + len(words), self.size)))
        firsts, seconds = ([words[n] for n in column] for column in pairs.T.tolist())
        self._pairs = dict(zip(zip(firsts, seconds), range(self.size - len(pairs), self.size)))

    def rows(self, tokens: Sequence[Token]) -> list[int]:
        """The rows that add up to an utterance. Punctuation plays no part, as speech has none."""
        said = [surface for surface, _, pos in tokens if pos != "symbol"]
        known = {*map(self.words.get, said), *map(self._pairs.get, pairwise([EDGE, *said, EDGE]), repeat(-1))}
        known.discard(-1)
        if None not in known:
            return list(known)  # type: ignore[arg-type]
        unknown = [t for t in dict.fromkeys(tokens) if t.surface not in self.words and t.pos != "symbol"]
        return [*filter(None, known), *chain.from_iterable(map(self.spell, unknown))]

    def spell(self, token: Token) -> list[int]:
        """The rows of a word that has none of its own."""
        return [UNKNOWN, *map(self._parts.get, _parts(token), repeat(UNKNOWN))]


class Features:
    """The vocabulary of some utterances, and their `matrix` (utterances, features), with rows of about length 1."""

    def __init__(self, utterances: Sequence[Sequence[Token]]) -> None:
        from scipy import sparse

        said = [[token for token in tokens if token.pos != "symbol"] for tokens in utterances]
        tokens = {EDGE: Token(EDGE, EDGE, "symbol")} | {token.surface: token for token in chain.from_iterable(said)}
        place = {word: n for n, word in enumerate(tokens)}
        pairs = Counter(chain.from_iterable(pairwise([0, *[place[t.surface] for t in each], 0]) for each in said))
        self.vocabulary = vocabulary = Vocabulary(
            list(tokens),
            list(dict.fromkeys(chain.from_iterable(map(_parts, tokens.values())))),
            np.array([pair for pair, count in pairs.items() if count > 1], dtype=np.int32).reshape(-1, 2),
        )
        size = vocabulary.size
        has = _indicators([vocabulary.rows(each) for each in said], size)
        spelling = _indicators([[], *(vocabulary.spell(token)[1:] for token in tokens.values())], size)
        spelling.resize(size, size)
        includes = spelling + sparse.eye_array(size)  # (rows, features)

        content = np.array([0, *(token.pos in CONTENT for token in tokens.values())])
        kind = np.full(size, PAIR_WEIGHT)
        kind[: len(content)] = np.where(content, 1, FUNCTION_WEIGHT)
        in_content = spelling[: len(content)].T @ content > 0
        is_part = slice(len(content), size - len(vocabulary.state["pairs"]))
        kind[is_part] = GRAM_WEIGHT * np.where(in_content, 1, FUNCTION_WEIGHT)[is_part]
        kind[UNKNOWN] = GRAM_WEIGHT
        seen = ((has @ includes) > 0).sum(axis=0)
        self.rows = (includes * (kind * (1 + np.log((1 + len(said)) / (1 + seen))))).tocsr()
        self.squares: Floats = self.rows.power(2).sum(axis=1)
        self.matrix = (sparse.diags_array((has @ self.squares + 1e-9) ** -0.5) @ has @ self.rows).tocsr()
        self.matrix.indices, self.matrix.indptr = self.matrix.indices.astype(np.int32), self.matrix.indptr.astype(np.int32)

    def table(self, weights: Floats) -> Floats:
        """(rows, outputs + 1) Weights (features, outputs) folded into rows, each followed by its squared length."""
        return np.column_stack([self.rows @ weights, self.squares]).astype(np.float32)


def _parts(token: Token) -> list[str]:
    """A word's lemma and its character n-grams: 4 long in Latin script, else 1 and 2."""
    word = token.surface[:30]
    if token.pos == "number":
        return [f"#{min(len(word), 5)}"]
    if word.isascii():
        marked = f" {word} "
        grams = [marked[n : n + 4] for n in range(len(word) - 1)] if token.pos in CONTENT else []
    else:
        grams = [*word, *map("".join, pairwise(word))]
    return list(dict.fromkeys([f"={token.lemma}", *grams, *(["#name"] if token.pos == "name" else [])]))


def _indicators(rows: Sequence[Sequence[int]], size: int) -> Any:
    from scipy import sparse

    columns, ends = np.fromiter(chain.from_iterable(rows), np.int32), np.cumsum([0, *map(len, rows)])
    return sparse.csr_array((np.ones(len(columns)), columns, ends), shape=(len(rows), size))
