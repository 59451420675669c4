import csv
import io
import json
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.core.errors import TranscriptError
from dialog_topic.files.cells import protect, restore
from dialog_topic.reports.records import write_csv, write_jsonl

quick = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)

AT_RISK = [
    "=1+1",
    "-はい",
    "+81 3",
    "@all",
    "＝A1",
    "\t=1",
    "007",
    "1-2",
    "1/2",
    "1e5",
    "10:30",
    "TRUE",
    "1.0",
    "3月4日",
]
PIECES = [*AT_RISK, "'", '"', ",", ";", "\n", "\t", " ", "はい", "text", "話者", "A: ", "---", "[topic: x]", "😊"]
SYNTAX = ["WEBVTT\n", "00:01.000 --> 00:02.000", "<v A>", "[LINE]", "2025/1/12(日)\n", "9:05\t", "\r", "\0", "²", "{"]
KEYS = "utterances messages segments Transcript Participants events event text content Content role speaker id start "
KEYS += "time timestamp BeginOffsetMillis ParticipantId topic index source dialogue live label data "
KEYS += "results items alternatives words channels transcript ts user sender_id type from value parts date operator"

texts = st.lists(st.sampled_from(PIECES), max_size=4).map("".join)
documents = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts | st.sampled_from(["user", "tool"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5),
)
contents = st.one_of(
    st.binary(),
    st.lists(st.sampled_from(PIECES + SYNTAX), max_size=30).map("".join),
    documents.map(json.dumps),
)


@pytest.mark.parametrize("suffix", ["txt", "csv", "tsv", "xlsx", "vtt", "json", "jsonl"])
@quick
@given(content=contents)
def test_any_bytes_give_dialogues_or_a_transcript_error(write, suffix, content):
    with suppress(TranscriptError):
        dialogues = dt.read(write(f"a.{suffix}", content))
        assert dialogues
        assert all(dialogue.id and dialogue.utterances for dialogue in dialogues)


HEADERS = "text speaker role label topic id call_id turn time date start end operator source live Tape"
CELLS = ["", "0", "1", "2", "1.5", "nan", "agent", "user", "10:00", "23:59", "99:99", "1/2/25", "45669", "A: a B: b"]
CELLS += ["2025-01-12 10:00", "9999-12-31 23:59", "2025-13-45T10:00", "2025-01-12T10:00+99:00", "a.txt", "²"]


@pytest.mark.parametrize("suffix", ["csv", "json"])
@settings(quick, max_examples=200)
@given(st.lists(st.sampled_from(HEADERS.split()), max_size=5), st.data())
def test_any_rows_are_refused_or_each_accounted_for(write, suffix, header, data):
    rows = data.draw(st.lists(st.tuples(*[st.sampled_from(CELLS)] * len(header)), min_size=1, max_size=6))
    rows, header = [(f"row {n}", *row) for n, row in enumerate(rows)], ["utterance", *header]
    table, records = "\n".join(map(",".join, [header, *rows])), json.dumps([dict(zip(header, row)) for row in rows])
    with suppress(TranscriptError):
        dialogues = dt.read(write(f"a.{suffix}", table if suffix == "csv" else records))
        assert sorted(u.text for dialogue in dialogues for u in dialogue.utterances) == [row[0] for row in rows]


@quick
@given(
    st.lists(st.tuples(st.sampled_from(["A", "お客様"]), texts.map(str.split).filter(bool).map(" ".join)), min_size=1)
)
def test_typed_text_reads_back(said, talk):
    assert said("a.txt", "\n".join(f"{speaker}: {text}" for speaker, text in talk)) == talk


@quick
@given(st.text() | texts)
def test_a_protected_cell_is_no_formula_and_is_restored(text):
    assert not protect(text).startswith(tuple("=+-@\t\r"))
    assert restore(protect(text)) == text


@pytest.mark.parametrize("text", AT_RISK)
def test_what_a_spreadsheet_would_change_is_protected(text):
    assert protect(text) == f"'{text}"


def written(write_records, records):
    stream = io.BytesIO()
    write_records(iter(records), stream)
    return stream.getvalue()


def as_workbook(data):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")):
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl"])
@quick
@given(spoken=st.lists(texts, min_size=12, max_size=12), order=st.permutations(range(12)))
def test_replayed_records_come_back_sorted_any_way_with_only_the_users_labels(write, suffix, spoken, order):
    places = [("a.txt", "007"), ("b.txt", "007"), ("b.txt", "7")]
    records = [
        {"source": places[n // 4][0], "dialogue": places[n // 4][1], "index": n % 4 * 5, "speaker": None}
        | {"text": spoken[n], "time": "00:00:02.878", "live": "x", "final": "x", "topic": "x", "off_script": False}
        | {"alerts": ["a", "b"], "label": "fees" if n % 4 == 1 else ""}
        for n in order
    ]
    data = written(write_jsonl if suffix == "jsonl" else write_csv, records)
    dialogues = dt.read(write(f"out.{suffix}", as_workbook(data) if suffix == "xlsx" else data))
    dialogues.sort(key=lambda dialogue: (dialogue.source, dialogue.id))
    assert [dialogue.id for dialogue in dialogues] == ["007", "007", "7"]
    assert [(u.text, u.topic, u.time) for dialogue in dialogues for u in dialogue.utterances] == [
        (text, "fees" if n % 4 == 1 else None, "00:00:02.878") for n, text in enumerate(spoken)
    ]


def test_predictions_are_no_labels_even_if_the_label_column_is_deleted(said):
    assert said("out.csv", "index,text,live,topic\n0,はい,fees,fees\n", "topic") == [(None,)]


def test_output_left_in_a_folder_is_read_only_once_it_is_corrected(write):
    folder = write("call.txt", "はい").parent
    record = {"source": "call.txt", "dialogue": "call", "index": 0, "text": "はい"}
    write("assignments.jsonl", written(write_jsonl, [record | {"topic": "guessed"}]))
    write("out.csv", written(write_csv, [record | {"live": "guessed", "label": ""}]))
    write("fixed.csv", written(write_csv, [record | {"live": "guessed", "label": "fees"}]))
    assert [dialogue.utterances[0].topic for dialogue in dt.read(folder)] == [None, "fees"]


def test_records_are_utf8_whatever_they_hold():
    record = {"text": "あ\ud800\u2028"}
    [line] = written(write_jsonl, [record]).decode().splitlines()
    assert json.loads(line) == record
    assert written(write_csv, [record] * 2) == ("\ufefftext\r\n" + "あ\\ud800\u2028\r\n" * 2).encode()
