"""Rows are read rightly, or refused with the cause and the option."""

import json
import logging

import pytest

import dialog_topic as dt
from dialog_topic.core.errors import TranscriptError


@pytest.fixture(params=["csv", "json", "jsonl"])
def read(request, write):
    """The dialogues in rows such as "a,b/1,2", saved as a table and as JSON records."""

    def read(rows, **options):
        header, *body = (row.split(",") for row in rows.split("/"))
        records = [dict(zip(header, cells)) for cells in body]
        content = {
            "csv": rows.replace("/", "\n"),
            "json": json.dumps(records),
            "jsonl": "\n".join(map(json.dumps, records)),
        }[request.param]
        return dt.read(write(f"a.{request.param}", content), **options)

    return read


def texts(dialogues):
    return " ".join("".join(u.text for u in dialogue.utterances) for dialogue in dialogues)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Engagement Ref,text/x,a/x,b/y,c", "ab c"),
        ("案件番号,発話/1,a/2,c/1,b", "ab c"),
        ("Batch,turn,text/x,1,a/y,1,c/x,2,b/y,2,d", "ab cd"),
        ("turn,text/1,a/2,b/1,c/2,d", "ab cd"),
        ("index,turn,text/0,1,a/1,2,b/2,1,c/3,2,d", "ab cd"),
        ("call_id,turn,text/7,1,a/7,2,b/7,1,c/7,2,d", "ab cd"),
        ("turn,text/1,a/1,b/2,c/2,d", "abcd"),
        ("id,text/1,a/2,b/2,b/3,c", "abc"),
        ("id,text/1,a/2,b/2,b", "ab"),
        ("turn,text/1,a/2,b/1,a/3,c", "abc"),
        ("turn,text/1,a/2,b/1,a/2,c", "ab ac"),
        ("call_id,id,text/1,u,a/1,v,b/1,u,a/1,v,c", "abac"),
        ("role,text/system,x/user,a/tool,y/assistant,b", "ab"),
        ("role,text/system,a/user,b", "ab"),
        ("id,text/1,a/2,b/2,c/3,d/4,e", "abcde"),
        ("id,text/x,a/,b/y,c/,d", "ab cd"),
        ("call_id,turn,text/1,2,b/1,1,a/1,2,b", "ab"),
        ("call_id,text/1,a/1,a", "aa"),
        ("call_id,session_id,text/1,s,a/1,s,b/2,s,c/2,s,d", "ab cd"),
        ("session_id,interaction_id,text/s,1,a/s,2,b/t,3,c", "ab c"),
        ("time,text/10:02:00,c/10:01:00,b/10:01:00,a", "abc"),
        ("call_id,time,text/2,10:09,d/2,10:09,c/1,10:02,b/1,10:01,a/1,10:00,z", "cd zab"),
        ("call_id,time,text/1,2025-01-12 10:01,b/1,2025-01-12 10:00,a/1,2025-01-12 10:02,c", "abc"),
        ("speaker,start,text/A,0.5,a/A,30.5,c/B,10.5,b/B,50.5,d", "abcd"),
        ("受電,text/2025-01-12 10:05,b/2025-01-12 10:00,a", "ab"),
        ("予約日時,text/2025-01-12 10:05,a/2025-01-12 10:00,b", "ab"),
        ("time,text/23:58,a/23:59,b/00:01,c", "abc"),
        ("start,text/1.0,a/9.0,b/8.0,c/12.0,d", "abcd"),
        ("mood,score,note,text/calm,0.9,,a/calm,0.9,see me,b/angry,0.5,,c/angry,0.5,ok,d", "abcd"),
        ("speaker,channel,text/A,0,a/A,0,b/B,1,c/B,1,d", "abcd"),
    ],
)
def test_dialogues_and_their_order_are_found(read, rows, expected):
    assert texts(read(rows)) == expected


@pytest.mark.parametrize(
    ("rows", "cause", "columns", "expected"),
    [
        ("Order No,text/5,a/6,c/5,b/6,d", "--column dialogue='Order No'", {"dialogue": "order no"}, "ab cd"),
        ("Tape,text/K1,a/K1,b/K2,c/K2,d", "--column dialogue=Tape", {"dialogue": "Tape"}, "ab cd"),
        ("Tape,text/K1,a/K1,b/K2,c/K2,d", "--column dialogue= if", {"dialogue": ""}, "abcd"),
        ("Customer,text/Kim,a/Kim,b/Lee,c", "dialogue=Customer", {"dialogue": "Customer"}, "ab c"),
        ("担当者,text/佐藤,a/佐藤,b/鈴木,c", "dialogue=担当者", {"dialogue": "担当者"}, "ab c"),
        ("Lot,who,text/x,A,a/x,B,b/y,A,c/y,B,d", "dialogue=Lot", {"dialogue": "Lot"}, "ab cd"),
        ("No,who,text/1,A,a/2,B,b/1,A,c/2,B,d", "position=No", {"position": "No"}, "ab cd"),
        ("Case ID,role,text/1,agent,a/2,user,b/3,agent,c/4,user,d", "every row", {"dialogue": ""}, "abcd"),
        ("Line,text/1,a/2,b/3,c/1,d/2,e", "position=Line", {"position": "Line"}, "abc de"),
        ("id,text/1,a/2,b/3,c/1,d/2,e/3,f", "position=id", {"position": "id"}, "abc def"),
        ("turn,text/2,a/3,b/2,c/1,d", "positions run backwards", {"position": ""}, "abcd"),
        ("start,text/0.0,a/4.0,b/0.0,c/3.0,d", "times run backwards", {"time": ""}, "abcd"),
        ("call_id,session_id,text/1,s,a/1,t,b/1,t,c", '"call_id" and "session_id"', {"dialogue": "session_id"}, "a bc"),
        ("topic,label,text/x,y,a", '"label" and "topic"', {"label": "topic"}, "a"),
        ("Side,text/in,a/out,b", "speaker=Side", {"speaker": "Side"}, "ab"),
        ("x,text/K,a/L,b/K,c/L,d/K,e/L,f", "speaker=x", {"speaker": ""}, "abcdef"),
    ],
)
def test_what_could_mean_two_things_is_refused_until_a_column_is_named(read, rows, cause, columns, expected):
    with pytest.raises(TranscriptError) as refusal:
        read(rows)
    assert cause in str(refusal.value)
    assert texts(read(rows, columns=columns)) == expected


