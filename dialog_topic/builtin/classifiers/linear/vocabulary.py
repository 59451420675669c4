"""An utterance as tf-idf features, arranged so that scoring it is a few look-ups and one sum.

The features are words, their parts (lemma, senses, character n-grams) and pairs of neighbouring words. Each has a row
in a table of weights. A known word's row already includes those of its parts, so only unknown words are spelt out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, repeat

import numpy as np

from dialog_topic.core.dialogue import CONTENT, Token
from dialog_topic.core.evidence import State
from dialog_topic.core.memo import Memo
from dialog_topic.language.acts import is_frame, is_negation
from dialog_topic.language.normalisation import bare, stem
from dialog_topic.language.thesaurus import senses

UNKNOWN = 0  # the row of every unknown feature: it has no weights, but adds to the utterance's length
NEGATION = "#not"  # a part of every word that negates
SENSE = "~"  # marks a part that comes from the thesaurus
BY_SYNONYM = 0.25  # how well a word is known by a synonym alone: talk off script has many of those
EDGE = 1  # the row of an empty word that stands before the first and after the last


@dataclass(slots=True)
class Entry:
    """All that is needed of a word, so that it is looked up only once."""

    row: int
    pairs: dict[int, int]
    """The row of each pair that it starts, by the second word's."""
    spelt: Sequence[int]
    """The rows that stand in for it, if it has none of its own."""
    known: float | None
    """1 if it is, in any of its forms. None for a word of the frame."""


class Vocabulary:
    """The row of each word, part of a word and pair of words."""

    def __init__(self, words: list[str], parts: list[str], pairs: np.ndarray, forms: dict[str, int]) -> None:
        """`pairs` is (pairs, 2), of places in `words`. `forms` has the place of a word for each noun's lemma."""
        self._forms = forms
        self.state: State = {"words": words, "parts": parts, "pairs": pairs, "forms": forms}
        self.size = 1 + len(words) + len(parts) + len(pairs)
        self.words = dict(zip(words, range(1, self.size)))
        self.parts = dict(zip(parts, range(1 + len(words), self.size)))
        self._after: list[dict[int, int]] = [{} for _ in range(1 + len(words))]  # a pair's row, by its words' rows
        for row, (first, second) in enumerate((1 + pairs).tolist(), self.size - len(pairs)):
            self._after[first][second] = row
        self._has_senses = any(part[0] == SENSE for part in parts)
        self._entries = Memo(self._entry)

    def __contains__(self, token: Token) -> bool:
        """Whether a word is known, or one of its synonyms."""
        return self.has_seen(token) or any(SENSE + sense.concept in self.parts for sense in senses(token))

    def has_seen(self, token: Token) -> bool:
        """Whether a word itself is known, in any of its forms."""
        return token.surface in self.words or f"={token.lemma}" in self.parts

    def rows(self, tokens: Sequence[Token]) -> list[int]:
        """The rows that add up to an utterance."""
        return self.look_up(tokens)[0]

    def look_up(self, tokens: Sequence[Token]) -> tuple[list[int], list[float]]:
        """An utterance's rows, and how well each of its words is known, those of the frame aside."""
        rows, unknown, familiar, after = {UNKNOWN}, {}, [], self._after[EDGE]
        for token in tokens:
            if entry := self._entries[token]:
                rows.add(entry.row)
                rows.add(after.get(entry.row, UNKNOWN))
                after = entry.pairs
                if entry.spelt:
                    unknown[token] = entry.spelt
                if entry.known is not None:
                    familiar.append(entry.known)
        rows.add(after.get(EDGE, UNKNOWN))
        rows.remove(UNKNOWN)
        return [*rows, *chain(*unknown.values())] if unknown else list(rows), familiar

    def _entry(self, token: Token) -> Entry | None:
        """Punctuation has none, as speech has no punctuation."""
        if token.pos == "symbol":
            return None
        row, form = self.words.get(token.surface, UNKNOWN), self._forms.get(token.lemma)
        spelt = () if row else self.spell(token) if form is None else [1 + form]
        known = 1.0 if self.has_seen(token) else BY_SYNONYM * (token in self)
        return Entry(row, self._after[row], spelt, None if is_frame(token) else known)

    def spell(self, token: Token) -> list[int]:
        """The rows of a word that has none of its own. A vocabulary without senses misses none."""
        parts = (part for part in parts_of(token) if self._has_senses or part[0] != SENSE)
        return [UNKNOWN, *map(self.parts.get, parts, repeat(UNKNOWN))]


def parts_of(token: Token) -> list[str]:
    """A word's lemma, its senses and its character n-grams: 4 long in Latin script, else 1 and 2."""
    word = token.surface[:30]
    if token.pos == "number":
        return [f"#{min(len(word), 5)}"]
    if word < "\u0250":
        marked = f" {bare(word)} "
        grams = [marked[n : n + 4] for n in range(len(marked) - 3)] if token.pos in CONTENT else []
        grams += [f"={stem(part)}" for part in word.split("-") if "-" in word]
    else:
        grams = [*word, *map("".join, pairwise(word))]
    grams += [NEGATION] if is_negation(token) else [SENSE + name for sense in senses(token) for name in sense]
    return list(dict.fromkeys([f"={token.lemma}", *grams, *(["#name"] if token.pos == "name" else [])]))
