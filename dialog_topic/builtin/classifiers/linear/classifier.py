"""The classifier at work. All its models are linear in the same features, so one sum of rows answers them all."""

import math
from functools import lru_cache
from typing import Self

import numpy as np

from dialog_topic.builtin.classifiers.linear.off_script import OffScriptScorer
from dialog_topic.builtin.classifiers.linear.vocabulary import UNKNOWN, Vocabulary
from dialog_topic.core.dialogue import CONTENT, Floats, Parsed, Token
from dialog_topic.core.evidence import Evidence, Memory, State
from dialog_topic.language.acts import FORMULAS, REACTIONS, is_frame, subject
from dialog_topic.language.thesaurus import senses
from dialog_topic.scenario.corpus import Corpus

GATE_COLUMNS = 4
DUE = 1.5  # the log-odds of a shift from which a request is due, so that even a seeming reaction is taken for one
MEANT = 0.8  # the share of the usual best score from which a reaction, such as "no thanks", is one of the topics
WORDED = 0.75  # the share of that needed by one with content words, which fewer topics have by chance
EXPECTED = 0.7  # the chance of a shift from which unknown words are taken for the reply to an unheard question
OUT_OF_VOCABULARY = 0.7  # the share of unknown features past which text with no known content word tells nothing
UNDERSTOOD = 0.1  # unless an encoder gives some topic this share of the usual best score
UNDERSTOOD_NAMES = 0.2  # or this, with names or numbers: an address looks like a topic, and is only an answer


class LinearClassifier:
    """The table's columns are the topics twice (opens, continues), the gate's, and a squared length."""

    def __init__(self, state: State) -> None:
        self.state = state
        self._vocabulary = Vocabulary(state["words"], state["parts"], state["pairs"], state["forms"])
        self._off_script = OffScriptScorer(state["unseen"], state["usual"])
        self._formulas = {act: token for act, token in FORMULAS.items() if token in self._vocabulary}
        self._speakers, self._slopes = state["speakers"], state["slopes"]
        self._table: Floats = state["table"]  # (rows, columns)
        self._bias: Floats = state["bias"]  # (columns,)
        self._dense: Floats | None = state.get("dense")  # (dimensions, columns), for an encoder's vectors
        self._size = (len(self._bias) - GATE_COLUMNS - 1) // 2

    @classmethod
    def fit(cls, corpus: Corpus) -> Self:
        from dialog_topic.builtin.classifiers.linear.fitting import fit

        return cls(fit(corpus))

    def classify(self, utterance: Parsed, memory: Memory) -> tuple[Evidence | None, Memory]:
        tokens, size = subject(utterance, self._formulas), self._size
        rows, known = self._vocabulary.look_up(tokens)
        scores = _ones(len(rows)).dot(self._table.take(rows, 0)).astype(float)  # a product is quicker than `sum`
        square = scores.item(-1) + 1e-9
        scores *= square**-0.5
        scores += self._bias
        if self._dense is not None and utterance.vector is not None:
            scores += utterance.vector @ self._dense
        columns, same = scores.tolist(), utterance.same_speaker
        best = max(columns[: 2 * size if same else size])  # with one side heard, a reply may be the first of its topic
        gate, carried = columns[2 * size + same], (columns[-3], columns[-2])
        gate += self._speakers.get(utterance.role or utterance.speaker, (0, 0))[same]
        gate = gate + memory[same] + self._slopes[same] * utterance.shift if memory else 0
        shift = 0.5 + math.tanh((utterance.shift + gate) / 2) / 2
        # With one side heard, a bare name or a "no" may be all that there is of a topic, if the labels have shown so.
        if not (same and gate > 0 and shift > EXPECTED):
            if utterance.manner.act in REACTIONS and not self._is_meant(utterance, max(columns[:size])):
                return None, carried
            if self._is_out_of_vocabulary(tokens, rows, square, best):
                return None, carried
        if not rows:
            return None, carried
        stray = self._off_script.log_odds(known, best)
        return Evidence(scores[:size], scores[size : 2 * size], shift, same, stray), carried

    def explain(self, utterance: Parsed, topic: int) -> dict[str, float]:
        words = (token for token in subject(utterance, {}) if token.pos in CONTENT and self._vocabulary.has_seen(token))
        rows = {token.surface: self._table[self._vocabulary.rows([token]), : self._size].sum(axis=0) for token in words}
        return {word: float(row[topic] - row.mean()) for word, row in rows.items()}

    def _is_meant(self, utterance: Parsed, best: float) -> bool:
        """Whether a reaction is one of the topics. Content words count with many labels, or if a request is due."""
        needed: float = MEANT * self.state["usual"]
        if not all(map(is_frame, utterance.tokens)):
            needed *= WORDED * self.state["scarcity"] * (utterance.shift < DUE or utterance.role == "agent")
        return best > needed

    def _is_out_of_vocabulary(self, tokens: list[Token], rows: list[int], square: float, best: float) -> bool:
        if rows.count(UNKNOWN) * self._table.item(UNKNOWN, -1) <= OUT_OF_VOCABULARY * square:
            return False
        if self._dense is not None:
            particular = any(token.pos in ("name", "number") for token in tokens)
            if best > self.state["usual"] * (UNDERSTOOD_NAMES if particular else UNDERSTOOD):
                return False
        return not any((token.pos in CONTENT or senses(token)) and token in self._vocabulary for token in tokens)


@lru_cache(maxsize=256)
def _ones(count: int) -> Floats:
    return np.ones(count, np.float32)
