from dataclasses import replace
from pathlib import Path

import pytest

import dialog_topic as dt


@pytest.fixture(scope="session")
def bundled():
    return dt.Scenario.load("english-school")


@pytest.fixture(scope="session")
def scenario(bundled):
    return replace(bundled, dialogues=())


@pytest.fixture(scope="session")
def dialogues(bundled):
    return dt.read(Path(bundled.source).with_name("corpus.txt"))


@pytest.fixture(scope="session")
def default_model(scenario, dialogues):
    return dt.train(scenario, dialogues[:10])


@pytest.fixture(scope="session", params=["default", "paper"])
def model(request, scenario, dialogues, default_model):
    return default_model if request.param == "default" else dt.train(scenario, dialogues[:10], method="paper")


@pytest.fixture(scope="session")
def said(dialogues):
    """One call that no model here has learned from, as arguments for `feed`."""
    return [(u.text, u.speaker) for u in max(dialogues[10:], key=lambda d: len(d.utterances)).utterances]
