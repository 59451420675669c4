import json
import shutil
from dataclasses import replace

import pytest

import dialog_topic as dt
from dialog_topic.adherence.auditing import audit_call
from dialog_topic.adherence.call import Check
from dialog_topic.adherence.overrules import overruled
from dialog_topic.cli import main
from dialog_topic.training.train import with_own_dialogues
from dialog_topic.transcripts.decisions import Decision, Decisions, file_beside, fingerprint


def on(dialogue, kind, **values):
    return Decision(kind, dialogue.id, fingerprint(dialogue), **values)


@pytest.fixture
def own(scenario_file, tmp_path):
    """The scenario, in a folder that may be written to."""
    return dt.Scenario.load(shutil.copy(scenario_file, tmp_path))


@pytest.fixture
def judge(model, call):
    """The steps at 0, 2, 4, 6 and 8 of a call, all covered but `missed`, with these decisions applied."""

    def judge(missed, *decisions):
        steps = {name: Check("covered", 2 * n) for n, name in enumerate(model.topics)}
        steps |= dict.fromkeys(missed, Check("missed"))
        early = [dt.StepTooEarly("call", steps[name].utterance, name, ("fees",)) for name in ("booking", "closing")]
        found = replace(audit_call(model, call()), steps=steps, moves=(), off_script=(), maybe_early=())
        found = replace(found, too_early=tuple(early) if "fees" in missed else ())
        return overruled(found, model.scenario, Decisions(decisions))

    return judge


@pytest.mark.parametrize(("index", "early"), [(5, []), (None, []), (7, ["booking"])])
def test_a_step_found_covered_clears_the_steps_that_it_came_before(judge, call, index, early):
    result = judge(["fees"], on(call(), "covered", topic="fees", index=index, note="heard it"))
    assert result.steps["fees"][:2] == ("covered", index)
    assert [event.topic for event in result.too_early] == early
    assert (result.score == 1) == (not early)
    assert result.record()["overruled"] == {"fees": {"was": "missed", "note": "heard it"}}


def test_a_step_found_missed_makes_those_that_require_it_too_early(judge, call):
    result = judge([], on(call(), "not_covered", topic="fees"))
    assert (result.missed, [event.topic for event in result.too_early]) == (["fees"], ["booking", "closing"])
    assert result.score == pytest.approx(2.75 / 4, abs=1e-4)


def test_a_verdict_is_on_one_call_and_not_on_another_of_its_id(judge, call):
    assert not judge([], on(call("greeting"), "not_covered", topic="fees")).missed


@pytest.mark.parametrize(("kind", "missed"), [("renamed", ["fees"]), ("merged", [])])
def test_a_miss_follows_a_renamed_step_but_not_a_merged_one(judge, call, kind, missed):
    assert judge([], on(call(), "not_covered", topic="old"), Decision(kind, topic="fees", text="old")).missed == missed


def test_the_command_follows_the_decisions_beside_a_scenario_or_a_model(own, model, call, tmp_path, capsys):
    for name in ("good", "wrong"):
        (tmp_path / f"{name}.txt").write_text("".join(f"{u.speaker}: {u.text}\n" for u in call().utterances), "utf-8")
    decisions = on(call(id="good"), "not_covered", topic="offer"), on(call(id="wrong"), "aside")
    Decisions(decisions).save(file_beside(own.source))
    model.save(tmp_path / "calls.dtm")
    for option in (["-s", own.source], ["-m", str(tmp_path / "calls.dtm")]):
        assert main(["audit", str(tmp_path), *option, "--format", "json"]) == 0
        result = json.loads(capsys.readouterr().out)
        assert [(each["dialogue"], "offer" in each["missed"]) for each in result["calls"]] == [("good", True)]
        assert (result["set_aside"], result["steps"]["offer"]["missed"]) == (1, 1)
    assert dt.audit(model, dt.read(tmp_path), decisions=file_beside(own.source)).to_dict() == result


def test_training_takes_labels_and_verdicts_but_not_the_sample_or_a_call_set_aside(own, call, caplog):
    logs = call("佐藤: 零", "佐藤: 一", "佐藤: 二", "佐藤: 三", "佐藤: 四")
    wrong, gone = call("greeting", id="wrong"), call("offer", id="gone")
    decisions = (
        on(logs, "label", index=0, topic="offer"),
        on(logs, "covered", index=1, topic="fees"),
        on(logs, "sample", index=2, topic="fees"),
        on(logs, "covered", index=2, topic="closing"),
        on(logs, "label", index=3, topic=None),
        on(logs, "label", index=4, topic="since deleted"),
        on(wrong, "aside"),
        on(gone, "label", index=1, topic="offer", text="ヨガもあります"),
    )
    Decisions(decisions).save(file_beside(own.source))
    taught, lone = with_own_dialogues(own, [logs, wrong])
    assert [u.topic for u in taught.utterances] == ["offer", "fees", None, None, None]
    assert lone.utterances == (dt.Utterance("ヨガもあります", None, "offer"),)
    assert '"since deleted", which is no topic' in caplog.text
    assert dt.train(own, [logs, wrong]).topics == tuple(own.topics)


def test_a_log_s_own_labels_follow_renames_and_drops(own):
    changes = [Decision("renamed", topic="b", text="A"), Decision("merged", topic="fees", text="b")]
    changes += [Decision("merged", text="dropped"), Decision("renamed", topic="closing", text="offer")]
    logs = dt.Dialogue("x", tuple(dt.Utterance("…", topic=label) for label in ["a", "dropped", "offer"]))
    (taught,) = Decisions(tuple(changes)).taught(own, [logs])
    assert [u.topic for u in taught.utterances] == ["fees", None, "offer"]


@pytest.mark.parametrize("line", ["{", "[]", '{"kind": "lable"}', '{"kind": "label", "index": "3"}', '{"x": 1}'])
def test_a_damaged_line_is_named(tmp_path, line):
    (file := tmp_path / "a.decisions.jsonl").write_text(f'\ufeff{{"kind": "aside"}}\r\n\r\n{line}\r\n', "utf-8")
    with pytest.raises(dt.TranscriptError, match=r"jsonl:3: .*mend or delete"):
        Decisions.load(file)
