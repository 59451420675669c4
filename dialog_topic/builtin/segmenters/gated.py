"""The default segmenter: a Markov chain over the topics, whose step is gated by what the utterance does.

belief' ∝ belief · e_continue + (move · belief @ moves + restart / topics) · e_open
"""

from collections.abc import Sequence
from math import exp
from typing import Self

import numpy as np

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.core.evidence import Evidence, Memory, State, Step, Trial
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.sequence import calibration
from dialog_topic.sequence.calibration import FEATURES, UNSAID, observe
from dialog_topic.sequence.chain import likelihoods
from dialog_topic.sequence.hmm import Hmm
from dialog_topic.sequence.transitions import Transitions


class GatedSegmenter:
    def __init__(self, state: State) -> None:
        self.state = state
        self.hmm = Hmm(state["start"], state["transitions"], state["emissions"])
        self.transitions = Transitions(state["start"], state["moves"], state["openers"])
        _, self._moves, self._openers = self.transitions
        self._size, self._hold = len(self._moves), np.eye(len(self._moves))
        self._by_features: Floats = state["calibration"][: len(FEATURES)]
        self._by_acts: Floats = state["calibration"][:, None] + state["calibration"]

    @classmethod
    def fit(cls, corpus: Corpus, trials: Sequence[Trial]) -> Self:
        hmm = Hmm.estimate(corpus, trials)
        transitions, weights = Transitions.estimate(corpus, hmm), calibration.shipped()
        if batch := calibration.labelled_batch(trials, corpus.size):
            weights = calibration.calibrate([(batch, transitions)], weights, calibration.PRIOR_VARIANCE)
        return cls(hmm._asdict() | transitions._asdict() | {"calibration": weights})

    def step(self, evidence: Evidence | None, memory: Memory) -> Step:
        return self.follow(UNSAID, evidence, memory)

    def follow(self, utterance: Parsed, evidence: Evidence | None, memory: Memory) -> Step:
        """`Batch.chain` and its forward step, for one utterance."""
        if (observed := observe(utterance, evidence, self._size)) is None:
            return Step(np.asarray(memory[0]) if memory else self.hmm.start, self._hold, memory, 0.0)
        scores, features, act, before = observed
        outputs = np.dot(features, self._by_features) + self._by_acts[act, before]
        move, restart, opens, replies, continues = map(exp, outputs.tolist())
        both = likelihoods(np.dot(((opens, replies), (0, continues)), scores))
        opening, stay = both[0], both[1]  # unpacking an array is slow
        arrive = move + move * utterance.manner.side * self._openers
        if not memory:  # any utterances before this one gave no evidence, and share its topic
            weights = np.diag((arrive + restart / self._size / self.hmm.start) * opening)
            was, stay = self.hmm.start, 0 * stay
        else:
            was, weights = np.asarray(memory[0]), (self._moves * arrive + restart / self._size) * opening
            weights.ravel()[:: self._size + 1] += stay
        belief = was.dot(weights)
        total = sum(belief.tolist())
        belief /= total
        return Step(belief, weights, (belief,), 1 - float(was.dot(stay)) / total)
