"""The default extractor: a topic is what stays the same for a few turns, whatever each turn does about it."""

from collections.abc import Sequence

import numpy as np
from threadpoolctl import threadpool_limits

from dialog_topic.builtin.extractors.answers import by_dialogue, check_count
from dialog_topic.builtin.extractors.subjects import runs, spectral
from dialog_topic.builtin.extractors.term_matrix import FOLDS, TermMatrix
from dialog_topic.core.dialogue import Parsed

COHESIVE = 0.02  # the cohesion from which topics are sought in runs of utterances: a shuffled list has under 0.005
ENOUGH = 200  # different utterances that follow another, and terms, below which chance would decide what stays the same
EACH = 20  # of those utterances, for each topic asked for: with fewer, most topics would die out


class SubjectExtractor:
    def extract(self, dialogues: Sequence[Sequence[Parsed]], topics: int | None = None) -> list[list[int | None]]:
        check_count(topics)
        if not any(dialogues):
            return [[] for _ in dialogues]
        corpus = TermMatrix.of(dialogues)
        group = runs.group if _has_runs(corpus, topics) else spectral.group
        with threadpool_limits(1):  # threads add numbers up in any order, and the last digit can move a border
            return by_dialogue(group(corpus, topics), dialogues)


def _has_runs(corpus: TermMatrix, topics: int | None) -> bool:
    """Whether neighbours keep to a subject, in enough dialogues to learn from: the fewer, the more clearly."""
    following = np.flatnonzero((corpus.position > 0) & (corpus.terms.sum(axis=1) > 0))
    distinct = len({corpus.utterances[n].text for n in following.tolist()})
    enough = min(distinct, corpus.terms.shape[1]) >= ENOUGH and distinct >= EACH * (topics or 1)
    return enough and len(set(corpus.fold[following])) == FOLDS and corpus.cohesion() >= max(COHESIVE, distinct**-0.5)
