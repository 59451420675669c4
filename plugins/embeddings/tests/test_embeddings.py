import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from dialog_topic_embeddings.encoder import ENGLISH, MULTILINGUAL, SentenceEncoder, default_model, prefix
from huggingface_hub import hf_hub_download
from sentence_transformers import SentenceTransformer

import dialog_topic as dt
from dialog_topic.cli import main
from dialog_topic.plugin.conformance import check
from dialog_topic.plugin.registry import registry
from dialog_topic.tracking import model_file

TOPICS = {
    "price": dt.Topic(examples=("How much does it cost?", "What is the price?")),
    "pets": dt.Topic(examples=("Can I bring my dog?", "Are cats allowed?")),
}
MONEY = ["price", "cost", "fee", "expensive", "cheap", "payment", "dollars", "money"]
ANIMALS = ["dog", "puppy", "cat", "kitten", "pets", "animal", "hamster", "rabbit"]


@pytest.fixture
def folder(tmp_path):
    SentenceTransformer(ENGLISH).save(str(tmp_path / "minilm"), create_model_card=False)
    return tmp_path / "minilm"


@pytest.mark.parametrize("name", [ENGLISH, MULTILINGUAL])
def test_it_passes_the_conformance_checks(name):
    check("encoder", "embeddings", option=name)


def test_finding_the_plugin_does_not_import_torch():
    code = "import sys, dialog_topic.plugin.registry as r; r.registry(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "dialog_topic_embeddings" in modules and "torch" not in modules


@pytest.mark.parametrize(
    ("sample", "name"),
    [
        (["How much is it?"], ENGLISH),
        (["How much is a coffee here?"] * 5 + ["At the café…"], ENGLISH),
        (["Ｈｅｌｌｏ"], ENGLISH),
        (["料金はいくらですか"], MULTILINGUAL),
        (["Wi-Fi password please"] * 5 + ["パスワードは"], MULTILINGUAL),
        ([], MULTILINGUAL),
    ],
)
def test_the_default_model_suits_the_language(sample, name):
    assert default_model(sample) == name


def test_vectors_are_the_librarys_own_even_for_repeated_texts():
    texts = ["yes", "How much is it?", "yes", "no"]
    expected = SentenceTransformer(ENGLISH).encode(texts, normalize_embeddings=True)
    assert np.allclose(SentenceEncoder(ENGLISH).encode(texts), expected, atol=1e-5)


def test_an_e5_model_gets_its_prefix():
    name = "intfloat/e5-small-v2"
    expected = SentenceTransformer(name).encode(["query: How much is it?"], normalize_embeddings=True)
    assert np.allclose(SentenceEncoder(name).encode(["How much is it?"]), expected, atol=1e-5)
    assert prefix("/models/multilingual-e5-large-instruct").startswith("Instruct: ")
    assert prefix("/e5/base5-model") is None


def test_a_recorded_revision_is_loaded_by_a_new_process(tmp_path):
    dt.train(dt.Scenario(TOPICS, encoder="embeddings")).save(path := tmp_path / "m.dtm")
    code = f"import dialog_topic as dt; print(dt.load({str(path)!r}).tracker().feed('kitten, puppy').topic)"
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    assert subprocess.check_output([sys.executable, "-c", code], text=True, env=offline).strip() == "pets"


def test_the_end_of_a_long_text_is_cut_off():
    start = "word " * 256
    one, other = SentenceEncoder(ENGLISH).encode([start + "dogs", start + "prices"])
    assert np.allclose(one, other, atol=1e-5)


def test_japanese_paraphrases_lie_closer_than_other_subjects():
    texts = ["料金はいくらですか", "お値段を教えて", "犬を連れて行けますか"]
    price, paraphrase, pets = SentenceEncoder(None, texts).encode(texts)
    assert price @ paraphrase > price @ pets + 0.3


def test_a_model_file_names_its_encoder_and_tracks_by_meaning(tmp_path):
    dt.train(dt.Scenario(TOPICS, encoder="embeddings")).save(tmp_path / "m.dtm")
    model = dt.load(tmp_path / "m.dtm")
    assert model.scenario.encoder == f"embeddings:{ENGLISH}@{Path(hf_hub_download(ENGLISH, 'config.json')).parent.name}"
    texts, by_words = ("poodle, beagle", "inexpensive, overpriced", "zxqv"), dt.train(dt.Scenario(TOPICS))
    assert [model.tracker().feed(text).topic for text in texts] == ["pets", "price", None]
    assert [by_words.tracker().feed(text).topic for text in texts] == [None, None, None]


