"""Self-training: unlabelled dialogues add the words that turn up around those that the labels recognise.

Each round, the chain spreads a soft guess over every utterance, and a regression learns to predict those guesses.
Three things keep it from drifting. The guesses stay soft, so a phrase used under every topic points to none.
Each half of the logs is scored by what the other half taught. And the model from the labels always keeps some weight.
"""

import math

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from dialog_topic.builtin.classifiers.linear.supervised import TopicModels
from dialog_topic.builtin.classifiers.linear.training_set import Linear, TrainingSet, mix
from dialog_topic.core.dialogue import Floats
from dialog_topic.core.progress import progress
from dialog_topic.language.acts import REACTIONS
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.sequence.chain import FLOOR, Chain, likelihoods, side_by_side
from dialog_topic.sequence.hmm import Hmm

ROUNDS = 3  # more spreads further, and in the end drifts to whatever else the logs have in common
LEAST_WEIGHT = 0.1  # below this the logs are not worth the time
DISCOUNT = 0.45  # how much of the labels' model gives way to the logs' at full weight
GAIN = 6.0  # nats for a unit of the regression's output
CENTRING = 0.7  # how much of the labels' model's lean to some topics is taken for an error, and not for the truth
CONTINUES = 0.5  # trust in an utterance that continues a topic, beside one that opens it
BLOCK = 20  # utterances in a row that go to the same half: about a dialogue, so that one long log works too
USUAL_LENGTH, LONGEST = 5, 20  # the `topic_length` that the gate's cues assume, and the most that is heeded
PATIENCE = 2.5  # how far a longer one holds the guesses to their topic: above 1, since errors come in runs
RIDGE = 1.0  # higher trusts a rare word less


def self_train(data: TrainingSet, models: TopicModels, corpus: Corpus) -> TopicModels:
    """The models, improved by the utterances without a label if there are enough of those."""
    labelled, unlabelled = data.labelled.sum(), (~data.labelled).sum()
    weight = data.scarcity * unlabelled / (unlabelled + 2 * labelled)
    if weight < LEAST_WEIGHT or data.size == 1:
        return models
    opens, continues = (_anchor(model, data, weight) for model in models)
    anchors = np.array([opens.scores(data), continues.scores(data)])
    matrix, steps = data.features.matrix.astype(np.float32), side_by_side(data.first)
    silent = np.array([utterance.manner.act in REACTIONS for utterance in data.utterances]) & ~data.labelled
    allowed = np.where(data.labelled[:, None], np.eye(data.size)[data.topics] + FLOOR, 1)
    half = np.arange(len(silent)) // BLOCK % 2 == 0
    scores = anchors / (1 - DISCOUNT * weight)
    hmm, length = Hmm.estimate(corpus, []), corpus.scenario.topic_length or USUAL_LENGTH
    patience = PATIENCE * math.log(min(length, LONGEST) / USUAL_LENGTH)

    for _round in progress(range(ROUNDS), "learning from the logs"):
        odds = np.exp(np.where(silent, -20, np.array([u.shift for u in data.utterances]) - patience))[:, None]
        arrive, stay = likelihoods(scores * [[[1]], [[CONTINUES]]] * ~silent[:, None]) * allowed
        guesses, _ = Chain(steps, hmm.start, hmm.moves, stay, odds * arrive, 0 * arrive).forward_backward()
        targets = guesses - np.where(data.labelled[:, None], 1 / data.size, guesses[~data.labelled].mean(axis=0))
        halves = [_ridge(matrix, targets, data.labelled | rows, data.weights) for rows in (half, ~half)]
        scores = anchors + GAIN * weight * np.where(half[:, None], matrix @ halves[1], matrix @ halves[0])

    logs = Linear((halves[0] + halves[1]) / 2, np.zeros(data.size))
    return TopicModels(mix((1, opens), (GAIN * weight, logs)), mix((1, continues), (GAIN * weight, logs)))


def _anchor(model: Linear, data: TrainingSet, weight: float) -> Linear:
    lean = model.scores(data)[~data.labelled].mean(axis=0)
    return mix((1 - DISCOUNT * weight, model._replace(bias=model.bias - CENTRING * weight * lean)))


def _ridge(matrix: Floats, targets: Floats, rows: np.ndarray, weights: Floats) -> Floats:
    """(features, topics) Ridge regression on some rows. Solving all topics at once is many times quicker."""
    inputs, wanted = matrix[rows], targets[rows].astype(np.float32)
    transposed, penalty = inputs.T, (RIDGE / weights[rows, None]).astype(np.float32)

    def gram(flat: Floats) -> Floats:
        duals = flat.reshape(wanted.shape)
        return np.ravel(inputs @ (transposed @ duals) + penalty * duals)

    duals, _ = cg(LinearOperator((wanted.size, wanted.size), gram, dtype=np.float32), wanted.ravel(), maxiter=15)
    found: Floats = transposed @ duals.reshape(wanted.shape)
    return found
