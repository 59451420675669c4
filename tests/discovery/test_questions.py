import pytest

from dialog_topic import Parsed
from dialog_topic.core.limits import UTTERANCE_CHARACTERS
from dialog_topic.language.questions import is_question, is_users_question

QUESTIONS = """拝観料はいくらですか
そうですか。駐車場はありますか
チェックインは何時からでしょうか
朝食の時間を教えてください
お皿を持ってきてくれるかな
おすすめのメニューってある
how much is the entrance fee
Okay, do you have parking
I'd like to know the opening hours""".splitlines()
OTHERS = """そうですか
本当ですか
あ、そうなんですか
ああああああああああああああああああああああああああああああああああああああああそうですか
really
oh, is that so""".splitlines()
STATEMENTS = """高いですから
今日はブラックにしようかな
教えてくれてありがとう
温泉ですか！
安いほうがいいじゃないですか
What a lovely room
When I arrive I will call""".splitlines()


@pytest.mark.parametrize("mark", ["", "?", "？"])
@pytest.mark.parametrize("text", QUESTIONS + OTHERS)
def test_a_question_is_told_from_a_reaction_whatever_its_mark(parse, text, mark):
    assert is_question(*parse(text + mark)) == (text in QUESTIONS)


@pytest.mark.parametrize("text", STATEMENTS)
def test_a_statement_that_sounds_like_a_question_is_none(parse, text):
    assert not is_question(*parse(text))


@pytest.mark.parametrize(
    ("before", "said", "asks"),
    [
        ("agent: 拝観料は五百円です", "user: 五百円ですか", False),
        ("agent: 拝観料は五百円です", "user: 五百円ですか？", False),
        ("agent: 拝観料がかかります", "user: 五百円ですか", True),
        ("agent: 拝観料がかかります", "user: 拝観料はいくらですか", True),
        ("agent: It is five dollars.", "user: Five dollars?", False),
        ("agent: There is a fee.", "user: Five dollars?", True),
    ],
)
def test_an_echo_of_the_other_speaker_is_no_question(parse, before, said, asks):
    assert is_users_question(parse(before, said), 1) == asks


def test_an_agents_question_is_not_a_users(parse):
    assert not is_users_question(parse("agent: お名前は何ですか"), 0)


@pytest.mark.parametrize("filler", ["あ", "えー", "oh, ", "?", "ですか"])
def test_the_longest_stammer_is_judged_without_tokens(filler):
    assert is_question(Parsed(filler * (UTTERANCE_CHARACTERS // 5) + "駐車場はありますか?", []))
