"""What people try on their first day."""

import os

import pytest


def test_a_model_without_its_option_is_refused_before_any_output(run):
    done = run("replay call.txt gym.dtm -s gym.yaml")
    assert (done.status, done.out) == (2, "") and "give it after -m" in done.err


def test_a_model_without_its_suffix_is_suggested(run):
    assert 'did you mean "gym.dtm"?' in run("replay call.txt -m gym").err


def test_the_review_page_is_no_scenario(run, work):
    (work / "review.html").write_text("<!doctype html>")
    assert "but a page" in run("replay call.txt -s review.html").err


def test_the_scenario_beside_a_folder_of_logs_is_found(run, work):
    (work / "logs").mkdir()
    (work / "call.txt").rename(work / "logs/call.txt")
    (work / "gym.yaml").rename(work / "scenario.yaml")
    assert run("replay logs --format jsonl").records[0]["live"] == "greeting"


@pytest.mark.parametrize("command", ["replay", "audit"])
def test_one_dialogue_is_picked_by_its_id(run, work, command):
    (work / "calls.txt").write_text("もしもし\n---\n料金は\n---\n予約します\n", encoding="utf-8")
    line = f"{command} calls.txt -m gym.dtm --format jsonl --dialogue"
    assert [record["dialogue"] for record in run(f"{line} calls-2").records] == ["calls-2"]
    assert 'did you mean "calls-2"?' in run(f"{line} call-2").err


def test_audit_writes_the_file_that_o_names_but_never_over_one(run, work):
    expected = run("audit call.txt -m gym.dtm --format csv").out
    assert run("audit call.txt -m gym.dtm -o calls.csv").status == 0
    assert (work / "calls.csv").read_bytes().decode() == expected
    assert "already exists" in run("audit call.txt -m gym.dtm -o calls.csv").err


@pytest.mark.parametrize("format", ["text", "csv"])
def test_a_closed_pipe_does_not_cost_the_report(start, work, format):
    reader, writer = os.pipe()
    os.close(reader)
    line = f"audit call.txt -m gym.dtm --format {format} --html report.html"
    process = start(line, env={"PYTHONUNBUFFERED": "1"}, stdout=writer)
    os.close(writer)
    assert process.wait(60) == 141 and (work / "report.html").exists()


@pytest.mark.parametrize("format", ["text", "jsonl"])
def test_a_chart_that_most_calls_leave_is_pointed_out(run, work, format):
    (work / "calls.txt").write_text("---\n".join([(work / "call.txt").read_text("utf-8")] * 10), encoding="utf-8")
    text = (work / "gym.yaml").read_text("utf-8")
    for after_fees, noted in [("greeting", True), ("booking", False)]:
        charted = text.replace("title: 挨拶", "next: fees").replace("title: 料金", f"next: {after_fees}")
        (work / "gym.yaml").write_text(charted, encoding="utf-8")
        done = run(f"audit calls.txt -s gym.yaml --format {format}")
        assert ("Most calls leave the chart" in done.out + done.err) == noted
