"""Inside a chatbot, from a scenario of examples alone. The sentences are model-written and model-labelled."""

import pickle
from dataclasses import replace

import pytest

import dialog_topic as dt

GYM = {
    "greeting": ["Thanks for contacting Northside Gym", "Hello", "Good morning, how can I help?", "Hi there"],
    "fees": [
        "How much is a membership?",
        "Is there a joining fee?",
        "Do students get a discount?",
        "What are your prices",
    ],
    "pool": ["Is the pool open?", "I want to go swimming", "How deep is the pool?", "Are there swimming lessons?"],
    "lockers": [
        "Can you tell me the locker code",
        "My locker won't open",
        "I lost my locker key",
        "Can I rent a locker?",
    ],
    "cancel": ["I want to cancel my membership", "How do I quit?", "Please end my contract", "Cancel my subscription"],
    "parking": ["Where can I park?", "Is the car park free?", "Is there parking for bikes?", "I got a parking ticket"],
    "closing": ["Goodbye", "Thanks, that's all", "Have a nice day", "See you"],
}
CLINIC = {
    "greeting": ["お電話ありがとうございます。みどり歯科です", "こんにちは", "おはようございます", "お世話になります"],
    "booking": ["予約を取りたいです", "来週の予約は空いていますか", "予約を変更したい", "今日診てもらえますか"],
    "fees": ["治療費はいくらですか", "保険は使えますか", "費用の目安を知りたい", "カードで支払えますか"],
    "parking": ["駐車場はありますか", "車で行ってもいいですか", "駐車料金はかかりますか", "駐輪場はどこですか"],
    "hours": ["診療時間を教えてください", "休診日はいつですか", "土曜日は開いていますか", "何時までやっていますか"],
    "pain": ["歯が痛いです", "詰め物が取れました", "歯茎が腫れています", "冷たいものがしみます"],
}


def scenario(topics):
    return dt.Scenario({name: dt.Topic(examples=tuple(examples)) for name, examples in topics.items()})


@pytest.fixture(scope="module")
def trained():
    return dt.train(scenario(GYM)), dt.train(scenario(CLINIC))


@pytest.fixture
def talk(trained):
    """The turns of a conversation, in which the bot's lines start with ">"."""

    def talk(*lines):
        tracker = trained[not lines[-1].isascii()].tracker()
        return [tracker.feed(line.lstrip(">"), "agent" if line[0] == ">" else "user") for line in lines]

    return talk


@pytest.mark.parametrize(
    ("lines", "topic"),
    [
        ([">Thanks for contacting Northside Gym", "do you do swimming for kids"], "pool"),
        (["Where can I park?", ">Behind the building. Anything else?", "student discount"], "fees"),
        (["Hi there, good morning, I lost the key to my locker"], "lockers"),
        ([">Hello", "and how much would that be for students?"], "fees"),
        ([">お電話ありがとうございます", "はい", "それって、費用はどのくらいでしょう"], "fees"),
        (["Can you tell me about the pool"], "pool"),
        (["I'm not calling to cancel, where can I park?"], "parking"),
        ([">お電話ありがとうございます。みどり歯科です", "奥の歯が痛くて"], "pain"),
        (["こんにちは、お世話になります。駐車場ってありますか"], "parking"),
        (["保険について教えてください"], "fees"),
        (["予約ではなくて、費用を知りたいんです"], "fees"),
    ],
)
def test_a_request_is_judged_on_its_own_subject(talk, lines, topic):
    assert talk(*lines)[-1].topic == topic


@pytest.mark.parametrize(
    "lines",
    [
        [
            "I lost my locker key",
            ">No problem, I've made a note.",
            "how long will that take",
            ">What's your surname?",
            "Okafor",
        ],
        [
            "予約を変更したい",
            ">かしこまりました。",
            ">診察券の番号をお願いします",
            "4412です",
            ">完了しました。",
            "本当ですか",
        ],
    ],
)
def test_neutral_replies_and_short_answers_keep_the_topic(talk, lines):
    first, *rest = talk(*lines)
    assert first.heard == (first.topic,)
    assert {(turn.topic, turn.off_script) for turn in rest} == {(first.topic, False)}
    assert rest[0].heard == rest[-1].heard == ()


@pytest.mark.parametrize(
    "lines",
    [
        ["Where can I park?", ">Behind the building. Anything else?", "who won the election in peru"],
        ["歯が痛いです", ">承知しました。他にご用件はありますか", "おすすめの映画を教えてください"],
    ],
)
def test_a_request_that_fits_no_topic_is_marked_at_once_and_inherits_no_confidence(talk, lines):
    first, _, last = talk(*lines)
    assert first.confidence > 0.8 and not first.off_script
    assert last.confidence < 0.3 and last.off_script and not last.heard


@pytest.mark.parametrize(
    ("text", "heard"),
    [
        ("How much is a membership? And is the pool open?", ("fees", "pool")),
        ("Hello. Yes, where can I park?", ("parking",)),
        ("I have a question about parking and lockers", ("parking", "lockers")),
        ("歯が痛いです。駐車場はありますか", ("pain", "parking")),
    ],
)
def test_two_subjects_are_heard_in_the_order_said(talk, text, heard):
    assert talk(text)[0].heard == heard


