"""The sentences here and in the bundled scenarios are model-written and model-labelled."""

from dataclasses import replace
from pathlib import Path

import pytest

import dialog_topic as dt


@pytest.fixture(scope="session")
def school():
    return replace(dt.Scenario.load("english-school"), dialogues=())


@pytest.fixture(scope="session")
def calls(school):
    return dt.read(Path(school.source).with_name("corpus.txt"))


@pytest.fixture(scope="session")
def models(school, calls):
    """Neither has learned from the last eight calls."""
    return {method: dt.train(school, calls[:-8], method=method) for method in ("default", "paper")}


@pytest.fixture(params=["default", "paper"])
def model(request, models):
    return models[request.param]


@pytest.fixture
def default(models):
    return models["default"]
