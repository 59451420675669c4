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
from dialog_topic.sequence.chain import FLOOR
from dialog_topic.sequence.hmm import Hmm
from dialog_topic.sequence.transitions import Transitions


class GatedSegmenter:
    def __init__(self, state: State) -> None:
        self.state = state
        self.hmm = Hmm(state["start"], state["transitions"], state["emissions"])
        self.transitions = Transitions(state["start"], state["moves"], state["openers"])
        _, moves, openers = self.transitions
        self._size, self._hold = len(moves), np.eye(len(moves))
        # Laid out so that a step takes few calls to NumPy, each of which costs more than its arithmetic.
        ways = [moves, moves * openers, np.full_like(moves, 1 / self._size)]
        self._ways = np.array([way.T.ravel() for way in ways])  # (3, to × from): by a move, more so if an agent's, anew
        weights: Floats = state["calibration"]
        self._weights = np.tile(weights[: len(FEATURES)].T, (len(weights), len(weights), 1, 1))
        self._weights[..., FEATURES.index("always")] += weights[:, None] + weights  # (act, before, OUTPUTS, FEATURES)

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
        move, restart, opens, replies, continues = map(exp, self._weights[act, before].dot(features).tolist())
        both = np.array(((opens, replies), (0.0, continues))).dot(scores)
        both = np.exp(both - np.logaddexp.reduce(both, 1, keepdims=True)) + FLOOR
        opening, stay = both[0], both[1]  # unpacking an array is slow
        into = np.array((move, move * utterance.manner.side, restart)).dot(self._ways).reshape(self._size, -1)
        if memory:
            was = np.asarray(memory[0])
            into *= opening[:, None]
            into.ravel()[:: self._size + 1] += stay
        else:  # any utterances before this one gave no evidence, and share its topic
            arrive = move + move * utterance.manner.side * self.transitions.openers
            was, stay = self.hmm.start, 0 * stay
            into = np.diag((arrive + restart / self._size / was) * opening)
        belief = into.dot(was)
        total = sum(belief.tolist())
        belief /= total
        return Step(belief, into.T, (belief,), 1 - float(was.dot(stay)) / total)
