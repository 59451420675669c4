"""What the audit finds in one dialogue. Utterances are counted from 0, and topics go by their ids."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from dialog_topic.core.dialogue import Dialogue, Floats, Role
from dialog_topic.core.events import ForbiddenClaim, SegmentClosed, StepTooEarly
from dialog_topic.tracking.covered import Doubt

Status = Literal["covered", "uncertain", "missed", "absent"]
"""A step that is neither covered nor uncertain is missed if it is required, and otherwise just absent."""

DOUBTS: dict[Doubt, str] = {
    "other_speaker": "only the other side spoke of it",
    "put_off": "the agent put it off, refused or only mentioned it",
    "faint": "the evidence is weak",
    "only_asked": "the agent only asked about it",
    "unclear": "the words may put it off or refuse it",
    "unknown_speaker": "the speaker's role is unknown",
    "unmentioned": "wording that must be said is missing",
    "declined": "the customer declined",
}
"""Each doubt in words, for a person."""

_SIDES: tuple[Role | None, ...] = ("agent", "user", None)


class Check(NamedTuple):
    """The verdict on one step."""

    status: Status
    utterance: int | None = None
    """The utterance that covers the step, or else came nearest to it; None if nothing did."""
    doubt: Doubt | None = None
    """Why that utterance does not cover it."""


class Mention(NamedTuple):
    """Wording that must be said on a step."""

    topic: str
    words: tuple[str, ...]
    """Any one of these will do."""
    utterance: int | None
    """Where it was said, if it was."""


class Overrule(NamedTuple):
    """Of a step on which a supervisor gave the verdict."""

    was: Status
    """The model's own verdict."""
    note: str


class Move(NamedTuple):
    """A change of final topic."""

    utterance: int
    """The first utterance of `target`."""
    source: str
    target: str
    uncharted: bool
    """Whether the chart lacks this arrow. Never so in a scenario without arrows."""


