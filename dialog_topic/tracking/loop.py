"""The loop, as a pure function: one conversation's state and an utterance give a turn and the next state."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from dialog_topic.core.dialogue import Floats, Manner, Parsed
from dialog_topic.core.errors import TranscriptError, suggest
from dialog_topic.core.events import (
    Details,
    Event,
    ForbiddenClaim,
    Revised,
    SegmentClosed,
    TopicChanged,
    Turn,
    WentOffScript,
)
from dialog_topic.core.evidence import Evidence, Memory, Step
from dialog_topic.plugin.protocols import Classifier, Explainer, Segmenter, follower
from dialog_topic.sequence import viterbi
from dialog_topic.tracking import off_script
from dialog_topic.tracking.coverage import Coverage
from dialog_topic.tracking.covered import Covered
from dialog_topic.tracking.hearing import Listening
from dialog_topic.tracking.off_script import OffScript
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.passages import Passage

NEXT_TOPICS = 5
UNLIKELY = 0.25  # beside an even chance: a topic below this is not offered as next
RAISED = 1.5  # the log-odds of a shift from which unknown words end the topic, and do not only lower its confidence
ALTERNATIVES = 3
WHY_WORDS = 3
CERTAIN = 30.0  # nats for a topic that the caller gives
INSISTENCE = 8  # how often a segmenter may be told a belief before it is left to its own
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
    manner: Manner | None = None
    """Of the last utterance."""
    passage: Passage = Passage()


class Loop:
    """A model's components, wired together."""

    def __init__(
        self, topics: Sequence[str], parser: Parser, classifier: Classifier, segmenter: Segmenter, coverage: Coverage
    ) -> None:
        self.topics, self.parser, self.classifier, self.segmenter = topics, parser, classifier, segmenter
        self.coverage, self.listening = coverage, Listening(parser, classifier)
        self._follow, hmm = follower(segmenter), segmenter.hmm
        self._forbidden = [n for n, topic in enumerate(parser.scenario.topics.values()) if topic.forbidden]
        self.next = {None: self._ranked(hmm.start)} | dict(zip(topics, map(self._ranked, hmm.moves)))
        """The likeliest topics to follow each topic, and under None to come first."""

    def hear(
        self, was: Conversation, text: str, speaker: str | None, given: str | None = None
    ) -> tuple[Conversation, Turn]:
        """Take one utterance. `given` is its topic, if the caller knows that."""
        utterance = self.parser.parse(text, speaker, was.manner)
        evidence, memory = self.classifier.classify(utterance, was.classifier)
        if given is None:
            evidence = self.without_claims(evidence)
            return self.advance(was, utterance, evidence, self._follow(utterance, evidence, was.segmenter), memory)
        if given not in self.topics:
            raise TranscriptError(f'the model has no topic "{given}"; {suggest(str(given), self.topics)}')
        certain = np.array([topic == given for topic in self.topics], float)
        step = Step(certain, np.tile(certain, (len(certain), 1)), self.convince(certain + np.exp(-CERTAIN)).memory, 1.0)
        return self.advance(was, utterance, Evidence(CERTAIN * certain, stray=-CERTAIN), step, memory, given=True)

    def advance(
        self,
        was: Conversation,
        utterance: Parsed,
        evidence: Evidence | None,
        step: Step,
        memory: Memory = (),
        given: bool = False,
        every_step: bool = False,
    ) -> tuple[Conversation, Turn]:
        """Take one utterance that has been classified and followed. `memory` is the classifier's new one."""
        id, lag, index, before, _, _, _, survivors, finals, covered, was_off, _, passage = was
        survivors, settled = viterbi.advance(survivors, step, lag)
        number = int(step.belief.argmax())
        belief = min(1.0, step.belief.item(number))
        off = off_script.follow(was_off, index, utterance, evidence, step, belief)

        # Unknown words leave the topic as it is, unless they probably opened another.
        lost = evidence is None and (before is None or (off.chance > 0.5 and utterance.shift > RAISED))
        topic, confidence = (None, 0.0) if lost else (self.topics[number], belief * (1 - off.chance))
        events: list[Event] = []
        if topic != before and topic is not None:
            events.append(TopicChanged(id, index, topic, before))
        if off.run == off_script.LASTING > was_off.run:
            events.append(WentOffScript(id, index, off.start))
        if every_step or self.coverage.is_pending(covered):
            known = step if given else None
            covered, passage, alarms = self.coverage.update(covered, passage, utterance, known, id, index)
            events += alarms
        for claim in self.coverage.claims(utterance, topic if given else None):
            events.append(ForbiddenClaim(id, index, claim))
        finals = _settle(self.topics, id, finals, (topic,), settled, events)

        now = Conversation(
            id,
            lag,
            index + 1,
            topic,
            step.belief,
            memory,
            step.memory,
            survivors,
            finals,
            covered,
            off,
            utterance.manner,
            passage,
        )
        details = partial(self._details, utterance, evidence, step.belief, 0 if lost else 1 - off.chance, given)
        outstanding, changed = self.coverage.outstanding(covered), topic != before
        return now, Turn(
            index,
            topic,
            confidence,
            changed,
            off.run > 0,
            off.score,
            self.next[topic],
            outstanding,
            tuple(events),
            (),
            details,
        )

    def without_claims(self, evidence: Evidence | None) -> Evidence | None:
        """A forbidden claim is made within some topic, and is never the topic itself. Coverage reports it."""
        if evidence is None or not self._forbidden:
            return evidence
        scores = np.array((evidence.scores, evidence.scores if evidence.continues is None else evidence.continues))
        if evidence.best in self._forbidden:
            scores[:], evidence = 0, evidence._replace(shift=0.0)
        scores[:, self._forbidden] = scores.min() - CERTAIN
        return evidence._replace(scores=scores[0], continues=scores[1])

    def convince(self, belief: Floats) -> Step:
        """Give a fresh segmenter a belief as evidence, until that outweighs its idea of how dialogues start."""
        evidence = Evidence(np.log(belief))
        step = self.segmenter.step(evidence, ())
        for _ in range(INSISTENCE):
            if step.belief.argmax() == belief.argmax():
                break
            step = self.segmenter.step(evidence, step.memory)
        return step

    def _details(
        self, utterance: Parsed, evidence: Evidence | None, belief: Floats, on_script: float, given: bool
    ) -> Details:
        best = np.argsort(-belief, kind="stable")[:ALTERNATIVES].tolist()
        alternatives = tuple((self.topics[n], p) for n in best if (p := min(1.0, belief.item(n)) * on_script) > 0)
        heard = best[:1] if given else [each.topic for each in self.listening.remarks(utterance, evidence, best[0])]
        heard = [n for n in heard if given or n not in self._forbidden]
        return Details(alternatives, tuple(dict.fromkeys(self.topics[n] for n in heard if n is not None)))

    def explain(self, utterance: Parsed, topic: str | None) -> tuple[str, ...]:
        """The few words of an utterance that speak most for a topic, if the classifier can tell."""
        if topic is None or not isinstance(self.classifier, Explainer):
            return ()
        weights = self.classifier.explain(utterance, self.topics.index(topic))
        words = sorted(weights, key=lambda word: -weights[word])[:WHY_WORDS]
        return tuple(word for word in words if weights[word] > max(0, weights[words[0]] / 4))

    def _ranked(self, chances: Floats) -> tuple[str, ...]:
        least, chances = UNLIKELY / len(chances), chances.copy()
        chances[self._forbidden] = 0
        return tuple(self.topics[n] for n in np.argsort(-chances, kind="stable")[:NEXT_TOPICS] if chances[n] > least)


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
        final = None if answered is None is pending[-1] else topics[number]  # nothing since has given evidence
        if final != topic:
            if index:
                events.append(SegmentClosed(id, topic, start, index))
            start, topic = index, final
        if final != answered:
            events.append(Revised(id, index, answered, final))
        index += 1
    return Finals(start, topic, index, pending[len(path) :])
