from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from dialog_topic.evaluation.measures import Evaluation, Outcome, calibration_error, pk

quick = settings(max_examples=60, derandomize=True, deadline=None, database=None)

topics = st.sampled_from(["a", "b", "c", None])
rows = st.tuples(topics, topics, st.floats(0, 1), topics)
corpora = st.lists(st.lists(rows, min_size=1, max_size=12), min_size=1, max_size=4).filter(
    lambda corpus: any(row[0] for dialogue in corpus for row in dialogue)
)


def outcome(labels, live, name="call"):
    labels, live = ([None if letter == "-" else letter for letter in each] for each in (labels, live))
    return Outcome("a.txt", name, labels, live, [1.0] * len(live), live)


@quick
@given(corpora)
def test_accuracy_topic_scores_and_confusions_are_scikit_learns(corpus):
    result = Evaluation.of([Outcome("", str(n), *zip(*dialogue)) for n, dialogue in enumerate(corpus)])
    labels, live, _, final = zip(*([str(cell) for cell in row] for dialogue in corpus for row in dialogue if row[0]))
    assert result.utterances == len(labels)
    assert result.live == pytest.approx(metrics.accuracy_score(labels, live))
    assert result.final == pytest.approx(metrics.accuracy_score(labels, final))

    names = sorted(set(labels))
    expected = zip(*metrics.precision_recall_fscore_support(labels, live, labels=names, average=None, zero_division=0))
    assert sorted(result.topics) == names
    for score, row in zip(map(result.topics.get, names), expected):
        assert (score.precision, score.recall, score.f1, score.utterances) == pytest.approx(row)

    order = ["a", "b", "c", "None"]
    table = metrics.confusion_matrix(labels, live, labels=order)
    wrong = {(a, b): table[i, j] for i, a in enumerate(order) for j, b in enumerate(order) if i != j and table[i, j]}
    assert {(c.label, str(c.answer)): c.utterances for c in result.confusions} == wrong
    assert [c.utterances for c in result.confusions] == sorted(wrong.values(), reverse=True)


@quick
@given(st.lists(st.tuples(st.integers(0, 64), st.booleans()), min_size=1))
def test_calibration_error_is_the_weighted_gap_in_each_tenth(answers):
    gaps = 0
    for tenth in range(10):
        if inside := [(sure / 64, right) for sure, right in answers if min(sure * 10 // 64, 9) == tenth]:
            confidence, accuracy = (sum(column) / len(inside) for column in zip(*inside))
            gaps += abs(confidence - accuracy) * len(inside) / len(answers)
    assert calibration_error([sure / 64 for sure, _ in answers], [r for _, r in answers]) == pytest.approx(gaps)


@quick
@given(st.lists(st.tuples(st.sampled_from("aaab"), st.sampled_from("aab")), min_size=3, max_size=40))
def test_pk_is_the_share_of_windows_that_disagree_about_a_boundary(pairs):
    labels, answers = zip(*pairs)
    k = max(2, round(len(labels) / len(list(groupby(labels))) / 2))
    windows = [slice(start, start + k + 1) for start in range(len(labels) - k)]
    wrong = [(len(set(labels[window])) == 1) != (len(set(answers[window])) == 1) for window in windows]
    assert pk(labels, answers) == pytest.approx(sum(wrong) / len(wrong))


def test_delay_is_over_the_changes_that_are_followed():
    result = Evaluation.of([outcome("aabbbccdd", "aaaabbbdd")])
    assert (result.delay, result.missed_changes) == pytest.approx(((2 + 0) / 2, 1 / 3))


def test_an_unlabelled_stretch_shows_neither_a_change_nor_a_boundary():
    result = Evaluation.of([outcome("aa--bb", "aaaaaa")])
    assert (result.pk, result.delay, result.missed_changes) == (None, None, None)


def test_the_worst_dialogues_come_first_and_faultless_ones_are_left_out():
    outcomes = [outcome("aa", "aa", "right"), outcome("aa", "ab", "half"), outcome("a-", "-a", "wrong")]
    result = Evaluation.of([*outcomes, outcome("--", "aa", "unlabelled")])
    assert [(score.dialogue, score.live) for score in result.worst] == [("wrong", 0), ("half", 0.5)]
    assert result.dialogues == 3
