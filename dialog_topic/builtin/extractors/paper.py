"""Fukunaga et al. (2017): cluster users' questions, and add context to those that only a general word holds together.

The paper cuts its tree with gold labels, names two of its 16 patterns, and gives no threshold for a general word or
rule for stopping. The constants here fill those gaps.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.special import rel_entr
from sklearn.feature_extraction.text import TfidfVectorizer

from dialog_topic.core import limits
from dialog_topic.core.dialogue import CONTENT, Floats, Parsed
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.core.progress import progress
from dialog_topic.language.acts import is_question
from dialog_topic.language.terms import idf

PATTERNS = re.compile(
    "ですか|ますか|ませんか|ましたか|でしたか|しょうか|ですよね|ますよね|のかな|かしら|っけ|教えて|いくら|どこ|どれ|どんな"
)
LIGHT = frozenset(
    {"為る", "有る", "居る", "成る", "行く", "来る", "見る", "出来る", "良い", "無い"}
)  # content words here
CLASSES = {"name": "Name", "number": "Number"}
CUT = 0.8  # the cosine distance at which the tree is cut: higher gives fewer clusters, and less pure ones
GENERAL = 0.45  # the share of the highest possible idf below which a label is a general word: higher adds more context
ROUNDS = 4  # as in the paper, where the last changed nothing


class PaperExtractor:
    def extract(self, dialogues: Sequence[Sequence[Parsed]], topics: int | None = None) -> list[list[int | None]]:
        *_, last = self.rounds(dialogues, topics)
        return last

    def rounds(
        self, dialogues: Sequence[Sequence[Parsed]], topics: int | None = None
    ) -> Iterator[list[list[int | None]]]:
        """The clusters after each round. Only users' questions have one."""
        questions = [(d, u) for d, said in enumerate(dialogues) for u in range(len(said)) if _is_picked(said[u])]
        _check_count(len(questions))
        bags = [_words(dialogues[d][u]) for d, u in questions]
        earlier = [_earlier(dialogues[d], u) for d, u in questions]
        for _ in progress(range(ROUNDS), "clustering"):
            weights = _weigh(bags)
            clusters, asked_for = cut(weights, topics)
            found = {place: number for place, number in zip(questions, asked_for) if number >= 0}
            yield [[found.get((d, u)) for u in range(len(said))] for d, said in enumerate(dialogues)]
            rarity = label_idf(weights > 0, clusters)
            general = {-1, *np.flatnonzero(rarity < GENERAL * np.log(len(rarity) or 1)).tolist()}
            context = {n: next(earlier[n], None) for n, number in enumerate(clusters) if number in general}
            if not any(context.values()):
                return
            bags = [bag + _words(said) if (said := context.get(n)) else bag for n, bag in enumerate(bags)]


def _is_picked(utterance: Parsed) -> bool:
    """The paper has patterns only for Japanese. Anything else is left to the default test."""
    text = unicodedata.normalize("NFKC", utterance.text)
    japanese = re.search("[ぁ-ん]", text)
    return utterance.role != "agent" and (bool(PATTERNS.search(text)) if japanese else is_question(utterance))


def _check_count(count: int) -> None:
    if not count:
        raise DialogTopicError("the paper's method groups users' questions, and there are none; use the default method")
    if count > limits.LINKED_QUESTIONS:
        raise DialogTopicError(
            f"{count:,} questions is over the limit of {limits.LINKED_QUESTIONS:,} for the paper's method; "
            "give fewer dialogues, or use the default method"
        )


def _words(utterance: Parsed) -> list[str]:
    content = (t for t in utterance.tokens if t.pos in CONTENT or t.pos in CLASSES or t.lemma in LIGHT)
    return [CLASSES.get(token.pos, token.lemma) for token in content]


def _earlier(dialogue: Sequence[Parsed], index: int) -> Iterator[Parsed]:
    """What the same speaker said before, latest first."""
    return (dialogue[n] for n in reversed(range(index)) if dialogue[n].speaker == dialogue[index].speaker)


def _weigh(bags: Sequence[list[str]]) -> Any:
    """(questions, words) Sparse tf-idf of the words that occur twice or more."""
    repeated = [word for word, count in Counter(word for bag in bags for word in bag).items() if count > 1]
    return TfidfVectorizer(analyzer=iter, lowercase=False, vocabulary=repeated or [""]).fit_transform(bags)


def cut(weights: Any, topics: int | None) -> tuple[list[int], list[int]]:
    """Group-average clusters of rows of length 1, from 0: cut at `CUT`, and into `topics` if that is given.

    A row of zeros has no cosine, and gets -1.
    """
    rows = np.flatnonzero(weights.getnnz(axis=1))
    numbers = np.zeros((2, weights.shape[0]), int)
    numbers[:, rows] = 1
    if len(rows) > 1:
        tree = linkage(_distances(weights[rows]), "average")
        numbers[:, rows] = fcluster(tree, CUT, "distance")
        if topics:  # by the order of merges, since ties in height would leave too few clusters
            numbers[1, rows] = fcluster(tree, topics, "maxclust_monocrit", monocrit=np.arange(len(tree), dtype=float))
    by_distance, by_count = (numbers - 1).tolist()
    return by_distance, by_count


def _distances(weights: Any) -> Floats:
    """Cosine distances in SciPy's condensed form, without ever holding the square matrix."""
    blocks = (
        (start, (weights[start : start + 256] @ weights.T).toarray()) for start in range(0, weights.shape[0], 256)
    )
    return np.concatenate([(1 - row[n + 1 :]).clip(0) for start, block in blocks for n, row in enumerate(block, start)])


def label_idf(present: Any, clusters: Sequence[int]) -> Floats:
    """(clusters,) The idf, with each cluster as a document, of the word that tells most about being in it."""
    numbers = np.array(clusters)
    members = [np.flatnonzero(numbers == number) for number in range(max(clusters) + 1)]
    overall = present.getnnz(axis=0)
    spread, labels = np.zeros_like(overall), []
    for rows in members:
        words, counts = np.unique(present[rows].indices, return_counts=True)
        spread[words] += 1
        labels.append(words[information(counts, len(rows), overall[words], len(clusters)).argmax()])
    return idf(len(members), spread[labels], smoothing=0)


def information(both: Any, size: int, having: Any, total: int) -> Floats:
    """The mutual information of having a word and being in a cluster, from the counts of each and of both."""
    joint = np.array([[both, having - both], [size - both, total - having - size + both]]) / total
    nats: Floats = rel_entr(joint, joint.sum(axis=0, keepdims=True) * joint.sum(axis=1, keepdims=True)).sum(axis=(0, 1))
    return nats
