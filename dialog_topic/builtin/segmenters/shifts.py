"""Splits one dialogue where its topic shifts, with no scenario and no labels.

One dialogue has too few words to show its topics by lexical cohesion alone, so the dialogue acts count as much.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain
from statistics import fmean

import numpy as np

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.language.acts import probability
from dialog_topic.language.terms import idf, is_stop_word, terms

# What each feature of a gap adds to the log-odds of a boundary, as tools/acts/fit_splitter.py prints it.
WEIGHTS = {
    "always": 0.2,
    "edge": -2.6,
    "shift": 0.1,
    "request": 2.2,
    "leans back": -0.9,
    "overlap": -3.1,
    "valley": 2.6,
    "old nouns": -0.8,
    "no words": -2.2,
    "initiative": 6.3,
}

SPANS = (2, 4)  # utterances compared on each side of a gap
WINDOW = 3  # gaps within which a boundary is as good as right

# Anaphora, and connectives that draw a conclusion from what was said.
_LEANS_BACK = re.compile(
    r"そ(?:れ(?!から|と)|の|こ|ちら|う|んな)|(?:^|[、。 ])(?:では|じゃ|でしたら|なら|でも)"
    r"|^\W*(?:but|then)\b|\b(?:it|its|they|them|their|that one|too)\b",
    re.IGNORECASE,
)

Features = dict[str, Floats]


class ShiftSplitter:
    def split(self, utterances: Sequence[Parsed]) -> list[int]:
        if len(utterances) <= WINDOW + 1:
            return [0] if utterances else []
        found = features(utterances)
        odds = _odds(found, WEIGHTS) + WEIGHTS["initiative"] * initiative(utterances, found, WEIGHTS)
        idle = found["no words"] * [not terms(u) for u in utterances[:-1]]  # neither side has a subject to change
        return [0, *(gap + 1 for gap in _boundaries(_chance(odds) * (1 - idle)))]


def features(utterances: Sequence[Parsed]) -> Features:
    """(gaps,) each."""
    before = np.arange(1, len(utterances))
    place = {"always": np.ones(len(before)), "edge": 1 / before + 1 / before[::-1]}
    return place | _by_acts(utterances[1:]) | _by_words(utterances)


def _by_acts(utterances: Sequence[Parsed]) -> Features:
    """Whether each utterance raises something."""
    return {
        "shift": np.array([utterance.shift for utterance in utterances]),
        "request": np.array([probability(utterance, "request") for utterance in utterances]),
        "leans back": np.array([bool(_LEANS_BACK.search(utterance.text)) for utterance in utterances], float),
    }


def _by_words(utterances: Sequence[Parsed]) -> Features:
    """Whether the two sides of each gap share terms, and whether the next utterance has any."""
    said = [set(terms(utterance)) for utterance in utterances]
    nouns = [{t.lemma for t in utterance.tokens if t.pos == "noun" and not is_stop_word(t)} for utterance in utterances]
    rarity = {t: float(idf(len(said) + 1, n, 0)) ** 2 for t, n in Counter(chain(*said)).items()}

    def overlap(n: int, span: int) -> float:
        a, b = set(chain(*said[max(0, n - span) : n])), set(chain(*said[n : n + span]))
        shared, left, right = (math.fsum(map(rarity.__getitem__, part)) for part in (a & b, a, b))
        return math.sqrt(shared / math.sqrt(left * right)) if shared else 0

    gaps = range(1, len(said))
    shared = np.array([sum(overlap(n, span) for span in SPANS) for n in gaps])
    old = [len(nouns[n] & set(chain(*nouns[max(0, n - max(SPANS)) : n]))) for n in gaps]
    alike, around = shared + _likeness(utterances), np.pad(shared, 2)  # both are cosines
    return {
        "overlap": alike,
        "valley": np.sqrt(around[:-4] * around[4:]) * np.exp(-8 * alike.clip(0)),  # each side coheres, and not across
        "old nouns": np.log1p(old),
        "no words": np.array([not said[n] for n in gaps], float),
    }


def _likeness(utterances: Sequence[Parsed]) -> Floats:
    """(gaps,) How much more alike than usual the two sides of each gap are, if there is an encoder."""
    if utterances[0].vector is None:
        return np.zeros(len(utterances) - 1)
    vectors = np.array([utterance.vector for utterance in utterances])

    def likeness(n: int, span: int) -> float:
        left, right = vectors[max(0, n - span) : n].sum(axis=0), vectors[n : n + span].sum(axis=0)
        return float(left @ right / (1e-9 + np.linalg.norm(left) * np.linalg.norm(right)))

    alike = np.array([sum(likeness(n, span) for span in SPANS) for n in range(1, len(vectors))])
    unusual: Floats = alike - alike.mean()
    return unusual


def initiative(utterances: Sequence[Parsed], found: Features, weights: Mapping[str, float]) -> Floats:
    """(gaps,) The log of how often the next speaker seems to shift the topic, beside the one who does so most."""
    speakers = [u.speaker or turn % 2 for turn, u in enumerate(utterances[1:])]  # unnamed speakers take turns
    own, chances = defaultdict(list), _chance(_odds(found, weights))
    for speaker, chance in zip(speakers, chances):
        own[speaker].append(chance)
    usual = {speaker: fmean([*each, chances.mean()]) for speaker, each in own.items()}
    most = max(usual.values())
    logs: Floats = np.log([usual[speaker] / most for speaker in speakers])
    return logs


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


def _odds(found: Features, weights: Mapping[str, float]) -> Floats:
    odds: Floats = np.sum([weights[name] * each for name, each in found.items()], axis=0)
    return odds


def _chance(odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-odds))
    return chances
