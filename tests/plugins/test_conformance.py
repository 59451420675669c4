"""The built-in components pass the checks, and each rule catches a component that breaks it."""

import threading
from importlib.metadata import distribution
from itertools import count
from types import SimpleNamespace
from zlib import crc32

import numpy as np
import pytest

import dialog_topic as dt
from dialog_topic import builtin
from dialog_topic.cli import main
from dialog_topic.plugin import conformance
from dialog_topic.plugin.registry import Registry, registry

Tokenizer = registry().get("tokenizer", "default")
Classifier = registry().get("classifier", "paper")
Segmenter = registry().get("segmenter", "paper")
ticks = count(1)


class Encoder:
    def __init__(self, option=None, sample=()):
        self.option = option or str(len(sample))

    def encode(self, texts):
        return np.eye(64)[[crc32(ascii(self.option + text).encode()) % 64 for text in texts]]


class Extractor:
    def extract(self, dialogues, topics=None):
        return [[len(u.text) % (topics or 5) for u in dialogue] for dialogue in dialogues]


class Splitter:
    def split(self, utterances):
        return list(range(0, len(utterances), 3))


class Reader:
    suffixes = (".said",)

    def claims(self, file):
        return file.suffix == ".said"

    def read(self, file):
        return [dt.Dialogue("", tuple(map(dt.Utterance, file.text.splitlines())))]


class Listener:
    def __call__(self, event):
        return event.kind


def spoilt(sound, method, change):
    """A subclass in which `change(answer, *arguments)` replaces a method's answer."""

    def changed(self, *arguments):
        return change(getattr(sound, method)(self, *arguments), *arguments)

    return type("Faulty", (sound,), {method: changed})


def with_state(sound, change):
    """A subclass that, once fitted, hands over a changed state."""

    def fit(cls, *arguments):
        fitted = sound.fit(*arguments)
        fitted.state = change(fitted.state)
        return fitted

    return type("Faulty", (sound,), {"fit": classmethod(fit)})


def on_main_thread():
    return threading.current_thread() is threading.main_thread()


class IgnoresWords(Tokenizer):
    def __init__(self, words=()):
        super().__init__()


class NeedsWords(Tokenizer):
    def __init__(self, words):
        super().__init__(words)


class ForgetsItsOption(Encoder):
    def __init__(self, option=None, sample=()):
        super().__init__(None, sample)


class NeedsDialogues(Classifier):
    @classmethod
    def fit(cls, corpus):
        return corpus.dialogues[0] and super().fit(corpus)


class NeedsTrials(Segmenter):
    @classmethod
    def fit(cls, corpus, trials):
        return super().fit(corpus, [trials[0]])


class CountsForProbabilities(Segmenter):
    def __init__(self, state):
        super().__init__(state | {"start": state["start"] * 10})


class Deaf(Segmenter):
    def step(self, evidence, memory):
        return super().step(None, memory)


class AsyncListener:
    def __call__(self, event):
        return Waiting()


class Waiting:
    def __await__(self):
        yield


def overwrite(step, evidence, memory):
    if memory:
        memory[0][:] = step.belief
    return step


