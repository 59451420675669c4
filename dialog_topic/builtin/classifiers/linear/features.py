"""The features of the training utterances, as a sparse matrix."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from scipy import sparse

from dialog_topic.builtin.classifiers.linear.vocabulary import NEGATION, SENSE, Vocabulary, parts_of
from dialog_topic.core.dialogue import CONTENT, Floats, Parsed, Token
from dialog_topic.core.evidence import State
from dialog_topic.language.acts import is_frame, subject
from dialog_topic.language.terms import idf

# Weights beside a content word's 1, while labels are scarce. With many, the learners find them out better.
FUNCTION_WEIGHT = 0.7
FRAME_USES = (
    1.5  # at which a word such as "tell" has half its weight: one example is no sign that it belongs to a topic
)
IDF = 0.3  # the power of idf: a few examples hardly show which words are rare
NEGATION_WEIGHT = 6.0  # of what all negations share, so that a topic made of refusals is known by them
SENSE_WEIGHT = 1.6  # of what synonyms share: more finds more paraphrases, and blurs topics that are near each other
SENSE_ALLOWANCE = 3.0  # a squared length: a word much lighter than this, such as "where", gains weight from its senses
PAIR_WEIGHT = 0.7
PART_WEIGHT = 0.8


class Features:
    """`words` is (utterances, features), with rows of about length 1. `matrix` adds an encoder's vectors to it."""

    def __init__(self, utterances: Sequence[Parsed], scarcity: float) -> None:
        said = [[token for token in subject(utterance) if token.pos != "symbol"] for utterance in utterances]
        tokens = {"": Token("", "", "symbol")} | {token.surface: token for token in chain.from_iterable(said)}
        place = {word: n for n, word in enumerate(tokens)}
        parts = list(dict.fromkeys(chain.from_iterable(map(parts_of, tokens.values()))))
        counts = Counter(chain.from_iterable(pairwise([0, *[place[t.surface] for t in each], 0]) for each in said))
        pairs = [pair for pair, count in counts.items() if count > 1]
        forms = {token.lemma: place[word] for word, token in reversed(tokens.items()) if token.pos == "noun"}
        self._vocabulary = vocabulary = Vocabulary(list(tokens), parts, np.array(pairs, np.int32).reshape(-1, 2), forms)

        # `has` is (utterances, rows). `spelling` and `includes` are (rows, features): what each row stands for.
        size = vocabulary.size
        has = _indicators([vocabulary.rows(each) for each in said], size)
        spelling = _indicators([[], *(vocabulary.spell(token)[1:] for token in tokens.values())], size)
        spelling.resize(size, size)
        includes = spelling + sparse.eye_array(size)

        uses = np.bincount((has @ includes).indices, minlength=size)
        weights = _prior_weights(vocabulary, list(tokens.values()), includes, uses) ** scarcity
        rows = includes * (weights * (1 + idf(len(said), uses)) ** (1 - (1 - IDF) * scarcity))
        self._rows = _evened(rows, [vocabulary.parts[part] for part in parts if part.startswith(SENSE)])
        self._squares = self._rows.power(2).sum(axis=1)
        self.words = self.matrix = (sparse.diags_array((has @ self._squares + 1e-9) ** -0.5) @ has @ self._rows).tocsr()

        self._centre: Floats | None = None
        if utterances[0].vector is not None:
            vectors = np.array([utterance.vector for utterance in utterances])
            self._centre = vectors.mean(axis=0)
            self.matrix = sparse.hstack([self.words, vectors - self._centre], format="csr")

    def fold(self, models: Sequence[tuple[Floats, Floats]]) -> State:
        """Linear models, each (features, columns) and (columns,), as the table that the classifier reads."""
        size, rows = self._vocabulary.size, self._rows.astype(np.float32)
        bias = np.concatenate([*(bias for _, bias in models), [0]])
        table, start = np.empty((size, len(bias)), np.float32), 0
        for weights, own in models:
            table[:, start : (start := start + len(own))] = rows @ weights[:size]
        table[:, -1] = self._squares
        state = {**self._vocabulary.state, "table": table}
        if self._centre is None:
            return state | {"bias": bias}
        dense = np.pad(np.hstack([weights[size:] for weights, _ in models]), [(0, 0), (0, 1)])
        return state | {"dense": dense, "bias": bias - self._centre @ dense}


def _prior_weights(vocabulary: Vocabulary, words: Sequence[Token], includes: Any, uses: np.ndarray) -> Floats:
    """(features,) What each is worth before any label. `uses` counts the utterances that have it."""
    parts, pairs = vocabulary.state["parts"], vocabulary.state["pairs"]
    spelt = vocabulary.size - len(pairs)

    def of_any(marked: Sequence[bool]) -> np.ndarray:
        """Whether each feature belongs to any of the marked words."""
        own = np.zeros(vocabulary.size)
        own[1 : 1 + len(words)] = marked
        return np.append((own @ includes)[:spelt], own[1 + pairs].sum(axis=1)) > 0

    by_kind = (NEGATION_WEIGHT if part == NEGATION else SENSE_WEIGHT if part[0] == SENSE else 1 for part in parts)
    by_part = [PART_WEIGHT * weight for weight in by_kind]
    weights: Floats = np.r_[PART_WEIGHT, np.ones(len(words)), by_part, np.full(len(pairs), PAIR_WEIGHT)]
    weights[1:spelt] *= np.where(of_any([word.pos in CONTENT for word in words]), 1, FUNCTION_WEIGHT)[1:spelt]
    by_uses = uses**2 / (uses**2 + FRAME_USES**2)
    weights[1:] *= np.where(of_any([not is_frame(word) for word in words]), 1, by_uses)[1:]
    return weights


def _evened(rows: Any, senses: Sequence[int]) -> Any:
    """Scales each row back toward its length without senses, so that a trade's own word counts like a common one."""
    squares, own = rows.power(2), np.ones(rows.shape[1])
    own[senses] = 0
    shares = (squares @ own + SENSE_ALLOWANCE) / (squares.sum(axis=1) + SENSE_ALLOWANCE)
    return (sparse.diags_array(np.where(own, shares**0.5, 1)) @ rows).tocsr()


def _indicators(rows: Sequence[Sequence[int]], size: int) -> Any:
    columns, ends = np.fromiter(chain.from_iterable(rows), np.int32), np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns)), columns, ends), shape=(len(rows), size))
