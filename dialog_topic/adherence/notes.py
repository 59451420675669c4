"""What a reader must know before trusting an audit's figures, each with its remedy."""

from collections.abc import Collection

from dialog_topic.adherence.scoring import required
from dialog_topic.core.scenario import Scenario

NAMES_SHOWN = 5


def notes(scenario: Scenario, unknown_speakers: Collection[str]) -> list[str]:
    """`unknown_speakers` are gathered from the calls."""
    found = []
    if not required(scenario):
        found.append("Nothing is required, so the score is coverage of all steps. Mark steps `required: true`.")
    unsure = "Steps that depend on who spoke are uncertain, because"
    if names := sorted(filter(None, unknown_speakers)):
        shown = ", ".join(f'"{name}"' for name in names[:NAMES_SHOWN]) + (", …" if names[NAMES_SHOWN:] else "")
        remedy = "Name them in the scenario: `speakers: {agent: [NAME, …], user: [NAME, …]}`."
        found.append(f"{unsure} no role is known for {shown}. {remedy}")
    if "" in unknown_speakers:
        remedy = "Begin each line with `agent:` or `user:`, or with a name under the scenario's `speakers`."
        found.append(f"{unsure} utterances have no speaker. {remedy}")
    return found
