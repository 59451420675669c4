"""A text's vector as the sum of its words', weighted by smooth inverse frequency."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from dialog_topic import Floats, PluginError, Token, Tokenizer
from dialog_topic.plugin.registry import registry
from dialog_topic_ginza.vectors import word_vectors

COMMON_DIRECTIONS = 2  # principal components to remove: they tell how common a word is, more than what it means
HALF_WEIGHT_RANK = 150  # the rank by frequency at which a word counts half: higher leaves more to rare words
VAGUENESS = 4.0  # a last dimension that every text has, about a word long: more makes a text of few words say less
WEIGHTS = {"noun": 1.0, "name": 0.6, "verb": 0.6, "adjective": 0.6, "affix": 0.6}
NOUN_PARTS = ("noun", "name", "affix")
REMEMBERED = 50_000  # words

Word = tuple[int, float]
"""Its row, and its weight."""


class WordVectorEncoder:
    """Words are split by the default tokenizer, whose lemmas are mostly spelt as the vectors' words are."""

    option = ""

    def __init__(self, option: str | None = None, sample: Sequence[str] = ()) -> None:
        if option:
            raise PluginError(f'the encoder "ginza" takes no option; leave out ":{option}"')
        self._tokenizer: Tokenizer = registry().make("tokenizer", "default")
        self._table = _table()

    def encode(self, texts: Sequence[str]) -> Floats:
        vectors = np.empty((len(texts), self._table.shape[1]), np.float32)
        for text, vector in zip(texts, vectors):
            words = dict(_words(self._tokenizer.tokenize(text)))
            np.dot(np.fromiter(words.values(), np.float32), self._table.take(list(words), 0), out=vector)
            vector[-1] = VAGUENESS
            vector *= float(vector.dot(vector)) ** -0.5
        return vectors


@cache
def _table() -> Floats:
    """(rows, dimensions + 1) Centred, and without the common directions."""
    centred = word_vectors().table - word_vectors().table.mean(axis=0)
    common = np.linalg.eigh(centred.T @ centred).eigenvectors[:, -COMMON_DIRECTIONS:]
    return np.pad(centred - centred @ common @ common.T, [(0, 0), (0, 1)])


def _words(tokens: Sequence[Token]) -> Iterator[Word]:
    """The content words that have vectors. Two that make a known compound, as 駐車 and 場 do, count as that."""
    n = 0
    while n < len(tokens):
        token, n = tokens[n], n + 1
        if token.pos in NOUN_PARTS and n < len(tokens) and (compound := _compound(token, tokens[n])):
            n += 1
            yield compound
        elif token.pos in WEIGHTS and (word := _word(token)):
            yield word


@lru_cache(maxsize=REMEMBERED)
def _compound(first: Token, second: Token) -> Word | None:
    joined = Token(first.surface + second.surface, first.lemma + second.lemma, "noun")
    return _word(joined) if second.pos in NOUN_PARTS else None


@lru_cache(maxsize=REMEMBERED)
def _word(token: Token) -> Word | None:
    """By Zipf's law, rank / (rank + k) is the usual weight a / (a + frequency)."""
    spellings = token.lemma, token.surface, f"{token.lemma}ー", token.surface.upper(), token.surface.title()
    for row, rank in filter(None, map(word_vectors().find, spellings)):
        return row, WEIGHTS[token.pos] * rank / (rank + HALF_WEIGHT_RANK)
    return None
