"""Dialogues as they are read, and utterances as components see them."""

from dataclasses import dataclass, field
from itertools import starmap
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Role = Literal["agent", "user"]
Pos = Literal["noun", "name", "number", "verb", "adjective", "adverb", "affix", "function", "filler", "symbol"]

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


class Parsed(NamedTuple):
    """An utterance as components see it: tokenised, encoded if there is an encoder, and without its label."""

    text: str
    tokens: list[Token]
    speaker: str | None = None
    role: Role | None = None
    vector: Floats | None = None
