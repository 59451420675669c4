"""The correction loop: replay to CSV, label some rows in a spreadsheet, and train on it."""

import csv
import io
import json

import openpyxl
import pytest

import dialog_topic as dt

TEXTS = ["もしもし、ひかりジムです", "=1+1", "-はい", "駐車場はありますか", "007", '駐車場は"無料",\n二台です']


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def save(rows, path):
    """As Japanese Excel does."""
    cells = [list(rows[0]), *(list(row.values()) for row in rows)]
    if path.suffix == ".csv":
        with path.open("w", encoding="cp932", newline="") as file:
            csv.writer(file).writerows(cells)
    else:
        book = openpyxl.Workbook()
        for row in cells:
            book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
        book.save(path)


def write_calls(path, *calls):
    lines = (json.dumps({"id": id, "utterances": [{"text": text} for text in texts]}) for id, texts in calls)
    path.write_text("\n".join(lines))


@pytest.mark.parametrize("saved", ["fixed.csv", "fixed.xlsx"])
def test_sorted_and_partly_labelled_rows_teach_the_next_model(run, work, saved):
    write_calls(work / "calls.jsonl", ("1", TEXTS), ("01", TEXTS[::-1]))
    out = run("replay calls.jsonl -m gym.dtm --format csv").out
    rows = table(out)
    assert out.startswith("\ufeff")
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    assert {row["label"] for row in rows} == {""}

    for row in rows:
        row["label"] = " Parking" if "駐車場" in row["text"] else ""
    save(sorted(rows, key=lambda row: row["text"]), work / saved)
    said = {d.id: [(u.text, u.topic) for u in d.utterances] for d in dt.read(saved)}
    expected = [(text, "Parking" if "駐車場" in text else None) for text in TEXTS]
    assert said == {"1": expected, "01": expected[::-1]}

    with (work / "gym.yaml").open("a") as scenario:
        scenario.write("  parking:\n")
    assert run(f"train {saved} -s gym.yaml -o gym.dtm").status == 0
    assert dt.load("gym.dtm").tracker().feed("駐車場は無料ですか").topic == "parking"


def test_predictions_alone_teach_nothing(run):
    assert run("replay call.txt -m gym.dtm -o out.csv").status == 0
    assert "no topics to learn" in run("train out.csv -o new.dtm").err


def test_dialogues_that_share_an_id_stay_apart_through_sorting(run, work):
    write_calls(work / "a.jsonl", ("1", ["a", "f"]), ("1", ["e", "b"]))
    write_calls(work / "b.jsonl", ("1", ["c", "d"]))
    rows = table(run("replay a.jsonl b.jsonl -m gym.dtm --format csv").out)
    save(sorted(rows, key=lambda row: row["text"]), work / "fixed.csv")
    assert ["".join(u.text for u in d.utterances) for d in dt.read("fixed.csv")] == ["af", "eb", "cd"]


def test_a_row_of_totals_is_no_utterance(run, work):
    rows = table(run("replay call.txt -m gym.dtm --format csv").out)
    save([*rows, {"source": "合計"}], work / "fixed.csv")
    assert [len(dialogue.utterances) for dialogue in dt.read("fixed.csv")] == [4]


def test_the_least_certain_segments_come_first_and_whole(run, work):
    write_calls(work / "calls.jsonl", ("1", TEXTS), ("2", ["予約の料金は", "見学です"]))
    segments = {}
    for record in run("replay call.txt calls.jsonl -m gym.dtm --format jsonl").records:
        segments.setdefault((record["dialogue"], record["segment"]), []).append(record)
    first, second, *rest = sorted(segments.values(), key=lambda records: records[0]["segment_confidence"])
    assert first[0]["segment_confidence"] < rest[-1][0]["segment_confidence"]
    assert run("replay call.txt calls.jsonl -m gym.dtm --format jsonl --least-certain 2").records == first + second
