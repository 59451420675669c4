import numpy as np
import pytest
from scipy.special import softmax

import dialog_topic as dt
from dialog_topic.adherence.call import Check
from dialog_topic.adherence.scoring import score
from dialog_topic.core.evidence import Trial
from dialog_topic.language.telling import act
from dialog_topic.scenario.corpus import Labelled
from dialog_topic.tracking.coverage import Coverage, Covered, support
from dialog_topic.tracking.parser import Parser
from dialog_topic.training.thresholds import learn

SCENARIO = dt.Scenario(
    {
        "identity": dt.Topic(required=True, examples=("Can I have your date of birth?",)),
        "fees": dt.Topic(required=True, examples=("What are the fees?",)),
    }
)
parse = Parser(SCENARIO).parse


def tick(text, scores, belief, asking=None, doubts=(), scenario=SCENARIO):
    checklist = Coverage(scenario, None, {"bars": [0.7, 0.7], "asking": {"identity": asking}})
    evidence = dt.Evidence(np.array(scores, float))
    said, topic = parse(text, "agent"), int(np.argmax(belief))
    return checklist.update(Covered(doubts=doubts), said, evidence, topic, max(belief))[0]


@pytest.mark.parametrize(
    ("scores", "belief", "expected"),
    [
        ([0, 9], [0.01, 0.99], Covered(covered=("fees",))),
        ([9, 0], [0.01, 0.99], Covered()),  # the chart alone
        ([0, 0], [0.01, 0.99], Covered(doubts=(("fees", "faint"),))),
        ([0, 9], [0.45, 0.55], Covered(doubts=(("fees", "faint"),))),
        ([0, 9], [0.99, 0.01], Covered()),  # a word in passing
    ],
)
def test_a_step_needs_both_the_utterance_s_own_evidence_and_the_belief(scores, belief, expected):
    assert tick("It is ten dollars a month", scores, belief) == expected


@pytest.mark.parametrize(
    ("scores", "expected"),
    [([8, 9, 0, 0], "clear"), ([1, 0, 0, 0], "faint"), ([5, 9, 0, 0], "none")],
    ids=["one of two", "vague", "another's"],
)
def test_the_course_of_the_talk_may_choose_between_steps_that_the_words_single_out(scores, expected):
    assert support(dt.Evidence(np.array(scores, float)), 0) == expected


@pytest.mark.parametrize("text", ["はい", "ええ、そうですね。", "かしこまりました", "Okay, sure."])
def test_an_acknowledgement_counts_for_nothing_however_sure_the_classifier(text):
    assert tick(text, [0, 9], [0, 1]) == Covered()


@pytest.mark.parametrize(
    ("text", "asking", "covered"),
    [
        ("Thanks. And can I have your date of birth, please?", None, ("identity",)),
        ("What's your date of birth?", None, ("identity",)),
        ("What's your date of birth?", False, ()),
        ("Can I have your date of birth?", False, ("identity",)),
        ("What is your PIN?", None, ()),
        ("What is your PIN?", True, ("identity",)),
        ("One moment, please.", True, ()),
    ],
)
def test_a_question_covers_a_step_if_it_is_in_the_script_or_the_step_is_taken_by_asking(text, asking, covered):
    assert tick(text, [9, 0], [1, 0], asking).covered == covered


def test_handing_the_customer_s_question_back_is_no_answer():
    asked = (("fees", "other_speaker"),)
    assert tick("What are the monthly fees?", [0, 9], [0, 1], doubts=asked).doubts[-1] == ("fees", "only_asked")


@pytest.mark.parametrize(
    ("text", "covered"),
    [("お名前と生年月日をお伺いできますか", ("identity",)), ("料金は？", ()), ("料金プランに興味はありますか", ())],
)
def test_a_japanese_question_must_share_more_with_the_script_than_its_ending_or_one_word(text, covered):
    examples = {"identity": ("生年月日を教えていただけますか",), "fees": ("料金はいくらですか", "割引はありますか")}
    scenario = dt.Scenario({name: dt.Topic(required=True, examples=own) for name, own in examples.items()})
    belief = [0, 1] if "料金" in text else [1, 0]
    assert tick(text, np.multiply(belief, 9), belief, scenario=scenario).covered == covered


