"""Masking by a scenario, which says who the agents are and which words are its own."""

from collections.abc import Iterable
from dataclasses import replace

from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.language.names import Roles
from dialog_topic.language.personal_data import mask_dialogue, stand_in
from dialog_topic.scenario.scenario import Scenario


def masked(scenario: Scenario, dialogue: Dialogue) -> Dialogue:
    """A dialogue to show to a person."""
    return mask_dialogue(dialogue, Roles(scenario.speakers), keep=_own_words(scenario))


def masked_for_training(scenario: Scenario, dialogues: Iterable[Dialogue]) -> tuple[Scenario, list[Dialogue]]:
    """What a model may learn from and store. Examples are masked too, since they are often pasted from logs."""
    role, keep = Roles(scenario.speakers), _own_words(scenario)

    def learnable(dialogue: Dialogue) -> Dialogue:
        return mask_dialogue(dialogue, role, keep=keep, keep_operators=False, cover=stand_in)

    def example(text: str) -> str:
        return learnable(Dialogue("", (Utterance(text),))).utterances[0].text

    topics = {name: replace(t, examples=tuple(map(example, t.examples))) for name, t in scenario.topics.items()}
    return replace(scenario, topics=topics), list(map(learnable, dialogues))


def _own_words(scenario: Scenario) -> tuple[str, ...]:
    return (*scenario.words, *(keyword for topic in scenario.topics.values() for keyword in topic.keywords))
