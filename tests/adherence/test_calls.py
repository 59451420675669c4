import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt

STEPS = ["greeting", "offer", "fees", "booking", "closing"]
PARTS = [*STEPS, "お客様: 料金は？", "佐藤: はい", "X: 入会金は三千円です", "佐藤: 料金はご存じですか", "お客様: zzz"]
routes = st.lists(st.sampled_from(PARTS), min_size=1, max_size=8)
quickly = settings(max_examples=40, deadline=None, derandomize=True)


def audited(model, dialogue):
    return dt.audit(model, [dialogue]).calls[0]


def test_a_complete_call_scores_1_and_each_step_has_the_utterance_that_shows_it(any_model, call):
    found = audited(any_model, call())
    assert (found.score, found.covered, found.uncertain, found.missed) == (1, STEPS, [], [])
    for topic, check in found.steps.items():
        shown = found.dialogue.utterances[check.utterance]
        assert (shown.topic, shown.speaker) == (topic, "佐藤")


@pytest.mark.parametrize("cut", ["greeting", "offer", "fees", "closing"])
def test_a_step_that_is_cut_out_is_missed(any_model, call, cut):
    assert audited(any_model, call(*[step for step in STEPS if step != cut])).missed == [cut]


def test_a_step_that_is_not_required_is_never_missed(any_model, call):
    found = audited(any_model, call("greeting", "offer", "fees", "closing"))
    assert (found.steps["booking"].status, found.missed, found.score) == ("absent", [], 1)


@pytest.mark.parametrize("answer", [[], ["佐藤: はい"], ["佐藤: はい、そうですね。", "お客様: 入会金は三千円ですよね"]])
def test_a_customer_who_asks_and_gets_no_answer_has_had_nothing_explained(any_model, call, answer):
    found = audited(any_model, call("greeting", "offer", "お客様: 料金は月額いくらですか", *answer, "closing"))
    assert found.steps["fees"] == ("missed", 4, "other_speaker")
    assert [(event.topic, event.missing) for event in found.too_early] == [("closing", ("fees",))]


@pytest.mark.parametrize(
    "words", ["月額の料金はお伝えできません", "月額料金のご説明は省略します", "月額料金は後ほどご説明します"]
)
def test_an_agent_who_only_mentions_a_step_has_missed_it_and_sets_off_the_alarm(any_model, call, words):
    found = audited(any_model, call("greeting", "offer", "お客様: 料金は月額いくらですか", f"佐藤: {words}", "closing"))
    assert found.steps["fees"] == ("missed", 5, "put_off")
    assert [event.missing for event in found.too_early] == [("fees",)]


def test_beside_a_deferral_only_words_on_the_step_cover_it(model, call):
    def fees(more):
        said = f"佐藤: 月額の料金と入会金は後ほどご説明します。{more}"
        return audited(model, call("greeting", "お客様: 料金は月額いくらですか", said)).steps["fees"]

    assert fees("ヨガもお楽しみください。") == ("missed", 3, "put_off")
    assert fees("料金は口座から引き落とします。") == ("covered", 3, None)


@pytest.mark.parametrize("words", ["月額の料金はご存じですか", "月額料金ですね。"])
def test_an_echo_is_no_answer(model, call, words):
    assert "fees" not in audited(model, call("greeting", "お客様: 料金は月額いくらですか", f"佐藤: {words}")).covered


def test_an_agent_who_answers_with_a_question_is_left_to_a_person(any_model, call):
    found = audited(any_model, call("greeting", "お客様: 料金は月額いくらですか", "佐藤: 月額の料金ですか？"))
    assert found.steps["fees"] == ("uncertain", 3, "only_asked")


def test_an_identity_check_is_covered_by_asking_with_only_examples_to_go_on(call):
    model = dt.train(replace(dt.Scenario.load("support-desk"), dialogues=()))
    found = audited(model, call("Agent: Could I have your name and account number?", "Customer: Robin Ashby, 4471"))
    assert found.steps["verification"] == ("covered", 0, None)


@pytest.mark.parametrize(("by", "evidence"), [("anyone", 0), ("user", 0), ("agent", 1)])
def test_by_says_whose_words_cover_a_step(scenario, call, by, evidence):
    model = dt.train(replace(scenario, topics=scenario.topics | {"fees": replace(scenario.topics["fees"], by=by)}))
    assert audited(model, call("fees")).steps["fees"] == ("covered", evidence, None)


@pytest.mark.parametrize(("speaker", "advice"), [("山田", '"山田"'), (None, "no speaker")])
def test_without_roles_a_step_that_depends_on_by_is_uncertain_and_a_note_has_the_remedy(model, call, speaker, advice):
    dialogue = dt.Dialogue("x", tuple(replace(u, speaker=speaker) for u in call().utterances))
    audit = dt.audit(model, [dialogue])
    (found,), (note,) = audit.calls, audit.notes
    assert (found.covered, found.uncertain, found.missed) == (["booking"], audit.required, [])
    assert advice in note and "speakers" in note
    assert not found.too_early


def test_a_step_before_its_prerequisite_is_told_once_even_if_that_comes_later(any_model, call):
    found = audited(any_model, call("greeting", "offer", "booking", "fees", "booking", "closing"))
    (event,) = found.too_early
    assert (event.topic, event.missing, found.dialogue.utterances[event.index].topic) == (
        "booking",
        ("fees",),
        "booking",
    )
    assert found.missed == [] and found.score < 1