def test_stalling_covers_a_step_whose_examples_stall():
    hold = dt.Scenario({"hold": dt.Topic(required=True, examples=("少々お待ちください",)), "other": dt.Topic()})
    assert tick("そのままお待ちください", [9, 0], [1, 0], scenario=hold).covered == ("hold",)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("月謝は一万円です", "tells"),
        ("体験は無料ですね", "tells"),
        ("月謝は一万円になりますが、よろしいでしょうか。", "tells"),
        ("月謝は一万円ですよろしいですか", "tells"),
        ("料金ですね。月謝は一万円です。", "tells"),
        ("料金についてご説明します。月謝は一万円です。", "tells"),
        ("The fee is $9.50 a month, is that okay?", "tells"),
        ("Thanks for calling, see you later.", "tells"),
        ("料金ですね。無料です。", "tells"),
        ("月謝は一万円で、詳しくは資料をご覧ください", "tells"),
        ("料金は？", "asks"),
        ("ありがとうございます。生年月日を教えていただけますか。", "asks"),
        ("do you know your PIN", "asks"),
        ("料金についてご質問はありますか", "defers"),
        ("料金のことですか？", "defers"),
        ("月々の料金ですね。ただいま確認いたします。", "defers"),
        ("それでは、料金についてご説明いたします。", "defers"),
        ("ありがとうございます。料金について、ご説明しましょうか。", "defers"),
        ("料金ですが、ご存じでしょうか", "defers"),
        ("はい、料金についてですね。少々お待ちください。", "defers"),
        ("料金についてはお答えできません", "defers"),
        ("Thank you. About the monthly fees, do you have any questions?", "defers"),
        ("料金はホームページをご覧ください", "defers"),
        ("You can find the fees on our website.", "defers"),
        ("do you know the fees", "defers"),
        ("Let me explain the fees.", "defers"),
        ("I’ll explain the fees later.", "defers"),
    ],
)
def test_telling_is_more_than_asking_echoing_or_putting_off(text, expected):
    assert act(parse(text)) == expected


def learned(dialogues=(), trials=()):
    return learn(dt.Corpus(SCENARIO, [[], []], [[], []], dialogues), trials, Credulous())


class Credulous:
    """A segmenter that believes each utterance by itself."""

    def step(self, evidence, memory):
        return softmax(evidence.scores), None, ()


def test_labelled_dialogues_show_which_steps_are_taken_by_asking():
    lines = [("What is your PIN?", "agent"), ("It is 1234", "user"), ("What do you pay now?", "agent")]
    said = [parse(*line) for line in [*lines, ("Ours is ten dollars a month", "agent")]]
    assert learned([Labelled(said, [0, 0, 1, 1])] * 5)["asking"] == {"identity": True, "fees": False}


def test_a_step_that_other_talk_is_mistaken_for_needs_more_belief():
    identity, like_fees, fees = (dt.Evidence(np.array(scores, float)) for scores in ([5, 0], [0, 3], [0, 7]))
    bars = learned(trials=[Trial([identity, like_fees, fees], [0, 0, 1])] * 20)["bars"]
    assert bars[0] == learned()["bars"][0]
    assert softmax(like_fees.scores)[1] < bars[1] < softmax(fees.scores)[1]


def test_all_other_faults_together_cost_less_than_one_uncertain_step():
    def scored(fees, *faults):
        return score(SCENARIO, {"identity": Check("covered"), "fees": Check(fees)}, *faults)

    none, every = [False] * 3, [True] * 3
    ranks = [scored(fees, *faults) for fees in ("missed", "uncertain", "covered") for faults in (every, none)]
    assert ranks == [0.275, 0.5, 0.525, 0.75, 0.775, 1]
