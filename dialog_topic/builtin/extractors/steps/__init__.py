"""The steps of a script: what the agent says or asks in call after call, each with the replies that it gets."""

from collections.abc import Sequence

from threadpoolctl import threadpool_limits

from dialog_topic.builtin.extractors.answers import by_dialogue, check_count
from dialog_topic.builtin.extractors.steps.exchanges import Exchanges
from dialog_topic.builtin.extractors.steps.grouping import group
from dialog_topic.core.dialogue import Parsed


class StepExtractor:
    def extract(self, dialogues: Sequence[Sequence[Parsed]], topics: int | None = None) -> list[list[int | None]]:
        check_count(topics)
        if not any(dialogues):
            return [[] for _ in dialogues]
        with threadpool_limits(1):  # threads add numbers up in any order, and the last digit can move a border
            exchanges = Exchanges.of([dialogue for dialogue in dialogues if dialogue])
            return by_dialogue(group(exchanges, topics)[exchanges.of_utterance], dialogues)
