import datetime
import io
import zipfile

import openpyxl
import pytest

import dialog_topic as dt
from dialog_topic.core.errors import TranscriptError

TALK = [("A", "はい, どうぞ", "1"), ("B", "一行目\n二行目", "Price")]


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'speaker,text,topic\nA,"はい, どうぞ",1\nB,"一行目\n二行目",Price\n'),
        ("a.CSV", ' Topic , TEXT , Speaker\r\n1.0, "はい, どうぞ", A\r\n Price ,"一行目\r\n二行目",B'),
        ("a.csv", 'sep=;\n話者;内容;ラベル\nA;はい, どうぞ;1\n;;\n\nB;"一行目\n二行目";Price\n'),
        ("a.csv", '内容,一月の通話\n\nNo,発話者,発話,話題,\n1,A,"はい, どうぞ",1,\n2,B,"一行目\n二行目",Price,\n'),
        ("a.csv", 'speaker,Text,topic\nA,"はい, どうぞ",1\nspeaker,Text,topic\nB,"一行目\n二行目",Price\n'),
        ("a.tsv", 'speaker\ttext\ttopic\nA\tはい, どうぞ\t1\nB\t"一行目\n二行目"\tPrice\n'),
        ("a.txt", 'speaker\ttext\ttopic\nA\tはい, どうぞ\t1\nB\t"一行目\n二行目"\tPrice\n'.encode("utf-16")),
        (
            "a.xlsx",
            workbook(s=[["記録"], [], [None, "話者", "発話", "話題"], [None, *TALK[0][:2], 1], [None, *TALK[1]]]),
        ),
    ],
    ids=range(8),
)
def test_a_table_reads_the_same_however_it_is_saved(said, name, content):
    assert said(name, content, "speaker text topic") == TALK


@pytest.mark.parametrize("column", ["通話ID", "Conversation ID", "id"])
def test_interleaved_dialogues_are_pulled_apart(write, column):
    dialogues = dt.read(write("a.csv", f"{column},text\n007,a\nx,b\n007,c\n,d\n"))
    assert {d.id: [u.text for u in d.utterances] for d in dialogues} == {"007": ["a", "c", "d"], "x": ["b"]}


def test_an_id_is_the_same_in_full_width_or_from_a_spreadsheet(write):
    assert [d.id for d in dt.read(write("a.csv", "通話ID,source,turn,text\n1,a,1,a\n１,b,2,b\n1.0,a,3,c\n"))] == ["1"]


def test_an_id_on_every_row_is_no_dialogue_id(write):
    assert [d.id for d in dt.read(write("call.csv", "id,text\n1,a\n2,b\n"))] == ["call"]


def test_rows_are_ordered_by_turn(said):
    assert said("a.csv", "turn,text\n10,c\n2,b\n1,a\n", "text") == [("a",), ("b",), ("c",)]


@pytest.mark.parametrize("header", ["話者,text,内容", "話者,before,内容2"])
def test_an_unclear_text_column_is_listed_and_can_be_picked(said, header):
    content, last = f"{header}\nA,one,two\n", header.split(",")[-1]
    with pytest.raises(TranscriptError, match=rf'a.csv:1: .*"{last}" .*--(text-)?column'):
        said("a.csv", content)
    assert said("a.csv", content, text_column=last) == said("a.csv", content, text_column="3") == [("A", "two")]


def test_a_mistyped_text_column_is_not_passed_over(said):
    with pytest.raises(TranscriptError, match='no column "txet"'):
        said("a.csv", "text,other\none,two\n", text_column="txet")


def test_speakers_and_text_need_no_header(said):
    assert said("a.csv", "agent,Hello\nuser,Hi\n") == [("agent", "Hello"), ("user", "Hi")]
    assert said("a.tsv", 'A\t"Yes" he said\nB\tNo, never\n') == [("A", '"Yes" he said'), ("B", "No, never")]


def test_a_line_official_account_export_gives_roles_and_times(said):
    content = (
        "アカウント名,こもれび\nタイムゾーン,'+09:00\nダウンロード日時,2025/01/13 10:00\n"
        "送信者タイプ,送信者名,送信日,送信時刻,内容\n"
        'User,山田,2025/01/12,9:05:00,"予約を\nお願いします"\nAccount,佐藤,2025/01/12,09:06:00,はい\n'
    )
    assert said("a.csv", content, "speaker text time line") == [
        ("user (山田)", "予約を\nお願いします", "2025-01-12T09:05:00", 5),
        ("agent (佐藤)", "はい", "2025-01-12T09:06:00", 7),
    ]


@pytest.mark.parametrize("row", ["B,Yes, please", 'B,"Yes\nA,No'])
def test_a_broken_row_is_refused_with_its_line(said, row):
    with pytest.raises(TranscriptError, match=r"a.csv:4: .*quot"):
        said("a.csv", f'speaker,text\nA,"one\ntwo"\n{row}\n')


def test_rows_without_text_are_counted(said, caplog):
    assert said("a.csv", "speaker,text\nA,\nB,Hi\nA, \n") == [("B", "Hi")]
    assert "skipped 2 textless rows (the first at line 2)" in caplog.text


def test_every_sheet_of_utterances_is_read(write, caplog):
    rows = [["通話ID", "日時", "発話"], [1, datetime.datetime(2025, 1, 12, 9, 5), 3000]]
    first, second = dt.read(write("a.xlsx", workbook(memo=[["担当", "件数"]], one=rows, two=rows)))
    assert (first.id, first.utterances[0].text, first.utterances[0].time) == ("1", "3000", "2025-01-12T09:05:00")
    assert first.source != second.source
    assert '"memo"' in caplog.text


def test_a_merged_label_covers_its_rows(tmp_path):
    book = openpyxl.Workbook()
    for row in [["話題", "発話"], ["料金", "a"], [None, "b"], [None, "c"]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "a.xlsx")
    assert [u.topic for u in dt.read(tmp_path / "a.xlsx")[0].utterances] == ["料金", "料金", None]


def test_a_far_off_cell_is_refused_before_the_sheet_is_laid_out(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "text", "はい"
    book.active["XFD1048576"].number_format = "0.0"
    book.save(tmp_path / "a.xlsx")
    assert len(dt.read(tmp_path / "a.xlsx")) == 1  # a cell with only a format costs nothing
    book.active["XFD1048576"] = "x"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(TranscriptError, match="XFD1048576, over the limit"):
        dt.read(tmp_path / "a.xlsx")


def test_a_workbook_that_unpacks_too_far_is_refused(said, monkeypatch):
    monkeypatch.setattr("dialog_topic.builtin.readers.xlsx.WORKBOOK_BYTES", 100_000)
    data = io.BytesIO(workbook(s=[["text"], ["a"]]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 100_000)
    with pytest.raises(TranscriptError, match="unpacks to over"):
        said("a.xlsx", data.getvalue())


def test_a_truncated_workbook_is_refused(said):
    with pytest.raises(TranscriptError, match="not a whole Excel workbook"):
        said("a.xlsx", workbook(s=[["text"], ["a"]])[:-100])
