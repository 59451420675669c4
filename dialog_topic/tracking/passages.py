"""Follows the talk a clause at a time, so that it matters little where a transcript's lines happen to end.

One clause is weak evidence. So a speaker's clauses are pooled into a passage, which is one step of the chain, until
the other side speaks or a clause is plainly about something else.
"""

import math
from collections.abc import Container, Iterator, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from dialog_topic.core.dialogue import CONTENT, Clause, Floats, Manner, Parsed, Token
from dialog_topic.core.evidence import Evidence, Memory
from dialog_topic.core.memo import Memo
from dialog_topic.language.acts import act_model
from dialog_topic.language.clauses import sentences, written
from dialog_topic.plugin.protocols import Classifier, Encoder, Segmenter, follower
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.sequence.calibration import learned_shift

# In nats.
# How far a clause must put another topic ahead to start a passage: less finds more steps, and more noise.
BREAK, BREAK_GREETING, BREAK_USER = 4.0, 1.0, 10.0
MOVING_ON = 1.0  # the least log-odds of a shift there
LEAD = 1.0  # how far its own words must put a step above the median of the others
TRAIL = -3.0  # and how far they may put it below the best, for the course of the talk to settle
APART = 4.0  # how far ahead each half of a clause must put a step of its own
RIVAL = 0.3  # how much of the best step's lead a second must have, for halves to be tried
WORDS, MOST = 0.1, 14.0  # the weight of that lead beside the belief, and the lead past which it adds no more
LENGTH = 0.7  # the weight of the logarithm of its length: a few words single out a step by chance more often
SLIGHT = 4.0  # what is taken from a slight mention of a subject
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
    in_passing: bool = False
    """Whether its speaker had been on another subject."""

    @property
    def clause(self) -> Clause:
        return self.said.clauses[0]

    def strengths(self, subjects: Container[int] = ()) -> dict[int, float]:
        """The log-odds, up to a constant, of the steps that it may be on. The likeliest comes last.

        The chart pulls the belief towards the step that ought to come next, whether it came or not. So a step that
        the clause's own words do not single out has no strength at all. `subjects` are the steps that nobody must take.
        One of those comes up when the talk is about it, so a word in passing or a customer's thanks counts for less.
        """
        if self.evidence is None:
            return {}
        slight = self.in_passing or (self.clause.act == "close" and self.said.manner.side < 0)
        found = {
            topic: strength - SLIGHT * (slight and topic in subjects)
            for topic in {self.evidence.best, int(self.belief.argmax())}
            if (strength := self._strength(self.evidence, topic)) is not None
        }
        return dict(sorted(found.items(), key=lambda item: item[1]))

    def _strength(self, evidence: Evidence, topic: int) -> float | None:
        behind, lead = standing(evidence.scores, topic)
        if evidence.continues is not None and (evidence.shift or 0) < 0.5:
            behind, lead = max((behind, lead), standing(evidence.continues, topic), key=lambda pair: pair[1])
        if behind < TRAIL:
            return None
        if lead < LEAD:
            return -math.inf
        belief = min(max(self.belief.item(topic), SUREST), 1 - SUREST)
        words = WORDS * min(lead, MOST) + LENGTH * math.log(_weight(self.said.tokens)) - max(evidence.stray or 0, 0)
        return math.log(belief / (1 - belief)) + words


def subjects(scenario: Scenario) -> set[int]:
    """The steps that nobody must take."""
    return {n for n, step in enumerate(scenario.topics.values()) if not (step.required or step.by)}


def standing(scores: Floats, topic: int) -> tuple[float, float]:
    """How far a topic's score is above the best of the others, and above their median."""
    others: list[float] = scores.tolist()
    own = others.pop(topic)
    return (own - max(others), own - median(others)) if others else (math.inf, math.inf)


