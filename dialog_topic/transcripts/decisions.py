"""What a person decided about the logs: labels, verdicts and calls set aside, in a file beside the scenario."""

import json
import logging
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple, Self, get_args, get_type_hints

from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.core.errors import TranscriptError
from dialog_topic.files import StrPath
from dialog_topic.files.writing import replacing
from dialog_topic.language.names import fold
from dialog_topic.scenario.scenario import Scenario

log = logging.getLogger("dialog_topic")

SUFFIX = ".decisions.jsonl"

Kind = Literal["label", "sample", "skip", "covered", "not_covered", "aside", "renamed", "merged"]
ANSWERS, VERDICTS, SUCCESSIONS = ("label", "sample", "skip"), ("covered", "not_covered"), ("renamed", "merged")


class Decision(NamedTuple):
    """One line of the file.

    A `label` gives the utterance at `index` its `topic`, or none of them. So does a `sample`, but only to measure
    accuracy. `covered` and `not_covered` overrule the audit on the step `topic`. `renamed` and `merged` say that the
    label in `text` now means `topic`, or nothing if that was dropped, so that no log has to change.
    """

    kind: Kind
    dialogue: str = ""
    fingerprint: str = ""
    index: int | None = None  # type: ignore[assignment]
    topic: str | None = None
    speaker: str | None = None
    text: str = ""
    """The utterance, masked, so that it teaches even where its log is not at hand."""
    note: str = ""
    time: str = ""

    @property
    def subject(self) -> tuple[object, ...]:
        """What it is about. A later decision on the same subject takes its place."""
        if self.kind in SUCCESSIONS:
            return (fold(self.text),)
        part = self.index if self.kind in ANSWERS else self.topic if self.kind in VERDICTS else None
        return self.dialogue, self.fingerprint, part


def fingerprint(dialogue: Dialogue) -> str:
    """With its id, this finds a dialogue again wherever its file has moved, and tells it from others of that id."""
    said = "\n".join(utterance.text for utterance in dialogue.utterances)
    return sha256(said.encode(errors="replace")).hexdigest()[:16]


def file_beside(path: StrPath) -> Path:
    """Where the decisions are kept for a scenario's file, or a model's."""
    return Path(path).with_suffix(SUFFIX)


