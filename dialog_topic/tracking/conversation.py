"""The loop, as a pure function: one conversation's state and an utterance give a turn and the next state."""

from typing import TYPE_CHECKING, NamedTuple

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.core.events import Event, Revised, SegmentClosed, StepTooEarly, TopicChanged, Turn, WentOffScript
from dialog_topic.core.evidence import Evidence
from dialog_topic.core.protocols import Memory
from dialog_topic.tracking import off_script, viterbi
from dialog_topic.tracking.checklist import Ticks
from dialog_topic.tracking.off_script import Straying

if TYPE_CHECKING:
    from dialog_topic.tracking.model import Model

LAG = 16  # utterances after which a final label must settle: more is closer to whole-dialogue Viterbi, but later


class Finals(NamedTuple):
    """How far the final labels have come."""

    start: int = 0
    """Where the open segment starts."""
    topic: str | None = None
    """Its topic."""
    end: int = 0
    """The first utterance that has not settled."""
    pending: tuple[str | None, ...] = ()
    """The live answers from there on."""


class Conversation(NamedTuple):
    """All that is remembered. It holds no text and, with a bounded lag, does not grow."""

    id: str | None = None
    lag: int | None = LAG
    turns: int = 0
    topic: str | None = None
    belief: Floats | None = None
    classifier: Memory = ()
    segmenter: Memory = ()
    survivors: viterbi.Survivors | None = None
    finals: Finals = Finals()
    ticks: Ticks = Ticks()
    straying: Straying = Straying()


def hear(model: "Model", was: Conversation, utterance: Parsed) -> tuple[Conversation, Turn, Evidence | None]:
    """Take one utterance."""
    evidence, classifier = model.classifier.classify(utterance, was.classifier)
    step = model.segmenter.step(evidence, was.segmenter)
    survivors, settled = viterbi.advance(was.survivors, step, was.lag)

    index, number = was.turns, int(step.belief.argmax())
    topic = model.topics[number] if evidence is not None or was.topic is not None else None
    confidence = min(1.0, step.belief.item(number)) if topic is not None else 0.0
    events: list[Event] = []
    if changed := topic != was.topic:
        events.append(TopicChanged(was.id, index, model.topics[number], was.topic))

    straying = off_script.follow(was.straying, index, utterance, evidence, confidence)
    if straying.run == off_script.LASTING > was.straying.run:
        events.append(WentOffScript(was.id, index, straying.start))

    ticks = was.ticks
    if evidence is not None and not straying.run:
        ticks, missing = model.checklist.tick(ticks, utterance, evidence, number, confidence)
        if missing:
            events.append(StepTooEarly(was.id, index, model.topics[number], missing))

    finals = _settle(model, was.id, was.finals, (topic,), settled, events)
    now = Conversation(
        was.id, was.lag, index + 1, topic, step.belief, classifier, step.memory, survivors, finals, ticks, straying
    )
    outstanding = model.checklist.outstanding(ticks)
    turn = Turn(
        index,
        topic,
        confidence,
        changed,
        straying.run > 0,
        straying.score,
        model.next[topic],
        outstanding,
        tuple(events),
    )
    return now, turn, evidence


def end(model: "Model", was: Conversation) -> tuple[Event, ...]:
    """Settle what is left along the best path, and close the last segment."""
    if was.survivors is None:
        return ()
    events: list[Event] = []
    finals = _settle(model, was.id, was.finals, (), was.survivors.best, events)
    return (*events, SegmentClosed(was.id, finals.topic, finals.start, finals.end))


def _settle(
    model: "Model", id: str | None, was: Finals, live: tuple[str | None, ...], path: viterbi.Path, events: list[Event]
) -> Finals:
    """Make a stretch of path final, adding its revisions and closed segments to `events`."""
    start, topic, index, pending = was
    pending += live
    for answered, number in zip(pending, path):
        final = None if pending[-1] is None else model.topics[number]  # there is none to give before any evidence
        if final != topic:
            if index:
                events.append(SegmentClosed(id, topic, start, index))
            start, topic = index, final
        if final != answered:
            events.append(Revised(id, index, answered, final))
        index += 1
    return Finals(start, topic, index, pending[len(path) :])
