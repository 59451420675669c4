import csv
import io
import json

import pytest

from dialog_topic.cli import main


@pytest.fixture
def write(tmp_path):
    def transcript(name, dialogue):
        path = tmp_path / f"{name}.txt"
        path.write_text("".join(f"{u.speaker}: {u.text}\n" for u in dialogue.utterances), encoding="utf-8")
        return path

    return transcript


@pytest.fixture
def good(write, call):
    return write("good", call())


@pytest.fixture
def bad(write, call):
    return write("bad", call("greeting", "offer", "お客様: =料金は月額いくらですか\x1b[2J", "closing"))


@pytest.fixture
def run(model, tmp_path, capsys):
    model.save(tmp_path / "gym.dtm")

    def audit(*args):
        chosen = [] if "-s" in args else ["-m", tmp_path / "gym.dtm"]
        return main(["audit", *map(str, [*args, *chosen])]), *capsys.readouterr()

    return audit


def test_json_lines_have_a_record_a_dialogue_with_its_evidence(run, good, bad):
    status, out, _ = run(good, bad, "--format", "jsonl")
    first, second = map(json.loads, out.splitlines())
    assert (status, first["source"], first["dialogue"], first["score"]) == (0, str(good), "good", 1)
    assert first["evidence"]["fees"]["text"] == "料金は月額九千円、入会金は三千円です"
    assert (second["missed"], second["uncertain"], second["too_early"][0]["missing"]) == (["fees"], [], ["fees"])
    assert second["fit"] == pytest.approx(second["curve"][-1], abs=1e-3)


def test_csv_has_columns_for_each_step_and_runs_no_formula(run, good, bad):
    first, second = csv.DictReader(io.StringIO(run(good, bad, "--format", "csv")[1].removeprefix("\ufeff")))
    assert (first["step:fees"], second["missed"], second["too_early"]) == ("covered", "fees", "closing before fees")
    assert second["evidence:fees"].startswith("'=料金")


def test_the_summary_puts_the_worst_call_first_and_cannot_steer_the_terminal(run, good, bad):
    out = run(good, bad)[1]
    assert out.index("2 calls") < out.index("佐藤") < out.index("bad: score") < out.index("good: score 1.00")
    assert "only the other side spoke of it" in out and "before 料金" in out and "\x1b" not in out


@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
def test_fail_under_fails_if_any_call_does(run, good, bad, format):
    assert run(good, "--format", format, "--fail-under", "1")[0] == 0
    status, out, err = run(good, bad, "--format", format, "--fail-under", "0.8")
    assert status == 1 and "bad" in out and "1 of 2" in err


def test_fail_under_with_nothing_required_is_an_error(run, good):
    status, out, err = run(good, "-s", "kyoto-guide", "--fail-under", "0")
    assert (status, out) == (2, "") and "required: true" in err


@pytest.mark.parametrize("value", ["90", "-0.1", "nan", "high"])
def test_fail_under_takes_only_a_score(run, good, value, capsys):
    with pytest.raises(SystemExit, match="2"):
        run(good, f"--fail-under={value}")
    assert "from 0 to 1" in capsys.readouterr().err


def test_an_input_without_dialogues_never_passes(run, tmp_path):
    (tmp_path / "empty.jsonl").touch()
    assert run(tmp_path / "empty.jsonl", "--fail-under", "0")[0] == 2


@pytest.mark.parametrize("format", ["text", "jsonl"])
def test_every_format_says_how_to_name_the_speakers(run, write, call, format):
    unnamed = write("unnamed", call("山田: 料金は月額九千円です", "お客様: はい", "山田: 入会金は三千円です"))
    _, out, err = run(unnamed, "--format", format)
    assert '"山田". Name them in the scenario' in (out if format == "text" else err)


def test_html_is_written_beside_any_format_and_replaces_an_older_report(run, good, tmp_path):
    report = tmp_path / "report.html"
    report.write_text("old")
    status, out, _ = run(good, "--format", "jsonl", "--html", report)
    assert (status, json.loads(out)["score"]) == (0, 1)
    assert "<html" in report.read_text(encoding="utf-8")


def test_html_never_overwrites_a_transcript(run, good, bad):
    before = good.read_bytes()
    status, _, err = run("--html", good, bad)
    assert (status, good.read_bytes()) == (2, before) and "report.html" in err
