"""The default extractor: a topic is what stays the same for a few turns, whatever each turn does about it."""

from collections.abc import Sequence
from itertools import islice

import numpy as np
from threadpoolctl import threadpool_limits

from dialog_topic.builtin.extractors.subjects import runs, spectral
from dialog_topic.builtin.extractors.subjects.term_matrix import FOLDS, TermMatrix
from dialog_topic.core import limits
from dialog_topic.core.dialogue import Parsed
from dialog_topic.core.errors import DialogTopicError

COHESIVE = 0.02  # the cohesion from which topics are sought in runs of utterances: a shuffled list has under 0.005
ENOUGH = 200  # different utterances that follow another, and terms, below which chance would decide what stays the same
EACH = 20  # of those utterances, for each topic asked for: with fewer, most topics would die out


class SubjectExtractor:
    def extract(self, dialogues: Sequence[Sequence[Parsed]], topics: int | None = None) -> list[list[int | None]]:
        if topics and topics > limits.SOUGHT_TOPICS:
            raise DialogTopicError(f"cannot look for {topics:,} topics; ask for at most {limits.SOUGHT_TOPICS}")
        if not any(dialogues):
            return [[] for _ in dialogues]
        corpus = TermMatrix.of(dialogues)
        group = runs.group if _has_runs(corpus, topics) else spectral.group
        with threadpool_limits(1):  # threads add numbers up in any order, and the last digit can move a border
            found = group(corpus, topics).tolist()
        numbers = (number if number >= 0 else None for number in found)
        return [list(islice(numbers, len(dialogue))) for dialogue in dialogues]


def _has_runs(corpus: TermMatrix, topics: int | None) -> bool:
    """Whether neighbours keep to a subject, in enough dialogues to learn from: the fewer, the more clearly."""
    following = np.flatnonzero((corpus.position > 0) & (corpus.terms.sum(axis=1) > 0))
    distinct = len({corpus.utterances[n].text for n in following.tolist()})
    enough = min(distinct, corpus.terms.shape[1]) >= ENOUGH and distinct >= EACH * (topics or 1)
    return enough and len(set(corpus.fold[following])) == FOLDS and corpus.cohesion() >= max(COHESIVE, distinct**-0.5)
