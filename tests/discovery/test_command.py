import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import dialog_topic as dt
from dialog_topic.cli import main


@pytest.fixture(autouse=True)
def logs(calls, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = ("\n".join(f"{u.speaker}: {u.text}" for u in dialogue.utterances) for dialogue in calls)
    Path("logs.txt").write_text("\n---\n".join(blocks))


@pytest.mark.parametrize("method", ["default", "paper"])
def test_it_writes_a_scenario_and_a_line_an_utterance(calls, capsys, method):
    assert main(["discover", "logs.txt", "-o", "draft.yaml", "--assignments", "a.jsonl", "--method", method]) == 0
    records = list(map(json.loads, Path("a.jsonl").read_text().splitlines()))
    assert [(r["index"], r["text"]) for r in records] == [
        (n, u.text) for d in calls for n, u in enumerate(d.utterances)
    ]
    topics = dt.Scenario.load("draft.yaml").topics
    assert {record["topic"] for record in records} - {None} == set(topics)
    assert next(iter(topics)) in capsys.readouterr().out


def test_another_process_writes_the_same_draft():
    for seed in "12":
        command = [sys.executable, "-m", "dialog_topic", "discover", "logs.txt", "-o", f"{seed}.yaml"]
        subprocess.run(command, check=True, capture_output=True, env=os.environ | {"PYTHONHASHSEED": seed})
    assert Path("1.yaml").read_text() == Path("2.yaml").read_text()


def test_a_file_is_overwritten_only_by_force(capsys):
    Path("draft.yaml").write_text("topics: [taxi]  # mine")
    refresh = ["discover", "logs.txt", "-s", "draft.yaml", "-o", "draft.yaml"]
    assert main(refresh) == 2
    assert "--force" in capsys.readouterr().err
    assert Path("draft.yaml").read_text() == "topics: [taxi]  # mine"
    assert main([*refresh, "--force"]) == 0
    assert "# mine" in Path("draft.yaml").read_text()
    assert len(dt.Scenario.load("draft.yaml").topics) == 5


@pytest.mark.parametrize(
    "outputs", [["-o", "logs.txt"], ["-o", "a", "--html", "a"], ["-o", "no/such.yaml"], ["-o", "."]]
)
def test_an_output_that_would_destroy_something_or_fail_is_refused_first(outputs):
    before = Path("logs.txt").read_text()
    assert main(["discover", "logs.txt", "--force", *outputs]) == 2
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("logs.txt", before)]


def test_it_ends_with_a_command_that_runs_as_printed(capsys):
    Path("logs.txt").rename("my logs.txt")
    assert main(["discover", "my logs.txt", "-o", "my draft.yaml", "--html", "review.html"]) == 0
    notes, command = capsys.readouterr().err.split("next: dialog-topic ")
    assert "review.html" in notes
    assert main(shlex.split(command)) == 0
    assert list(dt.load("calls.dtm").topics) == list(dt.Scenario.load("my draft.yaml").topics)
