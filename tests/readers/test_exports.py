import json

import pytest

import dialog_topic as dt
from dialog_topic.core.errors import TranscriptError

HELLO, FEES = "お電話ありがとうございます", "Q&A: 料金は?"
TIMED = [("agent", HELLO, "00:00:01.500"), ("user", FEES, "00:01:02")]
MESSAGES = [
    {"role": "system", "content": "Be brief."},
    {"role": "assistant", "content": HELLO},
    {"role": "assistant", "content": None, "tool_calls": []},
    {"role": "tool", "content": "{}"},
    {"role": "user", "content": [{"type": "image_url"}, {"type": "text", "text": FEES}]},
]


def json_lines(values):
    return "".join(f"{json.dumps(value)}\n" for value in values)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "teams.vtt",
            f"WEBVTT\n\nNOTE hi\n\nab-12/19-0\n00:00:01.500 --> 00:00:04.000\n<v agent>お電話\n{HELLO[3:]}</v>\n\n"
            "ab-12/20-0\n01:02.000 --> 01:04.000 align:start\n<v.loud user>Q&amp;A:\n<i>料金は?</i></v>\n",
        ),
        (
            "zoom.vtt",
            f"WEBVTT\r\n\r\n1\r\n00:00:01.500 --> 00:00:04.000\r\nagent: {HELLO}\r\n\r\n"
            f"2\r\n00:01:02.000 --> 00:01:04.000\r\nuser: {FEES}\r\n",
        ),
        ("a.srt", f"1\n00:00:01,500 --> 00:00:04,000\nagent: {HELLO}\n2\n00:01:02,000 --> 00:01:04,000\nuser: {FEES}"),
        ("a.txt", f"0:00:01,5 --> 0:00:04,0\n[agent]: {HELLO}\n\n0:01:02,0 --> 0:01:04,0\n[user]: {FEES}\n"),
        (
            "whisper.json",
            {
                "text": "…",
                "segments": [
                    {"start": 1.5, "text": f" {HELLO}", "speaker": "agent"},
                    {"start": 62, "text": f" {FEES}", "speaker": "user"},
                ],
            },
        ),
        (
            "call-analytics.json",
            {
                "Participants": [{"ParticipantRole": "AGENT"}, {"ParticipantRole": "CUSTOMER"}],
                "Transcript": [
                    {"BeginOffsetMillis": 1500, "Content": HELLO, "ParticipantRole": "AGENT"},
                    {"BeginOffsetMillis": 62000, "Content": FEES, "ParticipantRole": "CUSTOMER"},
                ],
            },
        ),
        (
            "contact-lens.json",
            {
                "Participants": [
                    {"ParticipantId": "p2", "ParticipantRole": "CUSTOMER"},
                    {"ParticipantId": "p1", "ParticipantRole": "AGENT"},
                ],
                "Transcript": [
                    {"BeginOffsetMillis": 1500, "Content": HELLO, "ParticipantId": "p1"},
                    {"BeginOffsetMillis": 62000, "Content": FEES, "ParticipantId": "p2"},
                ],
            },
        ),
        ("rows.json", [{"話者": "agent", "発話": HELLO, "start": 1.5}, {"話者": "user", "発話": FEES, "start": 62}]),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_every_export_gives_the_same_dialogue(said, name, content):
    assert said(name, content if isinstance(content, str) else json.dumps(content), "speaker text time") == TIMED


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.txt"])
@pytest.mark.parametrize(
    ("content", "count"),
    [
        (json.dumps(MESSAGES, indent=1), 1),
        (json.dumps({"messages": MESSAGES}), 1),
        (json.dumps([{"messages": MESSAGES}] * 2, indent=1), 2),
        (json.dumps({"conversations": [MESSAGES] * 2}), 2),
        (json_lines([{"messages": MESSAGES}] * 2), 2),
        (json_lines([MESSAGES] * 2), 2),
        (json_lines(MESSAGES), 1),
    ],
    ids=range(7),
)
def test_chat_messages_are_read_in_any_wrapping(write, name, content, count, caplog):
    dialogues = dt.read(write(name, content))
    assert [[(u.speaker, u.text) for u in d.utterances] for d in dialogues] == [[t[:2] for t in TIMED]] * count
    assert f"skipped {2 * count} system or tool messages" in caplog.text


def test_rasa_events_keep_their_order_whatever_their_times(write):
    events = [
        {"event": "action", "name": "action_listen", "timestamp": 1736672700},
        {"event": "user", "text": FEES, "timestamp": 1736672702},
        {"event": "bot", "text": None, "timestamp": 1736672703},
        {"event": "bot", "text": HELLO, "timestamp": 1736672701.25},
    ]
    [dialogue] = dt.read(write("a.json", json.dumps({"sender_id": "u1", "events": events})))
    assert dialogue.id == "u1"
    assert [(u.speaker, u.text, u.time) for u in dialogue.utterances] == [
        ("user", FEES, "2025-01-12T09:05:02Z"),
        ("agent", HELLO, "2025-01-12T09:05:01.250Z"),
    ]


