"""A corpus laid flat, with a row for each example, keyword and utterance."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from dialog_topic.builtin.classifiers.linear.features import Features
from dialog_topic.core import limits
from dialog_topic.core.dialogue import CONTENT, Floats
from dialog_topic.core.errors import ModelError
from dialog_topic.language.thesaurus import senses
from dialog_topic.scenario.corpus import Corpus, Labelled

EXAMPLE_WEIGHT = 3.0  # beside a labelled utterance: examples are chosen to be clear
SMOOTHING_COUNT = 0.3  # for topics with no labelled follow-ups
PLENTY = 60  # the labelled utterances a topic at which scarcity is a half
NEW_WORDS = 200  # taken as seen once: a few examples are more alike than the talk that they stand for


class TrainingSet:
    def __init__(self, corpus: Corpus) -> None:
        lone = [Labelled([u], [n]) for n in range(corpus.size) for u in [*corpus.examples[n], *corpus.keywords[n]]]
        dialogues = [*lone, *corpus.written, *corpus.dialogues]
        self.size = corpus.size
        self.utterances = [utterance for dialogue in dialogues for utterance in dialogue.utterances]
        self.dialogue = np.repeat(np.arange(len(dialogues)), [len(dialogue.topics) for dialogue in dialogues])
        self.first = np.diff(self.dialogue, prepend=-1) > 0
        self.written = (self.dialogue >= len(lone)) & (self.dialogue < len(lone) + len(corpus.written))
        self.topics = np.array([-1 if topic is None else topic for dialogue in dialogues for topic in dialogue.topics])
        self.labelled = self.topics >= 0
        before = np.where(np.roll(self.labelled | self.first, 1), np.roll(self.topics, 1), np.roll(self.topics, 2))
        self.opens = self.labelled & (self.first | ((before >= 0) & (before != self.topics)))
        """Known to open a topic, by the label before or, where only one side is labelled, the one before that."""
        self.scarcity = 1 / (1 + (int(self.labelled.sum()) - len(lone)) / (PLENTY * self.size))
        """From 1 with only examples toward 0 with many labels. Each safeguard for small data fades with it."""
        self.weights = np.where(self.dialogue < len(lone), EXAMPLE_WEIGHT, self._evened() ** self.scarcity)
        self.features = Features(self.utterances, self.scarcity)
        _check_size(self.features.words.shape[1], self.size)

    def unseen(self) -> float:
        """The share of a new dialogue's content words that will be unknown, by Good and Turing's estimate."""
        dialogues = zip(self.dialogue.tolist(), self.utterances)
        said = {(token, n) for n, utterance in dialogues for token in utterance.tokens if token.pos in CONTENT}
        uses = {(senses(token)[0] if senses(token) else token.surface, n) for token, n in said}
        once = list(Counter(word for word, _ in uses).values()).count(1)
        return (once + NEW_WORDS) / (len(uses) + NEW_WORDS)

    def _evened(self) -> Floats:
        """Weights that give each topic about as much follow-up weight as the rarer ones have.

        Otherwise the topics of the first few labelled dialogues would own every "thank you" and "I see".
        """
        running = self.labelled & ~self.opens
        counts = np.bincount(self.topics[running], minlength=self.size)
        shares = np.minimum(1, (np.quantile(counts, 0.25) + SMOOTHING_COUNT) / np.maximum(counts, 1))
        return np.where(running, shares[self.topics], 1)


def _check_size(features: int, topics: int) -> None:
    """Refuse now what could not be saved, since fitting it would take many times as much memory."""
    if (size := features * topics * 8) > limits.MODEL_BYTES:  # a topic has two columns of float32
        raise ModelError(
            f"{topics:,} topics over these words make a model of {size >> 20:,} MB, and the limit is "
            f"{limits.MODEL_BYTES >> 20:,} MB; train on fewer topics or fewer dialogues"
        )


class Linear(NamedTuple):
    """A linear model with a column a topic."""

    weights: Floats
    """(features, topics)"""
    bias: Floats
    """(topics,)"""

    def scores(self, data: TrainingSet) -> Floats:
        scores: Floats = data.features.matrix.astype(np.float32) @ self.weights + self.bias
        return scores


def mix(*terms: tuple[float, Linear]) -> Linear:
    """A weighted sum of models. With many topics the weights are large, so it makes no more copies than it must."""
    (share, first), *rest = terms
    weights = np.multiply(share, first.weights, dtype=np.float32)
    for share, model in rest:
        weights += np.multiply(share, model.weights, dtype=np.float32)
    return Linear(weights, np.sum([share * model.bias for share, model in terms], axis=0))
