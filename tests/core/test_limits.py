from pathlib import Path

import numpy as np
import pytest

import dialog_topic as dt
from dialog_topic.core import limits
from dialog_topic.sequence import calibration


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs/transcripts.md").read_text("utf-8").partition("## Limits")[2]
    for name, value in vars(limits).items():
        if name.isupper():
            size = f"{value >> 20:,} MB" if value >> 20 else f"{value >> 10} KB"
            assert f" {size if name.endswith('BYTES') else f'{value:,}'} " in manual, name


def test_a_model_too_large_to_save_is_refused_before_it_is_fitted(monkeypatch):
    monkeypatch.setattr(limits, "MODEL_BYTES", 100)
    with pytest.raises(dt.ModelError, match=r"^2 topics .* fewer topics"):
        dt.train(dt.Scenario(topics={"fees": dt.Topic(), "booking": dt.Topic()}))


def test_calibration_learns_from_a_sample_of_long_trials_of_either_kind(monkeypatch):
    monkeypatch.setattr(calibration, "SCORES", 2000)
    trials = [dt.Trial([dt.Evidence(np.zeros(2))] * 5000, [kind] * 5000) for kind in (0, 1, None)]
    labels = calibration.labelled_batch(trials, 2).topics
    assert (len(labels), set(labels)) == (1000, {0, 1})