def test_line_history_keeps_long_messages_whole_and_counts_notices(said, caplog):
    content = (
        "[LINE] 山田とのトーク履歴\n保存日時：2025/1/14 1:11\n\n2025/1/12(日)\n"
        '0:33\t山田\t"予定は""未定""\n\n10:00\t集合"\n午後3:04\t佐藤\t一行目\n二行目\n'
        "15:05\t\t山田がメッセージの送信を取り消しました\n15:06\t通話時間 1:02\n\n"
        '2025/01/13(月)\n午前12:10\t山田\t"はい"'
    )
    assert said("talk.txt", content, "speaker text time line") == [
        ("山田", '予定は"未定"\n\n10:00\t集合', "2025-01-12T00:33", 5),
        ("佐藤", "一行目\n二行目", "2025-01-12T15:04", 8),
        ("山田", '"はい"', "2025-01-13T00:10", 14),
    ]
    assert "skipped 2 notices (the first at line 10)" in caplog.text


def test_malformed_and_empty_cues_are_counted(said, caplog):
    content = (
        "WEBVTT\n\n1\n00:01.000 -> 00:02.000\nlost\n\n2\n00:xx --> 00:03.000\nlost\n\n"
        "3\n00:03.000 --> 00:04.000\n<v A></v>\n\n4\n00:04.000 --> 00:05.000\n<v A>One</v><v B>Two</v>\n"
    )
    assert said("a.vtt", content) == [("A", "One"), ("B", "Two")]
    assert "2 malformed cues (the first at line 3)" in caplog.text
    assert "1 empty cue (at line 12)" in caplog.text


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (b'{"utterances": [', "not valid JSON"),
        (b'{"utterances": []} x', "one value a line"),
        (b'{"utterances": "hi"}', "must be a list"),
        (b'{"utterances": [{"speaker": "A"}]}', 'needs a "text"'),
        (b'{"utterances": [{"text": ["a"]}]}', '"text" must be a string'),
        (b'{"id": "b"}', 'needs a "text"'),
        (b"[" * 100_000, "nested too deeply"),
        (b"1" * 5000, "digits"),
        ('{"text": "はい"}'.encode("cp932"), "not UTF-8"),
        (json.dumps({"utterances": [{"text": "a" * 100_001}]}).encode(), "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_record_names_its_file_and_line_even_in_a_folder(write, line, problem):
    path = write("a.jsonl", b'{"utterances": [{"text": "a"}]}\n\n' + line)
    with pytest.raises(TranscriptError, match=f"a.jsonl:3: .*{problem}"):
        dt.read(path.parent)


def test_a_malformed_object_in_a_document_names_its_line(said):
    with pytest.raises(TranscriptError, match=r'a.json:3: "text" must be a string'):
        said("a.json", '{"segments": [\n{"text": "a"},\n{"text": {}}\n]}')


def test_numbers_serve_as_ids_and_labels(write):
    [dialogue] = dt.read(write("a.jsonl", '{"id": 0, "utterances": [{"text": "", "topic": 1.0, "speaker": 0}]}'))
    assert (dialogue.id, dialogue.utterances[0].topic, dialogue.utterances[0].speaker) == ("0", "1", "0")


TALK = [("user", "Charged twice & cross"), ("agent", "Sorry")]
ASK, REPLY = (text for _, text in TALK)
TURNS = [{"speaker": speaker, "text": text} for speaker, text in TALK]


@pytest.mark.parametrize(
    "document",
    [
        {"utterances": [{"role": role, "text": text} for role, text in TALK]},
        {"call": {"log": [{"author": {"role": role}, "message": {"text": text}} for role, text in TALK]}},
        {"title": "Refund", "notes": [{"text": "VIP"}], "turns": TURNS},
        {"text": f"{ASK} {REPLY}", "parts_of_call": TURNS},
        {
            "conversations": [
                {"from": "system", "value": "x"},
                {"from": "human", "value": ASK},
                {"from": "gpt", "value": REPLY},
            ]
        },
        {"contents": [{"role": "user", "parts": [{"text": ASK}]}, {"role": "model", "parts": [{"text": REPLY}]}]},
        [
            {"type": kind, "data": {"content": text}}
            for kind, text in [("system", "x"), ("human", ASK), ("tool", "{}"), ("ai", REPLY)]
        ],
        [
            {"type": kind, "content": text, "additional_kwargs": {}}
            for kind, text in [("human", ASK), ("tool", "{}"), ("ai", REPLY)]
        ],
        [
            {"type": "reasoning", "summary": []},
            {"role": "user", "content": ASK},
            {"type": "function_call", "call_id": "c"},
            {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": REPLY}]},
        ],
        {
            "messages": [
                {"user": "agent", "ts": "1736672790.1", "text": REPLY},
                {
                    "user": "U1",
                    "user_profile": {"real_name": "user"},
                    "ts": "1736672760.1",
                    "text": ASK.replace("&", "&amp;"),
                },
                {"user": "U1", "subtype": "channel_join", "ts": "1736672700.1", "text": "has joined"},
            ]
        },
        {
            "Transcript": [
                {
                    "ParticipantRole": "SYSTEM",
                    "ContentType": "application/vnd.amazonaws.connect.message.interactive",
                    "Content": "{}",
                },
                {"ParticipantRole": "CUSTOMER", "ContentType": "text/plain", "Content": ASK},
                {"ParticipantRole": "AGENT", "Type": "EVENT"},
                {"ParticipantRole": "CUSTOM_BOT", "ContentType": "text/markdown", "Content": REPLY},
            ]
        },
    ],
    ids=range(11),
)
def test_only_what_people_said_is_read_wherever_the_list_is(said, document):
    assert said("a.json", json.dumps(document, indent=1)) == TALK


def test_rasa_sessions_are_dialogues_in_a_tracker_and_from_a_broker(write):
    events = [
        {"event": "session_started"},
        {"event": "user", "text": '/inform{"a": 1}'},
        {"event": "user", "text": "a"},
        {"event": "user", "text": "remind", "metadata": {"is_external": True}},
        {"event": "session_started"},
        {"event": "bot", "text": "b"},
    ]
    tracker = dt.read(write("a.json", json.dumps({"sender_id": "x", "events": events})))
    broker = dt.read(write("a.jsonl", json_lines(event | {"sender_id": id} for event in events for id in "xy")))
    assert [(d.id, [u.text for u in d.utterances]) for d in tracker] == [("x", ["a"]), ("x-2", ["b"])]
    assert [(d.id, d.utterances[0].text) for d in broker] == [("x", "a"), ("y", "a"), ("x-2", "b"), ("y-2", "b")]


def test_an_object_may_map_ids_to_dialogues(write):
    assert [d.id for d in dt.read(write("a.json", json.dumps({"call-1": TURNS, "call-2": TURNS})))] == [
        "call-1",
        "call-2",
    ]


def test_of_two_lists_one_must_be_named(said):
    content = json.dumps({"original": TURNS, "redacted": [{"speaker": "user", "text": "***"}]})
    with pytest.raises(TranscriptError, match=r"--column text=original\.text or --column text=redacted\.text"):
        said("a.json", content)
    assert said("a.json", content, columns={"text": "original.text"}) == TALK


def test_keys_can_be_named_in_the_items_and_beside_them(write):
    record = {"ref": 7, "crm": {"owner": "Kim"}, "log": [{"w": {"n": "A"}, "said": "Hi"}]}
    columns = {"text": "said", "speaker": "w.n", "dialogue": "ref", "operator": "crm.owner"}
    [dialogue] = dt.read(write("a.json", json.dumps(record)), columns=columns)
    assert (dialogue.id, dialogue.operator, dialogue.utterances) == ("7", "Kim", (dt.Utterance("Hi", "A"),))


def test_an_utterances_entities_are_not_its_parts(said):
    assert said("a.jsonl", json_lines([{"text": "Fly to Kyoto", "entities": [{"text": "Kyoto"}]}]), "text") == [
        ("Fly to Kyoto",)
    ]


def test_line_on_a_pc_has_no_tabs(said):
    content = "2025.03.02 Sunday\n9:00 Kim Lee Is it: free?\n"
    content += "9:01 受付 はい\n無料です\n9:02 Kim Lee Stickers\n9:03 Kim Lee Good"
    assert said("a.txt", content) == [("Kim Lee", "Is it: free?"), ("受付", "はい\n無料です"), ("Kim Lee", "Good")]


def test_lines_stickers_and_calls_are_not_speech(said):
    content = "2025/03/02(日)\n9:00\tA\t[動画]\n9:01\tA\t☎ 不在着信\n9:02\tA\t[至急]\n9:03\tA\t写真"
    assert said("a.txt", content, "text") == [("[至急]",), ("写真",)]


def test_every_cues_name_is_a_speaker_if_each_cue_has_one(said):
    talk = [("A", "a"), ("B", "b"), ("Mary Ann Lee | Acme Corp | Help Desk", "c"), ("Jo", "30")]
    assert said("a.vtt", "".join(f"00:0{n}.000 --> 00:09.000\n{s}: {t}\n\n" for n, (s, t) in enumerate(talk))) == talk
