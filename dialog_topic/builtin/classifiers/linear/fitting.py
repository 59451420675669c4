"""Fits the classifier's models, and folds them into its table."""

import numpy as np

from dialog_topic.builtin.classifiers.linear.gate import fit_gates
from dialog_topic.builtin.classifiers.linear.self_training import self_train
from dialog_topic.builtin.classifiers.linear.supervised import fit_topics
from dialog_topic.builtin.classifiers.linear.training_set import Linear, TrainingSet
from dialog_topic.core.evidence import State
from dialog_topic.scenario.corpus import Corpus


def fit(corpus: Corpus) -> State:
    data = TrainingSet(corpus)
    models, gates = fit_topics(data), fit_gates(data)
    models = self_train(data, models, corpus)
    centred = [Linear(*(part - part.mean(axis=-1, keepdims=True) for part in model)) for model in models]
    weights = np.column_stack([*(model.weights for model in centred), gates.words.weights])
    bias = np.concatenate([*(model.bias for model in centred), gates.words.bias])
    return {
        **data.features.fold(weights, bias),
        "speakers": gates.speakers,
        "scarcity": data.scarcity,
        "unseen": data.unseen(),
        "usual": float(centred[0].scores(data).max(axis=1).mean()),
    }
