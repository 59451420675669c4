"""One number for a call."""

from collections.abc import Iterable, Mapping

from dialog_topic.adherence.call import Check
from dialog_topic.core.events import ForbiddenClaim
from dialog_topic.scenario.scenario import Scenario

RULE = (
    "A call earns a point for each required step covered and half a point for each that is uncertain, and loses 0.25 "
    "if any step came too early, 0.1 if any move is not on the chart and 0.1 if it went off script. "
    "If it missed a step, it keeps at least its first point, and up to 0.1 for the other steps that it covered. "
    "Each kind of forbidden claim then costs a point. "
    "Its score is those points over the number of required steps, and never below 0."
)
COVERAGE_RULE = (
    "The scenario marks no step as required, so the score is coverage: the share of all steps covered, "
    "less one step for each kind of forbidden claim."
)

CREDIT = {"covered": 1.0, "uncertain": 0.5, "missed": 0.0}
# Each counts once, and together they cost less than one doubt: no length or detour outweighs a step.
TOO_EARLY, UNCHARTED, OFF_SCRIPT = 0.25, 0.1, 0.1
PROGRESS = 0.1  # keeps a call that skips one step above one that only greets, and so has no chance to go astray


def required(scenario: Scenario) -> list[str]:
    return [name for name, topic in scenario.topics.items() if topic.required]


def score(
    scenario: Scenario,
    steps: Mapping[str, Check],
    too_early: bool,
    uncharted: bool,
    off_script: bool,
    forbidden: Iterable[ForbiddenClaim] = (),
) -> float:
    """By `RULE`, or by `COVERAGE_RULE` where nothing is required."""
    covered = [steps[name].status == "covered" for name, topic in scenario.topics.items() if not topic.forbidden]
    points: float = sum(covered)
    if names := required(scenario):
        earned = sum(CREDIT[steps[name].status] for name in names)
        points = earned - TOO_EARLY * too_early - UNCHARTED * uncharted - OFF_SCRIPT * off_script
        if any(steps[name].status == "missed" for name in names):
            points = max(points, min(earned, 1) + PROGRESS * max(0, sum(covered) - 1) / len(covered))
    points -= len({claim.topic for claim in forbidden})
    return round(max(0.0, points) / max(1, len(names or covered)), 4)
