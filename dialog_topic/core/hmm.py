"""A hidden Markov model with a state a topic, whose symbols are each utterance's own best topic."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from dialog_topic.core.corpus import Corpus
from dialog_topic.core.dialogue import Floats
from dialog_topic.core.evidence import Trial

STAY = 0.75  # the chance of staying on a topic, until labelled dialogues say otherwise
ARROWS = 0.7  # the share of moves that follow the chart where it has arrows; the rest keeps every move possible
RIGHT = 0.6  # the chance that an utterance's own best topic is the true one, until labels say otherwise
PRIOR = 4.0  # how many observations those three guesses are worth: more is steadier, fewer learns sooner


class Hmm(NamedTuple):
    start: Floats
    """(topics,)"""
    transitions: Floats
    """(topics, topics) From the row's topic to the column's, staying included."""
    emissions: Floats
    """(topics, symbols)"""

    @classmethod
    def count(cls, corpus: Corpus, trials: Sequence[Trial]) -> Self:
        """Estimate it from the labels that there are, on top of the scenario's chart."""
        same, chart = np.eye(corpus.size), _chart(corpus)
        start = np.full(corpus.size, 1 / corpus.size)
        if chart.any():  # a chart begins with its first topic
            start = (1 - ARROWS) * start + ARROWS * same[0]
        moves = _rows((1 - ARROWS) * _rows(1 - same) + ARROWS * _rows(chart))
        start, transitions = PRIOR * start, PRIOR * (same * STAY / (1 - STAY) + moves)
        emissions = PRIOR * (RIGHT * same + (1 - RIGHT) / corpus.size)
        for dialogue in corpus.dialogues:
            if len(dialogue.topics) > 1 and dialogue.topics[0] is not None:
                start[dialogue.topics[0]] += 1
            for before, after in pairwise(dialogue.topics):
                if before is not None and after is not None:
                    transitions[before, after] += 1
        for trial in trials:
            for topic, evidence in zip(trial.topics, trial.evidence):
                if topic is not None and evidence is not None and not trial.one_sided:
                    emissions[topic, evidence.best] += 1
        return cls(start / start.sum(), _rows(transitions), _rows(emissions))

    @property
    def moves(self) -> Floats:
        """(topics, topics) Where the talk goes, given that it leaves a topic."""
        return _rows(self.transitions * (1 - np.eye(len(self.start))))

    def forward(self, belief: Floats | None, symbol: int | None) -> tuple[Floats, float]:
        """The belief after one more symbol (None at the start), and that symbol's probability."""
        ahead = self.start if belief is None else belief @ self.transitions
        joint = ahead if symbol is None else ahead * self.emissions[:, symbol]
        probability = float(joint.sum())
        return joint / probability, probability

    def log_q(self, symbols: Sequence[int]) -> Floats:
        """(symbols,) Tajima et al.'s fit to the script, log P(first n symbols) / n, for every n."""
        belief, probabilities = None, []
        for symbol in symbols:
            belief, probability = self.forward(belief, symbol)
            probabilities.append(probability)
        curve: Floats = np.log(probabilities).cumsum() / np.arange(1, len(symbols) + 1)
        return curve


def _chart(corpus: Corpus) -> Floats:
    """(topics, topics) 1 where the scenario has an arrow to another topic."""
    number = {name: n for n, name in enumerate(corpus.scenario.topics)}
    chart = np.zeros((corpus.size, corpus.size))
    for name, topic in corpus.scenario.topics.items():
        chart[number[name], [number[other] for other in topic.next if other != name]] = 1
    return chart


def _rows(counts: Floats) -> Floats:
    """Each row scaled to sum to 1, unless it is all zeros."""
    scaled: Floats = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-300)
    return scaled
