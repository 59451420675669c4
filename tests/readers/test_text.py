import io
import os
from itertools import islice

import pytest

import dialog_topic as dt
from dialog_topic.builtin.readers.text import TextReader
from dialog_topic.core.errors import TranscriptError
from dialog_topic.transcripts.typed_lines import typed_lines

TALK = [("佐藤", "お電話ありがとうございます"), ("Mary Ann", "10:30に伺います"), ("佐藤", "料金：3000円です")]


@pytest.mark.parametrize(
    "form",
    [
        "{}: {}",
        "{}:{}",
        "{}：{}",
        "{} ： {}　",
        "{}\t{}",
        "{}:\t{}",
        "- {}: {}",
        "・{}：{}",
        "12. {}: {}",
        "12\t{}\t{}",
        "**{}:** {}",
        "**{}**: {}",
        "[{}]: {}",
        "【{}】{}",
        "\x1b[32m{}\x1b[0m: {}",
        "{}:\n{}\n",
        "\n  {}: {}\r",
    ],
)
def test_speakers_are_found_however_they_are_typed(said, form):
    assert said("call.txt", "\n".join(form.format(*turn) for turn in TALK)) == TALK


@pytest.mark.parametrize(
    ("form", "time"),
    [
        ("[00:01:02] {}: {}", "00:01:02"),
        ("9:05 {}: {}", "09:05"),
        ("9:05 PM - {}: {}", "21:05"),
        ("- (9:05) {}: {}", "09:05"),
        ("2025/1/12 9:05:30\t{}\t{}", "2025-01-12T09:05:30"),
        ("[00:01.500 --> 00:04.000] {}: {}", "00:00:01.500"),
        ("{} (00:01:02): {}", "00:01:02"),
        ("00:01:02\n{}: {}", "00:01:02"),
        ("{}  1:02\n{}\n", "01:02"),
    ],
)
def test_time_stamps_are_kept(said, form, time):
    content = "\n".join(form.format(*turn) for turn in TALK)
    assert said("call.txt", content, "speaker text time") == [(*turn, time) for turn in TALK]


@pytest.mark.parametrize(
    "lines",
    [
        ["料金：3000円"],
        ["こんにちは", "料金：3000円", "はい"],
        ["10:30に伺います", "11:00ではどうですか"],
        ["明日の10:30に伺います", "明日の11:00ではどうですか"],
        ["https://example.com/a", "https://example.com/b"],
        ["10:30 works for me", "Good", "See you then"],
        ["-はい", "3.5倍です", "・・・そうですか"],
    ],
)
def test_a_file_without_speakers_is_all_text(said, lines):
    assert said("call.txt", "\n".join(lines)) == [(None, line) for line in lines]


def test_a_caption_is_text_but_a_speaker_may_speak_only_once(said):
    content = "A: いくらですか\nB: こちらです\n料金：3000円\n上司: 代わりました"
    assert said("call.txt", content)[2:] == [(None, "料金：3000円"), ("上司", "代わりました")]


@pytest.mark.parametrize(
    "title", ["通話記録", "# Call 7", "Title: Call with Bob", "通話日：2025/1/12", "Agent Name: Kim"]
)
def test_a_title_is_skipped_and_counted(said, title, caplog):
    assert said("call.txt", f"{title}\n\nA: Hello\nB: Hi") == [("A", "Hello"), ("B", "Hi")]
    assert "skipped 1 title line (at line 1)" in caplog.text


@pytest.mark.parametrize(
    "content", ["もしもし。\nA: はい\nB: どうも", "one\ntwo\n[10:30] three", "もしもし\nお客様: はい"]
)
def test_opening_words_are_not_taken_for_a_title(said, content):
    assert len(said("call.txt", content)) == len(content.splitlines())


def test_a_label_holds_until_the_next_or_the_end_of_the_dialogue(write):
    first, second = dt.read(write("calls.txt", "a\n[topic: fees]\nb\n\nc\n[topic:]\nd\n［Topic：x］\ne\n---\nf\n---\n"))
    assert [(u.topic, u.line) for u in first.utterances] == [(None, 1), ("fees", 3), ("fees", 5), (None, 7), ("x", 9)]
    assert (first.id, second.id, second.utterances[0].topic) == ("calls-1", "calls-2", None)


@pytest.mark.parametrize(("split", "sizes"), [(None, [3]), ("blank", [2, 1]), ("line", [1, 1, 1])])
def test_split_makes_blocks_or_lines_dialogues(write, split, sizes):
    dialogues = dt.read(write("asks.txt", "[topic: x]\na\nb\n\n\nc\n"), split=split)
    assert [len(dialogue.utterances) for dialogue in dialogues] == sizes
    assert {u.topic for dialogue in dialogues for u in dialogue.utterances} == {"x"}


