"""The audit of a corpus: its calls, and what they add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean, median
from typing import Any, NamedTuple

import numpy as np

from dialog_topic.adherence import scoring
from dialog_topic.adherence.call import Call
from dialog_topic.adherence.notes import notes
from dialog_topic.core.dialogue import Floats
from dialog_topic.language.names import Spellings
from dialog_topic.language.personal_data import mask_speaker
from dialog_topic.scenario.scenario import Scenario


class StepSummary(NamedTuple):
    """One step over many calls. The first three are numbers of calls."""

    covered: int
    uncertain: int
    missed: int
    coverage: float
    """The share of all calls that covered it."""
    length: float | None
    """The mean number of utterances spent on it by the calls that covered it; None if there are none."""
    position: float | None
    """The median place in those calls at which it was covered, from 0 (first utterance) to 1 (last)."""


@dataclass(frozen=True, eq=False, repr=False)
class Audit:
    """Made by `audit`. `calls` are in the order of the input."""

    scenario: Scenario
    calls: Sequence[Call]
    set_aside: int = 0
    """How many more a supervisor left out."""

    def __post_init__(self) -> None:
        spelt = Spellings()  # of one operator's name, in different calls
        object.__setattr__(self, "calls", tuple(replace(call, operator=spelt(call.operator)) for call in self.calls))

    def __repr__(self) -> str:
        return f"<Audit of {len(self.calls)} calls: score {self.score:.3f}>"

    @property
    def required(self) -> list[str]:
        """The required steps. If there are none, scores are coverage."""
        return scoring.required(self.scenario)

    @property
    def rule(self) -> str:
        """How the scores come about, in words."""
        return scoring.RULE if self.required else scoring.COVERAGE_RULE

    @cached_property
    def score(self) -> float:
        """The mean score; 0 without calls."""
        return fmean([call.score for call in self.calls] or [0])

    @cached_property
    def fit(self) -> float | None:
        """The mean fit of the calls that have one."""
        fits = [fit for call in self.calls if (fit := call.fit) is not None]
        return fmean(fits) if fits else None

    @cached_property
    def curve(self) -> Floats:
        """(longest call,) The mean log q after each utterance, of the calls that got that far; NaN if none has one."""
        total, count = np.zeros((2, max((len(call.curve) for call in self.calls), default=0)))
        for call in self.calls:
            total[: len(call.curve)] += np.nan_to_num(call.curve)
            count[: len(call.curve)] += ~np.isnan(call.curve)
        mean: Floats = total / np.where(count, count, np.nan)
        return mean

    @cached_property
    def worst(self) -> list[Call]:
        """All the calls, lowest score first; of equals, the one that covered fewest steps, then the poorest fit."""
        return sorted(self.calls, key=lambda call: (call.score, len(call.covered), call.fit or 0))

    @cached_property
    def steps(self) -> dict[str, StepSummary]:
        """Every topic, in the scenario's order."""
        return {topic: self._summary(topic) for topic in self.scenario.topics}

    @cached_property
    def moves(self) -> Counter[tuple[str, str]]:
        """How often the final topic went from one topic to another."""
        return Counter((move.source, move.target) for call in self.calls for move in call.moves)

    @cached_property
    def uncharted(self) -> Counter[tuple[str, str]]:
        """Those of `moves` that the chart lacks."""
        return Counter((move.source, move.target) for call in self.calls for move in call.uncharted)

    @cached_property
    def endings(self) -> Counter[str]:
        """How many calls ended on each topic."""
        return Counter(call.ending for call in self.calls if call.ending is not None)

    @cached_property
    def missed(self) -> Counter[str]:
        """How many calls missed each required step."""
        return Counter(topic for call in self.calls for topic in call.missed)

    @cached_property
    def forbidden(self) -> Counter[str]:
        """In how many calls each forbidden claim was made."""
        return Counter(topic for call in self.calls for topic in {claim.topic for claim in call.forbidden})

    @cached_property
    def speakers(self) -> dict[str, list[str]]:
        """The names that were taken for "agent" and for "user", and under "unknown" the others; commonest first."""
        counts = Counter((role, name) for call in self.calls for role, names in call.speakers.items() for name in names)
        ranked = [pair for pair, _ in counts.most_common()]
        return {side: [name for role, name in ranked if role == side] for side in ("agent", "user", "unknown")}

    @property
    def most_missed(self) -> list[tuple[str, int]]:
        """The two steps most often missed and any that tie with them, each with its number of calls."""
        least = min((count for _, count in self.missed.most_common(2)), default=0)
        return [(topic, count) for topic, count in self.missed.most_common() if count >= least]

    @cached_property
    def operators(self) -> dict[str, Audit]:
        """The audit of each named operator's calls, lowest score first. Empty where no names are known."""
        calls = defaultdict(list)
        for call in self.calls:
            if call.operator is not None:
                calls[call.operator].append(call)
        audits = {name: Audit(self.scenario, own) for name, own in calls.items()}
        return dict(sorted(audits.items(), key=lambda item: item[1].score))

    @cached_property
    def notes(self) -> list[str]:
        """What a reader must know before trusting the figures, each with its remedy."""
        return self._notes({name for call in self.calls for name in call.unknown_speakers})

    @cached_property
    def masked_notes(self) -> list[str]:
        """The same for a report that is passed on: a speaker without a role may be a caller."""
        return self._notes({mask_speaker(name) for call in self.calls for name in call.unknown_speakers})

    def records(self) -> Iterator[dict[str, Any]]:
        """The lines of `audit --format jsonl`."""
        return (call.record() for call in self.calls)

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `audit --format json` writes it."""
        operators = {name: {"calls": len(own.calls), "score": own.score} for name, own in self.operators.items()}
        return {
            "score": self.score,
            "fit": self.fit,
            "set_aside": self.set_aside,
            "steps": {topic: step._asdict() for topic, step in self.steps.items()},
            "operators": operators,
            "speakers": self.speakers,
            "notes": self.masked_notes,
            "calls": list(self.records()),
        }

    def _notes(self, unknown_speakers: set[str]) -> list[str]:
        return notes(self.scenario, unknown_speakers, len(self.calls), sum(bool(call.uncharted) for call in self.calls))

    def _summary(self, topic: str) -> StepSummary:
        statuses = Counter(call.steps[topic].status for call in self.calls)
        calls = [call for call in self.calls if call.steps[topic].status == "covered"]
        lengths = [sum(s.end - s.start for s in call.segments if s.topic == topic) or 1 for call in calls]
        places = [(call.steps[topic].utterance or 0) / max(1, len(call.dialogue.utterances) - 1) for call in calls]
        return StepSummary(
            covered=len(calls),
            uncertain=statuses["uncertain"],
            missed=statuses["missed"],
            coverage=len(calls) / max(1, len(self.calls)),
            length=fmean(lengths) if calls else None,
            position=median(places) if calls else None,
        )