@pytest.mark.parametrize(
    ("rows", "speakers"),
    [
        ("Kind,text/Agent,a/Customer,b", ["Agent", "Customer"]),
        ("speaker,Kind,text/Kim,Agent,a/Lee,Customer,b", ["agent (Kim)", "user (Lee)"]),
        ("name,Kind,text/Kim,Agent,a/Kim,Customer,b", ["agent", "user"]),
        ("name,participant,text/Kim,A,a/Kim,B,b", ["A", "B"]),
        ("operator,speaker,text/佐藤 花,佐藤花,a/佐藤 花,山田,b", ["agent (佐藤花)", "山田"]),
        ("text/Agent: a/Customer: b", ["Agent", "Customer"]),
        ("id,transcript/7,Agent: a Customer: b", ["Agent", "Customer"]),
    ],
)
def test_speakers_are_found_under_any_name(read, rows, speakers):
    [dialogue] = read(rows)
    assert [(u.speaker, u.text) for u in dialogue.utterances] == list(zip(speakers, "ab"))


def test_a_row_may_hold_a_whole_call(write):
    content = 'id,date,transcript\n7,2025/1/12,"Agent: a\nCustomer: b"\n8,2025/1/13,"Agent: c\nCustomer: d"'
    dialogues = dt.read(write("a.csv", content))
    assert (texts(dialogues), [d.id for d in dialogues]) == ("ab cd", ["7", "8"])
    assert dialogues[1].utterances[1].time == "2025-01-13"


def test_labels_are_taken_from_two_columns_that_never_differ(read):
    [dialogue] = read("topic,label,text/x,,a/,y,b/Z,z,c")
    assert [u.topic for u in dialogue.utterances] == ["x", "y", "z"]


def test_an_operator_is_one_however_the_name_is_spaced(write):
    table = write("a.csv", "通話ID,担当者名,発話\n1,,a\n1,佐藤　花,b\n2,佐藤花,c\n3,,d")
    lines = write("b.jsonl", json.dumps({"Rep": " 佐藤  花", "utterances": [{"text": "e"}]}))
    assert [d.operator for d in dt.read([table, lines])] == ["佐藤 花", "佐藤 花", None, "佐藤 花"]


def test_every_role_can_be_named(read):
    columns = dict(zip(["text", "speaker", "role", "label", "dialogue", "position", "time", "operator"], "abcdefgh"))
    [dialogue] = read("a,b,c,d,e,f,g,h/Bye,Kim,agent,end,7,2,10:01,Lee/Hi,Al,user,,7,1,10:00,Lee", columns=columns)
    said = dt.Utterance("Hi", "user (Al)", None, "10:00"), dt.Utterance("Bye", "agent (Kim)", "end", "10:01")
    assert (dialogue.id, dialogue.operator, dialogue.utterances) == ("7", "Lee", said)


def test_a_mistyped_column_or_role_is_refused(read):
    with pytest.raises(TranscriptError, match=r'no column "Cal"; did you mean "Call"'):
        read("Call,text/1,a", columns={"dialogue": "Cal"})
    with pytest.raises(TranscriptError, match=r'role "speakr"; did you mean "speaker"'):
        read("text/a", columns={"speakr": "x"})


def test_a_named_column_need_not_be_in_every_file(write):
    files = write("a.csv", "Tape,text\nx,a\ny,b"), write("b.csv", "call_id,text\n1,c"), write("c.txt", "d")
    assert texts(dt.read(files, columns={"dialogue": "Tape"})) == "a b c d"


def test_what_was_read_is_told_in_two_lines(write, caplog):
    caplog.set_level(logging.INFO)
    dt.read(path := write("a.csv", "通話ID,話者,発話,備考\n1,受付,もしもし,\n2,山田,料金はいくらですか,", "cp932"))
    assert caplog.messages == [
        f"read {path} (csv, CP932): 2 dialogues, 2 utterances, 2 speakers (受付, 山田)",
        "used text=発話, speaker=話者, dialogue=通話ID; ignored 備考",
    ]


def test_stray_quotation_marks_do_not_swallow_rows(said):
    rows = ["start\tend\ttext", '0\t1500\t"one', '1500\t3000\ttwo"', "3000\t4000\tthree"]
    assert said("a.tsv", "\n".join(rows), "text time")[1:] == [('two"', "00:00:01.500"), ("three", "00:00:03")]
    with pytest.raises(TranscriptError, match=r"a.csv:2: a quotation mark"):
        said("a.csv", "\n".join(rows).replace("\t", ","))


def test_a_markdown_table_is_a_table(said):
    assert said("a.txt", "| speaker | text |\n|---|:--|\n| A | Hi |\n") == [("A", "Hi")]
