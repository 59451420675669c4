"""Active learning: the utterances whose labels would teach the model most."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee
from typing import NamedTuple

import numpy as np

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.language.normalisation import plain
from dialog_topic.language.terms import terms
from dialog_topic.parallel import map_dialogues
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.replay import Replay, replay

SHORTLIST = 20_000  # wordings held to choose from: more finds variety deeper in an archive, and takes more memory
ALIKE = 0.7  # the cosine of character pairs from which two wordings are near-duplicates: lower also drops paraphrases
DOUBT, DENSITY = 0.5, 0.25  # powers: the first favours what is hard, and the second what is like much else that is hard
NEARBY, NEARBY_WORTH = 2, 0.6  # a label says much about the utterances this close to it, which keep this share of worth

Doubt = tuple[float, Sequence[str]]


class Candidate(NamedTuple):
    """The utterance at `position` in a dialogue, which stands at `place` in the input."""

    doubt: float
    terms: Sequence[str]
    wording: str
    place: int
    position: int
    dialogue: Dialogue


def suggest(model: Model, dialogues: Iterable[Dialogue], n: int) -> list[tuple[int, int]]:
    """The `n` unlabelled utterances most worth labelling, best first, as (place in `dialogues`, index in the dialogue).

    No two say nearly the same, and none repeats one that has a label, so there may be fewer than `n`.
    """
    return [(pick.place, pick.position) for pick in choose(model, dialogues, n)]


def choose(model: Model, dialogues: Iterable[Dialogue], n: int, jobs: int = 1) -> list[Candidate]:
    """What `suggest` picks, with each one's dialogue, since the input is read once and not kept."""
    if n < 0:
        raise DialogTopicError(f"cannot suggest {n} utterances; ask for 0 or more")
    tracked, kept = tee(dialogues)
    return choose_among(zip(map_dialogues(_doubts, model, tracked, jobs), kept), n)


def choose_among(doubted: Iterable[tuple[Sequence[Doubt], Dialogue]], n: int) -> list[Candidate]:
    """The same, for dialogues that have been tracked already: each comes after its `doubts`."""
    return list(islice(_varied(_shortlist(doubted, max(SHORTLIST, 2 * n))), n))


def doubts(replayed: Replay) -> list[Doubt]:
    """For each utterance, the probability that the live answer is wrong, and its terms."""
    return [(1 - heard.turn.confidence, terms(heard.parsed)) for heard in replayed.heard]


def _doubts(model: Model, dialogue: Dialogue) -> list[Doubt]:
    if all(utterance.topic for utterance in dialogue.utterances):
        return [(0.0, ())] * len(dialogue.utterances)
    return doubts(replay(model, dialogue))


def _shortlist(doubted: Iterable[tuple[Sequence[Doubt], Dialogue]], size: int) -> list[Candidate]:
    """The most doubtful wordings that have no label anywhere, each where it is most doubtful."""
    best: dict[str, Candidate] = {}
    labelled = {""}
    for place, (own, dialogue) in enumerate(doubted):
        for position, (utterance, (doubt, said)) in enumerate(zip(dialogue.utterances, own)):
            wording = _wording(utterance.text)
            if utterance.topic:
                labelled.add(wording)
            elif wording not in best or doubt > best[wording].doubt:
                best[wording] = Candidate(doubt, said, wording, place, position, dialogue)
        if len(best) > 2 * size:
            best = {each.wording: each for each in heapq.nlargest(size, best.values(), key=lambda each: each.doubt)}
    return [each for each in best.values() if each.wording not in labelled]


def _wording(text: str) -> str:
    """A text without what doesn't make it another one: width, case, punctuation, spacing and which number is said.

    >>> _wording("Ｒoom 12, please!") == _wording("room 305 please")
    True
    """
    return re.sub(r"\d+", "0", re.sub(r"\W+", "", plain(text)))


def _varied(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    """By maximal marginal relevance: a pick lowers the worth of those like it or near it, and bars its twins."""
    if not candidates:
        return
    from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

    pairs = HashingVectorizer(analyzer="char", ngram_range=(2, 2), binary=True, alternate_sign=False)
    spellings = pairs.transform(f" {each.wording} " for each in candidates)
    counts = HashingVectorizer(analyzer=list, binary=True, norm=None).transform(each.terms for each in candidates)
    subjects = TfidfTransformer().fit_transform(counts)
    by_pair, by_term = spellings.T.tocsr(), subjects.T.tocsr()

    doubt = np.array([each.doubt for each in candidates]) ** DOUBT
    worth = doubt * (subjects @ (by_term @ doubt) + 1e-3) ** DENSITY
    places, positions = np.array([(each.place, each.position) for each in candidates]).T
    nearest, left = np.zeros(len(candidates)), np.ones(len(candidates), bool)
    while left.any():
        pick = int(np.where(left, worth * (1 - nearest), -np.inf).argmax())
        yield candidates[pick]
        left &= (spellings[pick] @ by_pair).toarray()[0] < ALIKE
        nearest = np.maximum(nearest, (subjects[pick] @ by_term).toarray()[0])
        worth[(places == places[pick]) & (abs(positions - positions[pick]) <= NEARBY)] *= NEARBY_WORTH
