"""Calibration: how an utterance's evidence and dialogue acts weigh the chain's step, and how labels adapt that.

Each of `OUTPUTS` is linear in the utterance's `FEATURES`, its act and the act before it. The weights start from those
that ship, and are fitted through the forward pass to out-of-fold predictions.
"""

import json
import math
from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np

from dialog_topic.core.dialogue import ACTS, Floats, Parsed
from dialog_topic.core.evidence import Evidence, Trial
from dialog_topic.language.acts import has_subject
from dialog_topic.sequence.chain import Chain, likelihoods, side_by_side
from dialog_topic.sequence.transitions import Transitions

FEATURES = (
    "always",
    "shift",
    "learned shift",
    "same speaker",
    "learned shift, same speaker",
    "agent",
    "off script",
    "length",
    "topics",  # the fewer there are, the broader they tend to be, and the longer they last
)
ROWS = (*FEATURES, *ACTS, *(f"after {act}" for act in ACTS))
OUTPUTS = (
    "move",  # the log-odds of opening a topic by one of the usual moves
    "restart",  # and of opening any topic, as a user's request does
    "opens",  # the logarithms of three inverse temperatures: of the scores for opening a topic,
    "replies",  # of those for continuing it, as a sign of opening it where its first utterance was not fed,
    "continues",  # and of those for continuing it
)
# Of a weight around the one that ships: less is steadier with a few dialogues, more fits many. What one side's turns
# show by themselves differs most between trades.
PRIOR_VARIANCE = np.array([[1.0 if row == "same speaker" else 0.05] for row in ROWS])
WHERE_USERS_LEAD = {"detail": -4.0, "answer": -2.0}  # added to the log-odds of a move and of a restart
PIECE = 50  # utterances; longer trials are cut up, so that they can be run side by side
SCORES, LEAST = 150_000, 500  # utterances times topics to learn from, and the fewest utterances: more takes longer
MISLABELLED = 1e-3  # bounds what one wrong label can cost
UNKNOWN = 3.0  # the off-script log-odds of an utterance in words that the classifier does not know

UNSAID = Parsed(" " * 30, [])
"""Stands in for the utterance, where there is only evidence."""

_ROW = {name: n for n, name in enumerate(ROWS)}
_AFTER = len(ACTS)


class Observation(NamedTuple):
    """What the chain takes from an utterance."""

    scores: tuple[Floats, Floats]
    """(topics,) For opening a topic, and for continuing it."""
    features: tuple[float, ...]
    act: int
    """The row of its act."""
    before: int
    """The row of the act before it."""


def observe(utterance: Parsed, evidence: Evidence | None, size: int) -> Observation | None:
    """None if the chain is to stay as it is. A subject that the classifier does not know speaks for no topic."""
    if evidence is None:
        if not has_subject(utterance):
            return None
        evidence = Evidence(np.zeros(size), stray=UNKNOWN)
    opens, continues, _, _, stray = evidence
    learned = learned_shift(utterance, evidence)
    same, length = utterance.same_speaker, min(math.log((1 + len(utterance.text)) / 30), 0.5)
    features = (
        1.0,
        utterance.shift,
        learned,
        same,
        learned * same,
        0 if same else utterance.manner.side,  # where one side is heard alone, it opens every topic
        (stray or 0) / 3,
        length,
        math.log(size / 16),
    )
    scores = opens, opens if continues is None else continues
    return Observation(scores, features, _ROW[utterance.manner.act], _ROW[utterance.after] + _AFTER)


def learned_shift(utterance: Parsed, evidence: Evidence) -> float:
    """What the classifier adds to the shift model's log-odds."""
    shift = evidence.shift
    return 0.0 if shift is None else math.log((shift + 1e-6) / (1 - shift + 1e-6)) - utterance.shift


@cache
def shipped() -> Floats:
    """(ROWS, OUTPUTS) The weights for a model without labelled dialogues, which tools/acts/calibrate.py fits."""
    rows = json.loads(files(__package__).joinpath("calibration.json").read_bytes())
    return np.array([rows[name] for name in ROWS])


def prior(transitions: Transitions) -> Floats:
    """The weights that ship, for one script. The more its topics are the user's to raise, the less a detail opens one.

    An agent who asks "What's your address?" begins a step of a script, but raises no enquiry about addresses.
    """
    weights, users_lead = shipped().copy(), max(0.0, -float(transitions.openers.mean()))
    for act, log_odds in WHERE_USERS_LEAD.items():
        weights[_ROW[act], :2] += users_lead * log_odds
    return weights


