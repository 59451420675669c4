"""The loop, as a pure function: one conversation's state and an utterance give a turn and the next state."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.core.events import Event, Revised, SegmentClosed, StepTooEarly, TopicChanged, Turn, WentOffScript
from dialog_topic.core.evidence import Evidence, Memory
from dialog_topic.plugin.protocols import Classifier, Explainer, Segmenter
from dialog_topic.sequence import viterbi
from dialog_topic.tracking import off_script
from dialog_topic.tracking.coverage import Coverage, Covered
from dialog_topic.tracking.off_script import OffScript

NEXT_TOPICS = 5
WHY_WORDS = 3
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
    covered: Covered = Covered()
    off_script: OffScript = OffScript()


class Loop:
    """A model's components, wired together."""

    def __init__(self, topics: Sequence[str], classifier: Classifier, segmenter: Segmenter, coverage: Coverage) -> None:
        self.topics, self.classifier, self.segmenter, self.coverage = topics, classifier, segmenter, coverage
        hmm = segmenter.hmm
        self.next = {None: self._ranked(hmm.start)} | dict(zip(topics, map(self._ranked, hmm.moves)))
        """The likeliest topics to follow each topic, and under None to come first."""

    def hear(self, was: Conversation, utterance: Parsed) -> tuple[Conversation, Turn]:
        """Take one utterance."""
        return self.advance(was, utterance, *self.classifier.classify(utterance, was.classifier))

    def advance(
        self, was: Conversation, utterance: Parsed, evidence: Evidence | None, classifier: Memory = ()
    ) -> tuple[Conversation, Turn]:
        """Take one utterance that has been classified. `classifier` is that component's new memory."""
        step = self.segmenter.step(evidence, was.segmenter)
        survivors, settled = viterbi.advance(was.survivors, step, was.lag)

        index, number = was.turns, int(step.belief.argmax())
        topic = self.topics[number] if evidence is not None or was.topic is not None else None
        confidence = min(1.0, step.belief.item(number)) if topic is not None else 0.0
        events: list[Event] = []
        if changed := topic != was.topic:
            events.append(TopicChanged(was.id, index, self.topics[number], was.topic))

        off = off_script.follow(was.off_script, index, utterance, evidence, confidence)
        if off.run == off_script.LASTING > was.off_script.run:
            events.append(WentOffScript(was.id, index, off.start))

        covered = was.covered
        if evidence is not None and not off.run:
            covered, missing = self.coverage.update(covered, utterance, evidence, number, confidence)
            if missing:
                events.append(StepTooEarly(was.id, index, self.topics[number], missing))

        finals = _settle(self.topics, was.id, was.finals, (topic,), settled, events)
        now = Conversation(
            was.id, was.lag, index + 1, topic, step.belief, classifier, step.memory, survivors, finals, covered, off
        )
        outstanding = self.coverage.outstanding(covered)
        turn = Turn(
            index,
            topic,
            confidence,
            changed,
            off.run > 0,
            off.score,
            self.next[topic],
            outstanding,
            tuple(events),
        )
        return now, turn

    def explain(self, utterance: Parsed, topic: str | None) -> tuple[str, ...]:
        """The few words of an utterance that speak most for a topic, if the classifier can tell."""
        if topic is None or not isinstance(self.classifier, Explainer):
            return ()
        weights = self.classifier.explain(utterance, self.topics.index(topic))
        words = sorted(weights, key=lambda word: -weights[word])[:WHY_WORDS]
        return tuple(word for word in words if weights[word] > max(0, weights[words[0]] / 4))

    def _ranked(self, chances: Floats) -> tuple[str, ...]:
        return tuple(self.topics[n] for n in np.argsort(-chances, kind="stable")[:NEXT_TOPICS] if chances[n] > 0)


def end(topics: Sequence[str], was: Conversation) -> tuple[Event, ...]:
    """Settle what is left along the best path, and close the last segment."""
    if was.survivors is None:
        return ()
    events: list[Event] = []
    finals = _settle(topics, was.id, was.finals, (), was.survivors.best, events)
    return (*events, SegmentClosed(was.id, finals.topic, finals.start, finals.end))


def _settle(
    topics: Sequence[str],
    id: str | None,
    was: Finals,
    live: tuple[str | None, ...],
    path: viterbi.Path,
    events: list[Event],
) -> Finals:
    """Make a stretch of path final, adding its revisions and closed segments to `events`."""
    start, topic, index, pending = was
    pending += live
    for answered, number in zip(pending, path):
        final = None if pending[-1] is None else topics[number]  # there is none to give before any evidence
        if final != topic:
            if index:
                events.append(SegmentClosed(id, topic, start, index))
            start, topic = index, final
        if final != answered:
            events.append(Revised(id, index, answered, final))
        index += 1
    return Finals(start, topic, index, pending[len(path) :])
