"""The default segmenter: a Markov chain over the topics, whose step is gated by the chance of a shift.

belief' ∝ belief · e_continue + odds(shift) · (belief @ leave) · e_open
"""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np

from dialog_topic.builtin.chain import FLOOR, Chain, likelihoods, side_by_side
from dialog_topic.core.corpus import Corpus
from dialog_topic.core.dialogue import Floats
from dialog_topic.core.evidence import Evidence, Trial
from dialog_topic.core.hmm import Hmm
from dialog_topic.core.protocols import Memory, State, Step

PULL = 40.0  # toward the default trust: more is steadier with a few dialogues, less fits many better
PIECE = 50  # utterances; longer trials are cut up, so that they can be run side by side
USUAL_SHIFT = 0.2  # for a classifier that has no gate


class Trust(NamedTuple):
    """How far each source is believed, as the power to which its probabilities are raised."""

    opens: float = 1.0
    continues: float = 0.6
    moves: float = 1.0
    stays: float = 0.3
    gate: float = 1.0
    gate_same_speaker: float = 1.0
    shift_bias: float = 0.0
    shift_bias_same_speaker: float = 0.0


class GatedSegmenter:
    def __init__(self, state: State) -> None:
        self.state = state
        self.hmm = Hmm(state["start"], state["transitions"], state["emissions"])
        trust = Trust(*state["trust"])
        self._powers = np.outer([trust.opens, trust.continues], np.ones(len(self.hmm.start)))
        self._gates = [(trust.gate, trust.shift_bias), (trust.gate_same_speaker, trust.shift_bias_same_speaker)]
        self._hold = np.eye(len(self.hmm.start))
        # The gate says how likely a shift is. The chain adds where to, and which topics are left sooner than others.
        leaving = 1 - self.hmm.transitions.diagonal() + FLOOR
        moves = self.hmm.moves**trust.moves + FLOOR
        np.fill_diagonal(moves, 0)
        self._leave = (leaving / leaving.mean())[:, None] ** trust.stays * moves / (moves.sum(axis=1)[:, None] + FLOOR)

    @classmethod
    def fit(cls, corpus: Corpus, trials: Sequence[Trial]) -> Self:
        """Count the moves, then find the trust under which the trials' labels are likeliest, live and in hindsight."""
        counts, default = Hmm.count(corpus, trials)._asdict(), np.array(Trust())
        told = [[(e, topic) for e, topic in zip(t.evidence, t.topics) if e is not None] for t in trials]
        rows = [
            (n % PIECE == 0, e, -1 if topic is None else topic) for each in told for n, (e, topic) in enumerate(each)
        ]
        if all(topic < 0 for *_, topic in rows):
            return cls(counts | {"trust": default.tolist()})
        from scipy.optimize import minimize

        first, evidence, topics = zip(*rows)
        steps, labelled = side_by_side(np.array(first)), np.flatnonzero(np.array(topics) >= 0)
        scores, log_odds = np.array([_scores(e) for e in evidence]), np.array([_log_odds(e) for e in evidence])
        same_speaker, labels = np.array([e.same_speaker for e in evidence], dtype=int), np.array(topics)[labelled]

        def loss(trust: Floats) -> float:
            tried = cls(counts | {"trust": trust})
            power, bias = np.array(tried._gates)[same_speaker].T
            opens, continues = likelihoods(scores * tried._powers).swapaxes(0, 1)
            odds = np.exp(power * log_odds + bias)[:, None]
            live, final, _ = Chain(steps, tried.hmm.start, tried._leave, odds, opens, continues).beliefs()
            surprise = -np.log(
                np.array([live, final])[:, labelled, labels] + 1e-4
            ).sum()  # capped, as some labels are wrong
            return float(surprise + PULL * np.square(trust - default).sum()) / len(labelled)

        bounds = [(-4, 4) if "bias" in name else (0.01, 4) for name in Trust._fields]
        best = minimize(loss, default, bounds=bounds, method="L-BFGS-B", options={"maxiter": 12, "ftol": 3e-4})
        return cls(counts | {"trust": best.x.tolist()})

    def step(self, evidence: Evidence | None, memory: Memory) -> Step:
        if evidence is None:
            return Step(np.asarray(memory[0]) if memory else self.hmm.start, self._hold, memory)
        both = likelihoods(_scores(evidence) * self._powers)
        opens, continues = both[0], both[1]  # unpacking an array is slow
        power, bias = self._gates[evidence.same_speaker]
        weights = self._leave * (opens * math.exp(power * _log_odds(evidence) + bias))
        weights.ravel()[:: len(weights) + 1] = continues
        belief = np.asarray(memory[0]).dot(weights) if memory else self.hmm.start * opens
        belief /= sum(belief.tolist())
        return Step(belief, weights, (belief,))


def _scores(evidence: Evidence) -> Floats:
    """(2, topics) For opening a topic, and for continuing it."""
    return np.array((evidence.scores, evidence.scores if evidence.continues is None else evidence.continues))


def _log_odds(evidence: Evidence) -> float:
    shift = USUAL_SHIFT if evidence.shift is None else evidence.shift
    return math.log((shift + 1e-6) / (1 - shift + 1e-6))
