"""Splits one dialogue where its topic shifts, with no scenario and no labels.

One dialogue has too few words to show its topics by overlap alone. So how people raise a subject, and how they hold
on to one, counts as much as what they say about it.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise
from statistics import fmean

import numpy as np

from dialog_topic.core.dialogue import Floats, Parsed
from dialog_topic.language.cues import announces_shift
from dialog_topic.language.normalisation import plain
from dialog_topic.language.questions import is_question
from dialog_topic.language.terms import PIECE, idf, terms

_WANTS = re.compile(
    r"探して[いおまくほ欲も]|たい(?:の|ん|と思|です)|を(?:希望|検討|考え)|について|に関して|の件|調べて|"
    r"\b(?:find|search|look(?:ing)? (?:for|up)|help me|get me|interested in"
    r"|(?:i|we)(?:'d| would| will|'ll)? (?:also )?(?:need|want|like|love) (?:a|an|some|to))\b"
)
_ENQUIRES = re.compile(
    r"(?:あり|ござい)ま(?:す|せん)(?:でしょう)?か|\b(?:(?:is|are) there|(?:do|have) you|what (?:do|is your))\b"
)
_OFFERS_MORE = re.compile(r"(?:他|ほか)に|\b(?:anything (?:else|more)|further|something else|more help)")
_ALTERNATIVE = re.compile(r"(?:他|ほか)[にの]|\b(?:else|other|another|more)\b")
_REFERS_BACK = re.compile(
    r"そ(?:れ(?!から|と)|の|こ|ちら|う|んな)|こちら|\b(?:it|its|they|them|their|this|that one|too)\b"
)
_ANSWERS = re.compile(r"^\W*(?:はい|いいえ|ええ|いえ|いいです|(?:yes|no|yeah|yep|nope|sure)\b)")
_FOLLOWS = re.compile(r"(?:^|[、。 ])(?:では|じゃ|それでは|それなら|でしたら|なら|でも)|^\W*(?:but|then)\b")
_SETTLES = re.compile(
    r"ありがとう|[わ分]かりました|了解|承知|\b(?:thanks?|great|good|perfect|ok|okay|fine|cool|nice)\b"
)
_LEAVES = re.compile(
    r"以上|大丈夫です|助かり|結構です|\b(?:that'?s? (?:is |will be )?(?:all|it)|(?:good)?bye|nothing)\b"
)

# Each weight is added to the log odds of a shift. A higher BASE gives more and shorter segments.
BASE = -0.7
WORDING = {
    _WANTS: 1.3,
    _ENQUIRES: 1.3,
    _OFFERS_MORE: -1.7,
    _ALTERNATIVE: -1.3,
    _REFERS_BACK: -1.5,
    _ANSWERS: -1.4,
    _FOLLOWS: -2.4,
}
ANNOUNCED, SETTLED, LEAVING = 1.0, 0.8, -0.9
AFTER_REQUEST, AFTER_QUESTION = -1.6, -0.8
NO_WORDS, NEW_WORDS, TAKEN_UP = -1.6, 0.8, 0.4
OVERLAP, LIKENESS = -3.2, -1.5  # of the terms, and of an encoder's vectors, across a gap
EDGE = -2.0  # next to the start or the end, and fading with distance
LEADER = 2.0  # how far shifts are left to the speaker who seems to raise most subjects

SPANS = (2, 4)  # utterances compared on each side of a gap
WINDOW = 3  # gaps within which a boundary is as good as right


class ShiftSplitter:
    def split(self, utterances: Sequence[Parsed]) -> list[int]:
        if len(utterances) <= WINDOW:
            return [0] if utterances else []
        n = np.arange(1, len(utterances))
        odds = (
            BASE + _by_manner(utterances) + _by_words(utterances) + _by_meaning(utterances) + EDGE / n + EDGE / n[::-1]
        )
        odds += LEADER * np.log(_initiative([u.speaker for u in utterances[1:]], _chance(odds)))
        return [0, *(gap + 1 for gap in _boundaries(_chance(odds)))]


def _by_manner(utterances: Sequence[Parsed]) -> Floats:
    """(gaps,) Whether each utterance after the first raises something, or responds."""
    texts = [plain(u.text) for u in utterances]
    asking = [is_question(u, before) for u, before in zip(utterances, [None, *utterances])]
    odds = []
    for n, (before, text) in enumerate(pairwise(texts), 1):
        score = sum(weight for pattern, weight in WORDING.items() if pattern.search(text))
        if asking[n] or _WANTS.search(text):
            score += ANNOUNCED * (announces_shift(text) and not _ALTERNATIVE.search(text))
            score += SETTLED * bool(_SETTLES.search(text))
        else:
            score += LEAVING * bool(_LEAVES.search(text))
        score += AFTER_REQUEST * bool(_WANTS.search(before))
        odds.append(score + AFTER_QUESTION * (asking[n - 1] and not _OFFERS_MORE.search(before)))
    return np.array(odds)


def _by_words(utterances: Sequence[Parsed]) -> Floats:
    """(gaps,) Whether old words are dropped at each gap, and new ones brought in and taken up."""
    said = [set(terms(utterance)) for utterance in utterances]
    rarity = {t: float(idf(len(said) + 1, n, 0)) ** 2 for t, n in Counter(chain(*said)).items()}

    def between(start: int, end: int) -> set[str]:
        return set().union(*said[max(0, start) : end])

    def overlap(a: set[str], b: set[str]) -> float:
        shared, left, right = (math.fsum(map(rarity.__getitem__, part)) for part in (a & b, a, b))
        return math.sqrt(shared / math.sqrt(left * right)) if shared else 0

    odds = []
    for n in range(1, len(said)):
        new = {term for term in said[n] - between(n - max(SPANS), n) if not term.startswith(PIECE)}
        score = NO_WORDS * (not said[n]) + NEW_WORDS * math.log1p(len(new))
        score += TAKEN_UP * min(2, len(new & between(n + 1, n + max(SPANS))))
        odds.append(score + OVERLAP * sum(overlap(between(n - span, n), between(n, n + span)) for span in SPANS))
    return np.array(odds)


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


def _initiative(speakers: Sequence[str | None], chances: Floats) -> Floats:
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
