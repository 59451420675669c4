import csv
import io
import json

import pytest

import dialog_topic as dt
from dialog_topic.cli import main

WEEKS = [{}, {}, {"billing": 70, "parcel": 12}, {"parcel": 5}]


@pytest.fixture
def run(capsys):
    return lambda *words: (main(["trends", *map(str, words)]), *capsys.readouterr())


@pytest.fixture
def logs(shop, tmp_path):
    return shop.save(shop.weeks(*WEEKS), tmp_path / "logs.jsonl")


def test_json_lines_are_the_apis_records(run, logs, shop):
    status, out, _ = run(*logs, "--format", "jsonl")
    records = [json.loads(line) for line in out.splitlines()]
    assert (status, records) == (0, [period.record() for period in dt.trends(shop.model, shop.weeks(*WEEKS))])
    assert [record["period"] for record in records] == ["2025-01-06", "2025-01-13", "2025-01-20", "2025-01-27"]
    assert records[2]["topics"] == {"billing": 70, "password": 20, "hours": 20}
    assert [(list(each), each["dialogues"]) for each in records[2]["emerging"]] == [
        (["keywords", "examples", "dialogues"], 12)
    ]


def test_csv_has_a_row_a_period_and_a_column_a_topic(run, logs):
    rows = list(csv.DictReader(io.StringIO(run(*logs, "--format", "csv")[1].removeprefix("\ufeff"))))
    assert [row["topic:billing"] for row in rows] == ["20", "20", "70", "20"]
    assert rows[2]["period"] == "2025-01-20"
    assert "billing" in rows[2]["rises"]
    assert rows[2]["emerging"].startswith("parcel")


def test_text_shows_volumes_changes_and_subjects(run, logs):
    lines = [" ".join(line.split()) for line in run(*logs)[1].splitlines()]
    assert {"billing 20 20 70 20", "2025-01-20 ▲ billing 33.3% 57.4%", "My parcel never arrived"} <= set(lines)
    assert any(line.endswith("(12 dialogues; 5 in the latest week)") for line in lines)


def test_one_period_is_said_to_be_too_few(run, shop, tmp_path):
    status, out, err = run(*shop.save(shop.weeks({}), tmp_path / "logs.jsonl"))
    assert (status, "No subject emerged" in out, "try --by day" in err) == (0, False, True)


def test_a_tables_dates_are_read(run, logs, tmp_path):
    table = tmp_path / "表.csv"
    table.write_text("会話ID,日時,話者,発話\n1,2025/1/6 9:00,客,こんにちは\n2,2025年1月14日 10:00,客,どうも\n", "cp932")
    out = run(table, *logs[1:], "--format", "jsonl")[1]
    assert [json.loads(line)["period"] for line in out.splitlines()] == ["2025-01-06", "2025-01-13"]


def test_without_dates_nothing_is_written_and_the_remedy_is_given(run, logs, tmp_path):
    (call := tmp_path / "call.txt").write_text("agent: Hello\nuser: I forgot my password\n")
    status, out, err = run(call, *logs[1:], "--html", tmp_path / "t.html", "-o", tmp_path / "t.csv")
    assert (status, out, list(tmp_path.glob("t.*"))) == (2, "", [])
    assert "trends need dates" in err
    assert "call.txt" in err


def test_the_page_is_masked_unless_asked(run, shop, tmp_path):
    dialogues = [*shop.weeks({}, {}), shop.chat("My card number is 4111 1111 1111 1111", "2025-01-14")]
    logs, page = shop.save(dialogues, tmp_path / "logs.jsonl"), tmp_path / "trends.html"
    for options, is_there in [([], False), (["--unmasked"], True)]:
        assert run(*logs, "--html", page, *options)[0] == 0
        assert ("4111 1111" in page.read_text("utf-8")) == is_there
