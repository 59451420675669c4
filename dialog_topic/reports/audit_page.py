"""The audit as a report for a quality team."""

import math
from itertools import takewhile
from pathlib import PurePath
from typing import Any

from dialog_topic.adherence.call import DOUBTS, Call
from dialog_topic.adherence.result import Audit
from dialog_topic.core.dialogue import Floats
from dialog_topic.core.events import StepTooEarly
from dialog_topic.reports.page import render_page


def render(audit: Audit) -> str:
    """The report, as HTML. It holds every transcript in full."""
    scenario, calls = audit.scenario, audit.worst
    number = {name: n for n, name in enumerate(scenario.topics)}
    sources = _short_paths({call.dialogue.source for call in calls})
    steps = [
        {
            "title": scenario.title(name),
            "required": topic.required,
            "requires": bool(topic.requires),
            "next": [number[other] for other in topic.next],
            "coverage": audit.steps[name].coverage,
        }
        for name, topic in scenario.topics.items()
    ]
    data = {
        "steps": steps,
        "moves": [(number[a], number[b], count) for (a, b), count in audit.moves.items()],
        "order": [number[name] for name in _chart_order(audit)],
        "curve": _points(audit.curve),
        "doubts": DOUBTS,
        "calls": [_summary(call, number) | {"source": sources[call.dialogue.source]} for call in calls],
    }
    transcripts = [
        {"said": [(u.speaker, u.text, u.time) for u in call.dialogue.utterances], "curve": _points(call.curve)}
        for call in calls
    ]
    scripts = ["curve.js", "findings.js", "call.js", "audit.js"]
    return render_page("audit", scripts, name=scenario.name, audit=audit, data=data, transcripts=transcripts)


def _chart_order(audit: Audit) -> list[str]:
    """The steps as the scenario lists them or as calls usually reach them, whichever sends fewer moves backwards."""

    def backwards(order: list[str]) -> int:
        row = {name: n for n, name in enumerate(order)}
        return sum(count for (source, target), count in audit.moves.items() if row[target] < row[source])

    places = {name: math.inf if step.position is None else step.position for name, step in audit.steps.items()}
    return min(list(places), sorted(places, key=places.__getitem__), key=backwards)


def _summary(call: Call, number: dict[str, int]) -> dict[str, Any]:
    """What the list of calls shows, sorts and filters by. Steps go by their numbers."""
    return {
        "id": call.dialogue.id,
        "operator": call.operator,
        "score": call.score,
        "fit": None if call.fit is None else round(call.fit, 3),
        "length": len(call.dialogue.utterances),
        "checks": [(number[name], *check) for name, check in call.steps.items() if check[:2] != ("absent", None)],
        "segments": [(None if s.topic is None else number[s.topic], s.start, s.end) for s in call.segments],
        "early": [_early(event, number) for event in call.too_early],
        "maybeEarly": [_early(event, number) for event in call.maybe_early],
        "uncharted": [(number[move.source], number[move.target], move.utterance) for move in call.uncharted],
        "off": call.off_script,
    }


def _early(event: StepTooEarly, number: dict[str, int]) -> tuple[int, int, list[int]]:
    return number[event.topic], event.index, [number[name] for name in event.missing]


def _points(curve: Floats) -> list[float | None]:
    return [q if math.isfinite(q) else None for q in curve.astype(float).round(2).tolist()]


def _short_paths(paths: set[str]) -> dict[str, str]:
    """Without the folders that they share, which tell a reader nothing."""
    levels = zip(*(PurePath(path).parts[:-1] for path in paths))
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return {path: "/".join(PurePath(path).parts[shared:]) for path in paths}
