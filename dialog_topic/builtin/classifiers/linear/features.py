"""The features of the training utterances, as a sparse matrix."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from scipy import sparse

from dialog_topic.builtin.classifiers.linear.vocabulary import NEGATION, UNKNOWN, Vocabulary, parts_of
from dialog_topic.core.dialogue import CONTENT, Floats, Parsed, Token
from dialog_topic.core.evidence import State
from dialog_topic.language.acts import is_frame, subject
from dialog_topic.language.terms import idf

# Weights beside a content word's 1, while labels are scarce. With many, the learners find them out better.
FUNCTION_WEIGHT = 0.7
FRAME_USES = (
    1.5  # at which a word such as "tell" has half its weight: one example is no sign that it belongs to a topic
)
NEGATION_WEIGHT = 6.0
PAIR_WEIGHT = 0.7
PART_WEIGHT = 0.8
VECTOR_WEIGHT = 0.7  # of an encoder's vector, beside all the words together


class Features:
    """`words` is (utterances, features), with rows of about length 1. `matrix` adds an encoder's vectors to it."""

    def __init__(self, utterances: Sequence[Parsed], scarcity: float) -> None:
        said = [[token for token in subject(utterance) if token.pos != "symbol"] for utterance in utterances]
        tokens = {"": Token("", "", "symbol")} | {token.surface: token for token in chain.from_iterable(said)}
        place = {word: n for n, word in enumerate(tokens)}
        parts = list(dict.fromkeys(chain.from_iterable(map(parts_of, tokens.values()))))
        counts = Counter(chain.from_iterable(pairwise([0, *[place[t.surface] for t in each], 0]) for each in said))
        pairs = [pair for pair, count in counts.items() if count > 1]
        forms = {token.lemma: place[word] for word, token in reversed(tokens.items()) if token.pos in CONTENT}
        self._vocabulary = vocabulary = Vocabulary(list(tokens), parts, np.array(pairs, np.int32).reshape(-1, 2), forms)

        # `has` is (utterances, rows). `spelling` and `includes` are (rows, features): what each row stands for.
        size = vocabulary.size
        has = _indicators([vocabulary.rows(each) for each in said], size)
        spelling = _indicators([[], *(vocabulary.spell(token)[1:] for token in tokens.values())], size)
        spelling.resize(size, size)
        includes = spelling + sparse.eye_array(size)

        # A feature weighs as much as the weightiest word that has it.
        def by_word(values: Sequence[float]) -> Floats:
            own = np.zeros(size)
            own[2 : 1 + len(tokens)] = values[1:]
            found: Floats = (includes * own[:, None]).max(axis=0).toarray().ravel()
            found[size - len(pairs) :] = own[1 + vocabulary.state["pairs"]].max(axis=1)
            return found

        uses = np.bincount((has @ includes).indices, minlength=size)
        kinds = np.repeat([1, 1, PART_WEIGHT, PAIR_WEIGHT], [1, len(tokens), len(parts), len(pairs)])
        kinds[: size - len(pairs)] *= by_word([1 if t.pos in CONTENT else FUNCTION_WEIGHT for t in tokens.values()])[
            : size - len(pairs)
        ]
        kinds *= np.where(
            by_word([not is_frame(token) for token in tokens.values()]) > 0,
            1,
            uses**2 / (uses**2 + FRAME_USES**2 + 1e-9),
        )
        kinds[UNKNOWN] = PART_WEIGHT
        if NEGATION in parts:
            kinds[1 + len(tokens) + parts.index(NEGATION)] *= NEGATION_WEIGHT
        rarity = 1 + idf(len(said), uses)
        self._rows = (includes * (kinds**scarcity * rarity)).tocsr()
        self._squares = self._rows.power(2).sum(axis=1)
        self.words = self.matrix = (sparse.diags_array((has @ self._squares + 1e-9) ** -0.5) @ has @ self._rows).tocsr()

        self._centre: Floats | None = None
        if utterances[0].vector is not None:
            vectors = np.array([utterance.vector for utterance in utterances])
            self._centre = vectors.mean(axis=0)
            self.matrix = sparse.hstack([self.words, VECTOR_WEIGHT * (vectors - self._centre)], format="csr")

    def fold(self, weights: Floats, bias: Floats) -> State:
        """Linear models, (features, columns) and (columns,), as the table that the classifier reads."""
        size = self._vocabulary.size
        table = np.column_stack([self._rows @ weights[:size], self._squares]).astype(np.float32)
        state, bias = self._vocabulary.state | {"table": table}, np.append(bias, 0)
        if self._centre is None:
            return state | {"bias": bias}
        dense = np.pad(VECTOR_WEIGHT * weights[size:], [(0, 0), (0, 1)])
        return state | {"dense": dense, "bias": bias - self._centre @ dense}


def _indicators(rows: Sequence[Sequence[int]], size: int) -> Any:
    columns, ends = np.fromiter(chain.from_iterable(rows), np.int32), np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns)), columns, ends), shape=(len(rows), size))
