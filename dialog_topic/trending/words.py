"""How each word of a dialogue was used: whether the tracker was in doubt there, and whether it raised a subject."""

import math
from collections.abc import Sequence

from dialog_topic.core.dialogue import CONTENT, Parsed, Token
from dialog_topic.language.acts import has_subject
from dialog_topic.language.terms import is_calendar_word, is_stop_word
from dialog_topic.tracking.replay import Heard

# What the first use of a word adds to the log-odds that the word names a subject.
OPENING = 4.0  # in an utterance that opens a topic
LASTING = 2.0  # for the logarithm of the length of the stretch that follows
NOUN = 3.0
COPY = -1.0  # as the second copy below

REQUESTED = "?"  # marks a second copy of each word in a request: people may long have said what they now ask for
LEAST_DOUBT = 0.04  # added to each probability, so that differences between near certainties count for little

Use = tuple[float, float]
"""Of a word in one dialogue: its doubt, the mean log-probability that the tracker had no right topic from its first use
to the next shift, and its salience, the log-odds up to a constant that it names what was talked about."""


def uses(heard: Sequence[Heard]) -> dict[str, Use]:
    """By lemma. A tracker may be sure of the wrong topic for a turn, but seldom for a whole stretch."""
    found: dict[str, Use] = {}
    doubts = length = 0.0  # of the stretch ahead, where an utterance counts by the chance that no shift comes first
    for utterance, _, turn, _ in reversed(heard):
        opening = opens(utterance)
        if has_subject(utterance) and utterance.manner.act != "close":  # a farewell is in doubt whatever the topic
            doubts, length = doubts + math.log(1 - turn.confidence + LEAST_DOUBT), length + 1
            for token in content(utterance):
                salience = OPENING * opening + LASTING * math.log1p(length) + NOUN * (token.pos == "noun")
                found[token.lemma] = doubts / length, salience
                if utterance.manner.act == "request":
                    found[REQUESTED + token.lemma] = doubts / length, salience + COPY
        doubts, length = (1 - opening) * doubts, (1 - opening) * length
    return found


def lemma_of(word: str) -> str:
    return word.removeprefix(REQUESTED)


def content(utterance: Parsed) -> list[Token]:
    """The words that can say what an utterance is about. A month's name is new every month, and says nothing."""
    return [t for t in utterance.tokens if t.pos in CONTENT and not is_stop_word(t) and not is_calendar_word(t)]


def opens(utterance: Parsed) -> float:
    """The probability that it opens a topic."""
    return 0.5 + math.tanh(utterance.shift / 2) / 2
