"""Follows the talk a clause at a time, so that it matters little where a transcript's lines happen to end.

One clause is weak evidence. So a speaker's clauses are pooled into a passage, which is one step of the chain, until
the other side speaks or a clause is plainly about something else.
"""

import math
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from dialog_topic.core.dialogue import CONTENT, Clause, Floats, Manner, Parsed, Token
from dialog_topic.core.evidence import Evidence, Memory
from dialog_topic.language.acts import act_model
from dialog_topic.language.clauses import sentences, written
from dialog_topic.plugin.protocols import Classifier, Encoder, Segmenter, follower

# In nats.
# How far a clause must put another topic ahead to start a passage: less finds more steps, and more noise.
BREAK, BREAK_GREETING, BREAK_USER = 4.0, 1.0, 10.0
MOVING_ON = 1.0  # the least log-odds of a shift there
LEAD = 2.0  # how far its own words must put a step above the median of the others
TRAIL = -3.0  # and how far they may put it below the best, for the course of the talk to settle
WORDS, MOST = 0.1, 14.0  # the weight of that lead beside the belief, and the lead past which it adds no more
APART, CUTS = 4.0, 6  # how far ahead each half of a clause must put a step of its own, and the places tried
RIVAL = 0.3  # how much of the best step's lead a second must have, for halves to be tried
SUREST = 1e-4  # how near to 0 or 1 a belief is taken to come


class Position(NamedTuple):
    """What the components remember at one point of the talk."""

    manner: Manner | None = None
    classifier: Memory = ()
    segmenter: Memory = ()


class Passage(NamedTuple):
    """The passage in progress. It holds no text."""

    start: Position = Position()
    end: Position = Position()
    topic: int = 0
    weight: float = 0.0
    """Of its clauses so far, by their content words; 0 if none has given evidence."""
    scores: Floats | None = None
    """(2, topics) Their scores for opening and continuing a topic, each times the root of its weight."""
    shifts: Sequence[float] = (0.0, 0.0, 0.0)
    """The weighted sums of their shifts, by acts and by the classifier, and of their off-script scores."""

    @classmethod
    def at(cls, position: Position) -> Passage:
        return cls(position, position)


class Point(NamedTuple):
    """One clause, and what is believed once it has been said."""

    said: Parsed
    onward: Sequence[Parsed]
    """Its own whole clause, and the rest of its sentence."""
    sentence: Sequence[Parsed]
    """The clauses of its sentence."""
    evidence: Evidence | None
    belief: Floats

    @property
    def clause(self) -> Clause:
        return self.said.clauses[0]

    def strengths(self) -> dict[int, float]:
        """The log-odds, up to a constant, of the steps that it may be on. The likeliest comes last.

        The chart pulls the belief towards the step that ought to come next, whether it came or not. So a step that
        the clause's own words do not single out has no strength at all.
        """
        if self.evidence is None:
            return {}
        found = {
            topic: self._strength(self.evidence, topic) for topic in {self.evidence.best, int(self.belief.argmax())}
        }
        return dict(sorted(((n, x) for n, x in found.items() if x is not None), key=lambda item: item[1]))

    def _strength(self, evidence: Evidence, topic: int) -> float | None:
        behind, lead = standing(evidence.scores, topic)
        if evidence.continues is not None and (evidence.shift or 0) < 0.5:
            behind, lead = max((behind, lead), standing(evidence.continues, topic), key=lambda pair: pair[1])
        if behind < TRAIL:
            return None
        if lead < LEAD:
            return -math.inf
        belief = min(max(self.belief.item(topic), SUREST), 1 - SUREST)
        words = WORDS * min(lead, MOST) + math.log(_weight(self.said.tokens)) - max(evidence.stray or 0, 0)
        return math.log(belief / (1 - belief)) + words


def standing(scores: Floats, topic: int) -> tuple[float, float]:
    """How far a topic's score is above the best of the others, and above their median."""
    others: list[float] = scores.tolist()
    own = others.pop(topic)
    return (own - max(others), own - median(others)) if others else (MOST, MOST)


