"""Fits the classifier's models, and folds them into its table."""

import numpy as np

from dialog_topic.builtin.classifiers.linear.gate_fitting import Pairs
from dialog_topic.builtin.classifiers.linear.self_training import self_train
from dialog_topic.builtin.classifiers.linear.supervised import fit_topics
from dialog_topic.builtin.classifiers.linear.training_set import Linear, TrainingSet
from dialog_topic.core.evidence import State
from dialog_topic.scenario.corpus import Corpus


def fit(corpus: Corpus) -> State:
    data = TrainingSet(corpus)
    pairs = Pairs(data)
    models, gates = fit_topics(data), [pairs.fit(0), pairs.fit(1)]
    models, gates = self_train(data, models, pairs, gates, corpus)
    centred = [Linear(*(part - part.mean(axis=-1, keepdims=True) for part in model)) for model in models]
    gate_columns = [*(gate.now for gate in gates), *(gate.before for gate in gates), pairs.fit_speaker()]
    weights = np.column_stack([*(model.weights for model in centred), *gate_columns])
    bias = np.concatenate([*(model.bias for model in centred), np.zeros(len(gate_columns))])
    return {
        **data.features.fold(weights, bias),
        "sides": pairs.sides,
        "cues": [gate.cues.tolist() for gate in gates],
        "unseen": data.unseen(),
        "usual": float(centred[0].scores(data).max(axis=1).mean()),
    }