FAULTS = {
    conformance.check_tokenizer: [
        ("have `tokenize`", Encoder),
        ("be made with no words", NeedsWords),
        ("list of Tokens", spoilt(Tokenizer, "tokenize", lambda tokens, _: [t.surface for t in tokens])),
        ("NOUN", spoilt(Tokenizer, "tokenize", lambda tokens, _: [t._replace(pos="NOUN") for t in tokens])),
        ("UnicodeEncodeError", spoilt(Tokenizer, "tokenize", lambda tokens, text: tokens if text.encode() else [])),
        ("spell the text", spoilt(Tokenizer, "tokenize", lambda tokens, _: tokens[:-1])),
        ("words whole", IgnoresWords),
        ("again", spoilt(Tokenizer, "tokenize", lambda ts, _: [t._replace(lemma=str(next(ticks))) for t in ts])),
        ("threads", spoilt(Tokenizer, "tokenize", lambda tokens, _: tokens if on_main_thread() else [])),
    ],
    conformance.check_encoder: [
        ("length 1", spoilt(Encoder, "encode", lambda vectors, _: vectors * 2)),
        ("a row", spoilt(Encoder, "encode", lambda vectors, _: vectors[1:])),
        ("finite", spoilt(Encoder, "encode", lambda vectors, texts: vectors if all(texts) else vectors * np.nan)),
        ("alone as in a batch", spoilt(Encoder, "encode", lambda vectors, _: vectors[::-1])),
        ("from its `option`", ForgetsItsOption),
        ("threads", spoilt(Encoder, "encode", lambda vectors, _: vectors if on_main_thread() else -vectors)),
    ],
    conformance.check_classifier: [
        ("examples alone", NeedsDialogues),
        ("finite score", spoilt(Classifier, "classify", lambda *_: (dt.Evidence(np.array([0, 0, -np.inf])), ()))),
        ("a topic", spoilt(Classifier, "classify", lambda *_: (dt.Evidence(np.zeros(2)), ()))),
        ("shift 2", spoilt(Classifier, "classify", lambda *_: (dt.Evidence(np.zeros(3), shift=2), ()))),
        ("recognise", spoilt(Classifier, "classify", lambda *_: (dt.Evidence(np.zeros(3)), ()))),
        ("it grew", spoilt(Classifier, "classify", lambda answer, _, memory: (answer[0], (*memory, 1.0)))),
        ("numbers and arrays", spoilt(Classifier, "classify", lambda answer, u, _: (answer[0], (u.text,)))),
        ("again, in any order", spoilt(Classifier, "classify", lambda answer, *_: (answer[0], (next(ticks),)))),
        ("JSON data", with_state(Classifier, lambda state: state | {"seen": {"a set"}})),
        ("numeric arrays", with_state(Classifier, lambda state: state | {"seen": np.array([None])})),
        ("from its `state`", with_state(Classifier, lambda state: state | {"words": state["words"][::-1]})),
    ],
    conformance.check_segmenter: [
        ("examples alone", NeedsTrials),
        ("`hmm`", CountsForProbabilities),
        ("sums to 1", spoilt(Segmenter, "step", lambda step, *_: step._replace(belief=step.belief * 2))),
        ("weights \\[", spoilt(Segmenter, "step", lambda step, *_: step._replace(weights=np.log(step.weights)))),
        ("or none", spoilt(Segmenter, "step", lambda step, evidence, _: evidence.scores.size and step)),
        ("read-only", spoilt(Segmenter, "step", overwrite)),
        ("follow clear", Deaf),
        ("it grew", spoilt(Segmenter, "step", lambda step, _, memory: step._replace(memory=(step.belief, *memory)))),
        ("from its `state`", with_state(Segmenter, lambda state: {})),
    ],
    conformance.check_extractor: [
        ("lengths", spoilt(Extractor, "extract", lambda found, *_: found[1:])),
        ("-1", spoilt(Extractor, "extract", lambda found, *_: [[-1] * len(each) for each in found])),
        ("no more than", spoilt(Extractor, "extract", lambda _, dialogues, topics: Extractor().extract(dialogues))),
        ("some cluster", spoilt(Extractor, "extract", lambda found, *_: [[None] * len(each) for each in found])),
        ("every time", spoilt(Extractor, "extract", lambda f, _, k: f if k else [[next(ticks)] * len(e) for e in f])),
    ],
    conformance.check_splitter: [
        ("from 0", spoilt(Splitter, "split", lambda starts, _: starts[1:])),
        ("in order", spoilt(Splitter, "split", lambda starts, utterances: [*starts, len(utterances)])),
        ("no segments", spoilt(Splitter, "split", lambda starts, _: starts or [0])),
        ("every time", spoilt(Splitter, "split", lambda starts, _: starts[: 1 + next(ticks) % 2])),
    ],
    conformance.check_reader: [
        ("`suffixes`", type("Faulty", (Reader,), {"suffixes": ".said"})),
        ("claim the example", spoilt(Reader, "claims", lambda *_: False)),
        ("of Utterances", spoilt(Reader, "read", lambda _, file: [dt.Dialogue("", (file.text,))])),
        ("every time", spoilt(Reader, "read", lambda found, _: [dt.Dialogue(str(next(ticks)), found[0].utterances)])),
        ("damaged", spoilt(Reader, "claims", lambda claimed, file: file.head.decode("ascii") and claimed)),
    ],
    conformance.check_listener: [
        ("no arguments", lambda event: None),
        ("every kind", spoilt(Listener, "__call__", lambda _, event: event.topic)),
        ("awaitable", AsyncListener),
    ],
    conformance.check_adapter: [("a class or a function", np)],
}


@pytest.fixture
def options(tmp_path):
    (tmp_path / "call.said").write_text("hello\ngoodbye\n")
    return {conformance.check_reader: {"example": tmp_path / "call.said"}}


@pytest.mark.parametrize(("kind", "name"), [(kind, name) for kind, name, _ in builtin.dialog_topic_components()])
def test_the_built_in_components_pass(kind, name):
    conformance.check(kind, name)


@pytest.mark.parametrize("sound", [Encoder, Extractor, Splitter, Reader, Listener])
def test_the_components_that_are_spoilt_below_pass_as_they_are(sound, options):
    check = getattr(conformance, f"check_{sound.__name__.lower()}")
    check(sound, **options.get(check, {}))


@pytest.mark.parametrize(("check", "rule", "faulty"), [(c, *fault) for c, faults in FAULTS.items() for fault in faults])
def test_a_faulty_component_is_told_which_rule_it_breaks(check, rule, faulty, options):
    with pytest.raises(dt.PluginError, match=rule):
        check(faulty, **options.get(check, {}))


def test_every_kind_has_a_check():
    assert set(conformance.CHECKS) == set(dt.Component.__annotations__["kind"].__args__)


@pytest.mark.parametrize(
    ("tokenizer", "status", "report"),
    [(Tokenizer, 0, "pass their checks"), (IgnoresWords, 1, '"mine" failed its check: IgnoresWords must keep')],
)
def test_the_command_checks_what_is_installed(tokenizer, status, report, monkeypatch, capsys):
    offer = dt.hookimpl(lambda: [dt.Component("tokenizer", "mine", tokenizer)])
    only = Registry()
    only.register(SimpleNamespace(dialog_topic_components=offer), distribution("dialog-topic"))
    monkeypatch.setattr("dialog_topic.cli.plugins.installed", lambda: only)
    monkeypatch.setattr(conformance, "registry", lambda: only)
    assert main(["plugins", "--check"]) == status
    assert report in capsys.readouterr().out


def test_a_writer_is_asked_only_when_the_check_is_given_a_prompt():
    class Echo:
        def __init__(self, option=""):
            self.option = option

        def write(self, prompt):
            return self.option

    conformance.check_writer(Echo)
    conformance.check_writer(Echo, "Say hello", option="Hello")
    with pytest.raises(dt.PluginError, match="must answer a prompt with text"):
        conformance.check_writer(Echo, "Say hello")
    with pytest.raises(dt.PluginError, match="must have `write`"):
        conformance.check_writer(object)
