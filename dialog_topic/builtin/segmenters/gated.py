"""The default segmenter: a Markov chain over the topics, whose step is gated by the chance of a shift.

belief' ∝ belief · e_continue + odds(shift) · (belief @ leave) · e_open
"""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from dialog_topic.core.evidence import Evidence, Memory, State, Step, Trial
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.sequence.calibration import Calibration, log_odds_of, scores_of
from dialog_topic.sequence.chain import forward, likelihoods
from dialog_topic.sequence.hmm import Hmm


class GatedSegmenter:
    def __init__(self, state: State) -> None:
        self.state = state
        self.hmm = Hmm(state["start"], state["transitions"], state["emissions"])
        calibration = Calibration(**state["trust"])
        self._regimes = list(zip(calibration.inverse_temperatures, calibration.gates.tolist()))
        self._leave, self._hold = calibration.leave(self.hmm), np.eye(len(self.hmm.start))

    @classmethod
    def fit(cls, corpus: Corpus, trials: Sequence[Trial]) -> Self:
        hmm = Hmm.estimate(corpus, trials)
        return cls(hmm._asdict() | {"trust": Calibration.fit(hmm, trials)._asdict()})

    def step(self, evidence: Evidence | None, memory: Memory) -> Step:
        if evidence is None:
            return Step(np.asarray(memory[0]) if memory else self.hmm.start, self._hold, memory)
        inverse_temperatures, (power, bias) = self._regimes[evidence.same_speaker]
        both = likelihoods(inverse_temperatures.dot(scores_of(evidence)))
        opens, continues = both[0], both[1]  # unpacking an array is slow
        arrive = opens * math.exp(power * log_odds_of(evidence) + bias)
        weights = self._leave * arrive
        weights.ravel()[:: len(weights) + 1] = continues
        belief = forward(np.asarray(memory[0]), self._leave, continues, arrive) if memory else self.hmm.start * opens
        belief /= sum(belief.tolist())
        return Step(belief, weights, (belief,))