def test_typed_lines_are_answered_before_the_next_is_asked_for():
    reading, writing = os.pipe()
    with open(reading, "rb") as pipe, open(writing, "wb", buffering=0) as typist:  # noqa: PTH123
        typist.write("[topic: x]\n佐藤: どうも\n\n料金：3000円\n---\n".encode())
        first, second, end = islice(typed_lines(TextReader(), pipe), 3)
    assert (first.speaker, first.text, second.speaker, second.text) == ("佐藤", "どうも", None, "料金：3000円")
    assert end is None


def test_typed_lines_must_be_utf8():
    with pytest.raises(TranscriptError, match=r"-:2: .*UTF-8"):
        list(typed_lines(TextReader(), io.BytesIO("a\nはい".encode("cp932"))))


@pytest.mark.parametrize(
    "form",
    [
        "[{}] {}",
        "<{}> {}",
        "（{}）{}",
        "{}> {}",
        "{} - {}",
        "{} | {}",
        "{}「{}」",
        "[{}] 10:00:01\n{}\n",
        "{} 0:03\n{}",
        "9:05 {}\n{}",
        "{}\n9:05 AM\n{}",
        "0:0:3.5 --> 0:0:5.0\n{}\n{}",
        "{} (9:05 AM)\n{}",
    ],
)
def test_rarer_ways_of_marking_speakers_are_learned_from_the_file(said, form):
    talk = [("Kim Lee", "Hello"), ("佐藤", "もしもし"), ("Kim Lee", "How much - roughly"), ("佐藤", "三千円です")]
    assert said("call.txt", "\n".join(form.format(*turn) for turn in talk)) == talk


@pytest.mark.parametrize("form", ["{} {}\n", "{}\n{}\n", "{}: {} "])
def test_roles_need_no_mark_nor_line_end(said, form):
    talk = [("Agent", "Hello there"), ("Customer", "Hi")]
    assert said("call.txt", "SPEAKER_00\nHello\nSPEAKER_01\nHi") == [("SPEAKER_00", "Hello"), ("SPEAKER_01", "Hi")]
    assert said("call.txt", "".join(form.format(*turn) for turn in talk)) == talk


@pytest.mark.parametrize("form", ["{} {}\n", "{}\n{}\n"])
def test_names_with_no_mark_are_refused_and_not_read_as_words(said, form):
    content = "".join(form.format(name, f"用件は{n}です。") for n, name in enumerate(["山田", "佐藤"] * 3))
    with pytest.raises(TranscriptError, match=r"山田 and 佐藤 seem to be speakers; .*--column speaker="):
        said("call.txt", content)
    assert len(said("call.txt", content, columns={"speaker": ""})) == content.count("\n")


@pytest.mark.parametrize(
    "lines",
    [
        ["[Music]", "Hello", "[Music]", "Bye", "[Applause]"],
        ["(laughs) Yes", "No", "Well - no", "Well - yes"],
        ["See you at 10:30", "OK", "Or at 11:00", "Fine"],
    ],
)
def test_noises_and_asides_are_no_speakers(said, lines):
    assert said("call.txt", "\n".join(lines)) == [(None, line) for line in lines]


def test_a_name_above_several_lines_has_them_all(said):
    content = "0:0:1.0 --> 0:0:2.0\nKim\none\n0:0:3.5 --> 0:0:4.0\nJo\ntwo"
    assert said("call.txt", content, "speaker time") == [("Kim", "00:00:01"), ("Jo", "00:00:03.500")]
    assert said("call.txt", "A:\none\ntwo\n\nB:\n10:30\n") == [("A", "one"), ("A", "two"), ("B", "10:30")]


def test_a_meetings_date_stamps_and_footer_are_not_speech(said):
    content = "Mar 2, 2025\nSync\n00:05:00\n\nKim: One.\nJo: Two.\nKim: Three.\n\nMeeting ended after 00:05:40"
    assert said("call.txt", content, "text time") == [
        ("One.", "2025-03-02T00:05:00"),
        ("Two.", "2025-03-02"),
        ("Three.", "2025-03-02"),
    ]


def test_times_that_start_again_are_pointed_out(said, caplog):
    assert len(said("a.txt", "[00:00:01] A: a\n[00:00:30] B: b\n[00:00:02] A: c")) == 3
    assert "a.txt:3: the times run backwards" in caplog.text


def test_a_chat_that_is_pasted_newest_first_is_turned_round(said):
    assert said("a.txt", "[10:02] A: c\n[10:01] B: b\n[10:00] A: a", "text") == [("a",), ("b",), ("c",)]
