"""An utterance as tf-idf features, arranged so that scoring it is a few look-ups and one sum.

The features are words, lemmas, character n-grams and pairs of neighbouring words. Each has a row in a table of
weights. A known word's row already includes those of its lemma and n-grams, so only unknown words are spelt out.
"""

from collections.abc import Sequence
from itertools import chain, pairwise, repeat

import numpy as np

from dialog_topic.core.dialogue import CONTENT, Token

UNKNOWN = 0  # the row of every unknown feature: it has no weights, but adds to the utterance's length
EDGE = ""  # stands before the first word and after the last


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
        return [UNKNOWN, *map(self._parts.get, parts_of(token), repeat(UNKNOWN))]


def parts_of(token: Token) -> list[str]:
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
