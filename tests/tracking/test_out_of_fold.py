"""Which labels a classifier is measured on."""

import pytest

import dialog_topic as dt
from dialog_topic.scenario.corpus import Labelled
from dialog_topic.training.out_of_fold import predict_out_of_fold


class Mute:
    @classmethod
    def fit(cls, corpus):
        return cls()

    def classify(self, utterance, memory):
        return None, memory


@pytest.mark.parametrize(
    ("labels", "measured"),
    [("0000011111", True), ("00000111-1", True), ("0-0-0-1-1-", True), ("----01----", False), ("000011----", False)],
)
def test_scattered_corrections_are_no_measure_of_a_classifier(labels, measured):
    said = [dt.Parsed("", [], "AB"[n % 2]) for n in range(len(labels))]
    dialogue = Labelled(said, [None if label == "-" else int(label) for label in labels])
    trials = predict_out_of_fold(dt.Corpus(dt.Scenario(), [], [], [dialogue] * 3), Mute.fit, Mute())
    assert [set(trial.topics) != {None} for trial in trials if not trial.one_sided] == [measured] * 3
