"""The shift gate: how likely the topic is to change here, from this utterance, the one before, and who spoke."""

import math
from collections.abc import Mapping, Sequence
from operator import mul
from typing import cast
from zlib import crc32

from dialog_topic.core.dialogue import Parsed
from dialog_topic.core.evidence import Memory
from dialog_topic.language.cues import announces_shift, asks

# What each cue adds to the log-odds of a shift until dialogues teach otherwise: after the other side, and the same.
CUES = {
    "always": (-1.1, -0.7),
    "agent speaks": (0.0, 0.0),
    "announces a shift": (2.0, 2.0),
    "asks": (0.0, 0.0),
    "answers a question": (-2.0, 0.0),
    "length": (0.5, 0.5),
}
SIDE, ASKS, ANSWERS = 1, 3, 4  # their places above
SIDES = {"agent": 1.0, "user": -1.0}

# For guessing the side of a speaker whose name is unknown, or missing.
WORDS_TELL = 0.75  # the weight of the utterance's own words
NAMES_TELL = 0.98  # how surely one name stays on one side, and another is on the other
TURNS_TELL = 0.5  # how surely speakers without names take turns: more harms a bot that feeds one side only
SURE_SIDE = 0.3  # how far two guessed sides must agree to count as one speaker


def cues(utterance: Parsed, side: float, asked: float) -> tuple[float, ...]:
    """The value of each of CUES. `asked` is whether the utterance before was a question."""
    length = math.log((1 + len(utterance.text)) / 30)
    return 1.0, side, float(announces_shift(utterance.text)), float(asks(utterance.text)), asked, min(length, 0.5)


class Gate:
    """There are two gates: one for when the speakers take turns, and one for when the same side speaks again."""

    COLUMNS = 5  # the words' share in each gate for this utterance, the same for the next, and who seems to speak

    def __init__(self, sides: Mapping[str, float], weights: Sequence[Sequence[float]]) -> None:
        self._sides, self._weights = sides, weights

    def open(self, utterance: Parsed, columns: list[float], memory: Memory) -> tuple[float, bool, Memory]:
        """The probability of a shift, and whether the same side spoke last."""
        name = utterance.role or utterance.speaker or ""
        speaker, seems = crc32(name.encode(errors="replace")), WORDS_TELL * columns[4]
        speaker_before, side_before, asked, *carried = cast("tuple[float, ...]", memory) or (0, 0, 0, 0, 0)
        side = self._sides.get(name)
        if speaker and speaker_before:
            same = speaker == speaker_before
            follows = NAMES_TELL if same else -NAMES_TELL
        else:
            same, follows = (side or math.tanh(seems)) * side_before > SURE_SIDE, -TURNS_TELL
        side = side or math.tanh(seems + math.atanh(follows * side_before))
        values = cues(utterance, side, asked)
        odds = sum(map(mul, self._weights[same], values)) + columns[same] + carried[same]
        return 0.5 + math.tanh(odds / 2) / 2, same, (speaker, side, values[ASKS], columns[2], columns[3])
