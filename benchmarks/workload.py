"""What server.py, sessions.py, jobs.py and scale.py share."""

import os
from pathlib import Path

import dialog_topic as dt


def model_and_calls(corpora):
    """ja-hotel's from a folder of corpora, or with no folder the bundled english-school's."""
    if corpora:
        return dt.train(dt.read(corpora / "ja-hotel.train.jsonl")), dt.read(corpora / "ja-hotel.test.jsonl")
    scenario = dt.Scenario.load("english-school")
    return dt.train(scenario), dt.read(Path(scenario.source).with_name("corpus.txt"))


def as_installed(folder):
    """The environment of a user's command: output is buffered, and bytecode is kept after the first run."""
    return os.environ | {"PYTHONUNBUFFERED": "", "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": f"{folder}/pyc"}
