"""The user's own files. They are read afresh for every change and replaced whole, so nothing lives only in memory."""

from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from dialog_topic.core.errors import ScenarioError
from dialog_topic.files.writing import replacing
from dialog_topic.review.cautions import cautions
from dialog_topic.review.edits import Edit, Retire, Set, edited
from dialog_topic.scenario.editing import scenario_bytes
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.transcripts.decisions import SUCCESSIONS, Decision, Decisions, file_beside

UNDO_STEPS = 100  # each holds a copy of the scenario's file


class _Step(NamedTuple):
    """How to undo an edit, as long as the file is still at `version`."""

    version: str
    data: bytes
    successions: list[Decision]


class Workspace:
    """A scenario's file, and the decisions and the model beside it."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self.decisions_path, self.model_path = path, file_beside(path), path.with_suffix(".dtm")
        self._encoding = encoding
        self._lock = RLock()
        self._steps: list[_Step] = []
        self._scenario = ("", Scenario())
        self._decisions = ("", Decisions())

    def versions(self) -> dict[str, str]:
        return {"scenario": _version(self.path), "decisions": _version(self.decisions_path)}

    @property
    def scenario(self) -> Scenario:
        with self._lock:
            if (version := _version(self.path)) != self._scenario[0] or not version:
                self._scenario = version, Scenario.load(self.path, self._encoding)
            return self._scenario[1]

    @property
    def decisions(self) -> Decisions:
        with self._lock:
            if (version := _version(self.decisions_path)) != self._decisions[0]:
                self._decisions = version, Decisions.load(self.decisions_path) if version else Decisions()
            return self._decisions[1]

    @property
    def can_undo(self) -> bool:
        return any(step.version == _version(self.path) for step in self._steps[-1:])

    def edit(self, edit: Edit, *, confirmed: bool = False) -> list[str]:
        """Make an edit, unless it has cautions and is not `confirmed`: then those are returned."""
        with self._lock:
            before, decisions, data = self.scenario, self.decisions, self.path.read_bytes()
            retired = {each.text for each in decisions.all if each.kind in SUCCESSIONS}
            after = edited(before, edit, retired | {each.topic for each in decisions.all if each.topic})
            named = [each for each in decisions.all if each.topic and each.kind not in SUCCESSIONS]
            heirs = [(each.topic, decisions.successor(each.topic, before.topics)) for each in named]
            if isinstance(edit, Retire) and any(id in after.topics and id != heir != edit.topic for id, heir in heirs):
                raise ScenarioError(f'labels still use the id "{edit.to}" for another topic; choose another id')
            found = list(cautions(before, after, edit, sum(heir == edit.topic for _, heir in heirs)))
            if after == before or (found and not confirmed):
                return found
            new, successions = (
                scenario_bytes(after, self.path.parent, self._encoding),
                _successions(before, edit, after),
            )
            if _version(self.path) != self._scenario[0]:  # a text editor has just saved it
                return self.edit(edit, confirmed=confirmed)
            self.decide(successions)  # first, since they take effect only once the old name is gone
            self._write(new)
            self._steps = [*self._steps[1 - UNDO_STEPS :], _Step(_version(self.path), data, successions)]
            return []

    def undo(self, version: str) -> None:
        """Undo the edit that led to this version of the scenario, if that is still the last."""
        with self._lock:
            if self.can_undo and self._steps[-1].version == version:
                self._write(self._steps[-1].data)
                self.decide([], withdrawn=self._steps.pop().successions)

    def decide(self, made: Sequence[Decision], *, withdrawn: Sequence[Decision] = ()) -> None:
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        with self._lock:
            decisions = self.decisions.without(withdrawn).adding([each._replace(time=now) for each in made])
            if decisions != self.decisions:
                self._decisions = _digest(decisions.save(self.decisions_path)), decisions

    def _write(self, data: bytes) -> None:
        with replacing(self.path) as file:
            file.write(data)


def _successions(before: Scenario, edit: Edit, after: Scenario) -> list[Decision]:
    """What the names that an edit takes away are to mean from now on."""
    if isinstance(edit, Set) and before.title(edit.topic) not in (edit.topic, after.title(edit.topic)):
        return [Decision("renamed", topic=edit.topic, text=before.title(edit.topic))]
    if isinstance(edit, Retire) and edit.op == "rename":
        return [Decision("renamed", topic=id, text=edit.topic) for id in after.topics.keys() - before.topics.keys()]
    if isinstance(edit, Retire):
        names = dict.fromkeys([edit.topic, before.title(edit.topic)])
        return [Decision("merged", topic=edit.to if edit.op == "merge" else None, text=name) for name in names]
    return []


def _version(path: Path) -> str:
    """Of a file's bytes, since its time may not tell two quick saves apart. Empty if it is missing."""
    try:
        return _digest(path.read_bytes())
    except FileNotFoundError:
        return ""


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]
