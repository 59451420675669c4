"""The default segmenter: a Markov chain over the topics, whose step is gated by the chance of a shift.

belief' ∝ belief · e_continue + odds(shift) · (belief @ leave) · e_open
"""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np

from dialog_topic.builtin.chain import likelihoods
from dialog_topic.builtin.segmenters.trust import Trust, log_odds_of, scores_of
from dialog_topic.core.corpus import Corpus
from dialog_topic.core.evidence import Evidence, Trial
from dialog_topic.core.hmm import Hmm
from dialog_topic.core.protocols import Memory, State, Step


class GatedSegmenter:
    def __init__(self, state: State) -> None:
        self.state = state
        self.hmm = Hmm(state["start"], state["transitions"], state["emissions"])
        trust = Trust(**state["trust"])
        self._regimes = list(zip(trust.powers, trust.gates.tolist()))
        self._leave, self._hold = trust.leave(self.hmm), np.eye(len(self.hmm.start))

    @classmethod
    def fit(cls, corpus: Corpus, trials: Sequence[Trial]) -> Self:
        hmm = Hmm.estimate(corpus, trials)
        return cls(hmm._asdict() | {"trust": Trust.fit(hmm, trials)._asdict()})

    def step(self, evidence: Evidence | None, memory: Memory) -> Step:
        if evidence is None:
            return Step(np.asarray(memory[0]) if memory else self.hmm.start, self._hold, memory)
        powers, (power, bias) = self._regimes[evidence.same_speaker]
        both = likelihoods(powers.dot(scores_of(evidence)))
        opens, continues = both[0], both[1]  # unpacking an array is slow
        weights = self._leave * (opens * math.exp(power * log_odds_of(evidence) + bias))
        weights.ravel()[:: len(weights) + 1] = continues
        belief = np.asarray(memory[0]).dot(weights) if memory else self.hmm.start * opens
        belief /= sum(belief.tolist())
        return Step(belief, weights, (belief,))
