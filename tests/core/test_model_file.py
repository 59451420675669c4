import io
import json
import os
import pickle
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import dialog_topic as dt

EXAMPLES = {"fees": ("料金はいくらですか", "How much is it?"), "booking": ("予約をお願いします", "Book me in")}
SCENARIO = dt.Scenario({name: dt.Topic(examples=examples) for name, examples in EXAMPLES.items()}, words=("体験",))


@pytest.fixture(scope="module", params=["default", "paper"])
def model(request):
    return dt.train(SCENARIO, method=request.param)


@pytest.fixture
def path(model, tmp_path):
    model.save(tmp_path / "m.dtm")
    return tmp_path / "m.dtm"


def answers(model):
    tracker = model.tracker()
    return [tracker.feed(text) for text in ["料金は", "はい", "予約です", "how much"]]


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(path, changes):
    contents = members(path) | changes
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in reversed(contents.items()):
            archive.writestr(name, data)


def edit_manifest(path, edit):
    edit(manifest := json.loads(members(path)["manifest.json"]))
    repack(path, {"manifest.json": json.dumps(manifest, indent=1)})


def test_a_loaded_or_pickled_model_is_the_same_model(model, path):
    for copy in (dt.load(path), pickle.loads(pickle.dumps(model))):
        assert (answers(copy), copy.scenario, copy.fingerprint) == (answers(model), model.scenario, model.fingerprint)


def test_saving_a_loaded_model_gives_the_same_bytes(path):
    dt.load(path).save(path.with_name("again.dtm"))
    assert path.with_name("again.dtm").read_bytes() == path.read_bytes()


def test_a_model_that_was_only_zipped_again_still_loads(model, path):
    edit_manifest(path, lambda manifest: None)
    assert answers(dt.load(path)) == answers(model)


@settings(
    max_examples=100,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(data=st.data())
def test_a_flipped_bit_is_refused_or_harmless(model, path, data):
    damaged = bytearray(path.read_bytes())
    place = data.draw(st.integers(0, len(damaged) - 1) | st.integers(-600, -1))  # the zip's index is at its end
    damaged[place] ^= 1 << data.draw(st.integers(0, 7))
    path.with_name("damaged.dtm").write_bytes(damaged)
    with suppress(dt.ModelError):
        assert dt.load(path.with_name("damaged.dtm")).fingerprint == model.fingerprint


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.999])
def test_a_truncated_model_is_refused(path, share):
    os.truncate(path, int(path.stat().st_size * share))
    with pytest.raises(dt.ModelError, match=r"m\.dtm: is damaged.*retrain"):
        dt.load(path)


@pytest.mark.parametrize("change", [lambda a: a[:-1], lambda a: a + 1, lambda a: np.full(a.shape, np.nan)])
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_an_edited_array_is_refused(path, change):
    original = path.read_bytes()
    arrays = {name: np.load(io.BytesIO(data)) for name, data in members(path).items() if name != "manifest.json"}
    for name in (name for name, array in arrays.items() if array.size):
        np.save(edited := io.BytesIO(), change(arrays[name]))
        path.write_bytes(original)
        repack(path, {name: edited.getvalue()})
        with pytest.raises(dt.ModelError):
            dt.load(path)


@pytest.mark.parametrize(
    ("edit", "problem"),
    [
        (lambda manifest: manifest.update(format=99), "has format 99.*upgrade"),
        (lambda manifest: manifest["scenario"].update(classifier="acme"), 'no classifier named "acme" .* install'),
        (lambda manifest: manifest["scenario"].update(classifier="os:system"), "no classifier named"),
        (lambda manifest: manifest["scenario"].update(words=["other"]), "has been changed"),
        (lambda manifest: manifest["scenario"]["topics"].popitem(), ".*retrain"),
        (lambda manifest: manifest.clear(), "is damaged"),
    ],
)
def test_a_manifest_that_is_newer_needs_a_plugin_or_was_edited_is_refused(path, edit, problem):
    edit_manifest(path, edit)
    with pytest.raises(dt.DialogTopicError, match=rf"m\.dtm: {problem}"):
        dt.load(path)


def test_a_pickle_in_a_model_is_never_run(path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(path.with_name("ran")),)

    np.save(trap := io.BytesIO(), np.array([Trap()]), allow_pickle=True)
    repack(path, {name: trap.getvalue() for name in members(path) if name.endswith(".npy")})
    with pytest.raises(dt.ModelError):
        dt.load(path)
    assert not path.with_name("ran").exists()


def test_a_model_that_unpacks_past_the_limit_is_refused(path, monkeypatch):
    monkeypatch.setattr("dialog_topic.core.limits.MODEL_BYTES", 2**20)
    repack(path, {"padding.npy": bytes(2**20)})
    with pytest.raises(dt.ModelError, match="unpacks to more"):
        dt.load(path)


@pytest.mark.parametrize(("name", "problem"), [("missing.dtm", "no such file"), (".", "is not a model file")])
def test_what_is_no_file_is_refused(tmp_path, name, problem):
    with pytest.raises(dt.ModelError, match=problem):
        dt.load(tmp_path / name)
