"""The default classifier. All its models are linear in the same features, so one sum of rows answers them all."""

import math
from typing import Self

import numpy as np

from dialog_topic.builtin.classifiers.features import Vocabulary
from dialog_topic.builtin.classifiers.gate import Gate
from dialog_topic.core.corpus import Corpus
from dialog_topic.core.cues import is_backchannel
from dialog_topic.core.dialogue import CONTENT, Floats, Parsed
from dialog_topic.core.evidence import Evidence
from dialog_topic.core.protocols import Memory, State


class LinearClassifier:
    """The columns of its table are the topics three times (opens, continues, fits), the gate's, and the length."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._vocabulary = Vocabulary(state["words"], state["parts"], state["pairs"])
        self._table: Floats = state["table"]
        self._bias: Floats = state["bias"]
        self._dense: Floats | None = state.get("dense")
        self._gate = Gate(state["sides"], state["cues"])
        self._size = (len(self._bias) - Gate.COLUMNS - 1) // 3

    @classmethod
    def fit(cls, corpus: Corpus) -> Self:
        from dialog_topic.builtin.classifiers.linear_fit import fit

        return cls(fit(corpus))

    def classify(self, utterance: Parsed, memory: Memory) -> tuple[Evidence | None, Memory]:
        rows, size = self._vocabulary.rows(utterance.tokens), self._size
        total = self._table.take(rows, axis=0).sum(axis=0)
        scores = total * (1 / math.sqrt(total.item(-1) + 1e-9)) + self._bias
        if self._dense is not None:
            scores += utterance.vector @ self._dense
        shift, same_speaker, memory = self._gate.open(utterance, scores[3 * size : -1].tolist(), memory)
        if not any(rows) or is_backchannel(utterance.tokens):
            return None, memory
        return Evidence(scores[:size], scores[size : 2 * size], shift, same_speaker, scores[2 * size : 3 * size]), memory

    def explain(self, utterance: Parsed, topic: int) -> dict[str, float]:
        scores = self._table[:, : self._size]
        words = {t.surface: scores[self._vocabulary.rows([t])].sum(axis=0) for t in utterance.tokens if t.pos in CONTENT}
        return {word: float(row[topic] - row.mean()) for word, row in words.items()}
