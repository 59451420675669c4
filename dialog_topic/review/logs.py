"""The logs under review, as the page may show them and as files may quote them. They are never written."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from hashlib import sha256
from typing import Any
from unicodedata import normalize

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.discovery.result import Place
from dialog_topic.reports.discovery_page import CONTEXT, context
from dialog_topic.scenario.masking import masked
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.transcripts.decisions import Decision, Kind, fingerprint

SAMPLE_SHARE = 0.1  # of the unlabelled utterances, kept from the suggestions: more leaves fewer to learn from
SAMPLE_SIZE = 1_000  # at most, which measures accuracy to within .03


class Logs:
    def __init__(self, dialogues: Sequence[Dialogue], scenario: Scenario, *, unmasked: bool = False) -> None:
        self.dialogues, self.unmasked, self._scenario = dialogues, unmasked, scenario
        self._marks = [(dialogue.id, fingerprint(dialogue)) for dialogue in dialogues]
        self._numbers = {mark: n for n, mark in reversed(list(enumerate(self._marks)))}

    @cached_property
    def version(self) -> str:
        return sha256(ascii((self._marks, self.unmasked)).encode()).hexdigest()[:16]

    @cached_property
    def shown(self) -> Sequence[Dialogue]:
        return self.dialogues if self.unmasked else [masked(self._scenario, each) for each in self.dialogues]

    @cached_property
    def sample(self) -> list[Place]:
        """Unlabelled utterances in a random order, which is the same on every run."""
        places = [
            Place(d, u)
            for d in self._numbers.values()
            for u, utterance in enumerate(self.dialogues[d].utterances)
            if not utterance.topic
        ]
        places.sort(key=lambda place: sha256(ascii((self._marks[place.dialogue], place.utterance)).encode()).digest())
        return places[: min(SAMPLE_SIZE, round(SAMPLE_SHARE * len(places)))]

    def search(self, terms: Sequence[str]) -> Iterator[Place]:
        """The utterances that hold every term, among the words that are shown."""
        terms = list(map(_folded, terms))
        for d, texts in enumerate(self._folded):
            yield from (Place(d, u) for u, text in enumerate(texts) if all(term in text for term in terms))

    def context(self, place: Place, reach: int = CONTEXT) -> dict[str, Any]:
        return {"place": place, **context(self.shown[place.dialogue], place.utterance, reach)}

    def anonymous(self, dialogue: int) -> Dialogue:
        """Without anyone's personal data, the operator's included, whatever the page shows."""
        return masked(self._scenario, self.dialogues[dialogue], keep_operators=False)

    def decision(self, kind: Kind, dialogue: int, index: int | None = None, **values: Any) -> Decision:
        """A decision on a dialogue, which quotes the utterance at `index`."""
        size = len(self.dialogues[dialogue].utterances) if dialogue in range(len(self.dialogues)) else 0
        if (index or 0) not in range(size):
            raise DialogTopicError("the logs have no such utterance; reload the page")
        if index is not None:
            said = self.anonymous(dialogue).utterances[index]
            values |= {"speaker": said.speaker, "text": said.text}
        return Decision(kind, *self._marks[dialogue], index, **values)

    def place(self, decision: Decision) -> Place | None:
        """Where the utterance of a decision stands, if it is in these logs."""
        d = self._numbers.get((decision.dialogue, decision.fingerprint))
        if d is None or decision.index is None or decision.index not in range(len(self.dialogues[d].utterances)):
            return None
        return Place(d, decision.index)

    @cached_property
    def _folded(self) -> list[list[str]]:
        return [[_folded(utterance.text) for utterance in dialogue.utterances] for dialogue in self.shown]


def _folded(text: str) -> str:
    return normalize("NFKC", text).casefold()
