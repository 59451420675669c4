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
from dialog_topic.parallel import map_dialogues
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.replay import Replay, replay

SHORTLIST = 20_000  # wordings held to choose from: more finds variety deeper in an archive, and takes more memory
ALIKE = 0.7  # the cosine of character pairs from which two wordings are near-duplicates: lower also drops paraphrases


class Candidate(NamedTuple):
    """The utterance at `position` in a dialogue, which stands at `place` in the input."""

    worth: float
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


def choose_among(doubted: Iterable[tuple[Sequence[float], Dialogue]], n: int) -> list[Candidate]:
    """The same, for dialogues that have been tracked already: each comes after its `doubts`."""
    return list(islice(_varied(_shortlist(doubted, max(SHORTLIST, 2 * n))), n))


def doubts(replayed: Replay) -> list[float]:
    """For each utterance, the probability that the live answer is wrong."""
    return [1 - turn.confidence for turn in replayed.turns]


def _doubts(model: Model, dialogue: Dialogue) -> list[float]:
    if all(utterance.topic for utterance in dialogue.utterances):
        return [0.0] * len(dialogue.utterances)
    return doubts(replay(model, dialogue))


def _shortlist(doubted: Iterable[tuple[Sequence[float], Dialogue]], size: int) -> list[Candidate]:
    """The most doubtful wordings that have no label anywhere, each where it is most doubtful."""
    best: dict[str, Candidate] = {}
    labelled = {""}
    for place, (own, dialogue) in enumerate(doubted):
        for position, (utterance, doubt) in enumerate(zip(dialogue.utterances, own)):
            wording = _wording(utterance.text)
            if utterance.topic:
                labelled.add(wording)
            elif wording not in best or doubt > best[wording].worth:
                best[wording] = Candidate(doubt, wording, place, position, dialogue)
        if len(best) > 2 * size:
            best = {each.wording: each for each in heapq.nlargest(size, best.values(), key=lambda each: each.worth)}
    return [each for each in best.values() if each.wording not in labelled]


def _wording(text: str) -> str:
    """A text without what doesn't make it another one: width, case, punctuation, spacing and which number is said.

    >>> _wording("Ｒoom 12, please!") == _wording("room 305 please")
    True
    """
    return re.sub(r"\d+", "0", re.sub(r"\W+", "", plain(text)))


def _varied(candidates: Sequence[Candidate]) -> Iterator[Candidate]:
    """Greedily, by maximal marginal relevance: each pick lowers the worth of those like it, and rules out its twins."""
    if not candidates:
        return
    from sklearn.feature_extraction.text import TfidfVectorizer

    pairs = TfidfVectorizer(analyzer="char", ngram_range=(2, 2), binary=True, use_idf=False)
    vectors = pairs.fit_transform(f" {each.wording} " for each in candidates)
    holders = vectors.T.tocsr()
    worth = np.array([each.worth for each in candidates])
    nearest = np.zeros(len(candidates))  # the similarity to the most similar pick
    while (nearest < ALIKE).any():
        pick = int(np.where(nearest < ALIKE, worth * (1 - nearest), -np.inf).argmax())
        yield candidates[pick]
        nearest = np.maximum(nearest, (vectors[pick] @ holders).toarray()[0])
