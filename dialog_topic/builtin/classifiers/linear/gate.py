"""What a user's labels add to the shift model: the words that open and end topics in their own dialogues.

There are two gates: one for when the speakers take turns, and one for when the same side speaks again.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from dialog_topic.builtin.classifiers.linear.training_set import Linear, TrainingSet
from dialog_topic.builtin.logistic import logistic
from dialog_topic.core.dialogue import Floats
from dialog_topic.language.acts import act_model

# Standard deviations of the weights' priors: more learns more from many labels, and overfits a few.
SPREAD = 2.0
BIAS_SPREAD = 1.0
SPEAKER_SPREAD = 0.25  # small, so that the words learn who opens topics, and a gate works without names
MAIN_SPEAKER = 0.15  # the share of utterances from which a name is worth learning


class Gates(NamedTuple):
    words: Linear
    """Four columns of log-odds: for this utterance in either gate, and then for the next."""
    speakers: dict[str, list[float]]
    """What each of the main speakers, by role or name, adds in either gate."""

    def log_odds(self, data: TrainingSet) -> Floats:
        """(utterances,) What the gates add at each."""
        columns = self.words.scores(data)
        both = columns[:, :2] + np.roll(columns[:, 2:], 1, axis=0)
        both += [self.speakers.get(name, (0, 0)) for name in _names(data)]
        log_odds: Floats = (
            np.where([utterance.same_speaker for utterance in data.utterances], both[:, 1], both[:, 0]) * ~data.first
        )
        return log_odds

    def raised(self, log_odds: float) -> Gates:
        return self._replace(words=self.words._replace(bias=self.words.bias + log_odds * np.array([1, 1, 0, 0])))


def fit_gates(data: TrainingSet) -> Gates:
    """Logistic regressions on the labelled pairs, with the shift model's log-odds as an offset."""
    matrix, pairs = data.features.matrix, _labelled_pairs(data)
    names = _names(data)
    main = [name for name, count in Counter(names).items() if name and count > MAIN_SPEAKER * len(names)]
    shifts = [act_model().shift(data.utterances[before].manner, data.utterances[now].manner) for before, now in pairs]
    fixed = np.array([(shift[0], 1, *(names[now] == name for name in main)) for shift, (_, now) in zip(shifts, pairs)])
    spread = np.repeat([0, BIAS_SPREAD, SPEAKER_SPREAD, SPREAD], [1, 1, len(main), 2 * matrix.shape[1]])
    found = np.zeros((2, len(spread)))
    for gate in (0, 1):
        if rows := [n for n, (_, same, _) in enumerate(shifts) if same == gate]:
            before, now = np.array(pairs)[rows].T
            inputs = sparse.hstack([sparse.csr_array(fixed[rows]), matrix[now], matrix[before]], format="csr")
            found[gate] = logistic(inputs, data.topics[now] != data.topics[before], np.eye(1, len(spread))[0], spread)
    words = np.hstack(np.split(found.T[2 + len(main) :], 2))
    return Gates(Linear(words, np.append(found[:, 1], [0, 0])), dict(zip(main, found.T[2:].tolist())))


def _names(data: TrainingSet) -> list[str]:
    return [utterance.role or utterance.speaker or "" for utterance in data.utterances]


def _labelled_pairs(data: TrainingSet) -> Sequence[tuple[int, int]]:
    """Neighbouring utterances, and each speaker's neighbouring turns, as a bot hears them that is fed one side only."""
    dialogues, turns = data.dialogue.tolist(), dict[tuple[int, int], list[int]]()
    pairs = {(n - 1, n) for n in np.flatnonzero(~data.first).tolist()}
    for n, utterance in enumerate(data.utterances):
        turns.setdefault((dialogues[n], utterance.manner.speaker), []).append(n)
    pairs.update(pair for own in turns.values() for pair in pairwise(own))
    labelled = (data.labelled & ~data.written).tolist()
    return sorted((before, now) for before, now in pairs if labelled[before] and labelled[now])
