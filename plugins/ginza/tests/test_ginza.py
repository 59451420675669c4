"""The sentences are model-written and model-labelled."""

import subprocess
import sys

import numpy as np
import pytest
import spacy
from dialog_topic_ginza.encoder import WordVectorEncoder
from dialog_topic_ginza.vectors import spacy_key, word_vectors
from hypothesis import given
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.plugin.conformance import check

TOPICS = {
    "price": dt.Topic(examples=("料金はいくらですか", "値段を教えてください")),
    "pets": dt.Topic(examples=("ペットと泊まれますか", "猫を連れて行けますか")),
    "meals": dt.Topic(examples=("朝食は付きますか", "夕食のメニューを知りたい")),
}


def test_it_passes_the_conformance_checks():
    check("encoder", "ginza")
    check("classifier", "default", encoder="ginza")


@given(st.text(min_size=1))
def test_keys_are_spacys(word):
    assert spacy_key(word) == spacy.strings.hash_string(word)


def test_vectors_are_those_that_spacy_loads():
    vocab, ours = spacy.load("ja_ginza", enable=["tok2vec"], exclude=["compound_splitter"]).vocab, word_vectors()
    words = ["の", "ホテル", "駐車場", "髭剃り"]
    assert all(np.array_equal(ours.table[ours.find(word)[0]], vocab[word].vector) for word in words)
    assert sorted(words, key=lambda word: ours.find(word)[1]) == words
    assert ours.find("ぬぺぽ語彙外") is None


def test_inflections_and_particles_change_nothing():
    plain, polite = WordVectorEncoder().encode(["駐車場を探す", "駐車場は探しました"])
    assert np.allclose(plain, polite)


def test_a_saved_model_follows_words_that_no_example_has(tmp_path):
    dt.train(dt.Scenario(TOPICS, encoder="ginza")).save(tmp_path / "m.dtm")
    model, texts = dt.load(tmp_path / "m.dtm"), ["子犬や子猫", "費用と手数料", "ランチやディナー"]
    assert [model.tracker().feed(text).topic for text in texts] == ["pets", "price", "meals"]
    code = "import sys, dialog_topic as dt; dt.load('m.dtm').tracker().feed('犬'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=tmp_path).split()
    assert not {"spacy", "torch", "sudachipy"} & set(modules)


def test_it_takes_no_option():
    with pytest.raises(dt.PluginError, match="takes no option"):
        dt.train(dt.Scenario(TOPICS, encoder="ginza:large"))
