"""One dialogue's segments, found and named with no topics to go by."""

from dataclasses import dataclass
from itertools import pairwise

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import PluginError
from dialog_topic.discovery.keywords import keywords, title
from dialog_topic.plugin.protocols import Splitter
from dialog_topic.plugin.registry import registry
from dialog_topic.scenario.masking import masked
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.tracking.parser import Parser


@dataclass(frozen=True)
class Passage:
    """A segment of a dialogue, `utterances[start:end]`, named by its keywords, which hold no personal data."""

    start: int
    end: int
    name: str
    keywords: tuple[str, ...]


def segment(dialogue: Dialogue, scenario: Scenario | Parser | None = None) -> list[Passage]:
    """Split a dialogue where its topic shifts.

    A scenario supplies only speakers, words and components. For many dialogues, pass one `Parser` made from it.
    """
    if isinstance(scenario, Parser):
        parser = scenario
    else:
        parser = Parser(scenario or Scenario(), [utterance.text for utterance in dialogue.utterances])
    name = parser.scenario.segmenter or "shifts"
    if not issubclass(registry().get("segmenter", name), Splitter):
        raise PluginError(f'the segmenter "{name}" needs topics; give a scenario that has some, or use "shifts"')
    utterances = parser.parse_all(dialogue.utterances)
    spans = list(pairwise([*registry().make("segmenter", name).split(utterances), len(utterances)]))
    hidden = zip(utterances, masked(parser.scenario, dialogue, keep_operators=False).utterances)
    utterances = [was if was.text == now.text else parser.parse(now.text, was.speaker) for was, now in hidden]
    found = keywords([utterances[start:end] for start, end in spans])
    return [
        Passage(start, end, title(best) or f"segment {number}", tuple(best))
        for number, ((start, end), best) in enumerate(zip(spans, found), 1)
    ]
