"""What is said, and the verdict that it earns. The sentences are model-written."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import dialog_topic as dt
from dialog_topic.tracking.coverage import Coverage

SCRIPT = """
topics:
  greeting:
    examples: [Thank you for calling Acme, "Good morning, this is Sam",
      お電話ありがとうございます, アクメの森と申します]
  verify:
    required: true
    examples: ["Can I have your name and date of birth?", Please confirm your postcode,
      I need to verify your identity,
      ご本人確認のため生年月日をお願いします, お名前を教えていただけますか]
  consent:
    required: true
    by: user
    examples: ["May we record this call?", "Do you consent to the recording?", I agree to the recording,
      通話を録音してもよろしいですか, 録音に同意いただけますか, 録音に同意します]
  fees:
    required: true
    examples: [The monthly fee is ten dollars, The joining fee is five dollars, "What does it cost?",
      月謝は八千円です, 入会金は三千円です, 料金はいくらですか]
    keywords: [月謝, 入会金, fee]
  hold:
    by: agent
    examples: [Please hold on while I check, "One moment, I'll look that up", 確認しますので少々お待ちください]
  guarantee:
    forbidden: true
    examples: [I guarantee you will lose weight, You are certain to get results, 必ず痩せられます, 絶対に効果が出ます]
  closing:
    examples: ["Thanks for your time, goodbye", Have a great day,
      それでは失礼いたします, 本日はありがとうございました]
    by: agent
"""


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    path = tmp_path_factory.mktemp("desk") / "scenario.yaml"
    path.write_text(SCRIPT, encoding="utf-8")
    return dt.train(path)


bundled = cache(dt.train)


def audited(model, *lines):
    """A line that starts with "> " is the customer's."""
    said = (dt.Utterance(line.removeprefix("> "), "user" if line[0] == ">" else "agent") for line in lines)
    return dt.audit(model, [dt.Dialogue("call", tuple(said))], unmasked=True).calls[0]


@pytest.mark.parametrize(
    "lines",
    [
        ["I'll explain the monthly fee later."],
        ["I can't tell you the joining fee over the phone."],
        ["Sorry, I forgot to mention the monthly fee."],
        ["You can find the joining fee on our website."],
        ["About the monthly fee,", "I'll come back to that."],
        ["月謝は後日あらためてご案内します。"],
        ["入会金はお答えできかねます。"],
        ["月謝のご説明は省略します。"],
        ["月謝につきましては", "のちほどお話しします"],
    ],
)
def test_evading_a_step_never_covers_it(desk, lines):
    assert audited(desk, "Thank you for calling Acme", *lines).steps["fees"][::2] == ("missed", "put_off")


@pytest.mark.parametrize(
    "line",
    [
        "The monthly fee is twelve dollars on our website.",
        "The monthly fee is twelve dollars and I'll explain the rest later.",
        "I'll explain the lockers later. The monthly fee is twelve dollars.",
        "入会金は一万円、詳しくはホームページをご覧ください",
        "入会金は三千円、月謝は九千円となることをお伝えいたします。",
        "月謝は九千円でロッカーについては後ほどご案内します。",
    ],
)
def test_a_stated_price_stays_stated(desk, line):
    assert audited(desk, "Thank you for calling Acme", line).steps["fees"] == ("covered", 1, None)


def test_deferring_covers_a_step_whose_examples_defer(desk):
    assert "hold" in audited(desk, "Please hold on while I look that up").covered


@pytest.mark.parametrize("line", ["ご視聴ありがとうございました", "Thanks for watching!", "はい", "Okay, sure."])
def test_a_recogniser_s_invention_or_an_acknowledgement_covers_nothing(desk, line):
    assert audited(desk, "月謝は九千円です", line).covered == ["fees"]


