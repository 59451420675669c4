"""Splits one dialogue where its topic shifts, with no scenario and no labels."""

from collections.abc import Sequence

from dialog_topic.core.cues import announces_shift
from dialog_topic.core.dialogue import Parsed


class ShiftSplitter:
    def split(self, utterances: Sequence[Parsed]) -> list[int]:
        return [n for n, utterance in enumerate(utterances) if n == 0 or announces_shift(utterance.text)]
