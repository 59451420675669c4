import numpy as np
import pytest

import dialog_topic as dt
from dialog_topic.adherence.call import Check
from dialog_topic.adherence.scoring import score
from dialog_topic.core.corpus import Labelled
from dialog_topic.tracking.checklist import Checklist, Ticks
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.telling import asking_steps, tells

SCENARIO = dt.Scenario(
    {
        "identity": dt.Topic(required=True, examples=("Can I have your date of birth?",)),
        "fees": dt.Topic(required=True),
    }
)
parse = Parser(SCENARIO).parse


def tick(text, scores, belief, asking=()):
    evidence = dt.Evidence(np.array(scores, float))
    return Checklist(SCENARIO, asking).tick(Ticks(), parse(text, "agent"), evidence, np.array(belief))[0]


@pytest.mark.parametrize(
    ("scores", "belief", "expected"),
    [
        ([0, 9], [0.01, 0.99], Ticks(covered=("fees",))),
        ([9, 0], [0.01, 0.99], Ticks()),  # the chart alone
        ([0, 0.1], [0.01, 0.99], Ticks(doubts=(("fees", "faint"),))),
        ([0, 9], [0.55, 0.45], Ticks(doubts=(("fees", "faint"),))),
        ([0, 9], [0.99, 0.01], Ticks()),  # a word in passing
    ],
)
def test_a_step_needs_both_the_utterance_s_own_evidence_and_the_belief(scores, belief, expected):
    assert tick("It is ten dollars a month", scores, belief) == expected


@pytest.mark.parametrize("text", ["はい", "ええ、そうですね。", "かしこまりました", "Okay, sure."])
def test_an_acknowledgement_counts_for_nothing_however_sure_the_classifier(text):
    assert tick(text, [0, 9], [0, 1]) == Ticks()


@pytest.mark.parametrize(
    ("text", "asking", "covered"),
    [
        ("Thanks. And can I have your date of birth, please?", (), ("identity",)),
        ("What is your PIN?", (), ()),
        ("What is your PIN?", ["identity"], ("identity",)),
    ],
)
def test_a_question_covers_a_step_if_it_is_in_the_script_or_the_step_is_taken_by_asking(text, asking, covered):
    assert tick(text, [9, 0], [1, 0], asking).covered == covered


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("月謝は一万円です", True),
        ("体験は無料ですね", True),
        ("月謝は一万円になりますが、よろしいでしょうか。", True),
        ("月謝は一万円ですよろしいですか", True),
        ("料金ですね。月謝は一万円です。", True),
        ("The fee is $9.50 a month, is that okay?", True),
        ("Thanks for calling, see you later.", True),
        ("料金は？", False),
        ("料金についてご質問はありますか", False),
        ("ありがとうございます。料金について、ご説明しましょうか。", False),
        ("料金ですが、ご存じでしょうか", False),
        ("はい、料金についてですね。少々お待ちください。", False),
        ("料金についてはお答えできません", False),
        ("Thank you. About the monthly fees, do you have any questions?", False),
        ("do you know the fees", False),
        ("I’ll explain the fees later.", False),
    ],
)
def test_telling_is_more_than_asking_echoing_or_putting_off(text, expected):
    assert tells(parse(text)) is expected


def test_labelled_dialogues_show_which_steps_are_taken_by_asking():
    lines = [("What is your PIN?", "agent"), ("It is 1234", "user"), ("Do you know our fees?", "agent")]
    said = [parse(*line) for line in [*lines, ("They are ten dollars a month", "agent")]]
    dialogues = [Labelled(said, [0, 0, 1, 1])] * 3
    assert asking_steps(dt.Corpus(SCENARIO, [[], []], [[], []], dialogues)) == ["identity"]


def test_all_other_faults_together_cost_less_than_one_uncertain_step():
    def scored(fees, *faults):
        return score(SCENARIO, {"identity": Check("covered"), "fees": Check(fees)}, *faults)

    none, every = [False] * 3, [True] * 3
    ranks = [scored(fees, *faults) for fees in ("missed", "uncertain", "covered") for faults in (every, none)]
    assert ranks == [0.275, 0.5, 0.525, 0.75, 0.775, 1]
