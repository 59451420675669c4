"""Masking by a scenario, which says who the agents are and which words are its own."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from random import Random

from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.language.names import Roles
from dialog_topic.language.personal_data import MASK, Masking, mask_dialogue, stand_in
from dialog_topic.scenario.scenario import Scenario


def masked(scenario: Scenario, dialogue: Dialogue, *, keep_operators: bool = True) -> Dialogue:
    """A dialogue to show to a person."""
    return mask_dialogue(dialogue, Roles(scenario.speakers), keep=_own_words(scenario), keep_operators=keep_operators)


def masked_text(scenario: Scenario, text: str) -> str:
    """An example or a note, which stands in no dialogue."""
    return Masking(keep=_own_words(scenario))(Utterance(text)).text


def live_masking(scenario: Scenario) -> Masking:
    """The same for utterances as they arrive, so without what later ones would tell."""
    return Masking(Roles(scenario.speakers), _own_words(scenario))


def masked_for_training(scenario: Scenario, dialogues: Iterable[Dialogue]) -> tuple[Scenario, list[Dialogue]]:
    """What a model may learn from and store. Examples are masked too, since they are often pasted from logs."""
    role, keep = Roles(scenario.speakers), _own_words(scenario)
    topics = {
        name: replace(topic, examples=tuple(_learnable(text, keep) for text in topic.examples))
        for name, topic in scenario.topics.items()
    }
    cover = partial(_stranger, Random(0))
    learnable = [mask_dialogue(each, role, keep=keep, keep_operators=False, cover=cover) for each in dialogues]
    return replace(scenario, topics=topics), learnable


def _stranger(random: Random, value: str) -> str:
    """A name in Latin script is replaced by a new word each time, since that is what a model will meet."""
    return covered if (covered := stand_in(value)) != MASK else "".join(random.choices("bdfgkpqvxz", k=6))


def _learnable(example: str, keep: tuple[str, ...]) -> str:
    return Masking(keep=keep, cover=stand_in)(Utterance(example)).text


def _own_words(scenario: Scenario) -> tuple[str, ...]:
    return (*scenario.words, *(keyword for topic in scenario.topics.values() for keyword in topic.keywords))
