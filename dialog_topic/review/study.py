"""What a model makes of the logs. It is worked out after each training, away from the server."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dialog_topic.adherence.auditing import call_from
from dialog_topic.adherence.call import Call
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.discovery.coherence import Quality, assess
from dialog_topic.discovery.result import Place
from dialog_topic.review.logs import Logs
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.replay import replay
from dialog_topic.training.suggest import choose_among, doubts
from dialog_topic.transcripts.decisions import ANSWERS, Decisions

AHEAD = 150  # utterances to ask about that are made ready: more last longer, and take longer


@dataclass(frozen=True)
class Study:
    scenario: Scenario
    calls: Sequence[Call]
    """One for each dialogue of the logs, with none of the supervisor's verdicts."""
    quality: dict[str, Quality]
    suggestions: Sequence[Place]
    """Best first. None is in the sample."""
    answers: dict[Place, tuple[str | None, bool]]
    """For the sample, the live topic and whether the talk was off script."""


def study(model: Model, logs: Logs, decisions: Decisions) -> Study:
    """Each dialogue is tracked once, for the audit, the topics' quality, the suggestions and the sample alike."""
    answered = {place for each in decisions.all if each.kind in ANSWERS and (place := logs.place(each))}
    sample = set(logs.sample)
    calls, parsed, doubted, answers = [], [], [], {}
    for d, dialogue in enumerate(logs.dialogues):
        replayed = replay(model, dialogue, every_step=True)
        calls.append(call_from(model, replayed))
        parsed.append([each.parsed for each in replayed.heard])
        doubted.append((doubts(replayed), _marked(dialogue, d, answered, decisions)))
        for turn in replayed.turns:
            if (place := Place(d, turn.index)) in sample or place in answered:
                answers[place] = turn.topic, turn.off_script
    picks = (Place(pick.place, pick.position) for pick in choose_among(doubted, AHEAD))
    quality = assess(parsed, [call.finals for call in calls])
    return Study(model.scenario, calls, quality, [place for place in picks if place not in sample], answers)


def _marked(dialogue: Dialogue, d: int, answered: set[Place], decisions: Decisions) -> Dialogue:
    """`suggest` passes over whatever has a label, so all that needs no asking gets one."""
    if decisions.is_aside(dialogue):
        return replace(dialogue, utterances=())
    said = (replace(each, topic="?") if (d, u) in answered else each for u, each in enumerate(dialogue.utterances))
    return replace(dialogue, utterances=tuple(said))
