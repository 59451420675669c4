"""What sets each cluster apart, as weights on terms."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from dialog_topic.core.dialogue import Parsed
from dialog_topic.language.terms import terms

Profile = dict[str, float]
"""A vector of length 1 over terms, or an empty one."""


class Background:
    """How common each term is in a corpus. `terms` says what an utterance's terms are."""

    def __init__(self, utterances: Sequence[Parsed], terms: Callable[[Parsed], list[str]] = terms) -> None:
        self._terms, self._said = terms, dict[str, list[str]]()
        self._counts, self._size = self._count(utterances), len(utterances)

    def terms(self, utterance: Parsed) -> list[str]:
        if (found := self._said.get(utterance.text)) is None:
            found = self._said[utterance.text] = self._terms(utterance)
        return found

    def profile(self, utterances: Sequence[Parsed]) -> Profile:
        """Each term's part in the divergence of these utterances from the corpus: p log(p / q)."""
        weights = {
            term: n * math.log(n / len(utterances) * (self._size + 1) / self._counts[term])
            for term, n in self._count(utterances).items()
            if term in self._counts
        }
        length = math.hypot(*(weight for weight in weights.values() if weight > 0))
        return {term: weight / length for term, weight in weights.items() if weight > 0}

    def shares(self, utterances: Sequence[Parsed]) -> dict[str, float]:
        """How much of each term's use falls to these utterances, which are from the corpus."""
        return {term: n / self._counts[term] for term, n in self._count(utterances).items()}

    def _count(self, utterances: Iterable[Parsed]) -> Counter[str]:
        return Counter(term for utterance in utterances for term in self.terms(utterance))


def cosine(a: Profile, b: Profile) -> float:
    return sum(weight * b.get(term, 0) for term, weight in a.items())