class Passages:
    def __init__(self, classifier: Classifier, segmenter: Segmenter, encoder: Encoder | None = None) -> None:
        self._classifier, self._encoder = classifier, encoder
        self._follow, self._start = follower(segmenter), segmenter.hmm.start

    def read(self, was: Passage, utterance: Parsed) -> Iterator[tuple[Passage, Point]]:
        """Each clause of an utterance in turn. One that runs two steps together comes again, in halves."""
        for sentence in sentences(utterance, was.end.manner):
            for place, said in enumerate(sentence):
                if self._encoder and said.vector is None:
                    said = said._replace(vector=self._encoder.encode([written(said.tokens)])[0])
                now, evidence, belief = self._take(was, said)
                yield now, Point(said, sentence[place:], sentence, evidence, belief)
                for n, half in enumerate(self._halves(said, evidence) or ()):
                    now, evidence, belief = self._take(now if n else was, half)
                    yield now, Point(half, sentence[place:], sentence, evidence, belief)
                was = now

    def _halves(self, said: Parsed, evidence: Evidence | None) -> tuple[Parsed, Parsed] | None:
        """An agent's clause that runs two steps together, cut where that is plainest. Both halves keep its act."""
        if evidence is None or said.role != "agent" or len(evidence.scores) < 3 or self._encoder:
            return None
        ranked = np.argsort(evidence.scores).tolist()
        top, rival, middle = (evidence.scores.item(ranked[n]) for n in (-1, -2, len(ranked) // 2 - 1))
        if rival - middle < max(LEAD, RIVAL * (top - middle)):
            return None
        cuts = [n for n, token in enumerate(said.tokens) if token.pos in CONTENT][1:]
        best, found = APART, None
        for cut in cuts[:: 1 + len(cuts) // CUTS]:
            halves = _half(said, said.tokens[:cut]), _half(said, said.tokens[cut:])
            first, second = (self._classifier.classify(half, ())[0] for half in halves)
            if first and second and {int(first.scores.argmax()), int(second.scores.argmax())} == set(ranked[-2:]):
                ahead = min(standing(each.scores, int(each.scores.argmax()))[0] for each in (first, second))
                if ahead > best:
                    best, found = ahead, (halves[0], halves[1]._replace(same_speaker=True))
        return found

    def _take(self, was: Passage, said: Parsed) -> tuple[Passage, Evidence | None, Floats]:
        if said.same_speaker:  # as if it had opened the passage
            shift, same, after = act_model().shift(was.start.manner, said.manner)
            first = said._replace(shift=shift, same_speaker=same, after=after)
        else:
            was, first = Passage.at(was.end), said
        evidence, memory = self._classifier.classify(first, was.start.classifier)
        if was.weight and evidence is None:
            return was._replace(end=was.end._replace(manner=said.manner)), None, self._start
        if was.weight and evidence and _breaks(was, said, evidence):
            first = said._replace(shift=max(said.shift, MOVING_ON), same_speaker=False)
            was, evidence = Passage.at(was.end), evidence._replace(shift=None)
        now, pooled = _pool(was, first, evidence) if evidence else (was, None)
        if pooled and was.weight:
            first = first._replace(shift=now.shifts[0] / now.weight)
        step = self._follow(first, pooled, was.start.segmenter)
        end = Position(said.manner, memory, step.memory)
        return now._replace(end=end, topic=int(step.belief.argmax())), evidence, step.belief


def _half(said: Parsed, tokens: list[Token]) -> Parsed:
    clause = said.clauses[0]._replace(start=0, end=len(tokens))
    return said._replace(text=written(tokens), tokens=tokens, clauses=[clause])


def _breaks(was: Passage, said: Parsed, evidence: Evidence) -> bool:
    """A greeting is soon over, so it takes less to end one."""
    greeted = said.after == "greet" and said.manner.act != "greet"
    needed = BREAK_GREETING if greeted else BREAK_USER if said.role == "user" else BREAK
    return bool(evidence.scores.max() - evidence.scores[was.topic] > needed)


def _pool(was: Passage, said: Parsed, evidence: Evidence) -> tuple[Passage, Evidence]:
    """Scores grow as the root of an utterance's length, and so do those of a passage."""
    opens, continues, shift, _, stray = evidence
    own = _weight(said.tokens)
    weight, scores = was.weight + own, np.array((opens, opens if continues is None else continues)) * own**0.5
    chance = 0.5 + math.tanh(said.shift / 2) / 2 if shift is None else shift
    shifts = tuple(total + own * x for total, x in zip(was.shifts, (said.shift, chance, stray or 0)))
    if was.scores is not None:
        scores += was.scores
        pooled = scores / weight**0.5
        continues = None if continues is None else pooled[1]
        evidence = Evidence(pooled[0], continues, shifts[1] / weight, said.same_speaker, shifts[2] / weight)
    return Passage(was.start, was.end, was.topic, weight, scores, shifts), evidence


def _weight(tokens: Sequence[Token]) -> int:
    return 1 + sum(token.pos in CONTENT for token in tokens)
