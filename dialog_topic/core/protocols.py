"""What each kind of component must do. `plugin.conformance` checks a component against this."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self, runtime_checkable

from dialog_topic.core.corpus import Corpus
from dialog_topic.core.dialogue import Floats, Parsed, Token
from dialog_topic.core.evidence import Evidence, Trial
from dialog_topic.core.hmm import Hmm

State = Mapping[str, Any]
"""What a component has learned: each value is JSON data or a NumPy array."""

Memory = tuple[float | Floats, ...]
"""What a component carries from one turn of a conversation to the next: of fixed size, and `()` at the start."""


class Step(NamedTuple):
    """A segmenter's answer to one utterance."""

    belief: Floats
    """(topics,) The probability of each topic, given everything so far."""
    weights: Floats
    """(topics, topics) The weight of going from topic i to topic j here, evidence included, for Viterbi."""
    memory: Memory


class Tokenizer(Protocol):
    """Text to words. It is shared between threads."""

    def __init__(self, words: Sequence[str] = ()) -> None:
        """`words` are to be kept whole."""

    def tokenize(self, text: str) -> list[Token]: ...


class Encoder(Protocol):
    """Texts to dense vectors. It is shared between threads."""

    option: str
    """The option that makes this same encoder again; a model file keeps it."""

    def __init__(self, option: str | None = None, sample: Sequence[str] = ()) -> None:
        """`option` follows the colon in `--encoder name:option`; without one, `sample` shows the language."""

    def encode(self, texts: Sequence[str]) -> Floats:
        """(texts, dimensions), each row of length 1."""


class Classifier(Protocol):
    """One utterance to evidence. It never changes once made."""

    @property
    def state(self) -> State: ...

    def __init__(self, state: State) -> None: ...

    @classmethod
    def fit(cls, corpus: Corpus) -> Self: ...

    def classify(self, utterance: Parsed, memory: Memory) -> tuple[Evidence | None, Memory]:
        """The evidence is None for an utterance that tells nothing."""


@runtime_checkable
class Explainer(Protocol):
    """A classifier that can say why."""

    def explain(self, utterance: Parsed, topic: int) -> Mapping[str, float]:
        """How much each word of the utterance speaks for a topic."""


class Segmenter(Protocol):
    """The evidence so far to a belief in each topic. It never changes once made."""

    @property
    def state(self) -> State: ...

    @property
    def hmm(self) -> Hmm:
        """The script as an HMM over each utterance's best topic, for `turn.next` and the audit's fit."""

    def __init__(self, state: State) -> None: ...

    @classmethod
    def fit(cls, corpus: Corpus, trials: Sequence[Trial]) -> Self:
        """`trials` show how the classifier behaves on dialogues that it has not seen. There may be none."""

    def step(self, evidence: Evidence | None, memory: Memory) -> Step: ...
