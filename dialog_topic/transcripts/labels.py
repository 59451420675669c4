"""Matches the labels in transcripts to the scenario's topics."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import replace

from dialog_topic.core import limits
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import TranscriptError, suggest
from dialog_topic.language.names import fold
from dialog_topic.scenario.scenario import Scenario, Topic

log = logging.getLogger("dialog_topic")

NAMES_SHOWN = 10


def with_topics(scenario: Scenario, dialogues: Sequence[Dialogue]) -> Scenario:
    """The scenario or, if it has no topics, one with a topic for each label."""
    return scenario if scenario.topics else replace(scenario, topics=topics_named(dialogues))


def topics_named(dialogues: Sequence[Dialogue], known: Sequence[str] = ()) -> dict[str, Topic]:
    """An empty topic for each known name and each further label, as first spelt."""
    names: dict[str, str] = {}
    for label in dict.fromkeys([*known, *(u.topic for dialogue in dialogues for u in dialogue.utterances)]):
        if label and fold(label):
            names.setdefault(fold(label), label.strip())
    if len(names) > limits.TOPICS:
        raise TranscriptError(f"{len(names):,} different labels is over the limit of {limits.TOPICS:,}; merge some")
    return {name: Topic() for name in names.values()}


def number_labels(scenario: Scenario, dialogues: Sequence[Dialogue]) -> list[list[int | None]]:
    """The number of each utterance's topic. A label is a topic's id, or a title that only one topic has."""
    numbers = _numbers(scenario)
    for dialogue in dialogues:
        for utterance in dialogue.utterances:
            label = utterance.topic or ""
            if label not in numbers:
                if fold(label) not in numbers:
                    remedy = f"add it to the scenario, or {suggest(label, scenario.topics)}"
                    problem = f'{dialogue.place(utterance)}: the label "{label}" is no topic; {remedy}'
                    raise TranscriptError(problem + _other_unknown(dialogues, {*numbers, fold(label)}))
                numbers[label] = numbers[fold(label)]
    return [[numbers[u.topic or ""] for u in dialogue.utterances] for dialogue in dialogues]


def without_invented_labels(scenario: Scenario, dialogues: Sequence[Dialogue]) -> list[Dialogue]:
    """Less what a language model wrote under topics of its own making. A file that has no others is an error."""
    known, written = _numbers(with_topics(scenario, dialogues)), [d for d in dialogues if d.written]
    labelled = [(d, u, fold(u.topic) in known) for d in written for u in d.utterances if u.topic]
    fitting = {dialogue.source for dialogue, _, fits in labelled if fits}
    number_labels(scenario, [dialogue for dialogue, _, fits in labelled if not fits and dialogue.source not in fitting])
    invented = set()
    for dialogue, utterance, fits in labelled:
        if not fits and utterance.topic not in invented:
            invented.add(utterance.topic)
            log.warning(
                '%s: skipped what is labelled "%s", which is no topic', dialogue.place(utterance), utterance.topic
            )
    kept = (
        replace(d, utterances=tuple(u for u in d.utterances if u.topic not in invented)) if d.written else d
        for d in dialogues
    )
    return [d for d in kept if not d.written or any(utterance.topic for utterance in d.utterances)]


def _numbers(scenario: Scenario) -> dict[str, int | None]:
    titles = [fold(topic.title or "") for topic in scenario.topics.values()]
    numbers: dict[str, int | None] = {title: n for n, title in enumerate(titles) if titles.count(title) == 1}
    numbers |= {name.lstrip("0"): n for n, name in enumerate(scenario.topics) if name.isdecimal()}  # Excel's 1 for 01
    numbers |= {fold(name): n for n, name in enumerate(scenario.topics)} | {"": None}
    return numbers


def _other_unknown(dialogues: Sequence[Dialogue], known: Collection[str]) -> str:
    """The rest of the labels that are no topic, so that all can be mended at one go."""
    labels = dict.fromkeys(u.topic or "" for dialogue in dialogues for u in dialogue.utterances)
    unknown = [f'"{label}"' for label in labels if fold(label) not in known]
    named = ", ".join(unknown[:NAMES_SHOWN]) + (", …" if unknown[NAMES_SHOWN:] else "")
    return f" (also unknown: {named})" if unknown else ""
