"""The parts of a verdict, each by itself."""

from dataclasses import replace

import numpy as np
import pytest

import dialog_topic as dt
from dialog_topic.adherence.call import Check
from dialog_topic.adherence.scoring import score
from dialog_topic.language.clauses import sentences
from dialog_topic.scenario.corpus import Labelled
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.passages import Point
from dialog_topic.tracking.wording import Wording
from dialog_topic.training.thresholds import DEFAULT, LABELLED, learn, threshold

SCENARIO = dt.Scenario({"identity": dt.Topic(required=True), "fees": dt.Topic(required=True)})
parser = Parser(SCENARIO)
parse = parser.parse


def strengths(scores, belief):
    said = parse("It is ten dollars a month", "agent")
    return Point(said, [said], [said], dt.Evidence(np.array(scores, float)), np.array(belief)).strengths()


@pytest.mark.parametrize(
    ("scores", "belief", "enough"),
    [
        ([0, 9], [0.01, 0.99], [1]),
        ([9, 0], [0.01, 0.99], []),  # the chart alone for one step, and a word in passing for the other
        ([0, 0], [0.01, 0.99], []),
        ([8, 9, 0, 0], [0.99, 0.01, 0, 0], [0]),  # the course of the talk chooses between two
    ],
)
def test_a_step_needs_both_the_clause_s_own_evidence_and_the_belief(scores, belief, enough):
    assert [step for step, strength in strengths(scores, belief).items() if strength > DEFAULT] == enough


@pytest.mark.parametrize(
    ("text", "speaker", "in_passing"),
    [("It is ten dollars a month", "agent", True), ("Thanks, goodbye", "user", False)],
)
def test_a_slight_mention_counts_for_less_only_on_a_step_that_nobody_must_take(text, speaker, in_passing):
    said = parse(text, speaker)
    point = Point(said, [said], [said], dt.Evidence(np.array([0.0, 9.0])), np.array([0.05, 0.95]), in_passing)
    assert point.strengths(subjects={1})[1] < DEFAULT < point.strengths()[1]


@pytest.mark.parametrize(
    ("text", "count"),
    [("It is 9.5 percent. Is that OK?!", 2), ("無料です。よろしいですか？はい", 3), ("", 1), ("...", 1)],
)
def test_sentences_end_at_stops_and_keep_every_word(text, count):
    found = list(sentences(parse(text), None))
    assert len(found) == count
    assert [token for sentence in found for clause in sentence for token in clause.tokens] == parse(text).tokens


@pytest.mark.parametrize(
    ("words", "text", "heard"),
    [
        ("fee", "The FEES are low", True),
        ("fee", "The coffee is free", False),
        ("call is recorded", "This call is recorded.", True),
        ("call is recorded", "Recorded is this call", False),
        ("月謝", "お月謝は一万円です", True),
        ("録音する", "通話を録音しています", True),
        ("ＡＰＲ", "年率はaprで示します", True),
        ("入会金", "入会は無料です", False),
    ],
)
def test_a_mention_matches_in_any_case_width_or_inflection(words, text, heard):
    assert Wording.of(dt.Topic(mentions=(words,)), parser, None).mentioned([parse(text)]) == [0] * heard


def test_labelled_dialogues_show_which_steps_are_taken_by_asking():
    lines = [("What is your PIN?", "agent"), ("It is 1234", "user"), ("What do you pay now?", "agent")]
    said = [parse(*line) for line in [*lines, ("The fee is ten dollars a month", "agent")]]
    corpus = dt.Corpus(SCENARIO, [[], []], [[], []], [Labelled(said, [0, 0, 1, 1])] * 5)
    assert learn(corpus, [], None)["asking"] == {"identity": True, "fees": False}


def test_a_step_that_other_talk_is_mistaken_for_needs_more_strength():
    right = np.full(20, 9.0)
    assert threshold(np.full(20, -np.inf), right) == pytest.approx(LABELLED, abs=0.25)
    assert 5 < threshold(np.full(20, 5.0), right) < 9


def test_all_other_faults_together_cost_less_than_one_uncertain_step():
    def scored(fees, *faults):
        return score(SCENARIO, {"identity": Check("covered"), "fees": Check(fees)}, *faults)

    none, every = [False] * 3, [True] * 3
    ranks = [scored(fees, *faults) for fees in ("missed", "uncertain", "covered") for faults in (every, none)]
    assert ranks == [0.5, 0.5, 0.525, 0.75, 0.775, 1]


@pytest.mark.parametrize("needed", ["b", "ab", "bd", "abd", "abcd"])
def test_skipping_a_step_with_every_fault_outscores_only_greeting(needed):
    scenario = replace(SCENARIO, topics={name: dt.Topic(required=name in needed) for name in "abcd"})

    def scored(covered, faulty):
        lacking = {name: Check("missed" if name in needed else "absent") for name in "abcd"}
        return score(scenario, lacking | {name: Check("covered") for name in covered}, *[faulty] * 3)

    assert scored("a", False) < scored("acd", True) < scored("abcd", True)
