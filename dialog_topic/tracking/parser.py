"""The first step of the loop: from what was said to what components see."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from dialog_topic.core import limits
from dialog_topic.core.dialogue import Dialogue, Parsed, Utterance
from dialog_topic.core.errors import TranscriptError
from dialog_topic.core.progress import progress
from dialog_topic.language.names import Roles
from dialog_topic.plugin.protocols import Encoder, Tokenizer
from dialog_topic.plugin.registry import registry
from dialog_topic.scenario.scenario import Scenario


class Parser:
    """The tokenizer, encoder and roles that a scenario asks for. `sample` shows an encoder the language."""

    def __init__(self, scenario: Scenario, sample: Sequence[str] = ()) -> None:
        self.role = Roles(scenario.speakers)
        self.tokenizer: Tokenizer = registry().make("tokenizer", scenario.tokenizer or "default", scenario.words)
        self.encoder: Encoder | None = None
        if scenario.encoder:
            name, _, option = scenario.encoder.partition(":")
            encoder: Encoder = registry().make("encoder", name, option or None, sample)
            self.encoder, scenario = encoder, replace(scenario, encoder=f"{name}:{encoder.option}")
        self.scenario = scenario
        """The scenario, with the encoder's choice of model written in."""

    def __reduce__(self) -> tuple[Any, ...]:
        return Parser, (self.scenario,)  # taggers do not pickle

    def parse(self, text: str, speaker: str | None = None) -> Parsed:
        _check(text)
        vector = self.encoder.encode([text])[0] if self.encoder else None
        return Parsed(text, self.tokenizer.tokenize(text), speaker, self.role(speaker), vector)

    def parse_all(self, utterances: Sequence[Utterance]) -> list[Parsed]:
        """Like `parse`, but an encoder gets all the texts in one batch."""
        texts = [_check(utterance.text) for utterance in utterances]
        vectors = self.encoder.encode(texts) if self.encoder and texts else [None] * len(texts)
        return [
            Parsed(u.text, self.tokenizer.tokenize(u.text), u.speaker, self.role(u.speaker), vector)
            for u, vector in zip(utterances, vectors)
        ]

    def parse_dialogues(self, dialogues: Sequence[Dialogue]) -> list[list[Parsed]]:
        """A whole corpus, in batches that ignore where dialogues end."""
        flat = [utterance for dialogue in dialogues for utterance in dialogue.utterances]
        batches = (self.parse_all(flat[n : n + 1000]) for n in progress(range(0, len(flat), 1000), "tokenising"))
        parsed = (utterance for batch in batches for utterance in batch)
        return [[next(parsed) for _ in dialogue.utterances] for dialogue in dialogues]


def _check(text: str) -> str:
    if len(text) > limits.UTTERANCE_CHARACTERS:
        limit = limits.UTTERANCE_CHARACTERS
        raise TranscriptError(f"an utterance of {len(text):,} characters is over the limit of {limit:,}; split it")
    return text
