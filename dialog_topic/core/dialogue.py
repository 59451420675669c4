"""Dialogues as they are read, and utterances as components see them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import starmap
from typing import Any, Literal, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Role = Literal["agent", "user"]
Pos = Literal["noun", "name", "number", "verb", "adjective", "adverb", "affix", "function", "filler", "symbol"]
Act = Literal[
    "request",  # raises a subject
    "detail",  # asks the other side for a detail, a choice or consent
    "state",
    "followup",  # asks or says more on the same subject
    "refuse",
    "defer",  # puts off, announces, echoes or points elsewhere
    "answer",
    "close",
    "invite",  # invites any request
    "greet",
    "exclude",  # rules a subject out
    "no",
    "yes",
    "noise",  # a speech recogniser's invention during silence
    "ack",  # acknowledges, or reports with no subject of its own
]
"""A dialogue act. Of an utterance's several, the earliest here is its main one."""

ACTS: tuple[Act, ...] = get_args(Act)
CONTENT: frozenset[Pos] = frozenset({"noun", "name", "verb", "adjective", "adverb"})


@dataclass(frozen=True, slots=True)
class Utterance:
    """One thing said. `topic` is its label, `time` its time stamp, and `line` its place in the file.

    A row of one of `replay`'s tables also has an `index`: its place in the dialogue that it was taken from.
    """

    text: str
    speaker: str | None = None
    topic: str | None = None
    time: str | None = None
    line: int | None = field(default=None, compare=False)
    index: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Dialogue:
    """One conversation. Its `source` (the file) and `id` together identify it. `operator` is the agent who took it.

    Rows of one of `replay`'s tables also have an `origin`: the source of the dialogue that they were taken from.
    """

    id: str
    utterances: tuple[Utterance, ...]
    source: str = ""
    operator: str | None = None
    origin: str = field(default="", compare=False)
    written: bool = False
    """Whether a language model wrote it. It then teaches words, but is never calibrated on or scored."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Plain tuples travel to a worker several times faster than dataclasses do."""
        said = [(u.text, u.speaker, u.topic, u.time, u.line, u.index) for u in self.utterances]
        return _dialogue, (self.id, said, self.source, self.operator, self.origin, self.written)

    def place(self, utterance: Utterance) -> str:
        """Where an utterance stands, for an error message."""
        if self.source and utterance.line:
            return f"{self.source}:{utterance.line}"
        return f'{self.source}{": " if self.source else ""}dialogue "{self.id}"'


def _dialogue(id: str, utterances: list[tuple[Any, ...]], *rest: Any) -> Dialogue:
    return Dialogue(id, tuple(starmap(Utterance, utterances)), *rest)


class Token(NamedTuple):
    """A word: as written (NFKC, lower case), in a normal form shared by its inflections, and its part of speech."""

    surface: str
    lemma: str
    pos: Pos
    reading: str = ""
    """How a Japanese word is said, in kana, if the tokenizer knows."""


class Clause(NamedTuple):
    """The tokens from `start` up to but not including `end`, and what they do."""

    start: int
    end: int
    act: Act
    scores: Sequence[float] = ()
    scale: float = 1.0
    """Each of `ACTS` has its score times this as its log-probability, up to a constant."""

    def probability(self, *acts: Act) -> float:
        """That it is any of these acts."""
        if not self.scores:
            return float(self.act in acts)
        best = max(self.scores)
        weights = [math.exp((score - best) * self.scale) for score in self.scores]
        return sum([weights[ACTS.index(act)] for act in acts]) / sum(weights)


class Manner(NamedTuple):
    """What the shift model needs of an utterance. It holds no text."""

    act: Act = "state"
    """Its main act."""
    last: Act = "state"
    """The act that it leaves the other side with."""
    side: float = 0.0
    """From -1 for the user to 1 for the agent: by role, or else as the words suggest."""
    speaker: int = 0
    """A hash of the speaker's role or name; 0 for none."""
    opens: float = 0.0
    """What its wording adds to the log-odds of a shift."""
    ends: float = 0.0
    """The same for the next utterance."""
    opening: bool = False
    """Whether the talk has not got past greeting and inviting, so that there is nothing yet to follow up."""


class Parsed(NamedTuple):
    """An utterance as components see it: tokenised, encoded if there is an encoder, and without its label."""

    text: str
    tokens: list[Token]
    speaker: str | None = None
    role: Role | None = None
    vector: Floats | None = None
    clauses: Sequence[Clause] = ()
    manner: Manner = Manner()
    shift: float = 0.0
    """The log-odds that the topic changes here, from what this utterance and the one before do."""
    same_speaker: bool = False
    """Whether the same side spoke last."""
    after: Act = "invite"
    """The last act of the utterance before."""
