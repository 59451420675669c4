"""From raw dialogues to a draft scenario."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, pairwise

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.scenario import Scenario, Topic
from dialog_topic.discovery.keywords import keywords, title
from dialog_topic.discovery.result import Discovery, Finding, Place
from dialog_topic.plugin.registry import registry
from dialog_topic.tracking.parser import Parser


def discover(
    dialogues: Iterable[Dialogue],
    scenario: Scenario | None = None,
    *,
    topics: int | None = None,
    method: str | None = None,
) -> Discovery:
    """Find the topics of some dialogues, and draft a scenario of them."""
    dialogues, scenario = tuple(dialogues), scenario or Scenario()
    parsed = Parser(scenario).parse_dialogues(dialogues)
    labels = registry().get("extractor", method or scenario.extractor or "default")().extract(parsed, topics)
    members: dict[int, list[Place]] = {}
    for d, row in enumerate(labels):
        for u, label in enumerate(row):
            members.setdefault(label, []).append(Place(d, u))
    order = sorted(members, key=lambda label: -len(members[label]))
    best = keywords([[parsed[d][u] for d, u in members[label]] for label in order])
    ids = {label: f"{next(iter(words), 'topic')}-{label}" for label, words in zip(order, best)}
    assignments = tuple(tuple(ids[label] for label in row) for row in labels)
    moves = Counter(move for row in assignments for move in pairwise(topic for topic, _ in groupby(row)))
    drafted, found = dict(scenario.topics), {name: Finding(0, False, {}) for name in scenario.topics}
    for label, words in zip(order, best):
        places = {parsed[d][u].text: Place(d, u) for d, u in members[label][:8]}
        after = tuple(b for (a, b), _ in moves.most_common() if a == ids[label])[:3]
        drafted[ids[label]] = Topic(title(words), tuple(places), tuple(words), after)
        found[ids[label]] = Finding(len(members[label]), True, places)
    return Discovery(replace(scenario, topics=drafted), found, dict(moves.most_common()), dialogues, assignments)
