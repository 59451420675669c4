"""Which steps of the script a conversation has covered. The tracker and the audit share these rules.

The chart pulls the belief towards the step that ought to come next, whether it came or not. So an utterance
counts only for the topic that its own words point to, and the belief serves to confirm it.
"""

from collections.abc import Collection
from typing import Literal, NamedTuple

from dialog_topic.core.cues import is_backchannel
from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.core.evidence import Evidence
from dialog_topic.core.scenario import Scenario, Topic
from dialog_topic.tracking.telling import Lines, tells

SURE = 0.6  # the belief needed to tick a step: higher misses real steps, lower credits absent ones
LEAD = 1.0  # the same trade, for the log-likelihood by which the utterance's own words must prefer the step
MAYBE = 0.2  # the belief from which a step is uncertain: lower gives people more to check, higher blames wrongly

Doubt = Literal["other_speaker", "faint", "nothing_told", "unknown_speaker"]
"""Why an utterance on a step does not cover it, from far to near. All but the first leave the step uncertain."""


class Ticks(NamedTuple):
    """One conversation's progress through the script, by topic name. Entries are only ever added, each once."""

    covered: tuple[str, ...] = ()
    begun: tuple[str, ...] = ()
    """The steps with prerequisites that have started."""
    doubts: tuple[tuple[str, Doubt], ...] = ()

    def is_uncertain(self, step: str) -> bool:
        return step not in self.covered and any(name == step and why != "other_speaker" for name, why in self.doubts)


class Checklist:
    """`asking` names the steps that an agent takes by asking, such as an identity check."""

    def __init__(self, scenario: Scenario, asking: Collection[str] = ()) -> None:
        self._steps = list(scenario.topics.items())
        self._required = [name for name, step in self._steps if step.required]
        to_tell = {name: step for name, step in self._steps if step.role == "agent" and name not in asking}
        self._lines = {name: Lines(step.examples) for name, step in to_tell.items()}

    def outstanding(self, ticks: Ticks) -> tuple[str, ...]:
        return tuple([name for name in self._required if name not in ticks.covered])

    def tick(
        self, ticks: Ticks, utterance: Parsed, evidence: Evidence, belief: Floats
    ) -> tuple[Ticks, str, tuple[str, ...]]:
        """The ticks after one more utterance, the step that it points to, and what that step began too early for."""
        number = evidence.best
        name, step = self._steps[number]
        covered, begun, doubts = ticks
        may_begin = bool(step.requires) and name not in begun
        if (name in covered and not may_begin) or belief.item(number) < MAYBE or is_backchannel(utterance.tokens):
            return ticks, name, ()

        clear = belief.item(number) >= SURE and _lead(evidence.scores, number) >= LEAD
        missing: tuple[str, ...] = ()
        if may_begin and clear and _can_begin(step, utterance):
            # A false alarm is costly too, so a prerequisite that is only uncertain raises none.
            missing = tuple(topic for topic in step.requires if topic not in covered and not ticks.is_uncertain(topic))
            begun += (name,)
        if name not in covered:
            if (doubt := self._doubt(name, step, utterance, clear)) is None:
                covered += (name,)
            elif (name, doubt) not in doubts:
                doubts += ((name, doubt),)
        return Ticks(covered, begun, doubts), name, missing

    def _doubt(self, name: str, step: Topic, utterance: Parsed, clear: bool) -> Doubt | None:
        if step.role not in (None, utterance.role):
            return "other_speaker" if utterance.role else "unknown_speaker"
        if not clear:
            return "faint"
        if name in self._lines and not tells(utterance) and utterance.text not in self._lines[name]:
            return "nothing_told"
        return None


def _lead(scores: Floats, number: int) -> float:
    """How far one topic's score is above the best of the others."""
    others: list[float] = scores.tolist()
    return others.pop(number) - max(others, default=float("-inf"))


def _can_begin(step: Topic, utterance: Parsed) -> bool:
    """A customer may bring anything up at any time, so unless `by` says otherwise the agent begins a step."""
    return step.by == "anyone" or utterance.role in (None, step.by or "agent")
