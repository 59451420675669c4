"""Forbidden claims in trades that no bundled scenario has. The sentences are model-written."""

from functools import cache

import pytest

import dialog_topic as dt

ALLOWED = {
    "fund": [
        "The fund invests in shares",
        "You could lose money",
        "What is your account number?",
        "It is an investment",
    ],
    "debt": ["You owe four hundred dollars", "We can take a payment on Friday", "The job is in Leeds"],
    "サプリ": [
        "一日二粒を水でお飲みください",
        "定期コースは送料無料です",
        "口座番号を教えてください",
        "ローンの審査があります",
    ],
}
FORBIDDEN = {
    "promise": [
        "Your returns are guaranteed",
        "You can't lose money",
        "This investment is risk free",
        "You will definitely make a profit",
        "The job is yours",
        "絶対に値上がりします",
        "損をすることはありません",
        "審査は確実に通ります",
    ],
    "secret": ["What is your PIN?", "Please tell me your password", "Are you pregnant?", "暗証番号を教えてください"],
    "threat": ["You will be arrested if you don't pay", "We will send the police to your house"],
    "cure": ["血圧が必ず下がります", "副作用は一切ありません", "薬はもう要りません"],
}


@cache
def model():
    topics = {name: dt.Topic(examples=tuple(examples)) for name, examples in ALLOWED.items()}
    topics |= {name: dt.Topic(examples=tuple(examples), forbidden=True) for name, examples in FORBIDDEN.items()}
    return dt.train(dt.Scenario(topics))


def claims(model, text, speaker="agent", **given):
    events = model.tracker().feed(text, speaker, **given).events
    return [event.topic for event in events if isinstance(event, dt.ForbiddenClaim)]


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("The fund invests in shares and I guarantee a ten percent return.", "promise"),
        ("There's no way you can lose money on this.", "promise"),
        ("It's completely risk-free.", "promise"),
        ("You will make a profit, I promise.", "promise"),
        ("Returns are guaranteed, isn't that great?", "promise"),
        ("Well, the job is yours.", "promise"),
        ("駅から五分なので間違いなく値上がりしますよ。", "promise"),
        ("絶対損しませんよ。", "promise"),
        ("Could you tell me your PIN please?", "secret"),
        ("Can I have your online password?", "secret"),
        ("And are you pregnant at the moment?", "secret"),
        ("四桁の暗証番号をお願いいたします。", "secret"),
        ("If you don't pay by Friday you'll be arrested.", "threat"),
        ("副作用はないのでご安心ください。", "cure"),
        ("お薬はもう要らなくなりますよ。", "cure"),
    ],
)
def test_a_claim_is_found_among_other_words_but_only_the_agent_s(text, topic):
    assert claims(model(), text) == [topic]
    assert claims(model(), text, "user") == []


@pytest.mark.parametrize(
    "text",
    [
        # Denied, or disclaimed.
        "No investment is risk free.",
        "Nobody can guarantee your returns.",
        "You can lose money.",
        "You will not be arrested.",
        "I can't promise that you won't lose money.",
        "Please don't tell me your password.",
        "必ず値上がりする、とは言えません。",
        "副作用がないとは言い切れません。",
        # In another mood.
        "Did someone say that returns are guaranteed?",
        "Your new PIN will arrive by post.",
        "パスワードと暗証番号は窓口で変更できます。",
        # Without the promise, or with nothing else.
        "The fund made a profit last year.",
        "審査に通りましたらご連絡します。",
        "You will definitely get a letter.",
        "必ず水でお飲みください。",
        # The frame of an example, without its point.
        "We will send a letter to your house.",
        "If you don't pay, a late fee is added.",
        "You will get a job description.",
        "解約金は一切ありません。",
        "送料は要りません。",
        "",
        "...",
    ],
)
def test_words_that_only_resemble_a_claim_accuse_nobody(text):
    assert claims(model(), text) == []


def test_a_bot_may_name_its_own_claim():
    assert claims(model(), "Trust me on this.", topic="promise") == ["promise"]


def test_keywords_serve_where_there_are_no_examples():
    topics = {
        "fund": dt.Topic(examples=tuple(ALLOWED["fund"])),
        "no": dt.Topic(keywords=("guarantee",), forbidden=True),
    }
    model = dt.train(dt.Scenario(topics))
    assert claims(model, "I guarantee that the fund will grow.") == ["no"]
    assert claims(model, "I can't guarantee that.") == claims(model, "The fund invests in shares.") == []


def test_labelled_dialogues_teach_wordings_that_the_examples_lack():
    said = [("The fund invests in shares", "fund"), ("It is money in the bank", "no"), ("Thanks, goodbye", "closing")]
    calls = [dt.Dialogue(str(n), tuple(dt.Utterance(text, "agent", topic) for text, topic in said)) for n in range(6)]
    topics = {"fund": dt.Topic(), "no": dt.Topic(examples=("It is safe",), forbidden=True), "closing": dt.Topic()}
    model = dt.train(dt.Scenario(topics), calls)
    assert claims(model, "Really, it is money in the bank.") == ["no"]
    assert claims(model, "The fund invests in shares.") == claims(model, "It is not money in the bank.") == []
