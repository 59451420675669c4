"""Files saved by a release open, whole, in every later one. Never regenerate a released folder: add a new one.

Each has a scenario, a model of it by each method, and for each model a snapshot taken in mid-call, with the answers
that followed. The sentences are model-written and model-labelled.
"""

import json
from pathlib import Path

import pytest

import dialog_topic as dt
from dialog_topic.tracking import model_file, snapshot

HERE = Path(__file__).parent
KEPT = ("index", "topic", "changed", "off_script", "outstanding")  # the probabilities may move a little


def test_the_current_formats_have_stored_files():
    assert (HERE / f"format-{max(model_file.FORMAT, snapshot.FORMAT)}").is_dir()


@pytest.mark.parametrize("path", sorted(HERE.glob("*/*.dtm")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_conversation_goes_on_as_it_did(path):
    model, stored = dt.load(path), json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert model.scenario.topics == dt.Scenario.load(path.parent).topics
    tracker = model.tracker(stored["snapshot"])
    events, told = [], [event for _, turn in stored["turns"] for event in turn["events"]] + stored["ending"]
    for said, expected in stored["turns"]:
        turn = tracker.feed(**said)
        assert {key: as_json(turn)[key] for key in KEPT} == {key: expected[key] for key in KEPT}
        assert turn.confidence == pytest.approx(expected["confidence"], abs=0.15)
        events += turn.events
    # A final topic may settle a turn sooner or later.
    assert sorted(map(as_json, [*events, *tracker.finish()]), key=str) == sorted(told, key=str)


@pytest.mark.parametrize("path", sorted(HERE.glob("*/*.dtm")), ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_model_saved_again_still_knows_its_snapshots(path, tmp_path):
    dt.load(path).save(tmp_path / "again.dtm")
    stored = json.loads(path.with_suffix(".json").read_text("utf-8"))
    assert dt.load(tmp_path / "again.dtm").tracker(stored["snapshot"]).turns == stored["snapshot"]["turns"]


def as_json(value):
    return json.loads(json.dumps(value.to_dict()))
