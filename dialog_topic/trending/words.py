"""How each word of a dialogue was used: whether the tracker was in doubt there, and whether it raised a subject."""

import math
from collections import defaultdict
from collections.abc import Sequence

from dialog_topic.core.dialogue import CONTENT, Parsed, Token
from dialog_topic.language.acts import has_subject
from dialog_topic.language.terms import is_calendar_word, is_stop_word
from dialog_topic.tracking.replay import Heard

# What a use of a word adds to the log-odds that the word names a subject.
OPENING = 6.0  # in an utterance that opens a topic
REPEATED = 3.0  # again in the same dialogue
NOUN = 3.0

REQUESTED = "?"  # marks a second copy of each word in a request: people may long have said what they now ask for
LEAST_DOUBT = 0.04  # added to each probability, so that differences between near certainties count for little

Use = tuple[float, float]
"""Of a word in one dialogue: its doubt, the log-probability that the tracker had no right topic where it was said, and
its salience, the log-odds up to a constant that it names what was talked about."""


def uses(heard: Sequence[Heard]) -> dict[str, Use]:
    """By lemma."""
    said: defaultdict[str, list[Use]] = defaultdict(list)
    for each in heard:
        if has_subject(utterance := each.parsed):
            doubt, opening = math.log(1 - each.turn.confidence + LEAST_DOUBT), opens(utterance)
            for lemma, pos in {token.lemma: token.pos for token in content(utterance)}.items():
                said[lemma].append(use := (doubt, OPENING * opening + NOUN * (pos in ("noun", "name"))))
                if utterance.manner.act == "request":
                    said[REQUESTED + lemma].append(use)
    return {word: each[0] if len(each) == 1 else _merged(each) for word, each in said.items()}


def lemma_of(word: str) -> str:
    return word.removeprefix(REQUESTED)


def content(utterance: Parsed) -> list[Token]:
    """The words that can say what an utterance is about. A month's name is new every month, and says nothing."""
    return [t for t in utterance.tokens if t.pos in CONTENT and not is_stop_word(t) and not is_calendar_word(t)]


def opens(utterance: Parsed) -> float:
    """The probability that it opens a topic."""
    return 0.5 + math.tanh(utterance.shift / 2) / 2


def _merged(uses: Sequence[Use]) -> Use:
    doubts, saliences = zip(*uses)
    return sum(doubts) / len(doubts), max(saliences) + REPEATED
