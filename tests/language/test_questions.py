"""Only plain cases, since the act model is refitted from time to time."""

import pytest

import dialog_topic as dt
from dialog_topic.language.acts import is_question
from dialog_topic.tracking.parser import Parser

parse = Parser(dt.Scenario()).parse

QUESTIONS = """拝観料はいくらですか
そうですか。駐車場はありますか
チェックインは何時からでしょうか
朝食の時間を教えてください
お皿を持ってきてくれるかな
おすすめのメニューってある
how much is the entrance fee
Okay, do you have parking
I'd like to know the opening hours""".splitlines()


@pytest.mark.parametrize("mark", ["", "?", "？"])
@pytest.mark.parametrize("text", QUESTIONS)
def test_a_question_needs_no_question_mark(text, mark):
    assert is_question(parse(text + mark))


@pytest.mark.parametrize("text", ["ご住所を伺えますか", "What is your order number"])
def test_an_agent_asks_for_a_detail(text):
    assert is_question(parse(text, "agent"))


@pytest.mark.parametrize(
    "text", ["そうですか", "はい、わかりました", "教えてくれてありがとう", "Thanks, goodbye", "I see", ""]
)
def test_a_reaction_is_no_question(text):
    assert not is_question(parse(text, "user", parse("拝観料は五百円です", "agent").manner))


@pytest.mark.parametrize("text", ["拝観料は五百円でございます", "The fee is twelve dollars a month"])
def test_a_statement_is_no_question(text):
    assert not is_question(parse(text, "agent"))