@dataclass(frozen=True)
class Decisions:
    all: tuple[Decision, ...] = ()

    @classmethod
    def load(cls, path: StrPath) -> Self:
        try:
            lines = Path(path).read_text(encoding="utf-8-sig").split("\n")
        except UnicodeError:
            raise TranscriptError(f"{path}: is not UTF-8; save it again as UTF-8") from None
        found = (_parse(line, f"{path}:{number}") for number, line in enumerate(lines, 1) if line.strip())
        return cls(tuple({decision.subject: decision for decision in found}.values()))

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        """Those beside its file, if any were made."""
        is_there = Path(scenario.source).is_file() and file_beside(scenario.source).is_file()
        return cls.load(file_beside(scenario.source)) if is_there else cls()

    def save(self, path: StrPath) -> bytes:
        """Returns what it wrote."""
        unset = Decision._field_defaults
        records = ({k: v for k, v in each._asdict().items() if v != unset.get(k)} for each in self.all)
        data = "".join(f"{_to_json(record)}\n" for record in records).encode(errors="backslashreplace")
        with replacing(path) as file:
            file.write(data)
        return data

    def without(self, decisions: Iterable[Decision]) -> Self:
        """Less any on the subjects of these."""
        subjects = {decision.subject for decision in decisions}
        return type(self)(tuple(each for each in self.all if each.subject not in subjects))

    def adding(self, decisions: Sequence[Decision]) -> Self:
        return type(self)((*self.without(decisions).all, *decisions))

    def about(self, dialogue: Dialogue, *kinds: Kind) -> list[Decision]:
        own = self._by_id.get(dialogue.id)
        mark = own and fingerprint(dialogue)
        return [each for each in own or () if each.fingerprint == mark and (each.kind in kinds or not kinds)]

    def is_aside(self, dialogue: Dialogue) -> bool:
        return bool(self.about(dialogue, "aside"))

    def successor(self, label: str | None, topics: Collection[str], *, merged: bool = True) -> str | None:
        """The one of `topics` that a label now means, if any, after renames and, if `merged`, merges."""
        for _ in range(len(self._successions) + 1):  # a file edited by hand may go in a circle
            if label is None or label in topics:
                return label
            change = self._successions.get(fold(label))
            label = change.topic if change and (merged or change.kind == "renamed") else None
        return None

    def taught(self, scenario: Scenario, dialogues: Sequence[Dialogue]) -> list[Dialogue]:
        """The dialogues to learn from: relabelled, less those set aside, and with the labels made in other logs."""
        if not self.all:
            return list(dialogues)
        names = {fold(name) for id, topic in scenario.topics.items() for name in (id, topic.title or id)}
        former = self._successions.keys() - names
        used = {each.topic for each in self.all if each.topic and each.kind not in SUCCESSIONS}
        for topic in sorted(used - scenario.topics.keys()):
            if fold(topic) not in self._successions:
                remedy = f"if it was renamed, rename it in {file_beside(scenario.source)} too"
                log.warning('left out the decisions on "%s", which is no topic; %s', topic, remedy)
        kept = [self._relabelled(each, scenario, former) for each in dialogues if not self.is_aside(each)]
        done = {(dialogue.id, fingerprint(dialogue)) for dialogue in dialogues if dialogue.id in self._by_id}
        done |= {(each.dialogue, each.fingerprint) for each in self.all if each.kind == "aside"}
        elsewhere = (each for each in self.all if (each.dialogue, each.fingerprint) not in done)
        return kept + [
            Dialogue(each.dialogue, (Utterance(each.text, each.speaker, topic),))
            for each, topic in self._lessons(elsewhere, scenario)
            if topic and each.text
        ]

    def _relabelled(self, dialogue: Dialogue, scenario: Scenario, former: Collection[str]) -> Dialogue:
        labels: dict[int | None, str | None] = {
            n: self.successor(u.topic, scenario.topics)
            for n, u in enumerate(dialogue.utterances)
            if u.topic and fold(u.topic) in former
        }
        labels |= {each.index: topic for each, topic in self._lessons(self.about(dialogue), scenario)}
        said = (replace(u, topic=labels[n]) if n in labels else u for n, u in enumerate(dialogue.utterances))
        return replace(dialogue, utterances=tuple(said)) if labels else dialogue

    def _lessons(self, decisions: Iterable[Decision], scenario: Scenario) -> Iterator[tuple[Decision, str | None]]:
        """Each label, and each utterance found to cover a step, with its topic. The sample is never among them."""
        for each in decisions:
            if each.kind in ("label", "covered") and (each.dialogue, each.fingerprint, each.index) not in self._sample:
                yield each, self.successor(each.topic, scenario.topics)

    @cached_property
    def _sample(self) -> set[tuple[object, ...]]:
        return {each.subject for each in self.all if each.kind == "sample"}

    @cached_property
    def _successions(self) -> dict[str, Decision]:
        return {fold(each.text): each for each in self.all if each.kind in SUCCESSIONS}

    @cached_property
    def _by_id(self) -> dict[str, list[Decision]]:
        found = defaultdict(list)
        for each in self.all:
            found[each.dialogue].append(each)
        return dict(found)


_to_json = json.JSONEncoder(ensure_ascii=False).encode
_TYPES = get_type_hints(Decision) | {"kind": str}


def _parse(line: str, place: str) -> Decision:
    try:
        decision = Decision(**json.loads(line))
        if decision.kind in get_args(Kind) and all(map(isinstance, decision, _TYPES.values())):
            return decision
    except ValueError, TypeError, RecursionError:
        pass
    raise TranscriptError(f"{place}: is not a decision as `dialog-topic review` writes it; mend or delete this line")
