"""Calibration: an inverse temperature for each source of evidence, fitted to out-of-fold predictions."""

import math
from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple, Self

import numpy as np

from dialog_topic.core.dialogue import Floats
from dialog_topic.core.evidence import Evidence, Trial
from dialog_topic.sequence.chain import FLOOR, forward_backward, side_by_side
from dialog_topic.sequence.hmm import Hmm

PULL = 40.0  # toward the default calibration: more is steadier with a few dialogues, less fits many better
PIECE = 50  # utterances; longer trials are cut up, so that they can be run side by side
SCORES, LEAST = 300_000, 500  # utterances times topics to learn from, and the fewest utterances: more takes longer
MISLABELLED = 1e-4  # bounds what one wrong label can cost
USUAL_SHIFT = 0.2  # for a classifier that has no gate


class Calibration(NamedTuple):
    """Inverse temperatures, and the gate's bias. Those with `again` hold if one side speaks twice."""

    moves: float = 1.0
    stays: float = 0.3
    opens: float = 1.0
    continues: float = 0.6
    gate: float = 1.0
    gate_bias: float = 0.0
    opens_again: float = 0.5
    replies_again: float = 0.5
    """Of the scores for continuing, as a sign of opening: with only one side heard, a reply may be a topic's first."""
    continues_again: float = 0.6
    gate_again: float = 1.0
    gate_bias_again: float = 0.0

    @property
    def inverse_temperatures(self) -> Floats:
        """(same speaker, 2, 2) From `scores_of` to the scores that count."""
        again = [[self.opens_again, self.replies_again], [0, self.continues_again]]
        return np.array([[[self.opens, 0], [0, self.continues]], again])

    @property
    def gates(self) -> Floats:
        """(same speaker, 2) The gate's power and bias."""
        return np.array([[self.gate, self.gate_bias], [self.gate_again, self.gate_bias_again]])

    def leave(self, hmm: Hmm) -> Floats:
        """(topics, topics) The gate says how likely a shift is. This adds where to, and which topics end sooner."""
        leaving, moves = 1 - hmm.transitions.diagonal() + FLOOR, hmm.moves**self.moves + FLOOR
        np.fill_diagonal(moves, 0)
        weights: Floats = ((leaving / leaving.mean()) ** self.stays / (moves.sum(axis=1) + FLOOR))[:, None] * moves
        return weights

    @classmethod
    def fit(cls, hmm: Hmm, trials: Sequence[Trial]) -> Self:
        """The calibration under which the trials' labels are likeliest, live and in hindsight."""
        pieces = _pieces(trials, max(LEAST, SCORES // len(hmm.start)))
        rows = [(n == 0, *row) for piece in pieces for n, row in enumerate(piece)]
        if not rows:
            return cls()
        from scipy.optimize import minimize
        from scipy.special import softmax

        first, evidence, topics = zip(*rows)
        steps, labelled = side_by_side(np.array(first)), np.flatnonzero(np.array(topics) >= 0)
        scores, log_odds = np.array(list(map(scores_of, evidence))), np.array(list(map(log_odds_of, evidence)))
        same_speaker, labels = np.array([e.same_speaker for e in evidence], dtype=int), np.array(topics)[labelled]

        @lru_cache(maxsize=2)  # half of the optimiser's probes leave these as they were
        def heard(inverse_temperatures: tuple[float, ...]) -> Floats:
            """(2, utterances, topics) As `likelihoods` gives them, but this way is quicker on a large array."""
            counted = (np.reshape(inverse_temperatures, (2, 2, 2))[same_speaker] @ scores).swapaxes(0, 1)
            found: Floats = softmax(counted, axis=-1) + FLOOR
            return found

        def loss(values: Floats) -> float:
            calibration = cls(*values)
            power, bias = calibration.gates[same_speaker].T
            opens, continues = heard(tuple(calibration.inverse_temperatures.flat))
            odds = np.exp(power * log_odds + bias)[:, None]
            live, final, _ = forward_backward(steps, hmm.start, calibration.leave(hmm), continues, odds * opens)
            surprise = -np.log(np.array([live[labelled, labels], final[labelled, labels]]) + MISLABELLED).sum()
            return float(surprise + PULL * np.square(values - cls()).sum()) / len(labelled)

        bounds = [(-4, 4) if "bias" in name else (0.01, 4) for name in cls._fields]
        best = minimize(loss, cls(), bounds=bounds, method="L-BFGS-B", options={"maxiter": 12, "ftol": 3e-4})
        return cls(*best.x.tolist())


def _pieces(trials: Sequence[Trial], most: int) -> list[list[tuple[Evidence, int]]]:
    """Runs of evidence with some labels, and -1 for none. Past `most` utterances in all, a sample of them."""
    told = [[(e, -1 if k is None else k) for e, k in zip(t.evidence, t.topics) if e is not None] for t in trials]
    pieces = [each[n : n + PIECE] for each in told for n in range(0, len(each), PIECE)]
    pieces = [piece for piece in pieces if any(k >= 0 for _, k in piece)]
    total = sum(map(len, pieces))
    return Random(0).sample(pieces, len(pieces) * most // total) if total > most else pieces


def scores_of(evidence: Evidence) -> Floats:
    """(2, topics) For opening a topic, and for continuing it."""
    return np.array((evidence.scores, evidence.scores if evidence.continues is None else evidence.continues))


def log_odds_of(evidence: Evidence) -> float:
    """Of a shift."""
    shift = USUAL_SHIFT if evidence.shift is None else evidence.shift
    return math.log((shift + 1e-6) / (1 - shift + 1e-6))
