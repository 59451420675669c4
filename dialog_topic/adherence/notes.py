"""What a reader must know before trusting an audit's figures, each with its remedy."""

from collections.abc import Collection

from dialog_topic.adherence.scoring import required
from dialog_topic.scenario.scenario import Scenario

NAMES_SHOWN = 5
MANY_CALLS = 10  # enough to blame the chart, and not the calls, if most of them leave it


def notes(scenario: Scenario, unknown_speakers: Collection[str], calls: int, uncharted: int) -> list[str]:
    """`unknown_speakers` are gathered from the calls, and `uncharted` counts those that left the chart."""
    found = []
    if not required(scenario):
        found.append("Nothing is required, so the score is coverage of all steps. Mark steps `required: true`.")
    if calls >= MANY_CALLS and uncharted > calls / 2:
        remedy = "Add the usual moves to the steps' `next`, or delete every `next` if the order is free."
        found.append(f"Most calls leave the chart, so it tells little about any one of them. {remedy}")
    unsure = "Steps that depend on who spoke are uncertain, because"
    if names := sorted(filter(None, unknown_speakers)):
        shown = ", ".join(f'"{name}"' for name in names[:NAMES_SHOWN]) + (", …" if names[NAMES_SHOWN:] else "")
        remedy = "Name them in the scenario: `speakers: {agent: [NAME, …], user: [NAME, …]}`."
        found.append(f"{unsure} no role is known for {shown}. {remedy}")
    if "" in unknown_speakers:
        remedy = "Begin each line with `agent:` or `user:`, or with a name under the scenario's `speakers`."
        found.append(f"{unsure} utterances have no speaker. {remedy}")
    return found
