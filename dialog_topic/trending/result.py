"""What `trends` answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Literal


@dataclass(frozen=True)
class Change:
    """A rise or fall, beyond chance, in the share of dialogues with a topic. Topic None is going off script."""

    topic: str | None
    share: float
    before: float
    """The share in the periods before."""

    @property
    def direction(self) -> Literal["rise", "fall"]:
        return "rise" if self.share > self.before else "fall"

    def record(self) -> dict[str, Any]:
        shares = {"share": round(self.share, 4), "before": round(self.before, 4)}
        return {"topic": self.topic, "direction": self.direction, **shares}


@dataclass(frozen=True)
class Subject:
    """Something that the model has no topic for. Its keywords and examples are masked, and date from `since`."""

    keywords: tuple[str, ...]
    examples: tuple[str, ...]
    since: date
    """The period in which it emerged."""
    places: tuple[int, ...] = field(repr=False)
    """Where its dialogues of this period stand in the input, from 0."""

    @property
    def dialogues(self) -> int:
        return len(self.places)

    def places_in(self, period: Period) -> tuple[int, ...]:
        """Its dialogues in any period."""
        same = (s for s in (*period.emerging, *period.ongoing) if (s.since, s.keywords) == (self.since, self.keywords))
        return next((subject.places for subject in same), ())

    def record(self) -> dict[str, Any]:
        return {"keywords": list(self.keywords), "examples": list(self.examples), "dialogues": self.dialogues}


@dataclass(frozen=True)
class Period:
    """A day, week or month."""

    period: date
    """Its first day."""
    dialogues: int
    utterances: int
    topics: Mapping[str, int]
    """The dialogues in which each topic came up."""
    off_script: float
    """The share of utterances."""
    off_script_dialogues: int
    changes: tuple[Change, ...]
    emerging: tuple[Subject, ...]
    """The subjects that are new, largest first."""
    ongoing: tuple[Subject, ...]
    """The subjects that emerged earlier and came up again, largest first."""

    def record(self) -> dict[str, Any]:
        """A line of JSON Lines."""
        return {
            "period": self.period.isoformat(),
            "dialogues": self.dialogues,
            "utterances": self.utterances,
            "topics": dict(self.topics),
            "off_script": round(self.off_script, 4),
            "off_script_dialogues": self.off_script_dialogues,
            "changes": [change.record() for change in self.changes],
            "emerging": [subject.record() for subject in self.emerging],
            "ongoing": [subject.record() | {"since": subject.since.isoformat()} for subject in self.ongoing],
        }

    def row(self) -> dict[str, Any]:
        """A row of CSV. A topic's column is `topic:ID`, which no other column can be called."""
        record = self.record()
        return {
            "period": self.period,  # not as text, which would be kept from becoming a spreadsheet's date
            **{name: record[name] for name in ("dialogues", "utterances", "off_script", "off_script_dialogues")},
            **{f"topic:{topic}": count for topic, count in self.topics.items()},
            "rises": [change.topic or "(off script)" for change in self.changes if change.direction == "rise"],
            "falls": [change.topic or "(off script)" for change in self.changes if change.direction == "fall"],
            "emerging": [f"{', '.join(subject.keywords)} ({subject.dialogues})" for subject in self.emerging],
            "ongoing": [f"{', '.join(subject.keywords)} ({subject.dialogues})" for subject in self.ongoing],
            "examples": [example for subject in self.emerging for example in subject.examples[:1]],
        }
