"""What a tracker answers, and what it tells its listeners. Utterances are counted from 0."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in the conversation whose id is `dialogue`."""

    kind: ClassVar[str]
    dialogue: str | None

    def to_dict(self) -> dict[str, Any]:
        return {"kind": self.kind, **{name: getattr(self, name) for name in self.__match_args__}}

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> Event:
        return EVENTS[data["kind"]](**_tuples({key: value for key, value in data.items() if key != "kind"}))


@dataclass(frozen=True, slots=True)
class TopicChanged(Event):
    """The live answer changed."""

    kind: ClassVar[str] = "topic_changed"
    index: int
    topic: str
    previous: str | None


@dataclass(frozen=True, slots=True)
class Revised(Event):
    """An utterance's final topic settled, and is not the one answered live."""

    kind: ClassVar[str] = "revised"
    index: int
    live: str | None
    final: str | None


@dataclass(frozen=True, slots=True)
class SegmentClosed(Event):
    """The utterances from `start` up to but not including `end` have this final topic."""

    kind: ClassVar[str] = "segment_closed"
    topic: str | None
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class WentOffScript(Event):
    """The talk has belonged to no topic since `start`."""

    kind: ClassVar[str] = "went_off_script"
    index: int
    start: int


@dataclass(frozen=True, slots=True)
class StepTooEarly(Event):
    """A step began before the `missing` ones that it requires."""

    kind: ClassVar[str] = "step_too_early"
    index: int
    topic: str
    missing: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ForbiddenClaim(Event):
    """The agent said what the script forbids."""

    kind: ClassVar[str] = "forbidden_claim"
    index: int
    topic: str


EVENTS: dict[str, type[Event]] = {
    event.kind: event for event in (TopicChanged, Revised, SegmentClosed, WentOffScript, StepTooEarly, ForbiddenClaim)
}

Listener = Callable[[Event], object]


class Details(NamedTuple):
    """The part of a turn that costs more to work out."""

    alternatives: tuple[tuple[str, float], ...] = ()
    heard: tuple[str, ...] = ()


@dataclass(slots=True, eq=False, repr=False)
class Turn:
    """The live answer to one utterance."""

    index: int
    topic: str | None
    """None until an utterance gives evidence for a topic, and after a request in words that the model does not know."""
    confidence: float
    """The probability that `topic` is right."""
    changed: bool
    off_script: bool
    off_script_score: float
    """From 0 to 1: how far the talk is from all of the topics."""
    next: tuple[str, ...]
    """The likeliest topics to follow, best first."""
    outstanding: tuple[str, ...]
    """The required steps not yet covered."""
    events: tuple[Event, ...]
    why: tuple[str, ...] = ()
    """The words that weighed most, if they were asked for."""
    _details: Details | Callable[[], Details] = Details()  # noqa: RUF009

    @property
    def alternatives(self) -> tuple[tuple[str, float], ...]:
        """Up to three topics with their probabilities, best first."""
        return self.details().alternatives

    @property
    def heard(self) -> tuple[str, ...]:
        """The topics that the utterance's own words speak for, in the order said."""
        return self.details().heard

    def details(self) -> Details:
        """They are worked out on first use. From then on the turn holds no text."""
        if callable(details := self._details):
            details = self._details = details()
        return details

    def to_dict(self) -> dict[str, Any]:
        data = {name: getattr(self, name) for name in self.__match_args__[:-1]}
        return data | {"events": [event.to_dict() for event in self.events]} | self.details()._asdict()

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        values = _tuples({**data, "events": [Event.from_dict(event) for event in data["events"]]})
        details = Details(tuple(map(tuple, values.pop("alternatives"))), values.pop("heard"))
        return cls(**values, _details=details)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Turn) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.index, self.topic, self.confidence))

    def __reduce__(self) -> tuple[Any, ...]:
        return Turn.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"Turn({', '.join(f'{name}={getattr(self, name)!r}' for name in self.to_dict())})"


def _tuples(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in data.items()}