class Stretch(NamedTuple):
    """The utterances from `start` up to but not including `end`."""

    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Call:
    """One audited dialogue."""

    dialogue: Dialogue
    operator: str | None
    """The one that the transcript names, or else the agent who spoke most, unless the name is only a role."""
    score: float
    """From 0 to 1, by `scoring.RULE`."""
    steps: Mapping[str, Check]
    """Every topic, in the scenario's order."""
    too_early: tuple[StepTooEarly, ...]
    """The same events as a live tracker raises."""
    maybe_early: tuple[StepTooEarly, ...]
    """The steps that began while a prerequisite was uncertain. They raise no alarm, and are for a person to check."""
    segments: tuple[SegmentClosed, ...]
    """The runs of final topics. They span the dialogue; a topic may be None."""
    moves: tuple[Move, ...]
    off_script: tuple[Stretch, ...]
    curve: Floats
    """(utterances,) The paper's log q after each utterance; NaN before the first that tells anything."""
    unknown_speakers: tuple[str, ...]
    """The speakers without a role, if that left a step uncertain. "" stands for utterances that name none."""
    forbidden: tuple[ForbiddenClaim, ...] = field(default=(), kw_only=True)
    mentions: tuple[Mention, ...] = field(default=(), kw_only=True)
    roles: tuple[Role | None, ...] = field(default=(), kw_only=True)
    """The role that each utterance's speaker was taken to have."""
    overruled: Mapping[str, Overrule] = field(default_factory=dict, kw_only=True)

    @property
    def fit(self) -> float | None:
        """The log q of the whole dialogue: 0 at best, and None if no utterance told anything."""
        last: float = self.curve.item(-1) if len(self.curve) else float("nan")
        return last if last <= 0 else None

    @property
    def finals(self) -> list[str | None]:
        """The final topic of each utterance."""
        return [segment.topic for segment in self.segments for _ in range(segment.start, segment.end)]

    @property
    def ending(self) -> str | None:
        """The topic on which the dialogue ended."""
        return self.segments[-1].topic if self.segments else None

    @property
    def covered(self) -> list[str]:
        return self._steps("covered")

    @property
    def uncertain(self) -> list[str]:
        """The steps for a person to check."""
        return self._steps("uncertain")

    @property
    def missed(self) -> list[str]:
        return self._steps("missed")

    @property
    def needs_checking(self) -> bool:
        """Whether a step, or the order of two, is left to a person."""
        return bool(self.uncertain or self.maybe_early)

    @property
    def uncharted(self) -> list[Move]:
        return [move for move in self.moves if move.uncharted]

    @property
    def speakers(self) -> dict[str, list[str]]:
        """The names that were taken for "agent" and for "user", and under "unknown" the others."""
        said = dict.fromkeys(zip((u.speaker for u in self.dialogue.utterances), self.roles))
        return {side or "unknown": [name for name, role in said if name and role == side] for side in _SIDES}

    @property
    def unmentioned(self) -> list[Mention]:
        """The wording that is missing from steps which are required or came up, unless a supervisor passed them."""
        due = {
            topic for topic, check in self.steps.items() if check.status != "covered" and check[:2] != ("absent", None)
        }
        return [mention for mention in self.mentions if mention.utterance is None and mention.topic in due]

    def record(self) -> dict[str, Any]:
        """Plain data, as in a line of `audit --format jsonl`."""
        said = self.dialogue.utterances
        return self._outline() | {
            "too_early": list(map(_early_record, self.too_early)),
            "maybe_early": list(map(_early_record, self.maybe_early)),
            "forbidden": [{"index": claim.index, "topic": claim.topic} for claim in self.forbidden],
            "mentions": [{"topic": topic, "words": list(words), "index": n} for topic, words, n in self.mentions],
            "speakers": self.speakers,
            "uncharted": [{"index": m.utterance, "from": m.source, "to": m.target} for m in self.uncharted],
            "off_script": [stretch._asdict() for stretch in self.off_script],
            "overruled": {topic: overrule._asdict() for topic, overrule in self.overruled.items()},
            "evidence": {
                topic: {"index": n, "speaker": said[n].speaker, "text": said[n].text, "doubt": doubt}
                for topic, (_, n, doubt) in self.steps.items()
                if n is not None
            },
            "curve": [q if q <= 0 else None for q in self.curve.round(3).tolist()],
        }

    def row(self) -> dict[str, Any]:
        """The same for a spreadsheet: faults in words, and two columns a step."""
        row = self._outline() | {
            "too_early": list(map(_early_cell, self.too_early)),
            "maybe_early": list(map(_early_cell, self.maybe_early)),
            "forbidden": [f"{c.topic} #{c.index}: {self.dialogue.utterances[c.index].text}" for c in self.forbidden],
            "unmentioned": [f"{topic}: {' / '.join(words)}" for topic, words, _ in self.unmentioned],
            "speakers": [f"{name} ({role})" for role, names in self.speakers.items() for name in names],
            "uncharted": [f"{move.source} → {move.target}" for move in self.uncharted],
            "off_script": [f"#{start} to #{end - 1}" for start, end in self.off_script],
            "overruled": [f"{topic} (was {was}) {note}".strip() for topic, (was, note) in self.overruled.items()],
        }
        for topic, (status, n, doubt) in self.steps.items():
            row[f"step:{topic}"] = f"{status} ({DOUBTS[doubt]})" if doubt else status
            row[f"evidence:{topic}"] = None if n is None else self.dialogue.utterances[n].text
        return row

    def _outline(self) -> dict[str, Any]:
        fit = self.fit
        return {
            "source": self.dialogue.source,
            "dialogue": self.dialogue.id,
            "operator": self.operator,
            "utterances": len(self.dialogue.utterances),
            "score": self.score,
            "fit": None if fit is None else round(fit, 4),
            "covered": self.covered,
            "uncertain": self.uncertain,
            "missed": self.missed,
            "ending": self.ending,
        }

    def _steps(self, status: Status) -> list[str]:
        return [topic for topic, check in self.steps.items() if check.status == status]


def _early_record(event: StepTooEarly) -> dict[str, Any]:
    return {"index": event.index, "topic": event.topic, "missing": list(event.missing)}


def _early_cell(event: StepTooEarly) -> str:
    return f"{event.topic} before {', '.join(event.missing)}"
