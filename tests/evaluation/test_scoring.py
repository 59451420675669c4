from dataclasses import replace

import pytest

import dialog_topic as dt
from dialog_topic.evaluation import scoring

SAID = {"fees": "料金は月額いくらですか", "booking": "土曜日に予約をお願いします"}
SCENARIO = dt.Scenario({"01": dt.Topic("料金", (SAID["fees"],)), "booking": dt.Topic(examples=(SAID["booking"],))})


def call(number, labels=tuple(SAID)):
    texts = [f"{text} {number}" for text in SAID.values()]
    return dt.Dialogue(str(number), tuple(dt.Utterance(text, topic=label) for text, label in zip(texts, labels)))


@pytest.fixture(scope="module")
def model():
    return dt.train(SCENARIO)


@pytest.mark.parametrize("label", ["01", "1", "1.0", " 料金 ", "０１"])
def test_a_label_finds_its_topic_by_id_or_title_even_after_a_spreadsheet(model, label):
    result = dt.evaluate(model, [call(1, [label, " Booking"])])
    assert (result.live, list(result.topics)) == (1, ["01", "booking"])


def test_wrong_answers_are_counted(model):
    assert dt.evaluate(model, [call(1, ["booking", "booking"])]).live == 0.5


@pytest.mark.parametrize(("labels", "problem"), [([None, None], "no utterance has a label"), (["x", "y"], "no topic")])
def test_missing_or_foreign_labels_are_refused(model, labels, problem):
    with pytest.raises(dt.TranscriptError, match=problem):
        dt.evaluate(model, [call(1, labels)])


def test_a_label_that_training_never_saw_is_scored_as_wrong(caplog):
    model = dt.train([call(n) for n in range(3)])
    assert dt.evaluate(model, [call(9, ["fees", "refund"])]).topics["refund"].recall == 0
    assert "refund" in caplog.text


def test_no_fold_is_scored_by_a_model_that_saw_its_dialogues_or_their_copies(monkeypatch):
    dialogues = [*map(call, range(5)), replace(call(0), id="copy")]
    seen, scored = {}, []

    def train(scenario, given, method):
        model = dt.train(scenario, given, method=method)
        seen[model] = [dialogue.utterances for dialogue in given]
        return model

    def replay(model, dialogue):
        assert dialogue.utterances not in seen[model]
        scored.append(dialogue.id)
        return dt.replay(model, dialogue)

    monkeypatch.setattr(scoring, "train", train)
    monkeypatch.setattr(scoring, "replay", replay)
    assert dt.cross_validate(None, dialogues, 3).dialogues == 6
    assert (len(seen), sorted(scored)) == (3, ["0", "1", "2", "3", "4", "copy"])


def test_one_dialogue_cannot_be_cross_validated():
    with pytest.raises(dt.TranscriptError, match="two labelled dialogues"):
        dt.cross_validate(None, [call(1), call(1)])


def test_folds_are_needed_if_the_scenario_teaches_nothing_or_these_very_dialogues():
    scenario = dt.Scenario.load("support-desk")
    assert scoring.needs_folds(dt.Scenario(), [call(1)])
    assert scoring.needs_folds(scenario, dt.read(scenario.source.replace("scenario.yaml", "corpus.txt"))[:1])
    assert not scoring.needs_folds(scenario, [call(1)])
