"""Which steps of the script a conversation has covered. The tracker and the audit share these rules.

The chart pulls the belief towards the step that ought to come next, whether it came or not. So belief alone
covers nothing: the utterance's own words must single that step out.
"""

from itertools import filterfalse
from statistics import median
from typing import Literal, NamedTuple

from dialog_topic.core.dialogue import Parsed
from dialog_topic.core.evidence import Evidence, State
from dialog_topic.language.cues import is_backchannel
from dialog_topic.language.telling import Wording, act
from dialog_topic.plugin.protocols import Classifier
from dialog_topic.scenario.scenario import Scenario, Topic

# In log-likelihood. Raising either misses more real steps; lowering either leaves more to the chart.
LEAD = 2.0  # how far words must put a step above the median of the others
TRAIL = -3.0  # and how far they may put it below the best, for the course of the talk to settle

Doubt = Literal["other_speaker", "put_off", "faint", "only_asked", "unknown_speaker"]
"""Why an utterance on a step does not cover it, from far to near."""
UNCERTAIN: frozenset[Doubt] = frozenset({"faint", "only_asked", "unknown_speaker"})
"""The doubts that a person must settle. After the others, the step is simply not covered."""


class Covered(NamedTuple):
    """One conversation's progress through the script, by topic name. Entries are only ever added, each once."""

    covered: tuple[str, ...] = ()
    begun: tuple[str, ...] = ()
    """The steps with prerequisites that have started."""
    doubts: tuple[tuple[str, Doubt], ...] = ()

    def is_uncertain(self, step: str) -> bool:
        return step not in self.covered and any(name == step and why in UNCERTAIN for name, why in self.doubts)


class Coverage:
    """The rules for one scenario. `state` comes from `training.thresholds`."""

    def __init__(self, scenario: Scenario, classifier: Classifier, state: State) -> None:
        self._classifier = classifier
        self._steps = list(scenario.topics.items())
        self._required = [name for name, step in self._steps if step.required]
        self._wordings = {name: Wording(step.examples) for name, step in self._steps if step.role == "agent"}
        self._thresholds: list[float] = state["bars"]
        self._asking: dict[str, bool] = state["asking"]

    def outstanding(self, state: Covered) -> tuple[str, ...]:
        return tuple(filterfalse(state.covered.__contains__, self._required))

    def update(
        self, state: Covered, utterance: Parsed, evidence: Evidence, number: int, confidence: float
    ) -> tuple[Covered, tuple[str, ...]]:
        """The state after an utterance whose live topic is `number`, and what that step began too early for."""
        name, step = self._steps[number]
        covered, begun, doubts = state
        may_begin = bool(step.requires) and name not in begun
        if name in covered and not may_begin:
            return state, ()
        if (words := support(evidence, number)) == "none" or is_backchannel(utterance.tokens):
            return state, ()

        clear = words == "clear" and confidence >= self._thresholds[number]
        missing: tuple[str, ...] = ()
        if may_begin and clear and _can_begin(step, utterance):
            # A false alarm is costly too, so a prerequisite that is only uncertain raises none.
            missing = tuple(topic for topic in step.requires if topic not in covered and not state.is_uncertain(topic))
            begun += (name,)
        if name not in covered:
            if (doubt := self._doubt(number, utterance, state) or (None if clear else "faint")) is None:
                covered += (name,)
            elif (name, doubt) not in doubts:
                doubts += ((name, doubt),)
        return Covered(covered, begun, doubts), missing

    def _doubt(self, number: int, utterance: Parsed, state: Covered) -> Doubt | None:
        """What is wrong with who spoke, or with how."""
        name, step = self._steps[number]
        if step.role not in (None, utterance.role):
            return "other_speaker" if utterance.role else "unknown_speaker"
        if (wording := self._wordings.get(name)) is None:
            return None
        if (done := act(utterance, lambda words: self._points_to(words) == number)) == "tells":
            return None
        if done == "defers":
            return None if wording.defers else "put_off"
        asking = self._asking.get(name)
        if asking is None:  # no labels show how the step is taken; but a question is no answer to the customer's
            asking = (name, "other_speaker") not in state.doubts and wording.rephrases(utterance)
        return None if asking or wording.repeats(utterance) else "only_asked"

    def _points_to(self, words: Parsed) -> int | None:
        evidence, _ = self._classifier.classify(words, ())
        return None if evidence is None else evidence.best


def support(evidence: Evidence, topic: int) -> Literal["none", "faint", "clear"]:
    """How far an utterance's own words speak for a topic."""
    opens = (evidence.shift or 0) >= 0.5
    others: list[float] = (evidence.scores if opens or evidence.continues is None else evidence.continues).tolist()
    own = others.pop(topic)
    if others and own - max(others) < TRAIL:
        return "none"
    return "faint" if others and own - median(others) < LEAD else "clear"


def _can_begin(step: Topic, utterance: Parsed) -> bool:
    """A customer may bring anything up at any time, so unless `by` says otherwise the agent begins a step."""
    return step.by == "anyone" or utterance.role in (None, step.by or "agent")
