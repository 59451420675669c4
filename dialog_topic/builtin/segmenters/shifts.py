"""Splits one dialogue where its topic shifts, with no scenario and no labels.

One dialogue has too few words to show its topics by lexical cohesion alone, so the dialogue acts count as much.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from statistics import fmean

import numpy as np

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.language.acts import probability
from dialog_topic.language.terms import idf, is_stop_word, terms

# Each weight is added to the log-odds of a boundary. They are tuned for Pk on training splits.
BASE = 1.4  # higher gives more and shorter segments
SHIFT, SUREST = 0.5, 2.0  # the shift model's log-odds, up to a limit: it takes any new request for a new topic
REQUEST, AFTER_THANKS, ENDS_ASKING, CLOSING = 1.7, 2.6, 0.6, -1.9
OVERLAP, LIKENESS = -5.6, -2.5  # of the terms, and of an encoder's vectors, across a gap
NO_WORDS, LENGTH, OLD_NOUNS = -1.6, -0.6, -0.4  # a subject is raised in a few words, and then filled in
EDGE = -2.3  # next to the start or the end, and fading with distance
LEADER = 3.0  # how far shifts are left to the speaker who seems to raise most subjects
# Of the whole dialogue's means: what it does all the time says less, and a script of short steps shifts often.
USUAL_REQUEST, USUAL_OVERLAP, USUAL_NOVELTY, USUAL_OPENING = -3.4, 4.5, -1.4, 1.6

SPANS = (2, 4)  # utterances compared on each side of a gap
WINDOW = 2  # gaps within which a boundary is as good as right


class ShiftSplitter:
    def split(self, utterances: Sequence[Parsed]) -> list[int]:
        if len(utterances) <= WINDOW + 1:
            return [0] if utterances else []
        n = np.arange(1, len(utterances))
        odds = _by_acts(utterances[1:]) + _by_words(utterances) + _by_meaning(utterances)
        odds += BASE + EDGE / n + EDGE / n[::-1]
        sides = [u.speaker or turn % 2 for turn, u in enumerate(utterances[1:])]  # unnamed speakers take turns
        odds += LEADER * np.log(_initiative(sides, _chance(odds)))
        return [0, *(gap + 1 for gap in _boundaries(_chance(odds)))]


def _by_acts(utterances: Sequence[Parsed]) -> Floats:
    """(utterances,) Whether each raises something."""
    request, thanks, close = (
        np.array([probability(u, act) for u in utterances]) for act in ("request", "ack", "close")
    )
    asking = np.array([utterance.clauses[-1].probability("request", "detail") for utterance in utterances])
    shift = np.clip([utterance.shift for utterance in utterances], -SUREST, SUREST)
    usual = USUAL_REQUEST * request.mean() + USUAL_OPENING * fmean(utterance.manner.opens for utterance in utterances)
    acts = (REQUEST + AFTER_THANKS * thanks) * request + ENDS_ASKING * asking + CLOSING * close * (1 - request)
    odds: Floats = SHIFT * shift + acts + usual
    return odds


def _by_words(utterances: Sequence[Parsed]) -> Floats:
    """(gaps,) Whether the two sides of each gap share terms, and how much the next utterance says."""
    said = [set(terms(utterance)) for utterance in utterances]
    nouns = [{t.lemma for t in utterance.tokens if t.pos == "noun" and not is_stop_word(t)} for utterance in utterances]
    rarity = {t: float(idf(len(said) + 1, n, 0)) ** 2 for t, n in Counter(chain(*said)).items()}

    def overlap(n: int, span: int) -> float:
        a, b = set(chain(*said[max(0, n - span) : n])), set(chain(*said[n : n + span]))
        shared, left, right = (math.fsum(map(rarity.__getitem__, part)) for part in (a & b, a, b))
        return math.sqrt(shared / math.sqrt(left * right)) if shared else 0

    gaps = range(1, len(said))
    shared = np.array([sum(overlap(n, span) for span in SPANS) for n in gaps])
    new = np.array([len(nouns[n].difference(*nouns[max(0, n - max(SPANS)) : n])) for n in gaps])
    old = [len(nouns[n]) for n in gaps] - new
    size = [NO_WORDS * (not said[n]) + LENGTH * math.log1p(len(utterances[n].tokens)) for n in gaps]
    usual = USUAL_OVERLAP * shared.mean() + USUAL_NOVELTY * np.log1p(new).mean()
    odds: Floats = OVERLAP * shared + OLD_NOUNS * np.log1p(old) + size + usual
    return odds


def _by_meaning(utterances: Sequence[Parsed]) -> Floats:
    """(gaps,) Whether the two sides of each gap are less alike than usual, if there is an encoder."""
    if utterances[0].vector is None:
        return np.zeros(len(utterances) - 1)
    vectors = np.array([utterance.vector for utterance in utterances])

    def likeness(n: int, span: int) -> float:
        left, right = vectors[max(0, n - span) : n].sum(axis=0), vectors[n : n + span].sum(axis=0)
        return float(left @ right / (1e-9 + np.linalg.norm(left) * np.linalg.norm(right)))

    alike = np.array([sum(likeness(n, span) for span in SPANS) for n in range(1, len(vectors))])
    odds: Floats = LIKENESS * (alike - alike.mean())
    return odds


def _initiative(speakers: Sequence[str | int], chances: Floats) -> Floats:
    """(gaps,) How often the one who speaks next seems to shift the topic, beside the one who does so most."""
    own = defaultdict(list)
    for speaker, chance in zip(speakers, chances):
        own[speaker].append(chance)
    usual = {speaker: fmean([*each, chances.mean()]) for speaker, each in own.items()}
    most = max(usual.values())
    return np.array([usual[speaker] / most for speaker in speakers])


def _boundaries(chances: Floats) -> list[int]:
    """The likeliest gaps first, each if the windows that it would be the first to part probably hold a shift."""
    quiet = np.lib.stride_tricks.sliding_window_view(1 - chances, WINDOW).prod(axis=1)
    gain, chosen = 1 - 2 * quiet, []
    for gap in np.argsort(-chances, kind="stable").tolist():
        windows = gain[max(0, gap - WINDOW + 1) : gap + 1]
        if windows.sum() + (chances[gap] - 0.5) / 2 > 0:
            chosen.append(gap)
            windows[:] = 0
    return sorted(chosen)


def _chance(odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-odds))
    return chances
