"""Which dialogues a model learned from, so that scoring it on them can be noticed. It keeps hashes, and no text."""

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import ArrayLike, NDArray

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.evidence import State
from dialog_topic.language.normalisation import plain


def remember(dialogues: Sequence[Dialogue]) -> State:
    labelled = _hashes(dialogue for dialogue in dialogues if any(u.topic for u in dialogue.utterances))
    every = np.unique(_hashes(dialogues))
    return {"labelled": np.unique(labelled), "unlabelled": every[~_among(every, labelled)]}


def count_seen(state: State, dialogues: Sequence[Dialogue]) -> tuple[int, int]:
    """How many were learned from with labels, and how many without. An older model remembers none."""
    hashes = _hashes(dialogues)
    labelled, unlabelled = (int(_among(hashes, state.get(key, ())).sum()) for key in ("labelled", "unlabelled"))
    return labelled, unlabelled


def _among(hashes: NDArray[np.uint64], others: ArrayLike) -> NDArray[np.bool_]:
    return np.isin(hashes, others, kind="sort")  # NumPy 2.0's other kind overflows


def _hashes(dialogues: Iterable[Dialogue]) -> NDArray[np.uint64]:
    """Of the letters alone: an export may change the rest, and a number could be found again by trying them all."""
    letters = (re.sub(r"[\W\d]+", "", plain("".join(u.text for u in dialogue.utterances))) for dialogue in dialogues)
    return np.frombuffer(b"".join(blake2b(each.encode(), digest_size=8).digest() for each in letters), "<u8")