class Passages:
    def __init__(self, classifier: Classifier, segmenter: Segmenter, encoder: Encoder | None = None) -> None:
        self._classifier, self._encoder = classifier, encoder
        self._follow, self._start = follower(segmenter), segmenter.hmm.start
        self._word = Memo[Token, Evidence | None](lambda token: self._classify(Parsed(token.surface, [token])))

    def read(self, was: Passage, utterance: Parsed) -> Iterator[tuple[Passage, Point]]:
        """Each clause of an utterance in turn. One that runs two steps together comes again, in halves."""
        for sentence in sentences(utterance, was.end.manner):
            for place, clause in enumerate(sentence):
                was = was if clause.same_speaker else Passage.at(was.end)
                said = _opening(was, encoded(clause, self._encoder))
                evidence, memory = self._classifier.classify(said, was.start.classifier)
                now, belief, broke = self._take(was, said, evidence, memory)
                yield now, Point(said, sentence[place:], sentence, evidence, belief, broke)
                for n, (half, own) in enumerate(self._halves(said, evidence)):
                    now, belief, _ = self._take(now if n else was, half, own, memory)
                    yield now, Point(half, sentence[place:], sentence, own, belief, True)
                was = now

    def _classify(self, said: Parsed) -> Evidence | None:
        return self._classifier.classify(said, ())[0]

    def _halves(self, said: Parsed, evidence: Evidence | None) -> list[tuple[Parsed, Evidence]]:
        """An agent's clause that runs two steps together, cut where its words pass from one to the other."""
        if evidence is None or said.role != "agent" or len(evidence.scores) < 3 or self._encoder:
            return []
        ranked = np.argsort(evidence.scores).tolist()
        top, rival, middle = (evidence.scores.item(ranked[n]) for n in (-1, -2, len(ranked) // 2 - 1))
        if rival - middle < max(APART / 2, RIVAL * (top - middle)):
            return []
        words = {n: own for n, token in enumerate(said.tokens) if token.pos in CONTENT and (own := self._word[token])}
        if len(words) < 2:
            return []
        leaning = np.cumsum([own.scores[ranked[-1]] - own.scores[ranked[-2]] for own in words.values()])
        cut = list(words)[1 + int(abs(2 * leaning[:-1] - leaning[-1]).argmax())]
        found = {}
        for half in _half(said, said.tokens[:cut]), _half(said, said.tokens[cut:]):
            if (own := self._classify(half)) and standing(own.scores, best := int(own.scores.argmax()))[0] > APART:
                found[best] = half, own
        return list(found.values()) if found.keys() == set(ranked[-2:]) else []

    def _take(
        self, was: Passage, said: Parsed, evidence: Evidence | None, memory: Memory
    ) -> tuple[Passage, Floats, bool]:
        """The passage and the belief after a clause, and whether it broke off another subject."""
        if was.weight and evidence is None:
            return was._replace(end=was.end._replace(manner=said.manner)), self._start, False
        broke = False
        if was.weight and evidence:
            greeted = was.end.manner and was.end.manner.last == "greet" != said.manner.act  # a greeting is soon over
            needed = BREAK_GREETING if greeted else BREAK_USER if said.role == "user" else BREAK
            if evidence.scores.max() - evidence.scores[was.topic] > needed:
                shift, _, after = act_model().shift(was.end.manner, said.manner)
                said = said._replace(shift=max(shift, MOVING_ON), same_speaker=False, after=after)
                was, evidence, broke = Passage.at(was.end), evidence._replace(shift=None), not greeted
        now, said, evidence = _pool(was, said, evidence) if evidence else (was, said, None)
        step = self._follow(said, evidence, was.start.segmenter)
        return (
            now._replace(end=Position(said.manner, memory, step.memory), topic=int(step.belief.argmax())),
            step.belief,
            broke,
        )


def encoded(said: Parsed, encoder: Encoder | None) -> Parsed:
    return said._replace(vector=encoder.encode([said.text])[0]) if encoder and said.vector is None else said


def _opening(passage: Passage, said: Parsed) -> Parsed:
    """A clause as if it had opened its passage."""
    if not said.same_speaker:
        return said
    shift, same, after = act_model().shift(passage.start.manner, said.manner)
    return said._replace(shift=shift, same_speaker=same, after=after)


def _half(said: Parsed, tokens: list[Token]) -> Parsed:
    clause = said.clauses[0]._replace(start=0, end=len(tokens))
    return said._replace(text=written(tokens), tokens=tokens, clauses=[clause])


def _pool(was: Passage, said: Parsed, evidence: Evidence) -> tuple[Passage, Parsed, Evidence]:
    """A passage with one more clause, and as one utterance. Scores grow as the root of the length."""
    opens, continues, shift, _, stray = evidence
    own = _weight(said.tokens)
    weight, scores = was.weight + own, np.array((opens, opens if continues is None else continues)) * own**0.5
    learned = learned_shift(said, evidence)
    shifts = tuple(total + own * x for total, x in zip(was.shifts, (said.shift, learned, stray or 0)))
    if was.scores is not None:
        scores += was.scores
        (opens, pooled), (by_acts, learned, stray) = scores / weight**0.5, (total / weight for total in shifts)
        chance = None if shift is None else 0.5 + math.tanh((by_acts + learned) / 2) / 2
        said = said._replace(shift=by_acts)
        evidence = Evidence(opens, None if continues is None else pooled, chance, said.same_speaker, stray)
    return Passage(was.start, was.end, was.topic, weight, scores, shifts), said, evidence


def _weight(tokens: Sequence[Token]) -> int:
    return 1 + sum(token.pos in CONTENT for token in tokens)
