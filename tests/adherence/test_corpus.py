from dataclasses import replace

import numpy as np
import pytest

import dialog_topic as dt


@pytest.fixture(scope="module")
def calls(call):
    def by(name, dialogue):
        said = (replace(u, speaker=name) if u.speaker == "佐藤" else u for u in dialogue.utterances)
        return replace(dialogue, utterances=tuple(said))

    return [
        call(id="complete"),
        by("鈴木", call("greeting", "offer", "closing", id="no fees")),
        by("鈴木", call("greeting", "greeting", id="greeting")),
        by("オペレーター", call("greeting", "offer", "fees", "closing", id="nameless")),
    ]


@pytest.fixture(scope="module")
def audit(model, calls):
    return dt.audit(model, iter(calls))


def test_calls_keep_their_order_and_the_worst_come_first(audit, calls):
    assert [found.dialogue for found in audit.calls] == calls
    assert [found.dialogue.id for found in audit.worst[:2]] == ["greeting", "no fees"]
    assert audit.notes == []


def test_a_step_has_its_coverage_length_and_usual_position(audit):
    assert audit.steps["fees"] == (2, 0, 2, 0.5, 2, pytest.approx((5 / 9 + 5 / 7) / 2))
    assert audit.steps["greeting"] == (4, 0, 0, 1, 2.5, 0)


def test_endings_and_moves_are_counted(audit):
    assert audit.endings == {"closing": 3, "greeting": 1}
    assert audit.moves["greeting", "offer"] == 3 and audit.moves.total() == 9


def test_operators_are_those_with_a_name_of_their_own_worst_first(audit):
    assert [(name, len(own.calls)) for name, own in audit.operators.items()] == [("鈴木", 2), ("佐藤", 1)]
    assert audit.operators["鈴木"].steps["fees"].missed == 2


def test_the_mean_curve_is_over_the_calls_that_got_that_far(audit):
    means = [np.mean([found.curve[n] for found in audit.calls if n < len(found.curve)]) for n in range(10)]
    np.testing.assert_allclose(audit.curve, means)


def test_with_nothing_required_the_score_is_coverage_and_it_says_so(scenario, call):
    topics = {name: replace(topic, required=False) for name, topic in scenario.topics.items()}
    audit = dt.audit(dt.train(replace(scenario, topics=topics)), [call("greeting", "fees")])
    assert (audit.score, audit.calls[0].missed) == (2 / 5, [])
    assert "coverage" in audit.notes[0] and "coverage" in audit.rule


def test_no_calls_add_up_to_nothing(model):
    audit = dt.audit(model, [])
    assert (audit.score, audit.fit, audit.curve.size, audit.steps["fees"].length) == (0, None, 0, None)


def test_several_processes_give_the_same_records(model, calls, audit):
    assert list(dt.audit(model, calls, jobs=2).records()) == list(audit.records())
