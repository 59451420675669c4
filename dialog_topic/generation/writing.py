"""Asks a writer for dialogues, a few at a time, and keeps those that fit the scenario."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import groupby, islice

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError, PluginError
from dialog_topic.files.transcript_file import TranscriptFile
from dialog_topic.generation.briefs import briefs
from dialog_topic.generation.prompt import MARK, one_line, prompt
from dialog_topic.plugin.registry import blaming, registry
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.transcripts.labels import without_invented_labels

log = logging.getLogger("dialog_topic")

BATCH = 5  # dialogues a request: more repeats the prompt less often, but loses more to a failure or a cut-off answer
PATIENCE = 3  # requests in a row that may bring nothing
QUOTED = 100  # characters of an answer that is of no use


def write(scenario: Scenario, writer: str, total: int, have: Sequence[Dialogue] = ()) -> Iterator[list[Dialogue]]:
    """Each request's new dialogues, until with those that we `have` there are `total`, or it only repeats itself."""
    made, name = registry().make("writer", writer), writer.partition(":")[0]
    to_do = islice(briefs(list(scenario.topics), total), len(have), None)
    seen, missing, fruitless = set(map(_words, have)), total - len(have), 0
    while missing > 0 and fruitless < PATIENCE:
        fruitless += 1
        try:
            with blaming("writer", name):
                answer = made.write(prompt(scenario, list(islice(to_do, min(BATCH, missing)))))
                found = {_words(dialogue): dialogue for dialogue in _dialogues(scenario, answer)}
        except DialogTopicError as error:
            if fruitless == PATIENCE:
                raise
            log.warning("trying again: %s", error)
            continue
        if new := [dialogue for words, dialogue in found.items() if words not in seen][:missing]:
            seen.update(found)
            missing, fruitless = missing - len(new), 0
            yield new


def as_text(dialogue: Dialogue) -> str:
    """In the layout that the prompt asks for."""
    lines = [MARK]
    for topic, utterances in groupby(dialogue.utterances, lambda utterance: utterance.topic):
        lines += [f"[topic: {topic or ''}]", *(f"{u.speaker}: {u.text}" for u in utterances)]
    return "\n".join([*map(one_line, lines), "---\n"])


def _dialogues(scenario: Scenario, answer: str) -> list[Dialogue]:
    file = TranscriptFile("the answer", BytesIO(answer.encode(errors="replace")), "utf-8")
    read = [replace(dialogue, source=file.source) for dialogue in registry().make("reader", "written").read(file)]
    if not read:
        raise PluginError(f'the answer holds no labelled dialogue ("{one_line(answer[:QUOTED])}"); try a larger model')
    return without_invented_labels(scenario, read)


def _words(dialogue: Dialogue) -> tuple[str, ...]:
    return tuple(one_line(utterance.text) for utterance in dialogue.utterances)
