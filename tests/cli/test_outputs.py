"""No command writes over what it reads, or two outputs over each other."""

from pathlib import Path

import pytest


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def logs(work):
    Path("logs").mkdir()
    Path("logs/old.jsonl").write_text('{"utterances": [{"text": "料金は", "topic": "fees"}]}\n', "utf-8")
    Path("link.jsonl").symlink_to("logs/old.jsonl")
    for name, listed in [("file", "logs/old.jsonl"), ("folder", "logs")]:
        Path(f"{name}.yaml").write_text(f"{Path('gym.yaml').read_text('utf-8')}dialogues: [{listed}]\n", "utf-8")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("audit call.txt -m gym.dtm -o out.csv --html ./out.csv", "both -o and --html"),
        ("discover call.txt -o a.yaml --assignments out --html logs/../out", "both --html and --assignments"),
        ("discover call.txt -s file.yaml -o a.yaml --assignments logs/old.jsonl --force", "learns from"),
        ("discover call.txt -s folder.yaml -o a.yaml --assignments link.jsonl --force", "learns from"),
        ("discover call.txt -s file.yaml -o logs/old.jsonl --force", "learns from"),
        ("discover logs -o a.yaml --html link.jsonl --force", "one of the transcripts"),
        ("discover call.txt -s gym.yaml -o a.yaml --assignments gym.yaml --force", "the scenario"),
        ("train call.txt -s gym.yaml -o gym.yaml", "the scenario"),
        ("audit call.txt -m gym.dtm --html gym.dtm", "the model"),
    ],
)
def test_an_output_that_would_lose_a_file_is_refused(run, command, cause):
    before, done = contents(), run(command)
    assert (done.status, contents()) == (2, before)
    assert cause in done.err


def test_earlier_output_among_the_logs_can_be_written_again(run):
    record = '{"source": "a.txt", "dialogue": "a", "index": 0, "text": "はい", "topic": "x"}\n'
    Path("logs/out.jsonl").write_text(record, "utf-8")
    assert "is also" not in run("discover logs -o a.yaml --assignments logs/out.jsonl --force").err


def test_a_report_is_not_written_over_redirected_records(start):
    with Path("out.html").open("wb") as out:
        process = start("audit call.txt -m gym.dtm --format csv --html out.html", stdout=out)
    assert b"is also standard output" in process.communicate()[1]
