"""One number for a call."""

from collections.abc import Mapping

from dialog_topic.adherence.call import Check
from dialog_topic.scenario.scenario import Scenario

RULE = (
    "A call earns a point for each required step covered and half a point for each that is uncertain, and loses 0.25 "
    "if any step came too early, 0.1 if any move is not on the chart and 0.1 if it went off script. "
    "Its score is those points over the number of required steps, and never below 0."
)
COVERAGE_RULE = "The scenario marks no step as required, so the score is coverage: the share of all steps covered."

CREDIT = {"covered": 1.0, "uncertain": 0.5, "missed": 0.0}
# Each counts once, and together they cost less than one doubt: no length or detour outweighs a step.
TOO_EARLY, UNCHARTED, OFF_SCRIPT = 0.25, 0.1, 0.1


def required(scenario: Scenario) -> list[str]:
    return [name for name, topic in scenario.topics.items() if topic.required]


def score(scenario: Scenario, steps: Mapping[str, Check], too_early: bool, uncharted: bool, off_script: bool) -> float:
    """By `RULE`, or by `COVERAGE_RULE` where nothing is required."""
    if not (names := required(scenario)):
        return round(sum(check.status == "covered" for check in steps.values()) / len(steps), 4)
    earned = sum(CREDIT[steps[name].status] for name in names)
    lost = TOO_EARLY * too_early + UNCHARTED * uncharted + OFF_SCRIPT * off_script
    return round(max(0.0, earned - lost) / len(names), 4)
