"""Finds the subjects that emerge in each period, and follows them from then on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from dialog_topic.tracking.model import Model
from dialog_topic.trending.bursts import Burst, bursts
from dialog_topic.trending.clusters import Cluster, grow
from dialog_topic.trending.description import describe
from dialog_topic.trending.result import Subject
from dialog_topic.trending.spool import Spool
from dialog_topic.trending.tally import Tally

# Bounds on the share of ordinary periods that show a subject by chance: higher finds smaller ones, and false ones.
SUDDEN = 0.12  # from that period alone
GRADUAL = 0.01  # from the last few periods together, which finds what creeps in
WINDOW = 4  # those periods
MOST = 10  # subjects that emerge in one period
DESCRIBED = 40  # dialogues that a description is taken from: more is steadier, and slower


@dataclass
class Followed:
    subject: Subject
    cluster: Cluster
    """As it emerged, but with the words that have joined it since."""
    silence: int = 0
    """The periods since it last came up."""


class Subjects:
    """Takes the periods in order. A subject that has been silent for `patience` periods may emerge again."""

    def __init__(self, model: Model, spool: Spool, patience: int) -> None:
        self._model, self._spool, self._patience = model, spool, patience
        vocabulary = model.parser.spelling.state["words"] if model.parser.spelling else ()
        self._known = {lemma for _, lemma, *_ in vocabulary}
        self._followed: list[Followed] = []

    def of(self, period: date, tallies: Sequence[Tally]) -> list[Subject]:
        """Those that come up in a period, largest first. `tallies` are of the periods before it, and then its own."""
        risen, size = self._risen(tallies), tallies[-1].dialogues
        marks = {word for each in self._followed for word in each.cluster.marks}
        holders = self._holders(period, marks | {burst.word for burst in risen})
        for each in self._followed:
            cluster = grow(each.cluster.marks, risen, holders, size)
            each.subject = replace(each.subject, places=tuple(sorted(cluster.places)))
            each.silence = 0 if cluster.places else each.silence + 1
            if 2 * len(cluster.places) < size:  # or, like a new footer, it goes with every word and hides what is next
                each.cluster.words |= cluster.words
            risen = [burst for burst in risen if burst.word not in each.cluster.words]

        limit = len(self._followed) + MOST
        while len(self._followed) < limit and (seed := next((b.word for b in risen if b.seeds), None)):
            cluster = grow([seed], risen, holders, size)
            if subject := self._subject(cluster, period):
                self._followed.append(Followed(subject, cluster))
            risen = [burst for burst in risen if burst.word not in (cluster.words if subject else {seed})]

        self._followed = [each for each in self._followed if each.silence < self._patience]
        return sorted((each.subject for each in self._followed if not each.silence), key=lambda s: -s.dialogues)

    def _risen(self, tallies: Sequence[Tally]) -> list[Burst]:
        found = bursts(tallies[-1:], tallies[:-1], self._known, SUDDEN)
        if (window := min(WINDOW, len(tallies) // 2)) > 1:
            found += bursts(tallies[-window:], tallies[:-window], self._known, GRADUAL)
        best: dict[str, Burst] = {}
        for burst in sorted(found, key=lambda burst: not burst.seeds):
            if burst.word in tallies[-1].words:
                best.setdefault(burst.word, burst)
        return list(best.values())

    def _holders(self, period: date, words: set[str]) -> dict[str, set[int]]:
        holders: defaultdict[str, set[int]] = defaultdict(set)
        for place in self._spool.periods[period] if words else ():
            for word in words.intersection(self._spool[place].words):
                holders[word].add(place)
        return holders

    def _subject(self, cluster: Cluster, period: date) -> Subject | None:
        places = sorted(cluster.places)
        sample = (self._spool[place].dialogue for place in places[:: 1 + (len(places) - 1) // DESCRIBED])
        if description := describe(self._model, cluster, sample):
            keywords, examples = description
            return Subject(tuple(keywords), tuple(examples), period, tuple(places))
        return None
