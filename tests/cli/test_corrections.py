"""The correction loop: replay to CSV, label some rows in a spreadsheet, and train on it."""

import csv
import io
import json

import openpyxl
import pytest

import dialog_topic as dt
from dialog_topic.reports.replay_records import CONTEXT, least_certain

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


def test_the_least_certain_segment_comes_first_with_the_talk_around_it():
    sureness = [0.9] * 5 + [0.2] * 2 + [0.4] * 4 + [0.8] * 9
    records = [{"index": n, "segment": sure, "segment_confidence": sure} for n, sure in enumerate(sureness)]
    first, second = least_certain([records], 2)
    assert [(r["rank"], r["index"]) for r in first] == [(1, n) for n in range(5 - CONTEXT, 7 + CONTEXT)]
    assert [(r["rank"], r["index"]) for r in second] == [(2, n) for n in range(7 + CONTEXT, 11 + CONTEXT)]


def test_ranked_rows_come_back_once_each_and_in_the_order_spoken(run, work):
    write_calls(work / "calls.jsonl", ("1", [*TEXTS, "予約します", "土曜日です", "料金は", "はい", "もしもし"]))
    assert run("replay calls.jsonl -m gym.dtm --least-certain 99 -o doubts.csv").status == 0
    assert dt.read("doubts.csv")[0].utterances == dt.read("calls.jsonl")[0].utterances
    assert "% sure" in run("replay calls.jsonl -m gym.dtm --least-certain 1").out
