"""A supervisor's verdicts, in place of the model's."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from dialog_topic.adherence.call import Call, Check, Overrule, Status
from dialog_topic.adherence.scoring import score
from dialog_topic.core.events import ForbiddenClaim, StepTooEarly
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.transcripts.decisions import Decision, Decisions


def overruled(call: Call, scenario: Scenario, decisions: Decisions) -> Call:
    """The call with the verdicts that were given on it, and the order and score that follow from them."""
    verdicts = {
        topic: decision
        for decision in decisions.about(call.dialogue, "covered", "not_covered")
        # To have missed a step is not to have missed the larger one that it was merged into.
        if (topic := decisions.successor(decision.topic, scenario.topics, merged=decision.kind == "covered"))
    }
    if not verdicts:
        return call
    checks = {topic: _check(decision, call, scenario.topics[topic].required) for topic, decision in verdicts.items()}
    # Of a forbidden topic, "covered" means that the claim was made.
    claims = {topic: checks.pop(topic) for topic in verdicts if scenario.topics[topic].forbidden}
    forbidden = (
        *(claim for claim in call.forbidden if claim.topic not in claims),
        *(ForbiddenClaim(call.dialogue.id, c.utterance or 0, t) for t, c in claims.items() if c.status == "covered"),
    )
    steps = {**call.steps, **checks, **{topic: Check("absent", claim.utterance) for topic, claim in claims.items()}}
    too_early = tuple(_too_early(call, scenario, steps, checks))
    return replace(
        call,
        forbidden=forbidden,
        steps=steps,
        too_early=too_early,
        maybe_early=tuple(_unsettled(call.maybe_early, checks)),
        score=score(scenario, steps, bool(too_early), bool(call.uncharted), bool(call.off_script), forbidden),
        overruled={topic: Overrule(_status(call, topic), decision.note) for topic, decision in verdicts.items()},
    )


def _status(call: Call, topic: str) -> Status:
    return "covered" if any(claim.topic == topic for claim in call.forbidden) else call.steps[topic].status


def _check(decision: Decision, call: Call, is_required: bool) -> Check:
    if decision.kind == "not_covered":
        return Check("missed" if is_required else "absent")
    return Check("covered", decision.index if decision.index in range(len(call.dialogue.utterances)) else None)


def _too_early(
    call: Call, scenario: Scenario, steps: Mapping[str, Check], checks: Mapping[str, Check]
) -> Iterator[StepTooEarly]:
    """The order is judged afresh wherever a step or its prerequisite was overruled."""
    found = {event.topic: event for event in call.too_early}
    begun = {event.topic: event.index for event in (*call.maybe_early, *call.too_early) if event.topic not in checks}
    for topic, check in steps.items():
        if (start := begun.get(topic, check.utterance if check.status == "covered" else None)) is None:
            continue
        alleged = found[topic].missing if topic in found else ()
        missing = tuple(
            other
            for other in scenario.topics[topic].requires
            if (_comes_after(steps[other], start) if topic in checks or other in checks else other in alleged)
        )
        if missing:
            yield StepTooEarly(call.dialogue.id, start, topic, missing)


def _comes_after(check: Check, start: int) -> bool:
    """A step that was covered at no utterance in particular is taken to have come in time."""
    return check.status != "uncertain" and (check.status != "covered" or (check.utterance or 0) > start)


def _unsettled(events: Iterable[StepTooEarly], checks: Mapping[str, Check]) -> Iterator[StepTooEarly]:
    for event in events:
        missing = tuple(other for other in event.missing if other not in checks)
        if missing and (event.topic not in checks or checks[event.topic].status == "covered"):
            yield replace(event, missing=missing)
