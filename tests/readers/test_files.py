import io
import json
import logging
import subprocess
import sys
from types import SimpleNamespace

import pytest

import dialog_topic as dt
from dialog_topic import builtin
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.core.errors import TranscriptError
from dialog_topic.files.decoding import decode
from dialog_topic.plugin.hookspecs import Component, hookimpl
from dialog_topic.plugin.registry import Registry

RECORD = json.dumps({"id": "1", "utterances": [{"text": "はい"}]}) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp", "iso2022_jp"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", ["A: はい\n", "お客様：料金はいくらですか\n担当：３０００円です！！！\n", "A: Hi\n"])
def test_short_files_decode_in_every_encoding(text, end, encoding):
    assert decode(text.replace("\n", end).encode(encoding)) == text


@pytest.mark.parametrize("text", ["😊", "→→→", "A: (´・ω・`)", "é", "A: a\0b", "charset=euc_jp と書く"])
def test_valid_utf8_is_never_taken_for_anything_else(text):
    assert decode(text.encode()) == text


def test_an_encoding_can_be_named(said):
    assert said("a.txt", "A: Привет".encode("cp1251"), encoding="cp1251") == [("A", "Привет")]
    with pytest.raises(TranscriptError, match="cannot be read as utf-9"):
        said("a.txt", "A: Hi", encoding="utf-9")


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.txt", b" \n---\n", "no utterances"),
        ("a.csv", b"speaker,text\n", "no utterances"),
        ("a.json", b'{"name": "x"}', "expected an object with"),
        ("a.json", b'{"about": "A tool that does things.", "tags": ["x"]}', "expected an object with"),
        ("a.csv", b"name,price\ntea,3\n", "which column"),
        ("a.csv", b"dialogue,score,missed,evidence\n1,1.0,,Can I take your name?\n", "which column"),
        ("a.jsonl", b'{"dialogue": "1", "utterances": 4, "score": 1, "missed": []}', "result of this program"),
        ("a.yaml", b"topics:\n  a:\n", "scenario"),
        ("a.html", b"<!DOCTYPE html>\n<p>Hi", "web page"),
    ],
)
def test_what_is_no_transcript_is_an_error_by_name_and_a_stray_in_a_folder(write, name, content, problem, caplog):
    caplog.set_level(logging.INFO)
    folder = write("good.txt", "Hello").parent
    with pytest.raises(TranscriptError, match=f"{name}.*{problem}"):
        dt.read([folder, write(name, content)])
    caplog.clear()
    assert [dialogue.id for dialogue in dt.read(folder)] == ["good"]
    assert "skipped 1 file" in caplog.text
    assert name in caplog.text


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.txt", b"", "is empty"),
        ("a.txt", bytes(range(256)), "is not text"),
        ("a.txt", b"\0\1\2\xff\xfe\0binary", "is not text"),
        ("a.txt", b"<call><turn who='A'>Hi</turn></call>", "markup"),
        ("a.xls", b"\xd0\xcf\x11\xe0\0\0", "save it as .xlsx"),
        ("a.csv", b"Party,Said\nKim,I was charged twice for it\n", "which column"),
        ("a.csv", "甲,乙\nオペレーター,挨拶\nお客様,料金\n", "which column"),
        ("a.csv", b"speaker,text\nA,\nB,\n", "no utterances"),
        ("a.json", b'{"log": [{"w": "Kim", "said": "I was charged twice."}]}', "--column text=KEY"),
        ("a.json", b'["Hello there.", "I was charged twice."]', "--column text=KEY"),
        ("a.json", b'{"text": "Hello. I was charged twice. Bye."}', "would be one utterance"),
        ("a.json", b'{"results": {"transcripts": [{"transcript": "Hello. Bye."}]}}', "would be one utterance"),
        ("a.json", b'{"segments": [{"speaker": "A", "tokens": [1, 2]}]}', "--column text=KEY"),
        ("a.jsonl", b'{"said": "Hello"}\n{"said": "I was charged twice."}', "--column text=KEY"),
        ("a.vtt", b"WEBVTT\n\n00:01.000 -> 00:02.000\nlost\n", "no utterances"),
    ],
    ids=range(15),
)
def test_what_may_be_a_transcript_and_cannot_be_read_stops_a_folder_too(write, name, content, problem):
    write(name, content)
    with pytest.raises(TranscriptError, match=f"{name}.*{problem}"):
        dt.read(write("good.txt", "Hello").parent)


def test_a_missing_file_fails_before_any_is_read_and_suggests_its_neighbour(write):
    path = write("dialogue.txt", "Hello")
    with pytest.raises(TranscriptError, match=r"dialog.txt: no such file.*did you mean .*dialogue.txt"):
        next(dt.stream([path, path.with_name("dialog.txt")]))


def test_a_folder_without_transcripts_is_an_error(write):
    with pytest.raises(TranscriptError, match="found no transcripts"):
        dt.read(write("model.dtm", b"PK").parent)


def test_folders_are_read_in_natural_order_and_each_file_once(write, tmp_path):
    for name in ["call10.txt", "call2.txt", "more/call1.txt", ".git/x.txt", "._call2.txt"]:
        write(name, "Hello")
    (tmp_path / "more/loop").symlink_to(tmp_path)
    assert [d.id for d in dt.read([tmp_path, tmp_path / "more/../call2.txt"])] == ["call2", "call10", "call1"]


def test_two_files_with_one_id_stay_two_dialogues(write):
    first, second = dt.read([write("a.jsonl", RECORD), write("b.jsonl", RECORD)])
    assert first.id == second.id
    assert first.source != second.source


def test_json_lines_are_read_only_as_far_as_they_are_needed(monkeypatch):
    piped = io.BytesIO(RECORD.encode() * 10_000)
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=piped))
    dialogues = dt.stream("-")
    assert next(dialogues).source == "-"
    assert piped.tell() < 10_000
    assert sum(1 for _ in dialogues) == 9_999


@pytest.mark.parametrize(("limit", "name"), [("BYTES", "a.txt"), ("BYTES", "a.jsonl"), ("LINES", "a.txt")])
def test_a_file_past_a_limit_is_refused(said, monkeypatch, limit, name):
    monkeypatch.setattr(f"dialog_topic.files.transcript_file.TRANSCRIPT_{limit}", 1000)
    with pytest.raises(TranscriptError, match="over"):
        said(name, "a" * 10_000 + "\n" * 1001)


class Semicolons:
    suffixes = (".semi",)

    def claims(self, file):
        return b";" in file.head

    def read(self, file):
        yield Dialogue("", tuple(Utterance(text) for text in file.text.split(";")))


class Plugin:
    @hookimpl
    def dialog_topic_components(self):
        return [Component("reader", "semicolons", Semicolons), Component("reader", "broken", "no_such_module:Reader")]


def test_a_plugins_reader_goes_first_and_a_broken_one_is_skipped(write, said, monkeypatch, caplog):
    registry = Registry()
    registry.register(builtin)
    registry.register(Plugin())
    monkeypatch.setattr("dialog_topic.transcripts.reading.registry", lambda: registry)
    [dialogue] = dt.read(write("call.semi", "a;b").parent)
    assert (dialogue.id, len(dialogue.utterances)) == ("call", 2)
    assert 'skipped the reader "broken"' in caplog.text
    assert said("call.semi", "a;b", reader="text") == [(None, "a;b")]


def test_reading_text_loads_no_spreadsheet_library(write):
    code = "import sys, dialog_topic; dialog_topic.read(sys.argv[1]); sys.exit('python_calamine' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code, write("a.txt", "A: Hi")]).returncode == 0
