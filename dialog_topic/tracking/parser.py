"""The first step of the loop: from what was said to what components see."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from dialog_topic.core import limits
from dialog_topic.core.dialogue import Dialogue, Floats, Manner, Parsed, Token, Utterance
from dialog_topic.core.errors import TranscriptError
from dialog_topic.core.progress import progress
from dialog_topic.language.acts import analyse
from dialog_topic.language.names import Roles
from dialog_topic.language.spelling import Spelling
from dialog_topic.plugin.protocols import Encoder, Tokenizer
from dialog_topic.plugin.registry import registry
from dialog_topic.scenario.scenario import Scenario

BATCH = 1000  # texts for an encoder at a time


class Parser:
    """The tokenizer, encoder and roles that a scenario asks for. `sample` shows an encoder the language."""

    def __init__(self, scenario: Scenario, sample: Sequence[str] = (), spelling: Spelling | None = None) -> None:
        self.spelling = spelling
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

    def parse(self, text: str, speaker: str | None = None, before: Manner | None = None) -> Parsed:
        """`before` is the manner of the utterance before, if there was one."""
        if len(text) > limits.UTTERANCE_CHARACTERS:
            _check(text)
        vector = self.encoder.encode([text])[0] if self.encoder else None
        return analyse(text, self._restore(self.tokenizer.tokenize(text)), speaker, self.role(speaker), vector, before)

    def parse_all(self, utterances: Sequence[Utterance]) -> list[Parsed]:
        """One dialogue. An encoder gets all its texts in one batch."""
        return self._parse_dialogue(utterances, self._vectors(utterances))

    def parse_dialogues(self, dialogues: Sequence[Dialogue]) -> list[list[Parsed]]:
        """A whole corpus. An encoder's batches ignore where dialogues end."""
        flat = [utterance for dialogue in dialogues for utterance in dialogue.utterances]
        vectors = chain.from_iterable(self._vectors(flat[n : n + BATCH]) for n in range(0, len(flat), BATCH))
        return [self._parse_dialogue(dialogue.utterances, vectors) for dialogue in progress(dialogues, "tokenising")]

    def _vectors(self, utterances: Sequence[Utterance]) -> Iterable[Floats | None]:
        texts = [_check(utterance.text) for utterance in utterances]
        return self.encoder.encode(texts) if self.encoder and texts else [None] * len(texts)

    def _parse_dialogue(self, utterances: Sequence[Utterance], vectors: Iterable[Floats | None]) -> list[Parsed]:
        """One stage at a time, which keeps its tables in the processor's cache."""
        words = [self.tokenizer.tokenize(utterance.text) for utterance in utterances]
        parsed: list[Parsed] = []
        for u, tokens, vector in zip(utterances, list(map(self._restore, words)), vectors):
            before = parsed[-1].manner if parsed else None
            parsed.append(analyse(u.text, tokens, u.speaker, self.role(u.speaker), vector, before))
        return parsed

    def _restore(self, tokens: list[Token]) -> list[Token]:
        return self.spelling.restore(tokens) if self.spelling else tokens


def _check(text: str) -> str:
    if len(text) > limits.UTTERANCE_CHARACTERS:
        limit = limits.UTTERANCE_CHARACTERS
        raise TranscriptError(f"an utterance of {len(text):,} characters is over the limit of {limit:,}; split it")
    return text
