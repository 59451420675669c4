"""What each kind of component must do. `plugin.conformance` checks a component against this.

Where the user writes `name:option`, a component's `fit`, or else its constructor, also gets the keyword `option`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Protocol, Self, cast, runtime_checkable

from dialog_topic.core.dialogue import Dialogue, Floats, Parsed, Token, Utterance
from dialog_topic.core.evidence import Evidence, Memory, State, Step, Trial
from dialog_topic.files.transcript_file import TranscriptFile
from dialog_topic.scenario.corpus import Corpus
from dialog_topic.sequence.hmm import Hmm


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
    """One utterance to evidence. It never changes once made.

    One that is slow to fit may set `out_of_fold = False`. It is then fitted once, and its scores are not calibrated.
    """

    @property
    def state(self) -> State: ...

    def __init__(self, state: State) -> None: ...

    @classmethod
    def fit(cls, corpus: Corpus) -> Self: ...

    def classify(self, utterance: Parsed, memory: Memory) -> tuple[Evidence | None, Memory]:
        """The evidence is None for an utterance that says nothing about its topic."""


@runtime_checkable
class BatchClassifier(Protocol):
    """A classifier that is quicker on a whole dialogue."""

    def classify_all(self, utterances: Sequence[Parsed]) -> Sequence[Evidence | None]:
        """What `classify` would give for each utterance in turn."""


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


class ActSegmenter(Protocol):
    """A segmenter that also reads what each utterance does."""

    def follow(self, utterance: Parsed, evidence: Evidence | None, memory: Memory) -> Step:
        """The loop calls this in place of `step`."""


class BatchSegmenter(Protocol):
    """A segmenter that is quicker on a whole dialogue."""

    def follow_all(self, utterances: Sequence[Parsed], evidence: Sequence[Evidence | None]) -> Iterable[Step]:
        """What `follow` or `step` would give for each utterance in turn."""


@runtime_checkable
class Extractor(Protocol):
    """Groups the utterances of a corpus by topic. It is made with no arguments, and always gives the same answer."""

    def extract(self, dialogues: Sequence[Sequence[Parsed]], topics: int | None = None) -> list[list[int | None]]:
        """A cluster number, or None, for each utterance. There are at most `topics` clusters, if that is given."""


@runtime_checkable
class Splitter(Protocol):
    """A segmenter that needs no topics: it only says where they change. It is made with no arguments."""

    def split(self, utterances: Sequence[Parsed]) -> list[int]:
        """The index at which each segment starts, in order and from 0; empty if there are no utterances."""


@runtime_checkable
class Reader(Protocol):
    """Turns one kind of file into dialogues. It is made with no arguments."""

    @property
    def suffixes(self) -> Collection[str]:
        """Those of the files to pick up from a folder, in lower case, such as ".vtt"."""

    def claims(self, file: TranscriptFile) -> bool:
        """Whether the file is of this kind. Plugins are asked first, so judge by `suffix` or `head` if you can."""

    def read(self, file: TranscriptFile) -> Iterable[Dialogue]:
        """The file's dialogues. An empty `id` or `source` is filled in from the file's name."""


@runtime_checkable
class LiveReader(Reader, Protocol):
    """A reader that can also take standard input a line at a time."""

    def follow(self, lines: Iterable[str], speakers: Iterable[str] = ()) -> Iterator[Utterance | None]:
        """Each utterance as it arrives; None ends a dialogue. `speakers` are names that are known beforehand."""


class Writer(Protocol):
    """A language model. Nothing is sent to one unless the user names it."""

    def __init__(self, option: str | None = None) -> None:
        """`option` follows the colon in `--writer name:option`."""

    def write(self, prompt: str) -> str:
        """Its answer to a prompt. It raises a PluginError if there is none, after any retries of its own."""


def classify_all(classifier: Classifier, utterances: Sequence[Parsed]) -> Sequence[Evidence | None]:
    """The evidence of each utterance of one dialogue."""
    if hasattr(classifier, "classify_all"):
        return cast(BatchClassifier, classifier).classify_all(utterances)
    memory: Memory = ()
    found = []
    for utterance in utterances:
        evidence, memory = classifier.classify(utterance, memory)
        found.append(evidence)
    return found


def follow_all(
    segmenter: Segmenter, utterances: Sequence[Parsed], evidence: Sequence[Evidence | None]
) -> Iterator[Step]:
    """The step at each utterance of one dialogue."""
    if hasattr(segmenter, "follow_all"):
        yield from cast(BatchSegmenter, segmenter).follow_all(utterances, evidence)
        return
    memory: Memory = ()
    for each in zip(utterances, evidence):
        step = follower(segmenter)(*each, memory)
        memory = step.memory
        yield step


def follower(segmenter: Segmenter) -> Callable[[Parsed, Evidence | None, Memory], Step]:
    """A segmenter's `follow`, or its `step` in the same form."""
    if hasattr(segmenter, "follow"):
        return cast(ActSegmenter, segmenter).follow
    return lambda _, evidence, memory: segmenter.step(evidence, memory)
