"""A hidden Markov model with a state a topic, whose symbols are each utterance's own best topic."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.core.evidence import Trial
from dialog_topic.language.acts import ASIDES
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.sequence.chain import forward, normalised

STAY = 0.75  # the chance of staying on a topic, until labelled dialogues say otherwise
ARROWS = 0.7  # the share of moves that follow the chart where it has arrows; the rest keeps every move possible
BACK = 0.1  # the chance of going back to the greeting, beside that of any other topic
RIGHT = 0.6  # the chance that an utterance's own best topic is the true one, until labels say otherwise
PRIOR_STRENGTHS = (8, 16, 32, 64, 128)  # in observations; leave-one-out likelihood chooses among them


class Hmm(NamedTuple):
    start: Floats
    """(topics,)"""
    transitions: Floats
    """(topics, topics) From the row's topic to the column's, staying included."""
    emissions: Floats
    """(topics, symbols)"""

    @classmethod
    def estimate(cls, corpus: Corpus, trials: Sequence[Trial]) -> Self:
        """Estimate it from the labels that there are, on top of the scenario's chart."""
        same, chart = np.eye(corpus.size), _chart(corpus)
        firsts, steps, symbols = np.zeros((1, corpus.size)), np.zeros_like(same), np.zeros_like(same)
        for dialogue in corpus.dialogues:
            if len(dialogue.topics) > 1 and dialogue.topics[0] is not None:
                firsts[0, dialogue.topics[0]] += 1
            for before, after in pairwise(dialogue.topics):
                if before is not None and after is not None:
                    steps[before, after] += 1
        for trial in trials:
            for topic, evidence in zip(trial.topics, trial.evidence):
                if topic is not None and evidence is not None and not trial.one_sided:
                    symbols[topic, evidence.best] += 1

        anywhere, stays, moved = np.full_like(firsts, 1 / corpus.size), steps.diagonal(), steps * (1 - same)
        later = normalised(np.array([[BACK if _greets(examples) else 1.0 for examples in corpus.examples]]))
        begins = (1 - ARROWS) * anywhere + ARROWS * same[0] if chart.any() else anywhere  # with its first topic
        elsewhere = normalised((1 - same) * _smooth(moved.sum(axis=0, keepdims=True), later))
        moves = _smooth(moved, normalised((1 - ARROWS) * elsewhere + ARROWS * normalised(chart)))
        usual = (stays.sum() + PRIOR_STRENGTHS[0] * STAY) / (steps.sum() + PRIOR_STRENGTHS[0])
        stay = _smooth(np.column_stack([stays, moved.sum(axis=1)]), np.array([usual, 1 - usual]))[:, :1]
        emissions = normalised(symbols + PRIOR_STRENGTHS[0] * (RIGHT * same + (1 - RIGHT) * anywhere))
        return cls(_smooth(firsts, begins)[0], normalised(stay * same + (1 - stay) * moves), emissions)

    @property
    def moves(self) -> Floats:
        """(topics, topics) Where the talk goes, given that it leaves a topic."""
        return normalised(self.transitions * (1 - np.eye(len(self.start))))

    def forward(self, belief: Floats | None, symbol: int | None) -> tuple[Floats, float]:
        """The belief after one more symbol (None at the start), and that symbol's probability."""
        emitted = 1.0 if symbol is None else self.emissions[:, symbol]
        joint = self.start * emitted if belief is None else forward(belief, self.transitions, 0, emitted)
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


def _greets(examples: Sequence[Parsed]) -> bool:
    """Whether a topic is the greeting, by what its examples do."""
    acts = [{clause.act for clause in example.clauses} for example in examples]
    return 3 * sum("greet" in each and each <= ASIDES for each in acts) > len(acts)


def _smooth(counts: Floats, prior: Floats) -> Floats:
    """Rows of counts as probabilities, under a Dirichlet prior whose strength has the best leave-one-out likelihood."""
    others, totals = np.maximum(counts - 1, 0), np.maximum(counts.sum(axis=1, keepdims=True) - 1, 0)
    strength = max(PRIOR_STRENGTHS, key=lambda n: (counts * np.log((others + n * prior) / (totals + n) + 1e-300)).sum())
    return normalised(counts + strength * prior)
