"""What a user's labels add to the shift model: the words that open and end topics in their own dialogues.

There are two gates: one for when the speakers take turns, and one for when the same side speaks again.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from dialog_topic.builtin.classifiers.linear.training_set import Linear, TrainingSet
from dialog_topic.builtin.logistic import logistic
from dialog_topic.core.dialogue import Floats
from dialog_topic.language.acts import act_model, without_speakers

# Standard deviations of the weights' priors: more learns more from many labels, and overfits a few.
SPREAD = 2.0
BIAS_SPREAD = 1.0
SLOPE_SPREAD = 0.3
NAMELESS = 0.5  # the weight of each pair's copy without speakers, from which the words learn who opens topics
MAIN_SPEAKER = 0.15  # the share of utterances from which a name is worth learning


class Gates(NamedTuple):
    words: Linear
    """Four columns of log-odds: for this utterance in either gate, and then for the next."""
    speakers: dict[str, list[float]]
    """What each of the main speakers, by role or name, adds in either gate."""
    slopes: list[float]
    """What each unit of the shift model's log-odds adds in either gate: -1 cancels it."""

    def log_odds(self, data: TrainingSet) -> Floats:
        """(utterances,) What the gates add at each."""
        columns = self.words.scores(data)
        both = columns[:, :2] + np.roll(columns[:, 2:], 1, axis=0)
        both += [self.speakers.get(name, (0, 0)) for name in _names(data)]
        both += np.outer([utterance.shift for utterance in data.utterances], self.slopes)
        log_odds: Floats = (
            np.where([utterance.same_speaker for utterance in data.utterances], both[:, 1], both[:, 0]) * ~data.first
        )
        return log_odds

    def raised(self, log_odds: float) -> Gates:
        return self._replace(words=self.words._replace(bias=self.words.bias + log_odds * np.array([1, 1, 0, 0])))


def fit_gates(data: TrainingSet) -> Gates:
    """Logistic regressions on the labelled pairs, which start from the shift model's log-odds."""
    matrix, names = data.features.matrix, _names(data)
    main = [name for name, count in Counter(names).items() if name and count > MAIN_SPEAKER * len(names)]
    spread = np.repeat([SLOPE_SPREAD, BIAS_SPREAD, SPREAD], [1, 1 + len(main), 2 * matrix.shape[1]])
    found, pairs = np.tile(np.eye(1, len(spread)), (2, 1)), list(_labelled_pairs(data))
    for gate in (0, 1):
        if own := [pair for pair in pairs if pair.same_speaker == gate]:
            before, now, log_odds, _, named = map(np.array, zip(*own))
            fixed = [log_odds, np.ones(len(own)), *(named & (np.take(names, now) == name) for name in main)]
            inputs = sparse.hstack([sparse.csr_array(np.transpose(fixed)), matrix[now], matrix[before]], format="csr")
            shifted = data.topics[now] != data.topics[before]
            found[gate] = logistic(inputs, shifted, found[gate], spread, np.where(named, 1, NAMELESS))
    words = Linear(np.hstack(np.split(found.T[2 + len(main) :], 2)), np.append(found[:, 1], [0, 0]))
    return Gates(words, dict(zip(main, found.T[2:].tolist())), (found[:, 0] - 1).tolist())


def _names(data: TrainingSet) -> list[str]:
    return [utterance.role or utterance.speaker or "" for utterance in data.utterances]


class Pair(NamedTuple):
    """Two rows, and what the shift model makes of them."""

    before: int
    now: int
    log_odds: float
    same_speaker: bool
    named: bool


def _labelled_pairs(data: TrainingSet) -> Iterator[Pair]:
    """Neighbours, with their speakers' names and without, and each speaker's turns as a bot hears one side alone."""
    usable, said = (data.labelled & ~data.written).tolist(), data.utterances
    for rows in np.split(np.arange(len(said)), np.flatnonzero(data.first)[1:]):
        if sum(usable[rows[0] : rows[-1] + 1]) < 2:
            continue
        turns = defaultdict[int, list[int]](list)
        for n in rows.tolist():
            turns[said[n].manner.speaker].append(n)
        for before, now in sorted({pair for own in [rows.tolist(), *turns.values()] for pair in pairwise(own)}):
            if usable[before] and usable[now]:
                yield Pair(before, now, *act_model().shift(said[before].manner, said[now].manner)[:2], True)
        if len(turns) > 1:
            for now, nameless in zip(rows[1:].tolist(), without_speakers(said[n] for n in rows)[1:]):
                if usable[now - 1] and usable[now]:
                    yield Pair(now - 1, now, nameless.shift, nameless.same_speaker, False)
