"""A corpus laid flat, with a row for each example, keyword and utterance."""

from typing import NamedTuple

import numpy as np

from dialog_topic.builtin.classifiers.linear.features import Features
from dialog_topic.core.corpus import Corpus, Labelled
from dialog_topic.core.dialogue import Floats

EXAMPLE_WEIGHT = 3.0  # beside a labelled utterance: examples are chosen to be clear


class Cases:
    def __init__(self, corpus: Corpus) -> None:
        lone = [Labelled([u], [n]) for n in range(corpus.size) for u in [*corpus.examples[n], *corpus.keywords[n]]]
        dialogues = [*lone, *corpus.dialogues]
        self.size = corpus.size
        self.utterances = [utterance for dialogue in dialogues for utterance in dialogue.utterances]
        self.features = Features(self.utterances)
        self.dialogue = np.repeat(np.arange(len(dialogues)), [len(dialogue.topics) for dialogue in dialogues])
        self.first = np.diff(self.dialogue, prepend=-1) > 0
        self.topics = np.array([-1 if topic is None else topic for dialogue in dialogues for topic in dialogue.topics])
        self.labelled = self.topics >= 0
        self.opens = self.labelled & (self.first | (self.topics != np.roll(self.topics, 1)))
        self.weights = np.where(self.dialogue < len(lone), EXAMPLE_WEIGHT, 1)
        self.spoken_labels = int(self.labelled.sum()) - len(lone)


class Linear(NamedTuple):
    """A linear model with a column a topic."""

    weights: Floats
    """(features, topics)"""
    bias: Floats
    """(topics,)"""

    def scores(self, cases: Cases) -> Floats:
        scores: Floats = cases.features.matrix @ self.weights + self.bias
        return scores


def mix(*terms: tuple[float, Linear]) -> Linear:
    """A weighted sum of models."""
    weights, bias = (np.add.reduce([share * model[part] for share, model in terms]) for part in range(2))
    return Linear(weights, bias)
