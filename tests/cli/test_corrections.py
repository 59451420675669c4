"""The correction loop: replay to CSV, label some rows in a spreadsheet, and train on it."""

import csv
import io
import json

import openpyxl
import pytest

import dialog_topic as dt
from dialog_topic.files.cells import restore
from dialog_topic.transcripts.corrections import corrected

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


def test_the_least_certain_rows_are_those_that_suggest_picks_with_the_talk_around_them(run, work):
    texts = ["もしもし", "駐車場はありますか", "予約します", "土曜日です", "料金は", "はい", "はい。"]
    write_calls(work / "calls.jsonl", ("0", texts), ("1", texts[::-1]))
    calls = dt.read("calls.jsonl")
    records = run("replay calls.jsonl -m gym.dtm --least-certain 4 --format jsonl").records
    assert [(int(r["dialogue"]), r["index"]) for r in records] == dt.suggest(dt.load("gym.dtm"), calls, 4)
    assert [r["rank"] for r in records] == [1, 2, 3, 4]
    for r in records:
        said = [u.text for u in calls[int(r["dialogue"])].utterances]
        assert [*r["before"], r["text"], *r["after"]] == said[max(0, r["index"] - 2) : r["index"] + 3]
    assert "% sure" in run("replay calls.jsonl -m gym.dtm --least-certain 1").out


def test_labels_on_the_least_certain_rows_go_back_to_their_places(run, work):
    write_calls(work / "calls.jsonl", ("1", [*TEXTS, "予約します", "はい"]))
    done = run("replay calls.jsonl -m gym.dtm --least-certain 99 --format csv")
    assert "found 6 utterances to label" in done.err
    rows = table(done.out)
    save([row | {"label": "booking" if row["text"] == "予約します" else ""} for row in rows], work / "fixed.csv")
    assert merged("calls.jsonl", "fixed.csv") == [[None] * 6 + ["booking", None]]


def correct(run, work, name, labels, calls="calls.jsonl"):
    """A table of just the rows that `labels` names by dialogue and index, saved in CP932."""
    rows = table(run(f"replay {calls} -m gym.dtm --format csv").out)
    keys = [(restore(row["dialogue"]), int(row["index"])) for row in rows]
    rows = [row | {"label": labels[key]} for row, key in zip(rows, keys) if key in labels]
    save([row | {"text": row["text"].replace("😀", "?")} for row in rows], work / name)


def merged(*paths):
    return [[u.topic for u in dialogue.utterances] for dialogue in corrected(dt.Scenario(), dt.read(paths))]


def test_corrected_excerpts_teach_just_what_the_same_labels_in_the_logs_would(run, work):
    texts = [*TEXTS, "はい", "見学したいです😀", "はい", "土曜日です"]
    labels = {3: "fees", 7: "booking", 8: "booking"}
    write_calls(work / "calls.jsonl", ("a", texts), ("b", TEXTS))
    correct(run, work, "fixed.csv", {("a", n): label for n, label in (labels | {2: ""}).items()})
    logs = dt.read("calls.jsonl")
    said = tuple(dt.Utterance(text, topic=labels.get(n)) for n, text in enumerate(texts))
    dt.train(dt.Scenario.load("gym.yaml"), [dt.Dialogue("a", said), logs[1]]).save(work / "expected.dtm")

    done = run("train fixed.csv calls.jsonl -s gym.yaml -o new.dtm")
    assert "3 labelled utterances and 13 unlabelled" in done.err
    replayed = [run(f"replay calls.jsonl -m {name}.dtm --format jsonl").records for name in ("new", "expected")]
    assert replayed[0] == replayed[1] and replayed[0][3]["live"] == "fees"


def test_a_correction_overrides_the_logs_and_earlier_tables(run, work):
    correct(run, work, "first.csv", {("call", 1): "booking", ("call", 2): "booking"}, "call.txt")
    correct(run, work, "second.csv", {("call", 1): "", ("call", 2): "greeting"}, "call.txt")
    assert merged("first.csv", "second.csv", "call.txt") == [["greeting", "booking", "greeting", "booking"]]
    assert merged("first.csv", "second.csv") == [["booking", "greeting"]]


def test_a_correction_finds_its_own_dialogue_among_namesakes_or_stands_alone(run, work):
    write_calls(work / "calls.jsonl", ("1", ["もしもし", "はい", "料金は"]), ("1", ["もしもし", "はい", "予約を"]))
    write_calls(work / "other.jsonl", ("1", ["もしもし", "はい", "さようなら"]))
    correct(run, work, "fixed.csv", {("1 (2)", 0): "", ("1 (2)", 1): "", ("1 (2)", 2): "booking"})
    assert merged("calls.jsonl", "fixed.csv") == [[None] * 3, [None, None, "booking"]]
    assert [dialogue.source for dialogue in corrected(dt.Scenario(), dt.read(["other.jsonl", "fixed.csv"]))] == [
        "other.jsonl",
        "fixed.csv",
    ]


