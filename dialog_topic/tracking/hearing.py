"""Which topics an utterance's own words speak for, clause by clause."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median
from typing import NamedTuple

from dialog_topic.core.dialogue import CONTENT, Clause, Parsed, Token
from dialog_topic.core.evidence import Evidence
from dialog_topic.language.acts import ASIDES, OPENING, REACTIONS
from dialog_topic.language.clauses import written
from dialog_topic.plugin.protocols import Classifier
from dialog_topic.tracking.parser import Parser

# In nats, above the median topic.
LEAD = 2.0  # for a clause to speak for a topic: more misses real mentions, less hears topics in small talk
LEAD_OF_PART = 4.0  # the same for one side of an "and", whose few words mislead more easily
NEAR = 1.0  # how far the live topic may trail the best, and still be what a clause is about

_JOINERS = frozenset({"and", "also", "plus", "but", "or", ",", "、", "と", "や", "とか", "も", "および", "及び"})


class Remark(NamedTuple):
    """What one clause, or one part of it, says."""

    clause: Clause
    evidence: Evidence | None
    topic: int | None
    """The topic that its words speak for, if they single one out."""


class Listening(NamedTuple):
    parser: Parser
    classifier: Classifier

    def remarks(self, utterance: Parsed, evidence: Evidence | None, live: int) -> Iterator[Remark]:
        """Each clause in turn; one that joins two subjects comes as its parts. `evidence` is the whole utterance's."""
        for clause in utterance.clauses:
            whole = self._remark(utterance, clause, live, LEAD, evidence if len(utterance.clauses) == 1 else None)
            parts = list(_parts(utterance.tokens, clause))
            found = [self._remark(utterance, part, live, LEAD_OF_PART) for part in parts] if len(parts) > 1 else []
            found = [remark for remark in found if remark.topic is not None]
            yield from found if len({remark.topic for remark in found}) > 1 else [whole]

    def _remark(
        self, utterance: Parsed, clause: Clause, live: int, lead: float, evidence: Evidence | None = None
    ) -> Remark:
        if evidence is None:
            evidence, _ = self.classifier.classify(self._alone(utterance, clause), ())
        if evidence is None or _is_void(clause, utterance) or (evidence.stray or 0) > 0:
            return Remark(clause, evidence, None)
        scores: list[float] = evidence.scores.tolist()
        topic = live if scores[live] >= max(scores) - NEAR else scores.index(max(scores))
        own = scores.pop(topic)
        return Remark(clause, evidence, topic if not scores or own - median(scores) >= lead else None)

    def _alone(self, utterance: Parsed, clause: Clause) -> Parsed:
        """A clause as an utterance of its own."""
        tokens = utterance.tokens[clause.start : clause.end]
        text = written(tokens)
        vector = self.parser.encoder.encode([text])[0] if self.parser.encoder else None
        clauses, manner = [clause._replace(start=0, end=len(tokens))], utterance.manner._replace(act=clause.act)
        return Parsed(text, tokens, utterance.speaker, utterance.role, vector, clauses, manner, OPENING)


def _is_void(clause: Clause, utterance: Parsed) -> bool:
    """Whether a clause only goes with the rest: a "yes", what is ruled out, or the courtesy before a request."""
    act, main = clause.act, utterance.manner.act
    beside = act in REACTIONS or act == "exclude" or (act in ASIDES and main == "request")
    return act == "noise" or (beside and act != main)


def _parts(tokens: Sequence[Token], clause: Clause) -> Iterator[Clause]:
    for joins, group in groupby(range(clause.start, clause.end), lambda n: tokens[n].surface in _JOINERS):
        places = list(group)
        if not joins and any(tokens[n].pos in CONTENT for n in places):
            yield clause._replace(start=places[0], end=places[-1] + 1)
