"""Which topic the chain expects to be opened next, and by which side."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from dialog_topic.core.dialogue import Floats
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.sequence.chain import FLOOR
from dialog_topic.sequence.hmm import Hmm

SHARED = 3  # openings that a topic borrows from the others, in judging who opens it
MOST = 0.9  # how far a topic may belong to one side: the other can still open it
GAIN = 1.3  # a side guessed from the wording is less sure than it should be
SOONER = 0.3  # the power of a topic's chance of ending, beside the others', in the weight of leaving it


class Transitions(NamedTuple):
    start: Floats
    """(topics,)"""
    moves: Floats
    """(topics, topics) With zeros on the diagonal."""
    openers: Floats
    """(topics,) From -1 for a topic that only users open to 1 for one that only agents do."""

    @classmethod
    def estimate(cls, corpus: Corpus, hmm: Hmm) -> Self:
        """Examples count as openings, by whichever side their wording suggests."""
        sides = [[example.manner.side for example in examples] for examples in corpus.examples]
        for dialogue in corpus.dialogues:
            for utterance, (before, topic) in zip(dialogue.utterances[1:], pairwise(dialogue.topics)):
                if topic is not None and before not in (None, topic):
                    sides[topic].append(utterance.manner.side)
        return cls(hmm.start, weighted_moves(hmm), _openers(sides))


def weighted_moves(hmm: Hmm, power: float = 1.0, sooner: float = SOONER) -> Floats:
    """(topics, topics) Where the talk goes from each topic, weighted toward the topics that end sooner."""
    leaving, moves = 1 - hmm.transitions.diagonal() + FLOOR, hmm.moves**power + FLOOR
    np.fill_diagonal(moves, 0)
    weights: Floats = ((leaving / leaving.mean()) ** sooner / (moves.sum(axis=1) + FLOOR))[:, None] * moves
    return weights


def _openers(sides: Sequence[Sequence[float]]) -> Floats:
    """Each topic's mean side, drawn toward that of all the topics."""
    sums, counts = np.array([(sum(each), len(each)) for each in sides]).T
    overall = sums.sum() / (counts.sum() + SHARED)
    means: Floats = np.clip(GAIN * (sums + SHARED * overall) / (counts + SHARED), -MOST, MOST)
    return means
