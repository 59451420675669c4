"""What the page shows of the topics: their rules, their utterances, and how a mixed one might be split."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from dialog_topic.adherence.result import Audit
from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.discovery.drafting import discover
from dialog_topic.discovery.result import Place
from dialog_topic.review.edits import Create, Edit, Items
from dialog_topic.review.logs import Logs
from dialog_topic.review.study import Study
from dialog_topic.scenario.masking import masked_text
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.transcripts.decisions import Decisions

PAGE = 20  # utterances
PARTS = 4  # sought within a topic: with two, one is often a handful of strays
SPLIT_SEGMENTS = 500  # of a topic, among which its parts are sought: more take longer, and find the same


def listing(scenario: Scenario, logs: Logs) -> list[dict[str, Any]]:
    return [
        asdict(topic) | {"id": id, "title": scenario.title(id), "examples": list(_shown(scenario, id, logs))}
        for id, topic in scenario.topics.items()
    ]


def as_filed(edit: Edit, scenario: Scenario, logs: Logs) -> Edit:
    """The edit with each example that the page shows as the file has it, and with each new one masked."""
    known = _shown(scenario, edit.topic, logs) if edit.topic and edit.topic in scenario.topics else {}

    def filed(texts: Sequence[Any]) -> tuple[str, ...]:
        return tuple(each for text in texts for each in known.get(text) or [masked_text(scenario, str(text))])

    if isinstance(edit, Create):
        return replace(edit, examples=filed(edit.examples))
    if isinstance(edit, Items) and edit.field == "examples":
        return replace(edit, items=filed(edit.items))
    return edit


def _shown(scenario: Scenario, id: str, logs: Logs) -> dict[str, list[str]]:
    """A topic's examples, under the text that the page shows for each."""
    shown: dict[str, list[str]] = {}
    for example in scenario.topics[id].examples:
        shown.setdefault(example if logs.unmasked else masked_text(scenario, example), []).append(example)
    return shown


class Usage:
    """Where the scenario's topics come up in the logs, by a study that may be some edits behind."""

    def __init__(self, logs: Logs, scenario: Scenario, decisions: Decisions, study: Study) -> None:
        self._logs, self._scenario, self._decisions, self._study = logs, scenario, decisions, study
        self._now = {id: decisions.successor(id, scenario.topics) for id in [None, *study.scenario.topics]}

    def data(self) -> dict[str, Any]:
        """For each topic that the model knows, its size and any weakness; and the moves between them."""
        sizes = Counter[str | None]()
        for call in self._study.calls:
            sizes.update(map(self._now.__getitem__, call.finals))
        weak = {id: quality.weak for id, quality in self._study.quality.items()}
        moves = Audit(self._study.scenario, self._study.calls).moves
        return {
            "topics": [(id, sizes[id], weak.get(id) if sizes[id] else "unused") for id in self._now.values() if id],
            "moves": [(self._now[a], self._now[b], count) for (a, b), count in moves.items()],
        }

    def utterances(self, topic: str | None, terms: Sequence[str], page: int) -> dict[str, Any]:
        """One page of those that hold every term, in one topic or in any. A wording is listed once."""
        finals = [call.finals for call in self._study.calls]
        places: dict[tuple[str, str | None], list[Place]] = {}
        for d, u in self._logs.search(terms):
            if topic in (None, found := self._now[finals[d][u]]):
                places.setdefault((self._logs.shown[d].utterances[u].text, found), []).append(Place(d, u))
        page = max(0, min(page, (len(places) - 1) // PAGE))
        rows = list(places.items())[page * PAGE : (page + 1) * PAGE]
        return {
            "rows": [self._logs.context(same[0]) | {"topic": found, "times": len(same)} for (_, found), same in rows],
            "total": sum(map(len, places.values())),
            "page": page,
            "pages": -(-len(places) // PAGE),
        }

    def parts(self, topic: str) -> list[dict[str, Any]]:
        """The subjects that discovery finds within a topic, each with the topic's own items that go with it."""
        spans = [(d, s) for d, c in enumerate(self._study.calls) for s in c.segments if self._now[s.topic] == topic]
        spans = spans[:: 1 + len(spans) // SPLIT_SEGMENTS]
        said = {d: self._logs.anonymous(d).utterances for d in {d for d, _ in spans}}
        own = [*_shown(self._scenario, topic, self._logs), *self._scenario.topics[topic].keywords]
        dialogues = [Dialogue("", (Utterance(text),)) for text in own]
        dialogues += [Dialogue("", said[d][s.start : s.end]) for d, s in spans]
        found = discover(dialogues, replace(self._scenario, topics={}, dialogues=(), source=""), topics=PARTS)
        return [
            {
                "title": found.scenario.title(id),
                "size": found.topics[id].size,
                "examples": part.examples,
                "keywords": part.keywords,
                "own": [text for text, row in zip(own, found.assignments) if row == (id,)],
            }
            for id, part in found.scenario.topics.items()
        ]
