"""The default segmenter: a Markov chain over the topics, whose step is gated by what the utterance does.

belief' ∝ belief · e_continue + (move · belief @ moves + restart / topics) · e_open
"""

from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.core.evidence import Evidence, Memory, State, Step, Trial
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.sequence import calibration
from dialog_topic.sequence.calibration import FEATURES, UNSAID, observe
from dialog_topic.sequence.chain import FLOOR
from dialog_topic.sequence.hmm import Hmm
from dialog_topic.sequence.transitions import Transitions

CELLS = 100_000  # utterances times topics squared that are weighed at once: more takes more memory

Weighed = tuple[Floats, Floats, Floats, Floats]
"""What a step takes from an utterance, whatever the belief. In a batch, each array has a first axis for the utterances.

- into (to, from): the weight of each way into each topic.
- stay (topics,): the part of its diagonal that carries a topic on.
- opening (topics,): the likelihood of opening each topic.
- rates (1, 3): the odds of a move, the same times the speaker's side, and the odds of a restart.
"""

_ALWAYS, _AGENT = FEATURES.index("always"), FEATURES.index("agent")


class GatedSegmenter:
    def __init__(self, state: State) -> None:
        self.state = state
        self.hmm = Hmm(state["start"], state["transitions"], state["emissions"])
        self.transitions = Transitions(state["start"], state["moves"], state["openers"])
        _, moves, openers = self.transitions
        self._size, self._hold = len(moves), np.eye(len(moves))
        ways = [moves, moves * openers, np.full_like(moves, 1 / self._size)]
        self._ways = np.array([way.T.ravel() for way in ways])  # (rates, to × from)
        self._first_ways = np.array([np.ones(self._size), openers, 1 / self._size / self.hmm.start])  # (rates, to)
        self._weights = _by_acts(state["calibration"])

    @classmethod
    def fit(cls, corpus: Corpus, trials: Sequence[Trial]) -> Self:
        hmm = Hmm.estimate(corpus, trials)
        transitions = Transitions.estimate(corpus, hmm)
        weights = calibration.prior(transitions)
        if batch := calibration.labelled_batch(trials, corpus.size):
            weights = calibration.calibrate([(batch, transitions)], weights, calibration.PRIOR_VARIANCE)
        return cls(hmm._asdict() | transitions._asdict() | {"calibration": weights})

    def step(self, evidence: Evidence | None, memory: Memory) -> Step:
        return self.follow(UNSAID, evidence, memory)

    def follow(self, utterance: Parsed, evidence: Evidence | None, memory: Memory) -> Step:
        observed = observe(utterance, evidence, self._size)
        return self._forward(observed and self._weigh(*observed), memory)

    def follow_all(self, utterances: Sequence[Parsed], evidence: Sequence[Evidence | None]) -> Iterator[Step]:
        memory: Memory = ()
        batch = 1 + CELLS // self._size**2
        for n in range(0, len(utterances), batch):
            seen = [observe(*each, self._size) for each in zip(utterances[n : n + batch], evidence[n : n + batch])]
            weighed = zip(*self._weigh(*zip(*filter(None, seen)))) if any(seen) else iter(())
            steps = []
            for observed in seen:
                steps.append(self._forward(observed and next(weighed), memory))
                memory = steps[-1].memory
            yield from steps

    def _weigh(self, scores: Any, features: Any, act: Any, before: Any) -> Weighed:
        """From the fields of one observation, or of many. It is `Batch.chain`, in as few calls to NumPy as can be."""
        features = np.array(features)
        batch, size = features.shape[:-1], self._size
        outputs = np.exp(features[..., None, :] @ self._weights[act, before])
        mix, rates = outputs[..., :4].reshape(*batch, 2, 2), outputs[..., 4:]
        rates.T[1] *= features.T[_AGENT]
        both = mix @ np.array(scores)
        both = np.exp(both - np.logaddexp.reduce(both, -1, keepdims=True)) + FLOOR
        opening, stay = both[..., 0, :], both[..., 1, :]
        flat = rates @ self._ways
        into = flat.reshape(*batch, size, size)
        into *= opening[..., None]
        flat[..., 0, :: size + 1] += stay
        return into, stay, opening, rates

    def _forward(self, weighed: Weighed | None, memory: Memory) -> Step:
        was = np.asarray(memory[0]) if memory else self.hmm.start
        if weighed is None:
            return Step(was, self._hold, memory, 0.0)
        into, stay, opening, rates = weighed
        if not memory:  # any utterances before this one gave no evidence, and share its topic
            into, stay = np.diagflat(rates @ self._first_ways * opening), 0 * stay
        belief = into.dot(was)
        total = sum(belief.tolist())
        belief /= total
        return Step(belief, into.T, (belief,), 1 - float(was.dot(stay)) / total)


def _by_acts(weights: Floats) -> Floats:
    """(act, act before, FEATURES, 7) The calibration, for the logarithms of a 2 × 2 mix of the scores and the rates."""
    move, restart, opens, replies, continues = weights.T
    columns = np.column_stack([opens, replies, 0 * opens, continues, move, move, restart])
    table = np.tile(columns[: len(FEATURES)], (len(columns), len(columns), 1, 1))
    table[:, :, _ALWAYS] += columns[:, None] + columns
    table[:, :, _ALWAYS, 2] = -np.inf  # the scores for opening a topic have no say in continuing it
    return table
