"""What each dialogue is to be like. Left to itself, a model writes the same polite call about the same few topics."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil
from random import Random
from typing import NamedTuple

MENTIONS = 4  # dialogues that each topic should come up in: more teaches more wordings, in longer dialogues
FEWEST_TOPICS, MOST_TOPICS = 3, 6  # in a dialogue

OPENINGS = (
    "the user speaks first and goes straight to the point, with no greeting",
    "the agent speaks first",
    "the user speaks first",
)
STYLES = (
    "is casual and brief, as in a text message",
    "is polite, and explains the situation before asking",
    "describes what they need without ever using the usual word for it",
    "is in a hurry, and speaks in fragments",
    "is unsure, and asks many follow-up questions",
    "is annoyed",
    "rambles, with the fillers and self-corrections of real speech",
)


class Brief(NamedTuple):
    topics: tuple[str, ...]
    opening: str
    style: str


def briefs(topics: Sequence[str], dialogues: int) -> Iterator[Brief]:
    """Briefs without end, always the same. Topics are dealt like cards, so rare ones come up as often as any."""
    size = min(len(topics), MOST_TOPICS, max(FEWEST_TOPICS, ceil(MENTIONS * len(topics) / dialogues)))
    random = Random(0)
    deck: list[str] = []
    for number in count():
        if len(set(deck)) < size:
            deck += random.sample(topics, len(topics))
        hand = tuple(dict.fromkeys(deck))[:size]
        for topic in hand:
            deck.remove(topic)
        yield Brief(hand, OPENINGS[number % len(OPENINGS)], STYLES[number % len(STYLES)])