def test_the_alternatives_start_with_the_answer_and_are_probabilities(talk):
    [turn] = talk("what does the pool cost for students")
    topics, probabilities = zip(*turn.alternatives)
    assert turn.alternatives[0] == (turn.topic, turn.confidence) and set(topics[:2]) == {"fees", "pool"}
    assert list(probabilities) == sorted(probabilities, reverse=True) and sum(probabilities) <= 1
    assert pickle.loads(pickle.dumps(turn)) == dt.Turn.from_dict(turn.to_dict()) == turn


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_bot_that_names_its_own_topic_is_believed(method):
    tracker = dt.train(scenario(GYM), method=method).tracker()
    tracker.feed("Is the pool open?", "user")
    turn = tracker.feed("Here you go.", "agent", topic="fees")
    assert (turn.topic, turn.heard, turn.confidence) == ("fees", ("fees",), pytest.approx(1))
    assert tracker.feed("zzz", "user").topic == "fees"
    with pytest.raises(dt.DialogTopicError, match='did you mean "fees"'):
        tracker.feed("Here you go.", "agent", topic="fee")
    assert tracker.turns == 3


def test_any_classifier_gets_the_shift_model():
    tracker = dt.train(replace(scenario(GYM), classifier="paper")).tracker()
    tracker.feed("Where can I park?", "user")
    after_question, after_invitation = (tracker.model.tracker(tracker.snapshot()) for _ in range(2))
    after_question.feed("Which day would suit?", "agent", topic="parking")
    after_invitation.feed("Done. Anything else I can help with?", "agent", topic="parking")
    kept, moved = (dict(each.feed("the pool", "user").alternatives) for each in (after_question, after_invitation))
    assert moved["pool"] > 2 * kept.get("pool", 0)


def test_a_greeting_in_new_words_is_the_greeting(talk):
    assert [talk(text)[0].topic for text in ("hey, good evening", "こんばんは")] == ["greeting"] * 2


def test_a_topic_of_refusals_is_known_by_its_negations():
    topics = {
        "yes": ["I'd like to renew", "I am happy with it", "I can come", "It suits me"],
        "no": ["I don't want to renew", "It's not for me", "I won't come", "I do not need it", "I am not sure"],
    }
    assert dt.train(scenario(topics)).tracker().feed("I am not happy with it", "user").topic == "no"


def test_a_forbidden_claim_is_reported_and_is_never_the_topic():
    claim = dt.Topic(examples=("I guarantee you will lose weight", "Results are guaranteed"), forbidden=True)
    tracker = dt.train(dt.Scenario({**scenario(GYM).topics, "promise": claim})).tracker()
    said = [
        ("Is the pool open?", "user"),
        ("I guarantee you will lose weight", "agent"),
        ("Is that guaranteed?", "user"),
    ]
    turns = [tracker.feed(*each) for each in said]
    assert [turn.topic for turn in turns] == ["pool"] * 3
    assert [any(isinstance(event, dt.ForbiddenClaim) for event in turn.events) for turn in turns] == [
        False,
        True,
        False,
    ]
    assert not any("promise" in turn.next + turn.heard for turn in turns)


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("is it expensive", "fees"),
        ("any coupons going?", "fees"),
        ("I wish to terminate", "cancel"),
        ("do you have a garage", "parking"),
        ("お値段が知りたい", "fees"),
        ("パーキングは？", "parking"),
        ("出血しています", "pain"),
    ],
)
def test_a_synonym_that_no_example_has_finds_the_topic(talk, text, topic):
    (turn,) = talk(text)
    assert (turn.topic, turn.off_script) == (topic, False)


@pytest.mark.parametrize("opening", [[">Hi! What can I do for you?"], [">Hello", "hi", ">How can I help?"]])
def test_what_sounds_like_a_follow_up_is_a_request_while_there_is_nothing_to_follow_up(talk, opening):
    turn = talk(*opening, "how much would it be")[-1]
    assert turn.topic == "fees"
    assert turn.confidence > 0.5


def test_a_bots_question_for_a_detail_starts_no_request_that_shares_its_word(talk):
    assert talk("I want to cancel my membership", ">What's the code?", "the code is 4417")[-1].topic == "cancel"


def test_a_reply_in_new_words_costs_little_confidence(talk):
    first, last = talk("Where can I park?", ">Behind the bakery, opposite the old brewery.")
    assert last.topic == "parking" and last.confidence > 0.8 * first.confidence


@pytest.mark.parametrize(
    "lines",
    [
        ["I lost my locker key", ">Where did you last have it?", "by the pool"],
        ["I want to cancel my membership", ">Your name, please?", "Jo Price"],
        ["I want to cancel my membership", ">Which day is your fee paid on?", "the first"],
        ["歯が痛いです", ">いつからですか", "土曜日の夜からです"],
    ],
)
def test_a_detail_and_its_answer_keep_the_topic_although_their_words_fit_another(talk, lines):
    assert len({turn.topic for turn in talk(*lines)}) == 1