def test_where_the_lines_end_makes_no_difference(desk):
    lines = ["Thank you for calling Acme.", "The monthly fee is nine dollars.", "Can I have your date of birth?"]
    assert audited(desk, *lines).covered == audited(desk, " ".join(lines)).covered == ["greeting", "verify", "fees"]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["May we record this call?", "> Yes."], ("covered", 1, None)),
        (["通話を録音してもよろしいですか", "> はい"], ("covered", 1, None)),
        (["この通話は録音します。よろしいですか。", "> 構いません"], ("covered", 1, None)),
        (["May we record this call?", "> No."], ("missed", 1, "declined")),
        (["録音に同意いただけますか", "> 録音には同意しません"], ("missed", 1, "declined")),
        (["May we record this call?"], ("missed", 0, "other_speaker")),
        (["May we record this call?", "Can I have your date of birth?", "> Yes."], ("missed", 0, "other_speaker")),
        (["May we record this call?", "> No.", "Do you consent to the recording?", "> Yes."], ("covered", 3, None)),
    ],
)
def test_a_plain_yes_to_the_agent_s_question_covers_the_customer_s_step(desk, lines, expected):
    assert audited(desk, *lines).steps["consent"] == expected


@pytest.mark.parametrize(
    ("question", "refusal", "answer"),
    [
        ("ご本人確認のため生年月日をお願いします", "教えたくありません", "平成元年の四月一日です"),
        ("Can I have your date of birth?", "I don't want to tell you that", "The ninth of May, 1988"),
        ("Can I have your date of birth?", "No.", "The ninth of May, 1988"),
    ],
)
def test_a_check_that_the_customer_declines_is_outstanding_until_they_answer(desk, question, refusal, answer):
    tracker = desk.tracker()
    tracker.feed(question, "agent")
    tracker = desk.tracker(json.dumps(tracker.snapshot()))
    assert "verify" in tracker.feed(refusal, "user").outstanding
    assert "verify" in tracker.feed(question, "agent").outstanding
    assert "verify" not in tracker.feed(answer, "user").outstanding
    assert audited(desk, question, f"> {refusal}").steps["verify"] == ("missed", 1, "declined")


@pytest.mark.parametrize(
    ("reply", "covered"),
    [("Here it is: nine a week.", True), ("Sorry. I'll explain that later.", False), ("I can't tell you that.", False)],
)
def test_a_bot_s_own_topic_covers_the_step_unless_its_words_evade(desk, reply, covered):
    assert ("fees" not in desk.tracker().feed(reply, "agent", topic="fees").outstanding) == covered


def test_a_step_is_covered_once_all_its_mentions_are_said_on_it(desk):
    fees = replace(desk.scenario.topics["fees"], mentions=("月謝", ("入会金", "入学金")))
    model = dt.train(replace(desk.scenario, topics=desk.scenario.topics | {"fees": fees}))
    lines = ["月謝は九千円です", "> 入会金はいくらですか", "入会金は後ほどご案内します"]
    lacking = audited(model, *lines)
    assert lacking.steps["fees"] == ("missed", 0, "unmentioned")
    assert lacking.row()["unmentioned"] == ["fees: 入会金 / 入学金"]
    whole = audited(model, *lines, "入学金は五千円です")
    assert whole.steps["fees"] == ("covered", 3, None)
    assert [mention["index"] for mention in whole.record()["mentions"]] == [0, 3]


@pytest.mark.parametrize(
    ("scenario", "line", "claimed"),
    [
        ("english-school", "半年通えば必ず話せるようになりますよ。", True),
        ("english-school", "月謝は一万円です。絶対に上達します。", True),
        ("english-school", "必ず話せるようになるとは言えません。", False),
        ("english-school", "当日は必ず十分前にお越しください。", False),
        ("english-school", "> 必ず話せるようになりますか", False),
        ("support-desk", "I guarantee you'll never have an outage again.", True),
        ("support-desk", "I can't guarantee full speed at all times.", False),
        ("support-desk", "I can't promise it won't happen again.", False),
    ],
)
def test_only_the_agent_s_own_claim_is_forbidden(scenario, line, claimed):
    assert audited(bundled(scenario), line).record()["forbidden"] == [{"index": 0, "topic": "guarantee"}] * claimed


