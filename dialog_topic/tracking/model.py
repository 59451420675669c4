"""A trained model. It never changes, so every conversation and thread can share it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.core.events import Listener
from dialog_topic.core.files import StrPath
from dialog_topic.core.protocols import Classifier, Explainer, Segmenter
from dialog_topic.core.scenario import Scenario
from dialog_topic.plugin.registry import registry
from dialog_topic.tracking import model_file
from dialog_topic.tracking.checklist import Checklist
from dialog_topic.tracking.conversation import LAG, Conversation
from dialog_topic.tracking.model_file import Contents
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.snapshot import Saved, restore
from dialog_topic.tracking.tracker import Tracker

NEXT_TOPICS = 5
WHY_WORDS = 3


class Model:
    """Made by `train` or `load`."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.scenario = Scenario.from_dict(contents.scenario)
        self.topics = tuple(self.scenario.topics)
        self.parser = Parser(self.scenario)
        classifier, segmenter = self.scenario.classifier or "default", self.scenario.segmenter or "default"
        self.classifier: Classifier = registry().get("classifier", classifier)(contents.states["classifier"])
        self.segmenter: Segmenter = registry().get("segmenter", segmenter)(contents.states["segmenter"])
        self.checklist = Checklist(self.scenario, self.classifier, contents.states["checklist"])
        hmm = self.segmenter.hmm
        self.next = {None: self._ranked(hmm.start)} | dict(zip(self.topics, map(self._ranked, hmm.moves)))
        """The likeliest topics to follow each topic, and under None to come first."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self._contents,)

    def __repr__(self) -> str:
        return f"<Model {self.scenario.name or self.fingerprint}: {len(self.topics)} topics>"

    @cached_property
    def fingerprint(self) -> str:
        """A hash of all that it has learned."""
        return model_file.fingerprint(self._contents)

    def save(self, path: StrPath) -> None:
        """Write it to one file. Any file already there stays whole until this one is."""
        model_file.write(self._contents, path)

    def tracker(
        self,
        snapshot: Mapping[str, Any] | str | bytes | None = None,
        *,
        id: str | None = None,
        listeners: Iterable[Listener | str] = (),
        lag: int | None = LAG,
        migrate: bool = False,
    ) -> Tracker:
        """A new conversation, or the one in a snapshot, which keeps its own lag.

        A final label settles at most `lag` utterances late; None waits for the paths to agree.
        `migrate` accepts a snapshot of another model, and goes on by topic name.
        """
        saved = Saved(Conversation(lag=lag), {}) if snapshot is None else restore(self, snapshot, migrate)
        if id is not None:
            saved = saved._replace(conversation=saved.conversation._replace(id=str(id)))
        return Tracker(self, saved, listeners)

    def explain(self, utterance: Parsed, topic: str | None) -> tuple[str, ...]:
        """The few words of an utterance that speak most for a topic, if the classifier can tell."""
        if topic is None or not isinstance(self.classifier, Explainer):
            return ()
        weights = self.classifier.explain(utterance, self.topics.index(topic))
        words = sorted(weights, key=lambda word: -weights[word])[:WHY_WORDS]
        return tuple(word for word in words if weights[word] > max(0, weights[words[0]] / 4))

    def _ranked(self, chances: Floats) -> tuple[str, ...]:
        return tuple(self.topics[n] for n in np.argsort(-chances, kind="stable")[:NEXT_TOPICS] if chances[n] > 0)


def load(path: StrPath) -> Model:
    """The model in a file written by `Model.save`."""
    with model_file.reading(path) as contents:
        return Model(contents)
