"""The audit as a report for a quality team."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import PurePath
from typing import Any

from dialog_topic.adherence.call import DOUBTS, Call
from dialog_topic.adherence.result import Audit
from dialog_topic.core.dialogue import Dialogue, Floats
from dialog_topic.core.events import StepTooEarly
from dialog_topic.reports.page import render_page

PARTS = ("flow", "curve", "findings", "call", "calls", "overview")
NAMES_SHOWN = 8  # of each role


def render(audit: Audit) -> str:
    """The report, as HTML. It holds every transcript in full."""
    dialogues = [call.dialogue for call in audit.calls]
    return render_page([*PARTS, "audit"], audit=summary(audit, names(dialogues)), transcripts=transcripts(dialogues))


def transcripts(dialogues: Iterable[Dialogue]) -> list[list[tuple[str | None, str, str | None]]]:
    """The speaker, text and time of each utterance."""
    return [[(u.speaker, u.text, u.time) for u in dialogue.utterances] for dialogue in dialogues]


def summary(audit: Audit, named: Iterable[dict[str, Any]]) -> dict[str, Any]:
    """All that the page shows but the transcripts, given the calls' `names`. Steps go by their numbers."""
    scenario = audit.scenario
    number = {name: n for n, name in enumerate(scenario.topics)}
    name_of = dict(zip(audit.calls, named))
    steps = [
        {
            "id": name,
            "title": scenario.title(name),
            "required": topic.required,
            "forbidden": topic.forbidden,
            "requires": bool(topic.requires),
            "next": [
                number[other] for other in topic.next if not (topic.forbidden or scenario.topics[other].forbidden)
            ],
            **audit.steps[name]._asdict(),
        }
        for name, topic in scenario.topics.items()
    ]
    return {
        "name": scenario.name,
        "score": audit.score if audit.calls else None,
        "fit": audit.fit,
        "rule": audit.rule,
        "notes": audit.masked_notes,
        "setAside": audit.set_aside,
        "doubts": DOUBTS,
        "speakers": {role: names[:NAMES_SHOWN] for role, names in audit.speakers.items()},
        "steps": steps,
        "moves": [(number[a], number[b], count) for (a, b), count in audit.moves.items()],
        "order": [number[name] for name in _chart_order(audit) if not scenario.topics[name].forbidden],
        "curve": _points(audit.curve),
        "operators": [_operator(name, own, number) for name, own in _operators(audit).items()],
        "calls": [name_of[call] | _call(call, number) for call in audit.worst],
    }


def _operators(audit: Audit) -> dict[str | None, Audit]:
    """Where any operator is named, the calls that name none come last, so that the rows add up."""
    rows: dict[str | None, Audit] = dict(audit.operators.items())
    if rows and (unnamed := [call for call in audit.calls if call.operator is None]):
        rows[None] = Audit(audit.scenario, unnamed)
    return rows


def _operator(name: str | None, own: Audit, number: dict[str, int]) -> dict[str, Any]:
    missed = [(number[topic], count) for topic, count in own.most_missed]
    return {"name": name, "score": own.score, "fit": own.fit, "missed": missed}


def names(dialogues: Sequence[Dialogue]) -> Iterator[dict[str, Any]]:
    """Each one's place among the transcripts, and its key in the address: its id, numbered if that comes again."""
    sources, seen = _short_paths({dialogue.source for dialogue in dialogues}), Counter[str]()
    for place, dialogue in enumerate(dialogues):
        seen[dialogue.id] += 1
        key = dialogue.id if seen[dialogue.id] == 1 else f"{dialogue.id}~{seen[dialogue.id]}"
        yield {"place": place, "key": key, "id": dialogue.id, "source": sources[dialogue.source]}


def _chart_order(audit: Audit) -> list[str]:
    """The steps as the scenario lists them or as calls usually reach them, whichever sends fewer moves backwards."""

    def backwards(order: list[str]) -> int:
        row = {name: n for n, name in enumerate(order)}
        return sum(count for (source, target), count in audit.moves.items() if row[target] < row[source])

    places = {name: math.inf if step.position is None else step.position for name, step in audit.steps.items()}
    return min(list(places), sorted(places, key=places.__getitem__), key=backwards)


def _call(call: Call, number: dict[str, int]) -> dict[str, Any]:
    return {
        "operator": call.operator,
        "score": call.score,
        "fit": call.fit,
        "curve": _points(call.curve),
        "length": len(call.dialogue.utterances),
        "checks": [(number[name], *check) for name, check in call.steps.items() if check[:2] != ("absent", None)],
        "segments": [(None if s.topic is None else number[s.topic], s.start, s.end) for s in call.segments],
        "early": [_early(event, number) for event in call.too_early],
        "maybeEarly": [_early(event, number) for event in call.maybe_early],
        "uncharted": [(number[move.source], number[move.target], move.utterance) for move in call.uncharted],
        "off": call.off_script,
        "forbidden": [(number[claim.topic], claim.index) for claim in call.forbidden],
        "unmentioned": [(number[topic], words) for topic, words, _ in call.unmentioned],
        "speakers": call.speakers,
        "overruled": [(number[name], *overrule) for name, overrule in call.overruled.items()],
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
