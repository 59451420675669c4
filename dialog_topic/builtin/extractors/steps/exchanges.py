"""Cuts calls into exchanges: a prompt by the agent, and all that follows until the next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import normalize

from dialog_topic.builtin.extractors.geometry import k_means, latent
from dialog_topic.builtin.extractors.term_matrix import IDF, PIECE, Ints, Sparse
from dialog_topic.core.dialogue import CONTENT, Floats, Parsed
from dialog_topic.core.progress import progress
from dialog_topic.language.acts import is_question
from dialog_topic.language.terms import idf, is_stop_word, terms

# What a feature weighs beside a term. Higher groups prompts by their phrasing, and lower loses "thank you".
FUNCTION_WORD, STOP_WORD, PART_OF_WORD = 0.2, 0.6, 0.5
WORDINGS, DIMENSIONS = 40, 60  # of the clustering that tells an aside from a statement of the script
LOOSE = 0.17  # the standard deviation of a wording's place in the call, from which it has no place of its own
ONCE, MOST_CALLS = 1.2, 0.5  # but it is in the script if it is said about once a call, in this share of the calls
HABIT = 4  # how much more a speaker's lead in all the calls counts than their lead in one


@dataclass(frozen=True)
class Exchanges:
    prompts: Sparse
    """(exchanges, features) In rows of length 1, or 0 where the caller spoke first."""
    replies: Sparse
    """(exchanges, features) The rest: the caller's answer, and the agent's asides such as "certainly"."""
    first: np.ndarray
    """(exchanges,) Whether it opens a call."""
    answered: np.ndarray
    """(exchanges,) Whether the caller spoke right after the prompt."""
    place: Floats
    """(exchanges,) How far into its call it starts, from 0 to 1."""
    of_utterance: Ints
    """(utterances,) The exchange that each belongs to."""

    @classmethod
    def of(cls, dialogues: Sequence[Sequence[Parsed]]) -> Self:
        calls = [said[n : n + 10 * PIECE] for said in dialogues for n in range(0, len(said), 10 * PIECE)]
        first = np.concatenate([np.arange(len(call)) == 0 for call in calls])
        place = np.concatenate([np.linspace(0, 1, len(call)) for call in calls])
        features = _features([utterance for call in calls for utterance in call])
        asks = np.array([is_question(utterance) for call in calls for utterance in call])
        by_agent = np.fromiter(_by_agent(calls, asks), bool)
        answered = np.roll(~by_agent & ~first, -1)
        prompts = by_agent & (asks | answered | _in_script(features, by_agent, first, place))

        starts = prompts | first
        of_utterance = starts.cumsum() - 1
        members = sparse.csr_array((np.ones(len(first), np.float32), (of_utterance, np.arange(len(first)))))
        parts = (normalize(members @ (features * rows[:, None])) for rows in (prompts, ~prompts))
        return cls(next(parts), next(parts), first[starts], answered[starts], place[starts], of_utterance)

    @property
    def call(self) -> Ints:
        """(exchanges,) The number of each one's call."""
        calls: Ints = self.first.cumsum() - 1
        return calls


def _features(utterances: Sequence[Parsed]) -> Sparse:
    """(utterances, features) Those that recur, weighted by rarity. There is always a column."""
    rows = (dict(_weighted(utterance)) | {"": 0} for utterance in progress(utterances, "weighing words"))
    weights = sparse.csr_array(DictVectorizer(dtype=np.float32).fit_transform(rows))
    having = (weights > 0).sum(axis=0)
    kept = (having >= 2) | (having == 0)
    return (weights[:, kept] * (1 + idf(len(utterances), having[kept])) ** IDF).astype(np.float32).tocsr()


def _weighted(utterance: Parsed) -> Iterator[tuple[str, float]]:
    """Unlike a subject, a step may be all stop words, or be known by the length of the number in its answer."""
    yield from ((term, PART_OF_WORD) for term in terms(utterance, names=False))
    for token in utterance.tokens:
        if token.pos in ("name", "number"):
            yield f"<{min(len(token.surface), 6) if token.pos == 'number' else 'name'}>", STOP_WORD
        elif token.pos not in CONTENT:
            yield token.lemma, FUNCTION_WORD
        else:
            weight = STOP_WORD if is_stop_word(token) else 1
            yield token.lemma, weight
            if token.surface.isascii():  # by which a word meets its misspellings
                yield f"{token.surface[:4]}-", weight


def _by_agent(calls: Sequence[Sequence[Parsed]], asks: np.ndarray) -> Iterator[bool]:
    """Without roles, the agent is who most uses the words of other calls. Without speakers, all but the answers."""
    having = Counter(term for call in calls for term in {term for u in call for term in terms(u)})

    def leader(call: Sequence[Parsed]) -> str | None:
        scores: Counter[str | None] = Counter()
        for utterance in call:
            scores[utterance.speaker] += max((having[term] for term in terms(utterance)), default=0)
        return scores.most_common(1)[0][0]

    leaders, speakers = list(map(leader, calls)), [dict.fromkeys(u.speaker for u in call) for call in calls]
    led, spoke = Counter(leaders), Counter(name for names in speakers for name in names)
    answers = iter(np.roll(asks, 1) & ~asks)
    for call, names, here in zip(calls, speakers, leaders):
        roles = {utterance.role for utterance in call}
        agent = max(names, key=lambda name: HABIT * led[name] / spoke[name] + (name == here))
        for utterance, is_answer in zip(call, answers):
            if len(names) == 1:
                yield utterance.role == "agent" or not is_answer
            elif roles == {None}:
                yield utterance.speaker == agent
            else:
                yield utterance.role == "agent" if "agent" in roles else utterance.role is None


def _in_script(features: Sparse, by_agent: np.ndarray, first: np.ndarray, place: Floats) -> np.ndarray:
    """(utterances,) Whether the agent's wording has its place in the call, or is said once in most calls."""
    scripted, rows, call = np.zeros_like(first), np.flatnonzero(by_agent), first.cumsum()
    if len(rows):
        wording = k_means(latent(normalize(features[rows]), DIMENSIONS), WORDINGS)
        for alike in (rows[wording == n] for n in np.unique(wording)):
            calls = len(set(call[alike]))
            scripted[alike] = place[alike].std() < LOOSE or max(len(alike) / ONCE, MOST_CALLS * call[-1]) <= calls
    return scripted