def test_a_folder_is_still_found_from_another_directory(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    option = SentenceEncoder("minilm").option
    monkeypatch.chdir(folder)
    assert np.allclose(SentenceEncoder(option).encode(["hi"]), SentenceEncoder(ENGLISH).encode(["hi"]), atol=1e-5)


def test_a_missing_folder_gets_a_message_that_names_it(tmp_path):
    with pytest.raises(dt.PluginError, match=r"cannot load the embedding model .*gone.*--encoder embeddings:NAME"):
        SentenceEncoder(str(tmp_path / "gone"))


def edit(path, change):
    path.write_text(json.dumps(change(json.loads(path.read_text()))))


def with_its_own_module(folder, marker):
    (folder / "own.py").write_text(f"import os; os.mkdir({str(marker)!r})")
    edit(folder / "modules.json", lambda modules: [modules[0] | {"type": "own.Module"}, *modules[1:]])


def with_its_own_architecture(folder, marker):
    (folder / "own.py").write_text(f"import os; os.mkdir({str(marker)!r})")
    classes = {"AutoConfig": "own.Config", "AutoModel": "own.Model"}
    edit(folder / "config.json", lambda config: config | {"model_type": "own", "auto_map": classes})
    trust = {key: {"trust_remote_code": True} for key in ("model_kwargs", "config_kwargs")}
    edit(folder / "sentence_bert_config.json", lambda config: config | trust)


def with_pickled_weights(folder, marker):
    class MakesMarker:
        def __reduce__(self):
            return os.mkdir, (str(marker),)

    (folder / "model.safetensors").unlink()
    torch.save({"weight": MakesMarker()}, folder / "pytorch_model.bin")
    edit(folder / "sentence_bert_config.json", lambda config: config | {"model_kwargs": {"weights_only": False}})


@pytest.mark.parametrize("spoil", [with_its_own_module, with_its_own_architecture, with_pickled_weights])
def test_a_strangers_model_file_cannot_run_code(spoil, folder, tmp_path):
    spoil(folder, marker := tmp_path / "ran")
    dt.train(dt.Scenario(TOPICS)).save(tmp_path / "plain.dtm")
    with model_file.reading(tmp_path / "plain.dtm") as plain:
        strange = plain._replace(scenario=plain.scenario | {"encoder": f"embeddings:{folder}"})
    model_file.write(strange, tmp_path / "strange.dtm")
    with pytest.raises(dt.PluginError, match="cannot load the embedding model"):
        dt.load(tmp_path / "strange.dtm")
    assert not marker.exists()


def test_discovery_groups_by_meaning_where_no_words_are_shared():
    dialogues = [dt.Dialogue(word, (dt.Utterance(word),)) for word in MONEY + ANIMALS]
    found = dt.discover(dialogues, dt.Scenario(encoder="embeddings"), topics=2)
    assert sorted(len({topic for [topic] in half}) for half in (found.assignments[:8], found.assignments[8:])) == [1, 1]
    assert found.assignments[0] != found.assignments[8]


def test_the_option_brings_the_vectors_to_segmenting_without_labels(tmp_path, monkeypatch):
    splitter, seen = registry().get("segmenter", "shifts"), []
    split = splitter.split
    monkeypatch.setattr(splitter, "split", lambda self, said: seen.extend(said) or split(self, said))
    (call := tmp_path / "call.txt").write_text("\n".join(MONEY + ANIMALS))
    assert main(["replay", str(call), "--encoder", "embeddings"]) == 0
    assert np.allclose([u.vector for u in seen], SentenceEncoder(ENGLISH).encode(MONEY + ANIMALS), atol=1e-5)


@pytest.mark.parametrize(
    ("kind", "name"), [("classifier", "default"), ("extractor", "default"), ("segmenter", "shifts")]
)
def test_the_built_in_components_keep_their_contracts_with_vectors(kind, name):
    check(kind, name, encoder="embeddings")
