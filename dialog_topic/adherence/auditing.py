"""From dialogues to findings, by reading what the live loop made of each utterance."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from dialog_topic.adherence.call import Call, Check, Mention, Move, Status
from dialog_topic.adherence.digressions import stretches
from dialog_topic.adherence.overrules import overruled
from dialog_topic.adherence.result import Audit
from dialog_topic.adherence.scoring import score
from dialog_topic.core.dialogue import Dialogue, Floats
from dialog_topic.core.events import ForbiddenClaim, SegmentClosed, StepTooEarly
from dialog_topic.files import StrPath
from dialog_topic.language.names import is_personal
from dialog_topic.parallel import map_dialogues
from dialog_topic.scenario.masking import masked, masked_text
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.tracking.covered import UNCERTAIN, Covered
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.replay import Heard, Replay, replay
from dialog_topic.tracking.wording import alternatives
from dialog_topic.transcripts.decisions import Decisions

_Change = tuple[int, Covered, Covered]  # an utterance, with the covered before and after it
_MISSED, _ABSENT = Check("missed"), Check("absent")


def audit(
    model: Model,
    dialogues: Iterable[Dialogue],
    *,
    jobs: int = 1,
    decisions: StrPath | None = None,
    unmasked: bool = False,
) -> Audit:
    """Check dialogues against the model's script, in `jobs` processes. Their labels play no part.

    `decisions` is the file in which `dialog-topic review` keeps a supervisor's verdicts and the calls set aside.
    Unless `unmasked`, each call's dialogue has its personal data masked, once it has been judged as it was said.
    """
    judges = model, Decisions.load(decisions) if decisions else Decisions()
    calls = list(map_dialogues(partial(judged, unmasked=unmasked), judges, dialogues, jobs))
    return Audit(model.scenario, list(filter(None, calls)), set_aside=calls.count(None))


def judged(judges: tuple[Model, Decisions], dialogue: Dialogue, unmasked: bool = False) -> Call | None:
    """A call as it is reported, or None if it was set aside."""
    model, decisions = judges
    if decisions.is_aside(dialogue):
        return None
    call = overruled(audit_call(model, dialogue), model.scenario, decisions)
    if unmasked:
        return call
    notes = {
        topic: each._replace(note=masked_text(model.scenario, each.note)) for topic, each in call.overruled.items()
    }
    return replace(call, dialogue=masked(model.scenario, dialogue), overruled=notes)


def audit_call(model: Model, dialogue: Dialogue) -> Call:
    return call_from(model, replay(model, dialogue, every_step=True))


def call_from(model: Model, replayed: Replay) -> Call:
    """The findings in a replay that followed every step."""
    scenario, dialogue = model.scenario, replayed.dialogue
    heard, changes = replayed.heard, _changes(replayed.heard)
    events = [event for each in heard for event in each.turn.events]
    too_early = tuple(event for event in events if isinstance(event, StepTooEarly))
    forbidden = tuple(event for event in events if isinstance(event, ForbiddenClaim))
    steps, moves = _steps(scenario, changes, forbidden), _moves(scenario, replayed.segments)
    off_script = stretches(heard)
    faults = bool(too_early), any(move.uncharted for move in moves), bool(off_script)
    return Call(
        dialogue=dialogue,
        operator=dialogue.operator or _operator(heard),
        score=score(scenario, steps, *faults, forbidden),
        steps=steps,
        too_early=too_early,
        maybe_early=tuple(_maybe_early(scenario, dialogue.id, changes)),
        segments=tuple(replayed.segments),
        moves=moves,
        off_script=off_script,
        curve=_curve(model, heard),
        unknown_speakers=_unknown_speakers(steps, heard),
        forbidden=forbidden,
        mentions=tuple(_mentions(scenario, changes)),
        roles=tuple(each.parsed.role for each in heard),
    )


def _changes(heard: Sequence[Heard]) -> list[_Change]:
    covered = pairwise([Covered(), *[each.covered for each in heard]])
    return [(index, was, now) for index, (was, now) in enumerate(covered) if now != was]


def _steps(scenario: Scenario, changes: Sequence[_Change], forbidden: Sequence[ForbiddenClaim]) -> dict[str, Check]:
    """The utterance that last changed a verdict is its evidence. A forbidden topic's is the first claim."""
    steps = {name: _MISSED if topic.required else _ABSENT for name, topic in scenario.topics.items()}
    for index, was, now in changes:
        for topic in {*now.covered} - {*was.covered}:
            steps[topic] = Check("covered", index)
        for topic in {topic for topic, _ in now.doubts} - {*now.covered}:
            if (doubt := now.nearest(topic)) != steps[topic].doubt:
                lacking: Status = "missed" if scenario.topics[topic].required else "absent"
                steps[topic] = Check("uncertain" if doubt in UNCERTAIN else lacking, index, doubt)
    return steps | {claim.topic: Check("absent", claim.index) for claim in reversed(forbidden)}


def _mentions(scenario: Scenario, changes: Sequence[_Change]) -> Iterator[Mention]:
    said = {mention: index for index, was, now in changes for mention in now.mentions[len(was.mentions) :]}
    for name, topic in scenario.topics.items():
        yield from (Mention(name, alternatives(each), said.get((name, n))) for n, each in enumerate(topic.mentions))


def _maybe_early(scenario: Scenario, id: str, changes: Sequence[_Change]) -> Iterator[StepTooEarly]:
    for index, was, now in changes:
        for topic in now.begun[len(was.begun) :]:
            if unsure := tuple(filter(now.is_uncertain, scenario.topics[topic].requires)):
                yield StepTooEarly(id, index, topic, unsure)


def _moves(scenario: Scenario, segments: Sequence[SegmentClosed]) -> tuple[Move, ...]:
    steps = {name for name, topic in scenario.topics.items() if not topic.forbidden}  # a claim is reported as such
    has_chart = any(topic.next for topic in scenario.topics.values())
    starts = [(segment.start, segment.topic) for segment in segments if segment.topic and segment.topic in steps]
    return tuple(
        Move(start, source, target, has_chart and target not in scenario.topics[source].next)
        for (_, source), (start, target) in pairwise(starts)
        if source != target
    )


def _curve(model: Model, heard: Sequence[Heard]) -> Floats:
    """An utterance that tells nothing emits no symbol, and keeps the value before it."""
    log_q = model.segmenter.hmm.log_q([each.evidence.best for each in heard if each.evidence is not None])
    told = np.cumsum([each.evidence is not None for each in heard], dtype=int)
    curve: Floats = np.concatenate([[np.nan], np.minimum(log_q, 0)])[told]
    return curve


def _unknown_speakers(steps: dict[str, Check], heard: Sequence[Heard]) -> tuple[str, ...]:
    if all(check.doubt != "unknown_speaker" for check in steps.values()):
        return ()
    return tuple(dict.fromkeys(each.parsed.speaker or "" for each in heard if not each.parsed.role))


def _operator(heard: Sequence[Heard]) -> str | None:
    turns = [each.parsed.speaker for each in heard if each.parsed.role == "agent"]
    names = [name for name in dict.fromkeys(turns) if name and is_personal(name)]
    return max(names, key=turns.count, default=None)
