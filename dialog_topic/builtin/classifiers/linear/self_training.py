"""Self-training: unlabelled dialogues add the words that turn up around those that the labels recognise.

It is expectation-maximisation. The tracker's own chain gives every utterance a posterior, with the labels held fixed,
and a ridge regression learns to predict those posteriors. They stay soft, so a phrase used under every topic points to
none. Each half of the logs is scored by what the other half taught, so that an error cannot confirm itself.
"""

import math

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from dialog_topic.builtin.classifiers.linear.gate import Gates
from dialog_topic.builtin.classifiers.linear.off_script import by_clarity
from dialog_topic.builtin.classifiers.linear.supervised import TopicModels
from dialog_topic.builtin.classifiers.linear.training_set import Linear, TrainingSet, mix
from dialog_topic.builtin.logistic import logistic
from dialog_topic.core.dialogue import Floats
from dialog_topic.core.evidence import Evidence
from dialog_topic.core.progress import progress
from dialog_topic.language.acts import has_subject
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.sequence.calibration import FEATURES, Batch, observe, shipped
from dialog_topic.sequence.chain import FLOOR, side_by_side
from dialog_topic.sequence.hmm import Hmm
from dialog_topic.sequence.transitions import Transitions

ROUNDS = 4  # more spreads further, and in the end drifts to whatever else the logs have in common
LEAST_WEIGHT = 0.1  # below this the logs are not worth the time
DISCOUNT = 0.45  # how much of the labels' model gives way to the logs' at full weight
GAIN = 8.0  # nats for a unit of the regression's output
BLOCK = 20  # utterances in a row that go to the same half: about a dialogue, so that one long log works too
USUAL_LENGTH, LONGEST = 5, 20  # the `topic_length` that the shift model assumes, and the most that is heeded
PATIENCE = 1.5  # how far a longer one holds the guesses to their topic: above 1, since errors come in runs
RIDGE = 0.7  # higher trusts a rare word less
CLEAR = 0.8  # the quantile of the best scores that is usual for an utterance that names its topic

_LEARNED, _OFF_SCRIPT = FEATURES.index("learned shift"), FEATURES.index("off script")


def self_train(data: TrainingSet, models: TopicModels, gates: Gates, corpus: Corpus) -> tuple[TopicModels, Gates]:
    """The models and gates, improved by the utterances without a label if there are enough of those."""
    labelled, unlabelled = data.labelled.sum(), (~data.labelled).sum()
    weight = unlabelled / (unlabelled + 2 * labelled)
    if weight < LEAST_WEIGHT or data.size == 1:
        return models, gates
    opens, continues = (_anchor(model, data, weight) for model in models)
    anchors = np.array([opens.scores(data), continues.scores(data)])
    matrix, half = data.features.matrix.astype(np.float32), np.arange(len(data.first)) // BLOCK % 2 == 0
    expectation = Expectation(data, corpus)
    by_labels, scores = gates.log_odds(data), anchors / (1 - DISCOUNT * weight)
    rate = prior = -PATIENCE * math.log(min(corpus.scenario.topic_length or USUAL_LENGTH, LONGEST) / USUAL_LENGTH)
    # Labels put where a model was in doubt bunch within topics, so the logs may take back what they took off the rate.
    highest = prior - min(0.0, float(by_labels[~data.labelled].mean()))

    for _round in progress(range(ROUNDS), "learning from the logs"):
        guesses, shifts, expected = expectation(scores, by_labels + rate)
        targets = guesses - np.where(data.labelled[:, None], 1 / data.size, guesses[~data.labelled].mean(axis=0))
        halves = [_ridge(matrix, targets, data.labelled | rows, data.weights) for rows in (half, ~half)]
        scores = anchors + GAIN * weight * np.where(half[:, None], matrix @ halves[1], matrix @ halves[0])
        # Logs can show that topics last longer than was thought. What looks like the opposite is as often noise.
        rows = ~(data.first | expectation.silent)
        inputs = np.column_stack([expected - rate, np.ones(len(rows))])[rows]
        rate = min(highest, logistic(inputs, shifts[rows], np.array([1, prior]), np.array([0.0, 1.0]))[1])

    logs = Linear((halves[0] + halves[1]) / 2, np.zeros(data.size))
    models = TopicModels(mix((1, opens), (GAIN * weight, logs)), mix((1, continues), (GAIN * weight, logs)))
    return models, gates.raised(rate)


class Expectation:
    """The E-step: forward-backward under the calibration that ships."""

    def __init__(self, data: TrainingSet, corpus: Corpus) -> None:
        self.silent = (
            ~np.array([has_subject(utterance) for utterance in data.utterances]) & ~data.labelled & ~data.first
        )
        self._allowed = np.where(data.labelled[:, None], np.eye(data.size)[data.topics] + FLOOR, 1)
        self._transitions = Transitions.estimate(corpus, Hmm.estimate(corpus, []))
        seen = (observe(utterance, Evidence(np.zeros(1)), data.size) for utterance in data.utterances)
        self._batch = Batch.of([[(each, -1) for each in seen if each]])._replace(steps=side_by_side(data.first))

    def __call__(self, scores: Floats, learned: Floats) -> tuple[Floats, Floats, Floats]:
        """The posteriors of the topics (utterances, topics) and of a shift, and the prior log-odds of a shift."""
        scores = scores - scores.mean(axis=2, keepdims=True)
        best, features = scores[0].max(axis=1), self._batch.features
        features[:, _LEARNED], features[:, _OFF_SCRIPT] = (
            learned,
            by_clarity(best / np.quantile(best, CLEAR), np.log) / 3,
        )
        chain = self._batch._replace(scores=scores).chain(shipped(), self._transitions)
        opening = self._allowed * ~self.silent[:, None]
        stay = self._allowed * np.where(self.silent[:, None], 1, chain.stay)
        posteriors = chain._replace(stay=stay, arrive=chain.arrive * opening, restart=chain.restart * opening)
        return *posteriors.forward_backward(), np.log((chain.arrive + chain.restart).sum(axis=1))


def _anchor(model: Linear, data: TrainingSet, weight: float) -> Linear:
    """The labels' model, discounted, and without its lean toward some topics over the logs as a whole."""
    lean = model.scores(data)[~data.labelled].mean(axis=0)
    return mix((1 - DISCOUNT * weight, model._replace(bias=model.bias - weight * lean)))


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
