import subprocess
import sys

import pytest
from dialog_topic_sudachi.tokenizer import SudachiTokenizer

import dialog_topic as dt
from dialog_topic.plugin.conformance import check


def test_it_passes_the_conformance_checks():
    check("tokenizer", "sudachi")


def test_finding_the_plugin_does_not_import_sudachi():
    code = "import sys, dialog_topic.plugin.registry as r; r.registry(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "dialog_topic_sudachi" in modules
    assert "sudachipy" not in modules


@pytest.mark.parametrize(
    ("one", "other"), [("附属", "付属"), ("問合せ", "問い合わせ"), ("シュミレーション", "ｼﾐｭﾚｰｼｮﾝ")]
)
def test_spellings_of_a_word_share_a_lemma(one, other):
    [first], [second] = map(SudachiTokenizer().tokenize, (one, other))
    assert first.lemma == second.lemma


def test_parts_of_speech_are_the_trackers():
    tokens = SudachiTokenizer().tokenize("えっと、京都で 2 泊まりたい")
    assert [token.pos for token in tokens] == ["filler", "symbol", "name", "function", "number", "verb", "function"]


def test_a_kept_word_is_not_cut_out_of_a_longer_latin_one():
    tokens = SudachiTokenizer(["Pro", "C++", " "]).tokenize("Proとproblemとrepro、C++")
    assert [token.surface for token in tokens] == ["pro", "と", "problem", "と", "repro", "、", "c++"]


def test_a_model_trained_with_it_loads_and_tracks_across_spellings(tmp_path):
    topics = {
        "estimate": dt.Topic(examples=("シミュレーションをしたい",)),
        "ask": dt.Topic(examples=("問い合わせです",)),
    }
    dt.train(dt.Scenario(topics, tokenizer="sudachi")).save(tmp_path / "m.dtm")
    model = dt.load(tmp_path / "m.dtm")
    assert isinstance(model.parser.tokenizer, SudachiTokenizer)
    assert [model.tracker().feed(text).topic for text in ("問合せ", "シュミレーション")] == ["ask", "estimate"]


def test_a_scenario_file_can_name_it(tmp_path):
    (file := tmp_path / "s.yaml").write_text("tokenizer: sudachi\ntopics: {price: {examples: [料金は]}}", "utf-8")
    assert isinstance(dt.train(dt.Scenario.load(file)).parser.tokenizer, SudachiTokenizer)


@pytest.mark.parametrize("text", ["かいやくしたい", "カイヤクシタイ", "解 約 し た い"])
def test_kana_and_spaces_do_not_hide_a_word(text):
    topics = {"leave": dt.Topic(examples=("解約したい",)), "join": dt.Topic(examples=("入会したい",))}
    parser = dt.train(dt.Scenario(topics, tokenizer="sudachi")).parser
    assert parser.parse(text).tokens[0].surface == "解約"
