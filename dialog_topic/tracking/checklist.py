"""Which steps of the script a conversation has covered. The tracker and the audit share these rules."""

from typing import Literal, NamedTuple

from dialog_topic.core.cues import is_backchannel
from dialog_topic.core.dialogue import Parsed
from dialog_topic.core.evidence import Evidence
from dialog_topic.core.scenario import Scenario

SURE = 0.8  # the belief needed to tick a step: higher misses real steps, lower credits absent ones

Doubt = Literal["other_speaker", "faint", "only_asked", "unknown_speaker"]
"""Why an utterance on a step does not cover it."""


class Ticks(NamedTuple):
    """One conversation's progress through the script, by topic name."""

    covered: tuple[str, ...] = ()
    begun: tuple[str, ...] = ()
    doubts: tuple[tuple[str, Doubt], ...] = ()


class Checklist:
    def __init__(self, scenario: Scenario) -> None:
        self._topics = scenario.topics
        self._numbers = {name: n for n, name in enumerate(scenario.topics)}
        self._required = [name for name, topic in scenario.topics.items() if topic.required]

    def outstanding(self, ticks: Ticks) -> tuple[str, ...]:
        return tuple([name for name in self._required if name not in ticks.covered])

    def tick(
        self, ticks: Ticks, topic: str, confidence: float, utterance: Parsed, evidence: Evidence
    ) -> tuple[Ticks, tuple[str, ...]]:
        """The ticks after one more utterance, and the steps that should have come before one that it begins."""
        if topic in ticks.covered or evidence.best != self._numbers[topic] or is_backchannel(utterance.tokens):
            return ticks, ()
        step, missing = self._topics[topic], tuple[str, ...]()
        doubt: Doubt | None = None
        if step.role and utterance.role and step.role != utterance.role:
            doubt = "other_speaker"
        elif confidence < SURE:
            doubt = "faint"
        elif step.role and not utterance.role:
            doubt = "unknown_speaker"
        if topic not in ticks.begun and confidence >= SURE:
            missing = tuple(name for name in step.requires if name not in ticks.covered)
            ticks = ticks._replace(begun=(*ticks.begun, topic))
        if doubt is None:
            ticks = ticks._replace(covered=(*ticks.covered, topic))
        elif (topic, doubt) not in ticks.doubts:
            ticks = ticks._replace(doubts=(*ticks.doubts, (topic, doubt)))
        return ticks, missing
