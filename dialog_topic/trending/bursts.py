"""The words that are new: said far more than before, where topics open and where the model is at a loss.

    score = log P(recent | the rate rose RISE times) / P(recent | it did not) + prior

`recent` is how many of the dialogues with the word are recent ones. The prior is blind to time, so the number of words
that would reach a score by chance is a sum of binomial tails, and no threshold is tuned.
"""

from bisect import bisect_left
from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from dialog_topic.core.dialogue import Floats
from dialog_topic.trending.tally import Tally
from dialog_topic.trending.words import lemma_of

RISE = 60.0  # higher asks that a word was never said before; lower takes a busy topic's words for new
FEWEST = 3  # dialogues that make a subject
DOUBT = 4.0  # the prior's log-odds for each nat of the tracker's doubt
NOVEL = 2.5  # and for a word that the model never learned from, however sure the tracker is
SHRINKAGE = 1  # imaginary ordinary uses of each word, so that a few odd ones decide nothing
OFF_SCRIPT = 0.05  # how far those two must pass the usual: lower takes a known topic's return for new
LOST = 0.5  # the most doubt that counts as usual
UNSURE = 0.2  # the least doubt at which a word that the model learned from is off script
OWN = 0.8  # the share of a word's recent uses that earlier rates must leave unexplained, for it to mark a subject


class Burst(NamedTuple):
    word: str
    marks: bool
    """Whether it was so rare before that a dialogue with it belongs to its subject."""
    seeds: bool
    """Whether it exceeds chance, and so may start a subject."""


def bursts(recent: Sequence[Tally], earlier: Sequence[Tally], known: Container[str], chance: float) -> list[Burst]:
    """The words that rose off script, best first. `chance` is how many are expected to seed when nothing is new."""
    from scipy.special import bdtrc

    words = sorted({word for period in [*recent, *earlier] for word in period.words})
    now, before = _sums(recent, words), _sums(earlier, words)
    uses, doubt, salience = now + before  # each (words,)
    if not before[0].any():
        return []
    share = _size(recent) / (_size(recent) + _size(earlier))

    odds = DOUBT * doubt + salience
    novel = np.array([lemma_of(word) not in known for word in words])
    novelty = NOVEL * (novel - np.average(novel, weights=uses))
    prior = (odds - uses * odds.sum() / uses.sum()) / (uses + SHRINKAGE) + novelty
    cost = np.log(RISE * share + 1 - share) * uses
    evidence = np.log(RISE) * now[0] - cost

    def expected(score: float) -> float:
        needed = np.maximum(FEWEST, np.ceil((np.maximum(0, score - prior) + cost) / np.log(RISE) - 1e-9))
        possible = needed <= uses
        return float(bdtrc(needed[possible] - 1, uses[possible].astype(int), share).sum())

    scores = evidence + prior
    lately, usual = now[1] / now[0].clip(1), min(before[1].sum() / before[0].sum(), np.log(LOST))
    off_script = (DOUBT * (lately - usual) + novelty >= OFF_SCRIPT) & (novel | (lately >= np.log(UNSURE)))
    risen = np.flatnonzero((evidence > 0) & (now[0] >= FEWEST) & off_script)
    risen = risen[np.argsort(-scores[risen], kind="stable")]
    beyond_chance = bisect_left(scores[risen].tolist(), True, key=lambda score: expected(score) > chance)
    marks = before[0] * share / (1 - share) <= (1 - OWN) * now[0]
    return [Burst(words[n], marks[n], rank < beyond_chance) for rank, n in enumerate(risen)]


def _sums(periods: Sequence[Tally], words: Sequence[str]) -> Floats:
    """(3, words) What `Tally.words` holds, over these periods."""
    row = {word: n for n, word in enumerate(words)}
    sums = np.zeros((len(words), 3))
    for period in periods:
        sums[[row[word] for word in period.words]] += np.reshape(list(period.words.values()), (-1, 3))
    return sums.T


def _size(periods: Sequence[Tally]) -> int:
    return sum(period.dialogues for period in periods)