def test_a_customer_who_brings_a_step_up_does_not_begin_it(any_model, call):
    wish = "お客様: 土曜日に見学の予約をしたいです"
    assert audited(any_model, call("greeting", "offer", wish, wish, "fees", "booking", "closing")).too_early == ()


def test_an_uncertain_prerequisite_raises_no_alarm_and_is_left_to_a_person(model, call):
    found = audited(model, call("greeting", "offer", "X: 料金は月額九千円です", "booking", "fees", "closing"))
    assert found.too_early == ()
    assert [(event.topic, event.missing) for event in found.maybe_early] == [("booking", ("fees",))]


def test_moves_that_the_chart_lacks_are_listed_only_where_there_is_a_chart(scenario, model, call):
    dialogue = call("greeting", "fees", "offer", "closing")
    assert [move[:3] for move in audited(model, dialogue).uncharted] == [(2, "greeting", "fees"), (4, "fees", "offer")]
    bare = dt.train(replace(scenario, topics={name: replace(t, next=()) for name, t in scenario.topics.items()}))
    assert len(audited(bare, dialogue).moves) == 3 and audited(bare, dialogue).uncharted == []


def test_a_stretch_off_script_is_the_one_that_the_tracker_told_of(call):
    model = dt.train(dt.Scenario.load("english-school"))
    aside = ["昨日の野球の試合は見ましたか", "九回裏に逆転ホームランが出ましたね", "あの投手は肩を壊したらしいです"]
    aside += ["うちの猫が庭で鳥を追いかけていました", "冷蔵庫の牛乳が腐っていました", "台風で屋根の瓦が飛びました"]
    dialogue = call("オペレーター: こもれび英会話と申します", *[f"お客様: {text}" for text in aside * 2])
    turns = dt.replay(model, dialogue).turns
    told = [event.start for turn in turns for event in turn.events if isinstance(event, dt.WentOffScript)]
    stretches = audited(model, dialogue).off_script
    assert told and [stretch.start for stretch in stretches] == told
    assert all(start > 0 for start, _ in stretches)
    assert all(turn.off_script for start, end in stretches for turn in turns[start:end])


def test_staying_in_the_greeting_scores_below_skipping_a_step_and_that_below_completing_at_any_length(any_model, call):
    def scores(steps):
        calls = [call(*[step for step in steps for _ in range(times)]) for times in (1, 3, 25)]
        return [found.score for found in dt.audit(any_model, calls).calls]

    skipping = [score for cut in STEPS[1:3] for score in scores([step for step in STEPS if step != cut])]
    assert max(scores(["greeting"])) < min(skipping)
    assert max(skipping) < min(scores(STEPS))


@quickly
@given(route=routes, resume=st.integers(0, 10))
def test_the_tracker_keeps_the_same_rules_live_even_across_a_snapshot(any_model, call, route, resume):
    dialogue, tracker, alarms = call(*route), any_model.tracker(id="call"), []
    for index, utterance in enumerate(dialogue.utterances):
        if index == resume:
            tracker = any_model.tracker(json.dumps(tracker.snapshot()))
        turn = tracker.feed(utterance.text, utterance.speaker)
        alarms += [event for event in turn.events if isinstance(event, dt.StepTooEarly)]
    audit = dt.audit(any_model, [dialogue])
    assert list(tracker.outstanding) == [step for step in audit.required if step not in audit.calls[0].covered]
    assert tuple(alarms) == audit.calls[0].too_early


@quickly
@given(route=routes)
def test_labels_play_no_part(model, call, route):
    dialogue = call(*route)
    mislabelled = replace(dialogue, utterances=tuple(replace(u, topic="fees") for u in dialogue.utterances))
    assert audited(model, dialogue).record() == audited(model, mislabelled).record()


def test_fit_is_the_log_probability_of_the_symbols_over_their_number(any_model, call):
    dialogue = call("お客様: zzz", "greeting", "お客様: zzz", "fees")
    start, transitions, emissions = any_model.segmenter.hmm
    symbols, expected = [], []
    for heard in dt.replay(any_model, dialogue).heard:
        symbols += [heard.evidence.best] if heard.evidence else []
        paths = product(range(len(STEPS)), repeat=len(symbols)) if symbols else []
        chance = sum(start[p[0]] * transitions[p[:-1], p[1:]].prod() * emissions[p, symbols].prod() for p in paths)
        expected.append(np.log(chance) / len(symbols) if symbols else np.nan)
    found = audited(any_model, dialogue)
    np.testing.assert_allclose(found.curve, expected, rtol=1e-5)
    assert found.fit == pytest.approx(expected[-1], rel=1e-5)


@pytest.mark.parametrize("texts", [[], [""], ["", "はい"]])
def test_a_call_that_says_nothing_misses_everything_and_is_valid_json(model, texts):
    audit = dt.audit(model, [dt.Dialogue("x", tuple(map(dt.Utterance, texts)))])
    (record,) = json.loads(json.dumps(list(audit.records()), allow_nan=False))
    assert (record["score"], record["fit"], record["missed"]) == (0, None, audit.required)


def test_a_scenario_of_one_step_can_be_audited(scenario, call):
    model = dt.train(replace(scenario, topics={"fees": replace(scenario.topics["fees"], next=())}))
    assert audited(model, call("fees")).covered == ["fees"]
