"""Fits the classifier's models, and folds them into its table."""

from dialog_topic.builtin.classifiers.linear.gate import fit_gates
from dialog_topic.builtin.classifiers.linear.self_training import self_train
from dialog_topic.builtin.classifiers.linear.supervised import fit_topics
from dialog_topic.builtin.classifiers.linear.training_set import TrainingSet
from dialog_topic.core.evidence import State
from dialog_topic.scenario.corpus import Corpus


def fit(corpus: Corpus) -> State:
    data = TrainingSet(corpus)
    models, gates = fit_topics(data), fit_gates(data)
    models, gates = self_train(data, models, gates, corpus)
    for model in models:  # scores are up to a constant, and the off-script score wants them around zero
        for part in model:
            part -= part.mean(axis=-1, keepdims=True)
    return {
        **data.features.fold([*models, gates.words]),
        "speakers": gates.speakers,
        "slopes": gates.slopes,
        "scarcity": data.scarcity,
        "unseen": data.unseen(),
        "usual": float(models.opens.scores(data)[~data.written].max(axis=1).mean()),
    }
