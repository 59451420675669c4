"""A third party's component can do whatever a built-in one can."""

import io
import sys
from dataclasses import replace
from pathlib import Path
from typing import ClassVar, get_args, get_type_hints

import pytest

import dialog_topic as dt
from dialog_topic.cli import main
from dialog_topic.language.terms import terms
from dialog_topic.plugin.registry import Offer, registry

Paper = registry().get("classifier", "paper")
SCHOOL = Path(dt.Scenario.load("english-school").source).parent


@pytest.fixture
def offer(monkeypatch):
    def offer(kind, target):
        monkeypatch.setitem(registry().offers, (kind, "mine"), Offer(dt.Component(kind, "mine", target)))

    return offer


def school(**components):
    return replace(dt.Scenario.load(SCHOOL), **components)


def mentioned(hint):
    if getattr(hint, "__module__", "").startswith("dialog_topic"):
        yield hint
    for part in get_args(hint):
        yield from mentioned(part)


@pytest.mark.parametrize(
    "name", ["Tokenizer", "Encoder", "Classifier", "Segmenter", "Extractor", "Reader", "LiveReader"]
)
def test_every_type_that_a_protocol_mentions_is_public(name):
    methods = [getattr(value, "__func__", value) for value in vars(getattr(dt, name)).values()]
    hints = [hint for method in methods if hasattr(method, "__code__") for hint in get_type_hints(method).values()]
    assert hints
    assert all(getattr(dt, each.__name__) is each for hint in hints for each in mentioned(hint))


def test_an_option_reaches_fit_and_the_model_loads_again(offer, tmp_path):
    class Mine(Paper):
        @classmethod
        def fit(cls, corpus, option=None):
            return cls(Paper.fit(corpus).state | {"option": option})

    offer("classifier", Mine)
    dt.train(school(classifier="mine:a:b")).save(tmp_path / "m.dtm")
    assert dt.load(tmp_path / "m.dtm").classifier.state["option"] == "a:b"


def test_an_option_that_a_component_does_not_take_is_refused():
    with pytest.raises(dt.PluginError, match='tokenizer "default" takes no option'):
        dt.train(school(tokenizer="default:big"))


@pytest.mark.parametrize(("out_of_fold", "fits"), [(True, 4), (False, 1)])
def test_a_classifier_may_score_a_batch_and_decline_the_folds(offer, out_of_fold, fits):
    class Mine(Paper):
        calls: ClassVar = []

        @classmethod
        def fit(cls, corpus):
            cls.calls.append("fit")
            return super().fit(corpus)

        def classify_all(self, utterances):
            self.calls.append(len(utterances))
            return [self.classify(utterance, ())[0] for utterance in utterances]

    Mine.out_of_fold = out_of_fold
    offer("classifier", Mine)
    [call] = dt.read(SCHOOL / "dialogue.txt")
    dt.replay(dt.train(school(classifier="mine")), call)
    assert (Mine.calls.count("fit"), Mine.calls[-1]) == (fits, len(call.utterances))


def test_a_components_own_exception_is_reported_as_that(offer):
    def tokenizer(words):
        raise RuntimeError("set ACME_KEY")

    offer("tokenizer", tokenizer)
    with pytest.raises(dt.PluginError, match=r'tokenizer "mine" failed: it raised RuntimeError: set ACME_KEY$'):
        dt.train(school(tokenizer="mine"))


def test_a_splitter_runs_although_a_scenario_lies_beside_the_input(offer, capsys):
    class Halves:
        def split(self, utterances):
            return [0, len(utterances) // 2]

    offer("segmenter", Halves)
    assert main(["replay", str(SCHOOL / "dialogue.txt"), "--segmenter", "mine"]) == 0
    assert capsys.readouterr().out.count("■") == 2


def test_a_reader_may_follow_standard_input(offer, monkeypatch, capsys):
    class Piped:
        suffixes, read = (), list

        def claims(self, file):
            return file.head.startswith(b"|")

        def follow(self, lines, speakers=()):
            return (dt.Utterance(line.strip("|\n"), "piped") for line in lines)

    offer("reader", Piped)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO("|料金は\n".encode()))))
    assert main(["replay", "-", "-s", "english-school", "--format", "jsonl"]) == 0
    assert "piped" in capsys.readouterr().out


def test_stop_words_need_no_particular_stemmer():
    tokens = [dt.Token(word, word, "noun") for word in ["thanks", "wondering", "everything", "refunds"]]
    assert terms(dt.Parsed("", tokens)) == ["refunds"]
