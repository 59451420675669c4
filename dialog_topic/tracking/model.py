"""A trained model. It never changes, so every conversation and thread can share it."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from dialog_topic.core.events import Listener
from dialog_topic.files import StrPath
from dialog_topic.language.spelling import Spelling
from dialog_topic.plugin.hookspecs import Kind
from dialog_topic.plugin.protocols import Classifier, Segmenter
from dialog_topic.plugin.registry import registry
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.tracking import model_file
from dialog_topic.tracking.coverage import Coverage
from dialog_topic.tracking.loop import LAG, Conversation, Loop
from dialog_topic.tracking.model_file import Contents
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.snapshot import Saved, restore
from dialog_topic.tracking.tracker import Tracker


class Model:
    """Made by `train` or `load`."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.scenario = Scenario.from_dict(contents.scenario)
        self.topics = tuple(self.scenario.topics)
        self.seen = contents.states.get("seen", {})
        self.parser = Parser(self.scenario, spelling=Spelling(contents.states["spelling"]))
        self.classifier: Classifier = self._component("classifier", self.scenario.classifier)
        self.segmenter: Segmenter = self._component("segmenter", self.scenario.segmenter)
        coverage = Coverage(self.parser, self.classifier, self.segmenter, contents.states["coverage"])
        self.loop = Loop(self.topics, self.parser, self.classifier, self.segmenter, coverage)

    def _component(self, kind: Kind, named: str | None) -> Any:
        """Its option went to `fit`, so its state is all that it needs."""
        return registry().make(kind, (named or "default").partition(":")[0], self._contents.states[kind])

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
        if snapshot is None:
            saved = Saved(Conversation(lag=lag), {})
        else:
            saved = restore(self.loop, self.fingerprint, snapshot, migrate)
        if id is not None:
            saved = saved._replace(conversation=saved.conversation._replace(id=str(id)))
        return Tracker(self, saved, listeners)


def load(path: StrPath) -> Model:
    """The model in a file written by `Model.save`."""
    with model_file.reading(path) as contents:
        return Model(contents)
