"""What discovery hands back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import ScenarioError
from dialog_topic.files import StrPath
from dialog_topic.scenario.scenario import Scenario


class Place(NamedTuple):
    """Where an utterance stands: `dialogues[dialogue].utterances[utterance]`."""

    dialogue: int
    utterance: int


@dataclass(frozen=True)
class Finding:
    """What the dialogues show of one topic. Its title, keywords and examples are in the scenario."""

    size: int
    """How many utterances it has. A known topic may have none."""
    new: bool
    """Whether it is proposed here, and was not in the scenario already."""
    places: Mapping[str, Place]
    """Where each example stands, by its text. A known topic's examples need not occur in the dialogues."""
    coherence: float | None = None
    """From 0 to 1: the correlation, over all segments, between it and its best word. None if it has too few to tell."""
    weak: Literal["mixed", "unstable"] | None = None
    """Why it needs a look: it seems to hold several subjects, or has few segments, or many that are nearer another."""


@dataclass(frozen=True)
class Discovery:
    """A draft scenario, and the evidence for it."""

    scenario: Scenario
    """The known topics as they were, then the new ones: subjects by size, and steps in order."""
    topics: Mapping[str, Finding]
    """By id, in the scenario's order."""
    moves: Mapping[tuple[str, str], int]
    """How often the talk went from one topic to another, commonest first."""
    dialogues: tuple[Dialogue, ...] = field(repr=False)
    assignments: tuple[tuple[str | None, ...], ...] = field(repr=False)
    """Each utterance's topic, a row a dialogue; None where the method assigns none."""
    scripted: bool = False
    """Whether the dialogues seem to follow a script, whose steps `by="steps"` would draft."""

    def records(self) -> Iterator[dict[str, Any]]:
        """A record an utterance, as `--assignments` writes them."""
        for dialogue, topics in zip(self.dialogues, self.assignments):
            for index, (utterance, topic) in enumerate(zip(dialogue.utterances, topics)):
                yield {
                    "source": dialogue.source,
                    "dialogue": dialogue.id,
                    "index": index,
                    "speaker": utterance.speaker,
                    "text": utterance.text,
                    "topic": topic,
                }

    def save(self, path: StrPath, encoding: str | None = None) -> None:
        """Write the scenario in place of any file there. One that came from a file (in `encoding`) keeps its text."""
        from dialog_topic.scenario.editing import save

        source = self.scenario.source
        if Path(source).is_file():
            for name, topic in Scenario.load(source, encoding).topics.items():
                if self.scenario.topics.get(name) != topic:
                    raise ScenarioError(f'{source}: "{name}" has changed since it was loaded; load it and start over')
        save(self.scenario, path, encoding)