@pytest.mark.parametrize("command", ["train -s gym.yaml -o new.dtm", "evaluate -m gym.dtm", "evaluate -s gym.yaml"])
def test_every_mistyped_label_is_named_and_the_first_is_traced_to_its_row(run, work, command):
    correct(run, work, "fixed.csv", {("call", 2): "fes", ("call", 3): "予約"}, "call.txt")
    error = run(f"{command} call.txt fixed.csv").err
    assert 'fixed.csv:2: the label "fes"' in error and 'also unknown: "予約"' in error


def test_excerpts_are_scored_in_their_whole_dialogues(run, work):
    write_calls(work / "calls.jsonl", ("a", ["入会金はいくらですか", "はい"]))
    correct(run, work, "fixed.csv", {("a", 1): "fees"})
    assert run("evaluate fixed.csv calls.jsonl -m gym.dtm --format json").records[0]["live"] == 1


def test_excerpts_are_never_scored_by_a_model_that_learned_them_through_the_scenario(run, work):
    write_calls(work / "calls.jsonl", ("a", ["もしもし", "入会金はいくらですか"]), ("b", ["はい", "日曜日の予約を"]))
    correct(run, work, "fixed.csv", {("a", 1): "greeting", ("b", 1): "greeting"})
    with (work / "gym.yaml").open("a") as scenario:
        scenario.write("dialogues: [calls.jsonl, fixed.csv]\n")
    done = run("evaluate fixed.csv -s gym.yaml --format json")
    assert "cross-validating" in done.err
    assert (done.records[0]["utterances"], done.records[0]["live"]) == (2, 0)


def test_a_table_with_no_label_is_pointed_out(run, work):
    correct(run, work, "blank.csv", {("call", 1): ""}, "call.txt")
    correct(run, work, "fixed.csv", {("call", 1): "fees"}, "call.txt")
    notes = run("train blank.csv fixed.csv -s gym.yaml -o new.dtm").err
    assert "blank.csv: no row has a label" in notes and "fixed.csv" not in notes


def test_the_label_column_stands_next_to_the_text(run):
    assert ",text,label," in run("replay call.txt -m gym.dtm --format csv").out


@pytest.mark.parametrize("garbled", [[1], [0, 1, 3]])
def test_a_table_that_matches_in_part_labels_the_rows_that_do_and_names_the_rest(run, work, garbled):
    write_calls(work / "calls.jsonl", ("a", TEXTS[:4]))
    rows = table(run("replay calls.jsonl -m gym.dtm --format csv").out)
    save(
        [row | {"label": "fees"} | ({"text": "縺ゅ■■"} if n in garbled else {}) for n, row in enumerate(rows)],
        work / "fixed.csv",
    )
    assert merged("calls.jsonl", "fixed.csv") == [[None if n in garbled else "fees" for n in range(4)]]
    notes = run("train calls.jsonl fixed.csv -s gym.yaml -o new.dtm").err
    assert f"{len(garbled)} of the corrections' rows did not match" in notes and "fixed.csv:3" in notes


def test_a_redacted_row_does_not_hide_a_log_that_was_renamed(run, work):
    rows = table(run("replay call.txt -m gym.dtm --format csv").out)
    save(
        [row | {"label": "fees", "source": "old.txt"} for row in [*rows[:3], rows[3] | {"text": "***"}]],
        work / "fixed.csv",
    )
    assert merged("call.txt", "fixed.csv") == [["fees", "fees", "fees", "booking"]]


def test_a_row_that_has_moved_in_the_logs_is_found_by_its_words(run, work):
    write_calls(work / "calls.jsonl", ("a", ["もしもし", "料金は"]))
    correct(run, work, "fixed.csv", {("a", 1): "fees"})
    write_calls(work / "calls.jsonl", ("a", ["はい", "もしもし", "料金は"]))
    assert merged("calls.jsonl", "fixed.csv") == [[None, None, "fees"]]


def test_a_column_that_is_named_for_the_logs_leaves_the_corrections_alone(run, work):
    (work / "logs.csv").write_text("Tape,Said\nK1,もしもし\nK1,料金は\nK2,はい\n", "utf-8")
    options = "--column dialogue=Tape --column text=Said"
    correct(run, work, "fixed.csv", {("K1", 1): "fees"}, f"logs.csv {options}")
    notes = run(f"train logs.csv fixed.csv {options} -s gym.yaml -o new.dtm").err
    assert "read 2 files" in notes and "1 labelled utterances and 2 unlabelled" in notes
