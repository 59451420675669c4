"""The page on which a person reviews a draft scenario."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

from dialog_topic.discovery.result import Discovery, Place
from dialog_topic.files.decoding import decode
from dialog_topic.reports.page import render_page
from dialog_topic.reports.pieces import cut
from dialog_topic.scenario.editing import scenario_bytes

CONTEXT = 2  # utterances shown on each side of an example: more explains it better, and takes longer to read
SETBACK = 0.1  # how much earlier in a dialogue a topic may usually come, and still be charted right after another


def render(discovery: Discovery, saved: Path | None = None) -> str:
    """The review page, as HTML. Its download stands in for `saved`, the file that `discovery.save` wrote, if any."""
    scenario = discovery.scenario
    saved = saved if saved and saved.is_file() else None  # a pipe cannot be read back
    text = decode(saved.read_bytes() if saved else scenario_bytes(scenario, Path(scenario.source).parent))
    number = {name: n for n, name in enumerate(scenario.topics)}
    topics = [
        {
            "id": name,
            "title": topic.title or None,
            "examples": topic.examples,
            "keywords": topic.keywords,
            "next": [number[other] for other in topic.next],
            "required": topic.required,
            "by": topic.by,
            "requires": [number[other] for other in topic.requires],
            "size": found.size,
            "new": found.new,
            "contexts": [(example, _context(discovery, place)) for example, place in found.places.items()],
        }
        for (name, topic), found in zip(scenario.topics.items(), discovery.topics.values())
    ]
    data = {
        "topics": topics,
        "moves": [(number[a], number[b], count) for (a, b), count in discovery.moves.items()],
        "order": [number[name] for name in flow_order(discovery)],
        "utterances": sum(len(dialogue.utterances) for dialogue in discovery.dialogues),
        "labelled": bool(scenario.dialogues),
        "pieces": cut(text, scenario),
        "file": saved.name if saved else "scenario.yaml",
    }
    scripts = ["draft.js", "scenario_text.js", "edits.js", "card.js", "review.js"]
    return render_page("review", scripts, name=scenario.name, dialogues=len(discovery.dialogues), data=data)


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


def _context(discovery: Discovery, place: Place) -> dict[str, Any]:
    dialogue, start = discovery.dialogues[place.dialogue], max(0, place.utterance - CONTEXT)
    around = dialogue.utterances[start : place.utterance + CONTEXT + 1]
    return {
        "where": f"{dialogue.id} #{place.utterance}",
        "lines": [(utterance.speaker, utterance.text) for utterance in around],
        "at": place.utterance - start,
    }
