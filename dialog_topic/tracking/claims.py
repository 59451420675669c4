"""Forbidden claims. One is made in passing, among words on some other topic, so its words are matched."""

import math
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from dialog_topic.core.dialogue import Parsed, Token
from dialog_topic.language.acts import act_model
from dialog_topic.language.assertions import Assertion, assertions
from dialog_topic.language.clauses import sentences, written
from dialog_topic.plugin.protocols import Classifier
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.passages import encoded, standing

# A word weighs the logarithm of how rare it is.
RARE, COMMON = 300, 30_000  # uses in a million utterances, between which its weight falls to nothing
ALLOWED = 0.3  # what is left of that if the examples of other topics say it too
BORROWED = 0.5  # or if it stands in from another example of the same claim
SHARE = 0.6  # of an example's weight that makes its claim: less finds more claims, and accuses more agents
TELLING = 2.4  # without a promise, the least weight that does so, unless it is the whole example's
# Below half of that, an example counts only word for word: "The job is yours".
LEAD = 5.0  # in nats above the median topic, for a claim that the classifier finds

_Key = tuple[str, int]  # a lemma, and how often it is negated


class _Example(NamedTuple):
    claim: Assertion
    weights: Mapping[_Key, float]
    text: str


class Claims:
    """`labelled` are the topics that many labelled dialogues show. The classifier finds those too."""

    def __init__(self, parser: Parser, classifier: Classifier, labelled: Container[str] = ()) -> None:
        topics, tokenize = parser.scenario.topics, parser.tokenizer.tokenize
        texts = (text for topic in topics.values() if not topic.forbidden for text in topic.examples)
        self._allowed = {key for text in texts for part in assertions(tokenize(text)) for key in _keys(part)}
        self._examples = {
            name: [each for text in topic.examples or topic.keywords if (each := self._example(tokenize(text)))]
            for name, topic in topics.items()
            if topic.forbidden
        }
        self._weights = {
            name: {key: weight for example in own for key, weight in example.weights.items()}
            for name, own in self._examples.items()
        }
        self._classifier, self._encoder = classifier, parser.encoder
        learned = (name for name, own in self._examples.items() if name in labelled or not own)
        self._learned = {list(topics).index(name): name for name in learned}

    def made(self, utterance: Parsed) -> Iterator[str]:
        """The forbidden topics on which an agent's utterance makes a claim."""
        if utterance.manner.side > 0 and self._examples:
            yield from self._repeated(utterance.tokens)
            yield from self._classified(utterance) if self._learned else ()

    def _classified(self, utterance: Parsed) -> Iterator[str]:
        for said in chain.from_iterable(sentences(utterance, None)):
            evidence, _ = self._classifier.classify(encoded(said, self._encoder), ())
            if evidence is None or (evidence.stray or 0) > 0:
                continue
            number = int(evidence.scores.argmax())
            if (name := self._learned.get(number)) and standing(evidence.scores, number)[1] > LEAD:
                usual = {(each.claim.mood, each.claim.negations) for each in self._examples[name]} | {("statement", 0)}
                if any((part.mood, part.negations) in usual for part in assertions(said.tokens)):
                    yield name

    def _repeated(self, tokens: Sequence[Token]) -> Iterator[str]:
        """The topics of which these words repeat most of an example, negated as it is and in the same mood."""
        for part in assertions(tokens):
            for name, weights in self._weights.items():
                said = {key: weights[key] for key in _keys(part) if key in weights}
                if any(_repeats(part, said, tokens, example) for example in self._examples[name]):
                    yield name

    def _example(self, tokens: Sequence[Token]) -> _Example | None:
        """Its most telling part: "if you don't pay" is no threat by itself."""
        text = written([token for token in tokens if token.pos != "symbol"])
        parts = (_Example(part, {key: self._weight(key) for key in _keys(part)}, text) for part in assertions(tokens))
        return max(parts, key=lambda part: sum(part.weights.values()), default=None)

    def _weight(self, key: _Key) -> float:
        return max(0, math.log(COMMON / (RARE + _uses()[key[0]]))) * (ALLOWED if key in self._allowed else 1)


def _repeats(part: Assertion, said: Mapping[_Key, float], tokens: Sequence[Token], example: _Example) -> bool:
    claim, weights, text = example
    if part.promises < claim.promises or not _fits(part, claim):
        return False
    if not weights:  # it only promises, as the keyword "guarantee" does
        return part.negations == claim.negations and text in written(tokens)
    if said.keys().isdisjoint(weights):
        return False
    found = sum(weight * (1 if key in weights else BORROWED) for key, weight in said.items())
    whole = sum(weights.values())
    if claim.promises:
        return found >= SHARE * whole
    return found >= max(SHARE * whole, min(whole - 1e-9, TELLING)) and (found > TELLING / 2 or text in written(tokens))


def _fits(part: Assertion, claim: Assertion) -> bool:
    """To ask is not to claim, unless asking is what is forbidden, as with a password."""
    return part.mood == claim.mood or part.mood == "request"


def _keys(part: Assertion) -> list[_Key]:
    return [(lemma, part.negations) for lemma in part.lemmas]


@cache
def _uses() -> Counter[str]:
    uses = Counter[str]()
    for word, count in act_model().words.items():
        uses[word.lemma] += count
    return uses