class Batch(NamedTuple):
    """Observations with a row each, and the dialogues one after another."""

    steps: list[np.ndarray]
    scores: Floats
    """(2, utterances, topics)"""
    features: Floats
    """(utterances, ROWS)"""
    topics: np.ndarray
    """(utterances,) The labels, and -1 for none."""

    @classmethod
    def of(cls, dialogues: Sequence[Sequence[tuple[Observation, int]]]) -> Self:
        first, observations, topics = zip(*((n == 0, *row) for each in dialogues for n, row in enumerate(each)))
        scores, values, *acts = map(np.array, zip(*observations))
        features = np.eye(len(ROWS))[acts].sum(axis=0)
        features[:, : len(FEATURES)] = values
        return cls(side_by_side(np.array(first)), scores.swapaxes(0, 1), features, np.array(topics))

    def chain(self, weights: Floats, transitions: Transitions) -> Chain:
        move, restart, opens, replies, continues = np.exp(self.features @ weights).T[..., None]
        opening = likelihoods(opens * self.scores[0] + replies * self.scores[1])
        stay = likelihoods(continues * self.scores[1])
        start, moves, openers = transitions
        arrive = move * (1 + self.features[:, [FEATURES.index("agent")]] * openers) * opening
        return Chain(self.steps, start, moves, stay, arrive, restart / len(start) * opening)

    def loss(self, weights: Floats, transitions: Transitions) -> tuple[float, Floats]:
        """The negative log-likelihood of the labels under the live posteriors, and its gradient by the weights."""
        chain, rows = self.chain(weights, transitions), np.flatnonzero(self.topics >= 0)
        alpha, totals = chain.filtered()
        right, by_alpha = alpha[rows, self.topics[rows]] + MISLABELLED, np.zeros_like(alpha)
        by_alpha[rows, self.topics[rows]] = -1 / right
        by_stay, by_move, by_restart = chain.gradients(alpha, totals, by_alpha)

        def by_temperature(by_log: Floats, weighted: Floats, scores: Floats) -> Floats:
            mean = (weighted * scores).sum(axis=1, keepdims=True) / weighted.sum(axis=1, keepdims=True)
            found: Floats = (by_log * (scores - mean)).sum(axis=1)
            return found

        by_opening = [by_temperature(by_move + by_restart, chain.restart, scores) for scores in self.scores]
        by_outputs = [
            by_move.sum(axis=1),
            by_restart.sum(axis=1),
            *by_opening,
            by_temperature(by_stay, chain.stay, self.scores[1]),
        ]
        slopes = np.exp(self.features @ weights)
        slopes[:, :2] = 1
        gradient: Any = self.features.T @ (np.transpose(by_outputs) * slopes)
        return -math.fsum(np.log(right)), gradient


def calibrate(problems: Sequence[tuple[Batch, Transitions]], mean: Floats, variance: Floats | float) -> Floats:
    """The weights of highest posterior, given batches with their transitions, and a normal prior."""
    from scipy.optimize import minimize

    spread = np.sqrt(variance)

    def loss(flat: Floats) -> tuple[float, Floats]:
        away = flat.reshape(mean.shape)
        losses, gradients = zip(*(batch.loss(mean + spread * away, each) for batch, each in problems))
        return math.fsum([*losses, flat @ flat / 2]), (spread * sum(gradients) + away).ravel()

    # With bounds, the first step would be the whole gradient, which lands so far out that the search can give up.
    best = minimize(loss, np.zeros(mean.size), jac=True, method="L-BFGS-B", options={"maxiter": 40, "ftol": 1e-4})
    weights: Floats = mean + spread * best.x.reshape(mean.shape)
    return weights


def labelled_batch(trials: Sequence[Trial], size: int) -> Batch | None:
    """The stretches of the trials that have labels or, if those are many, a sample of them."""
    pieces = [piece for trial in trials for piece in _pieces(trial, size) if any(topic >= 0 for _, topic in piece)]
    total, most = sum(map(len, pieces)), max(LEAST, SCORES // size)
    return (
        Batch.of(Random(0).sample(pieces, len(pieces) * most // total) if total > most else pieces) if pieces else None
    )


def _pieces(trial: Trial, size: int) -> Iterator[list[tuple[Observation, int]]]:
    rows = zip(trial.utterances or [UNSAID] * len(trial.topics), trial.evidence, trial.topics)
    seen = [(found, -1 if k is None else k) for u, e, k in rows if (found := observe(u, e, size))]
    return (seen[n : n + PIECE] for n in range(0, len(seen), PIECE))
