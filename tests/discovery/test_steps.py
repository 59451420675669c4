import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.builtin.extractors.steps import StepExtractor
from dialog_topic.cli import main

# Each step: the share of calls that have it, the agent's wordings, and the caller's.
SCRIPT = {
    "挨拶": (1, ["お電話ありがとうございます。", "いつもありがとうございます。"], ["もしもし。", "こんにちは。"]),
    "会員番号": (
        1,
        ["会員番号をお願いします。", "会員番号はお分かりですか？"],
        ["12345678です。", "手元にありません。"],
    ),
    "予算": (1, ["ご予算はいかがですか？", "ご予算を教えてください。"], ["一万円です。", "安いほうがいいです。"]),
    "駐車場": (0.5, ["駐車場は使いますか？", "駐車場のご希望は？"], ["車で行きます。", "電車です。"]),
    "朝食": (1, ["朝食は付けますか？", "朝食はどうなさいますか？"], ["和食がいいです。", "パンで。"]),
    "締め": (1, ["それでは失礼いたします。", "では、失礼します。"], ["さようなら。", "どうも。"]),
}


def call(rng):
    for step, (share, prompts, replies) in SCRIPT.items():
        if rng.random() < share:
            yield dt.Utterance(rng.choice(prompts), "オペレーター", step)
            yield dt.Utterance(rng.choice(replies), "お客様", step)
            if step != "締め" and rng.random() < 0.6:
                yield dt.Utterance("かしこまりました。", "オペレーター", step)


@pytest.fixture(scope="module")
def scripted():
    rng = random.Random(0)
    return [dt.Dialogue(str(n), tuple(call(rng))) for n in range(60)]


def test_the_draft_is_the_script_in_order_with_its_arrows_and_required_steps(scripted, agreement):
    found = dt.discover(scripted, by="steps")
    topics = found.scenario.topics
    assert list(topics) == list(SCRIPT)
    assert [topic.required for topic in topics.values()] == [share == 1 for share, _, _ in SCRIPT.values()]
    assert set(topics["予算"].next) == {"駐車場", "朝食"}
    assert set(topics["予算"].examples[:2]) == set(SCRIPT["予算"][1])
    assert agreement(scripted, found.assignments) > 0.95


def test_speakers_need_no_roles_and_their_steps_can_still_be_covered(scripted, agreement):
    names = {"オペレーター": "A", "お客様": "B"}
    calls = [replace(d, utterances=tuple(replace(u, speaker=names[u.speaker]) for u in d.utterances)) for d in scripted]
    found = dt.discover(calls, by="steps")
    assert agreement(scripted, found.assignments) > 0.95
    assert {topic.role for topic in found.scenario.topics.values()} == {None}


def test_plain_discovery_says_when_there_is_a_script(scripted, found, tmp_path, capsys):
    logs = tmp_path / "logs.txt"
    logs.write_text("\n---\n".join("\n".join(f"{u.speaker}: {u.text}" for u in d.utterances) for d in scripted))
    assert main(["discover", str(logs), "-o", str(tmp_path / "subjects.yaml")]) == 0
    assert "--by steps" in capsys.readouterr().err
    assert main(["discover", str(logs), "-o", str(tmp_path / "steps.yaml"), "--by", "steps"]) == 0
    assert "--by steps" not in capsys.readouterr().err
    assert not found.scripted


def test_an_unknown_way_is_refused(scripted):
    with pytest.raises(dt.DialogTopicError, match='did you mean "steps"'):
        dt.discover(scripted, by="step")


LINES = ["", "?", "agent: はい", "agent: ご予算は？", "user: 一万円", "A: taxi", "B: taxi hotel"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(LINES), max_size=12), max_size=6), st.none() | st.integers(1, 5))
def test_any_small_corpus_gets_an_answer_for_each_utterance(parse, texts, topics):
    answers = StepExtractor().extract([parse(*said) for said in texts], topics)
    assert list(map(len, answers)) == list(map(len, texts))
    assert len({step for row in answers for step in row} - {None}) <= (topics or 40)
