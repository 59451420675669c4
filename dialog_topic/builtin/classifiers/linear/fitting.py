"""Fits the classifier's models, and folds them into its table."""

import numpy as np

from dialog_topic.builtin.classifiers.linear.cases import Cases, Linear
from dialog_topic.builtin.classifiers.linear.from_labels import learn_from_labels
from dialog_topic.builtin.classifiers.linear.from_logs import learn_from_logs
from dialog_topic.builtin.classifiers.linear.gate_fitting import Pairs
from dialog_topic.core.corpus import Corpus
from dialog_topic.core.protocols import State


def fit(corpus: Corpus) -> State:
    cases = Cases(corpus)
    pairs = Pairs(cases)
    models, gates = learn_from_labels(cases), [pairs.fit(0), pairs.fit(1)]
    models, gates = learn_from_logs(cases, models, pairs, gates, corpus)
    centred = [Linear(*(part - part.mean(axis=-1, keepdims=True) for part in model)) for model in models]
    gate_columns = [*(gate.now for gate in gates), *(gate.before for gate in gates), pairs.fit_speaker()]
    weights = np.column_stack([*(model.weights for model in centred), *gate_columns])
    bias = np.concatenate([*(model.bias for model in centred), np.zeros(len(gate_columns))])
    return {
        **cases.features.fold(weights, bias),
        "sides": pairs.sides,
        "cues": [gate.cues.tolist() for gate in gates],
        "unseen": cases.unseen(),
        "usual": float(centred[0].scores(cases).max(axis=1).mean()),
    }
