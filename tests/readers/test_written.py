"""An assistant's answer, in the shapes that it comes in. The sentences are model-written and model-labelled."""

import pickle
import re

import pytest

import dialog_topic as dt

CLEAN = """\
[model-written]
[topic: pay_bill]
user: pay the gas bill: all of it
agent: Done. That was $30 * 2.
[topic: 予約]
user: 10:30に予約したい
---
[model-written]
[topic:]
agent: Hello!
[topic: 予約]
user: Call 2 taxis, please
agent: For when?
---
"""
SAID = [
    [
        ("user", "pay the gas bill: all of it", "pay_bill"),
        ("agent", "Done. That was $30 * 2.", "pay_bill"),
        ("user", "10:30に予約したい", "予約"),
    ],
    [("agent", "Hello!", None), ("user", "Call 2 taxis, please", "予約"), ("agent", "For when?", "予約")],
]
UNMARKED = CLEAN.replace("[model-written]\n", "")
BEFORE, AFTER = "Sure! Here they are: two dialogues.\n\n", "\nNote: these are fictional.\nWant more: just ask!\n"


def lines(pattern, replacement, text=CLEAN):
    return re.sub(pattern, replacement, text, flags=re.MULTILINE)


SHAPES = {
    "clean": CLEAN,
    "fence and chatter": f"{BEFORE}```text\n{CLEAN}```\n{AFTER}",
    "chatter with no last rule": BEFORE + CLEAN.removesuffix("---\n") + AFTER,
    "japanese chatter": f"はい、承知しました。以下の通りです：\n{CLEAN}他にも必要でしたら、お知らせください。",
    "no mark, but a fence": f"{BEFORE}```\n{UNMARKED}```{AFTER}",
    "a fence each": "```\n" + UNMARKED.replace("---\n", "```\nNext:\n```\n"),
    "mark at the end": f"{UNMARKED}**[Model-written]**",
    "mark in the chatter": f"These are all [model-written], as asked.\n{UNMARKED}",
    "mark under the label": lines(r"^(\[model-written\]\n)(.*\n)", r"\2\1"),
    "bold speakers": lines(r"^(user|agent):", r"**\1:**"),
    "bold before the colon": lines(r"^(user|agent):", r"- **\1**:"),
    "italic speakers": lines(r"^(user|agent):", r"*\1:*"),
    "speakers above": lines(r"^(user|agent): ", r"**\1:**\n"),
    "bold labels": lines(r"^(\[topic.*)", r"**\1**  "),
    "labels as headings": lines(r"^(\[topic.*)", r"### `\1`"),
    "labels without brackets": lines(r"^\[topic(.*)\]", r"Topic\1"),
    "labels on the line": lines(r"^(\[topic.*)\n", r"\1 "),
    "escaped markdown": lines(r"([\[\]_])", r"\\\1"),
    "headings for rules": "[model-written]\n"
    + UNMARKED.replace("---", "\n**Dialogue 2: at the desk**\nSetting: a bank"),
    "quoted and numbered": lines(r"^(user|agent)", r"> 1. \1"),
    "thinking first": f"<think>\n[topic: draft]\nuser: no\nagent: no\n</think>\n{CLEAN}",
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
}


def said(dialogues):
    return [[(u.speaker, u.text, u.topic) for u in dialogue.utterances] for dialogue in dialogues]


@pytest.fixture
def read(tmp_path):
    def read(text, name="answer.txt", **options):
        (tmp_path / name).write_bytes(text.encode())
        return dt.read(tmp_path / name, **options)

    return read


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_written_dialogues(read, shape):
    dialogues = read(SHAPES[shape])
    assert said(dialogues) == SAID
    assert all(dialogue.written for dialogue in dialogues)


def test_the_name_marks_a_file_that_nothing_else_does(read):
    assert [d.written for d in read(UNMARKED)] == [False, False]
    assert [d.written for d in read(UNMARKED, "shop.written.txt")] == [True, True]


def test_a_real_chat_about_code_is_not_taken_for_an_answer(read):
    chat = "[topic: bug]\nuser: it fails\n```\nraise Error\n```\n[topic: fix]\nagent: restart it\n"
    [dialogue] = read(chat)
    assert not dialogue.written and "raise Error" in [u.text for u in dialogue.utterances]


def test_speakers_may_have_names(read):
    [dialogue] = read("[model-written]\n[topic: a]\nMia: hi\nLeo: hello\nMia: bye\nLeo: bye\nEnjoy: that is all")
    assert [u.speaker for u in dialogue.utterances] == ["Mia", "Leo", "Mia", "Leo"]


def test_the_mark_survives_splitting_and_pickling(read):
    assert [d.written for d in pickle.loads(pickle.dumps(read(CLEAN, split="line")))] == [True] * 6
