"""Checks for the components that work without topics or labels."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

from dialog_topic.core.dialogue import Parsed
from dialog_topic.plugin.conformance import sample
from dialog_topic.plugin.conformance.rules import expect, must, must_have
from dialog_topic.plugin.conformance.sample import AWKWARD


def check_extractor(extractor: Any, encoder: str | None = None) -> None:
    """`encoder` names an installed one, for an extractor that needs vectors."""
    must_have(extractor, "extract")
    dialogues = [dialogue.utterances for dialogue in sample.corpus(encoder).dialogues]
    awkward = [*dialogues, sample.parse(AWKWARD, encoder=encoder), dialogues[0][:1]]
    with must(extractor, "give each utterance a cluster number or None"):
        found = _clusters(extractor, dialogues, None)
        _clusters(extractor, awkward, None)
    with must(extractor, "find some cluster, and no more than are asked for"):
        numbers = set(_clusters(extractor, dialogues, 2)) - {None}
        expect(1 <= len(numbers) <= 2, f"{len(numbers)} when asked for 2")
    with must(extractor, "give the same answer every time"):
        expect(_clusters(extractor, dialogues, None) == found, "it changed")


def check_splitter(splitter: Any, encoder: str | None = None) -> None:
    """For a segmenter that needs no topics. `encoder` names an installed one, if it needs vectors."""
    must_have(splitter, "split")
    said = sample.corpus(encoder).dialogues[0].utterances
    with must(splitter, "give the start of each segment, in order and from 0"):
        for utterances in (said, said[:1], said[:2], [said[0]] * 20, sample.parse(AWKWARD, encoder=encoder)):
            starts = splitter().split(utterances)
            expect(all(isinstance(start, Integral) for start in starts), starts)
            expect(starts == sorted(set(starts)) and starts[:1] == [0] and starts[-1] < len(utterances), starts)
    with must(splitter, "give no segments for no utterances"):
        expect((starts := splitter().split([])) == [], starts)
    with must(splitter, "give the same answer every time"):
        expect(splitter().split([*said] * 5) == splitter().split([*said] * 5), "it changed")


def _clusters(extractor: Any, dialogues: Sequence[Sequence[Parsed]], topics: int | None) -> list[int | None]:
    found = extractor().extract(dialogues, topics)
    expect(list(map(len, found)) == list(map(len, dialogues)), f"lists of lengths {list(map(len, found))}")
    numbers = [number for each in found for number in each]
    for number in numbers:
        expect(number is None or (isinstance(number, Integral) and int(number) >= 0), repr(number))
    return numbers
