"""A draft scenario and its evidence, as a page to read and share."""

from collections import defaultdict
from functools import cache
from statistics import fmean
from typing import Any

from dialog_topic.core.dialogue import Dialogue
from dialog_topic.discovery.result import Discovery, Place
from dialog_topic.reports.page import render_page
from dialog_topic.scenario.masking import masked, masked_text

CONTEXT = 2  # utterances shown on each side of an example: more explains it better, and takes longer to read
SETBACK = 0.1  # how much earlier in a dialogue a topic may usually come, and still be charted right after another


def render(discovery: Discovery, *, unmasked: bool = False) -> str:
    """The overview, as HTML. Personal data is masked unless `unmasked`."""
    scenario = discovery.scenario
    number = {name: n for n, name in enumerate(scenario.topics)}

    @cache
    def shown(number: int) -> Dialogue:
        return discovery.dialogues[number] if unmasked else masked(scenario, discovery.dialogues[number])

    def example(text: str, place: Place | None) -> tuple[str, dict[str, Any] | None]:
        if place is None:
            return text if unmasked else masked_text(scenario, text), None
        return shown(place.dialogue).utterances[place.utterance].text, context(shown(place.dialogue), place.utterance)

    topics = [
        {
            "id": name,
            "title": scenario.title(name),
            "keywords": topic.keywords,
            "examples": [example(text, found.places.get(text)) for text in topic.examples],
            "next": [number[other] for other in topic.next],
            "size": found.size,
            "new": found.new,
            "weak": found.weak,
        }
        for (name, topic), found in zip(scenario.topics.items(), discovery.topics.values())
    ]
    data = {
        "name": scenario.name,
        "topics": topics,
        "moves": [(number[a], number[b], count) for (a, b), count in discovery.moves.items()],
        "order": [number[name] for name in flow_order(discovery)],
        "dialogues": len(discovery.dialogues),
        "utterances": sum(len(dialogue.utterances) for dialogue in discovery.dialogues),
    }
    return render_page(["flow", "weakness", "discovery"], discovery=data)


def flow_order(discovery: Discovery) -> list[str]:
    """The topics from a dialogue's start to its end, with the commonest moves between neighbours."""
    places = defaultdict(list)
    for row in discovery.assignments:
        for index, topic in enumerate(row):
            places[topic].append(index / len(row))
    usual = {name: fmean(places[name] or [1]) for name in discovery.topics}
    chains = {name: [name] for name in usual}
    for a, b in discovery.moves:
        if chains[a] is not chains[b] and (chains[a][-1], chains[b][0]) == (a, b) and usual[a] <= usual[b] + SETBACK:
            joined = chains[a] + chains[b]
            chains.update(dict.fromkeys(joined, joined))
    whole = [chain for name, chain in chains.items() if chain[0] == name]
    return [name for chain in sorted(whole, key=lambda chain: fmean(map(usual.__getitem__, chain))) for name in chain]


def context(dialogue: Dialogue, index: int, reach: int = CONTEXT) -> dict[str, Any]:
    """An utterance among its neighbours, for `context` in page.js."""
    start = max(0, index - reach)
    lines = [(utterance.speaker, utterance.text) for utterance in dialogue.utterances[start : index + reach + 1]]
    return {"where": f"{dialogue.id} #{index}", "lines": lines, "at": index - start}