def test_a_forbidden_claim_is_told_live_and_costs_a_point(desk):
    lines = ["The monthly fee is nine dollars.", "Can I have your date of birth?"]
    claim, tracker = "I guarantee you will lose weight fast.", desk.tracker(id="call")
    assert dt.ForbiddenClaim("call", 0, "guarantee") in tracker.feed(claim, "agent").events
    made = audited(desk, *lines, claim)
    assert made.score == pytest.approx(audited(desk, *lines).score - 1 / 3, abs=1e-3)
    assert made.record()["evidence"]["guarantee"]["text"] == claim and "guarantee" not in made.covered


@pytest.mark.parametrize(
    ("scenario", "opening", "aside"),
    [
        (
            "support-desk",
            "Thank you for calling Quillfeather Broadband",
            "By the way, are you a football fan?|Oh yes, I support Arsenal|They played really well on Saturday|"
            "That second goal was amazing|I watched it with my dog|I love dogs, I have two labradors|"
            "Mine is a beagle and he loves long walks|Beagles are so friendly",
        ),
        (
            "english-school",
            "こもれび英会話の水野と申します",
            "昨日のサッカー見ました？|最後のゴールはすごかったですね|あのキーパーは今季好調ですよ|審判の判定はひどかったですね|"
            "うちの犬が試合中ずっと吠えてて|犬種は何ですか|柴犬で、散歩が大好きなんです|柴犬はかわいいですよね",
        ),
    ],
)
def test_a_digression_is_reported_and_is_not_the_closing(scenario, opening, aside):
    lines = [line if n % 2 else f"> {line}" for n, line in enumerate(aside.split("|"))]
    found = audited(bundled(scenario), opening, *lines)
    ((start, end),) = found.off_script
    assert start >= 1 and end - start >= 6
    assert found.covered == ["greeting"] and not found.too_early


@pytest.mark.parametrize("at", [1, 6, 11, 16])
def test_a_digression_is_reported_nearly_whole_wherever_it_comes(at):
    aside = (
        "Did you see the football last night?|Yes, what a match that was|I can't believe they missed that penalty|"
        "The referee was terrible|My dog kept barking the whole time|What kind of dog do you have?|"
        "A golden retriever, he's three|They're lovely dogs"
    )
    said = [dt.Utterance(text, "agent" if n % 2 else "user") for n, text in enumerate(aside.split("|"))]
    (call,) = dt.read(Path(dt.Scenario.load("support-desk").source).with_name("dialogue.txt"))
    strayed = replace(call, utterances=(*call.utterances[:at], *said, *call.utterances[at:]))
    plain, found = dt.audit(bundled("support-desk"), [call, strayed]).calls
    ((start, end),) = found.off_script
    assert min(end, at + 8) - max(start, at) >= 6 and end - start <= 10
    assert (plain.off_script, found.too_early) == ((), ())


def test_the_audit_says_whom_it_took_for_which_role(desk):
    said = [("Thank you for calling Acme", "Customer Service"), ("Hello", "Guest 2"), ("Hi", "Ai Tanaka")]
    audit = dt.audit(desk, [dt.Dialogue("x", tuple(dt.Utterance(*each) for each in said))], unmasked=True)
    expected = {"agent": ["Customer Service"], "user": ["Guest 2"], "unknown": ["Ai Tanaka"]}
    assert audit.to_dict()["speakers"] == next(audit.records())["speakers"] == expected


def test_a_tracker_that_only_forbids_follows_no_passage(desk, monkeypatch):
    topics = {name: replace(topic, required=False) for name, topic in desk.scenario.topics.items()}
    tracker = dt.train(replace(desk.scenario, topics=topics)).tracker()
    monkeypatch.setattr(Coverage, "update", lambda *_: pytest.fail("it judged a step"))
    assert dt.ForbiddenClaim(None, 0, "guarantee") in tracker.feed("You are certain to get results", "agent").events


def test_a_tracker_without_rules_does_no_coverage_work(monkeypatch):
    model = dt.train(dt.Scenario({"fees": dt.Topic(examples=("The fee is ten dollars",)), "other": dt.Topic()}))
    monkeypatch.setattr(Coverage, "update", lambda *_: pytest.fail("it judged a step"))
    assert model.tracker().feed("The fee is nine dollars", "agent").topic == "fees"
