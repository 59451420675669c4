"""Personal data reaches no output unless that is asked for. The call is model-written."""

import io
import json
import sys
import zipfile

import pytest

import dialog_topic as dt
from dialog_topic.cli import main

SECRETS = ["Evelyn", "Okonkwo", "4821", "555-0132"]
CALL = """\
agent: Hello, this is Mary. May I have your name?
user: Evelyn Okonkwo
agent: And your PIN, please?
user: 4821
agent: Okonkwo, the monthly fee is $45, and I will text the fee to 415-555-0132
"""
SCENARIO = """\
topics:
  identity: {examples: [May I have your name?, And your PIN please, My name is Evelyn Okonkwo and my PIN is 4821]}
  fee: {required: true, examples: [The monthly fee is $30, I will text the fee]}
"""


def leaked(text):
    return [secret for secret in SECRETS if secret.lower() in text.lower()]


@pytest.fixture
def run(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "call.txt").write_text(CALL)
    (tmp_path / "scenario.yaml").write_text(SCENARIO)

    def run(line):
        assert not main(line.split())
        return capfd.readouterr().out

    return run


@pytest.mark.parametrize("method", [None, "paper"])
def test_a_model_holds_none_from_its_dialogues_or_examples(run, method):
    dt.train("scenario.yaml", dt.read("call.txt"), method=method).save("model.dtm")
    with zipfile.ZipFile("model.dtm") as model:
        text = "".join(model.read(name).decode() for name in model.namelist() if name.endswith(".json"))
    assert "monthly" in text
    assert not [secret for secret in SECRETS if f'"{secret.lower()}"' in text or f" {secret}" in text]


@pytest.mark.parametrize("format", ["text", "jsonl", "csv"])
def test_the_audit_quotes_them_only_when_unmasked(run, format):
    command = f"audit call.txt -s scenario.yaml --format {format}"
    shown = run(command)
    assert "$45" in shown
    assert not leaked(shown)
    assert "Okonkwo" in run(f"{command} --unmasked")


def test_masking_changes_no_verdict_and_keeps_the_operator(run):
    model, calls = dt.train("scenario.yaml"), dt.read("call.txt")
    (hidden,), (plain,) = dt.audit(model, calls).calls, dt.audit(model, calls, unmasked=True).calls
    assert (hidden.steps, plain.dialogue) == (plain.steps, calls[0])
    assert "Mary" in str(hidden.dialogue)
    assert not leaked(str(hidden.dialogue))


@pytest.mark.parametrize("how", ["call.txt --explain", "call.txt --least-certain 3", "- --explain"])
def test_replay_masks_on_request_and_answers_as_before(run, monkeypatch, how):
    def replay(option):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(CALL.encode()))))
        return list(map(json.loads, run(f"replay {how} -s scenario.yaml --format jsonl {option}").splitlines()))

    plain, hidden = replay(""), replay("--mask")
    assert [record["confidence"] for record in hidden] == [record["confidence"] for record in plain]
    assert leaked(str(plain))
    assert not leaked(str([value for record in hidden for value in record.values() if not isinstance(value, float)]))


def test_a_segment_is_never_named_after_a_caller(run):
    passages = dt.segment(dt.read("call.txt")[0])
    assert "fee" in str(passages)
    assert not leaked(str(passages))


def test_a_report_names_no_speaker_who_may_be_a_caller(run, tmp_path):
    (tmp_path / "call.txt").write_text(CALL.replace("agent:", "B:").replace("user:", "Evelyn Okonkwo:"))
    shown = run("audit call.txt -s scenario.yaml --format json --html report.html")
    assert "no role is known" in shown
    assert not leaked(shown)
    assert "Okonkwo" not in (tmp_path / "report.html").read_text("utf-8")
