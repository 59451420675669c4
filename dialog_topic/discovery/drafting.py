"""From raw dialogues to a draft scenario."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise
from typing import Literal

from dialog_topic.core import limits
from dialog_topic.core.dialogue import Dialogue
from dialog_topic.core.errors import DialogTopicError, suggest
from dialog_topic.core.progress import progress
from dialog_topic.discovery import script
from dialog_topic.discovery.boilerplate import without_boilerplate
from dialog_topic.discovery.clusters import Cluster, clusters_of
from dialog_topic.discovery.coherence import assess
from dialog_topic.discovery.keywords import unique_id
from dialog_topic.discovery.known import lacking, tracked
from dialog_topic.discovery.naming import named
from dialog_topic.discovery.profiles import Background
from dialog_topic.discovery.proposals import propose_steps, propose_subjects
from dialog_topic.discovery.result import Discovery, Finding, Place
from dialog_topic.plugin.registry import registry
from dialog_topic.scenario.masking import masked
from dialog_topic.scenario.scenario import Scenario, Topic
from dialog_topic.tracking.parser import Parser

ARROWS = 3  # the most that leave a topic: more chart rarer moves, and clutter the chart
USUAL = 0.15  # the share of the moves from a topic that earns an arrow
COVERED = 0.8  # the share of a subject's moves that its arrows must have, or else they mislead the tracker
EXTRACTORS = {"subjects": "default", "steps": "steps"}


def discover(
    dialogues: Iterable[Dialogue],
    scenario: Scenario | None = None,
    *,
    topics: int | None = None,
    method: str | None = None,
    by: Literal["subjects", "steps"] = "subjects",
    writer: str | None = None,
) -> Discovery:
    """Find what some dialogues are about, or the steps of their script, and draft a scenario. Labels are ignored.

    A scenario's own topics stay as they are, and only those that it lacks are added. `topics` is how many to look
    for, known ones included; by default the data decides. `method` names an extractor, such as "paper".
    A `writer`, such as "llm:MODEL", is sent the new topics' masked examples, and gives them their titles.
    """
    dialogues, scenario = tuple(dialogues), scenario or Scenario()
    if by not in EXTRACTORS:
        raise DialogTopicError(f'cannot discover by "{by}"; {suggest(by, EXTRACTORS)}')
    if topics is not None and not 1 <= topics <= limits.TOPICS:
        raise DialogTopicError(f"cannot look for {topics:,} topics; ask for 1 to {limits.TOPICS:,}")
    method = method or scenario.extractor or "default"
    method = EXTRACTORS[by] if method == "default" else method
    extractor, by_steps = registry().make("extractor", method), "steps" in (by, method)
    namer = registry().make("writer", writer) if writer else None
    parser = Parser(scenario, list(islice((u.text for dialogue in dialogues for u in dialogue.utterances), 1000)))
    cleaned = without_boilerplate([_masked(d, scenario) for d in progress(dialogues, "masking")], keep_script=by_steps)
    parsed = parser.parse_dialogues(cleaned)
    new = list(clusters_of(parsed, extractor.extract(parsed, topics)).values())
    if not new and not scenario.topics:
        raise DialogTopicError("found no topics, since no subject comes up twice; give more dialogues")
    members: dict[str, Cluster] = {}
    if scenario.topics:
        said = [utterance for dialogue in parsed for utterance in dialogue]
        new = lacking(new, cleaned, parser, Background(said, script.wording) if by_steps else Background(said))
        taken, known = {place for cluster in new for place in cluster}, clusters_of(parsed, tracked(scenario, cleaned))
        members = {name: {p: u for p, u in known.get(name, {}).items() if p not in taken} for name in scenario.topics}
    if (total := len(members) + len(new)) > limits.TOPICS:
        raise DialogTopicError(f"{total:,} topics is over the limit of {limits.TOPICS:,}; ask for fewer")

    drafted = dict(scenario.topics)
    places = {name: _places(drafted[name], cluster) for name, cluster in members.items()}
    proposals = list((propose_steps if by_steps else propose_subjects)(new, list(members.values()), parsed))
    for proposal in named(proposals, namer) if namer else proposals:
        name = unique_id(proposal.names, drafted)
        drafted[name], members[name], places[name] = proposal.topic, proposal.cluster, proposal.places

    topic_at = {place: name for name, cluster in members.items() for place in cluster}
    assignments = tuple(tuple(topic_at.get(Place(d, u)) for u in range(len(said))) for d, said in enumerate(parsed))
    moves = Counter(move for row in assignments for move in pairwise(name for name, _ in groupby(filter(None, row))))
    arrows = {
        name: after for name, after in _arrows(moves, 0 if by_steps else COVERED).items() if name not in scenario.topics
    }
    drafted |= {name: replace(drafted[name], next=after) for name, after in arrows.items()}
    length = scenario.topic_length if scenario.topics else _topic_length(assignments, moves.total())
    quality = assess(parsed, assignments, steps=by_steps)
    found = {
        name: Finding(len(members[name]), name not in scenario.topics, places[name], *quality.get(name, ()))
        for name in drafted
    }
    draft = replace(parser.scenario, topics=drafted, topic_length=length)
    return Discovery(draft, found, dict(moves.most_common()), dialogues, assignments, script.looks_scripted(parsed))


def _masked(dialogue: Dialogue, scenario: Scenario) -> Dialogue:
    """Without labels, and without anybody's personal data in its texts. Its speakers keep their roles."""
    hidden = masked(scenario, dialogue, keep_operators=False).utterances
    return replace(
        dialogue, utterances=tuple(replace(u, text=m.text, topic=None) for u, m in zip(dialogue.utterances, hidden))
    )


def _places(topic: Topic, cluster: Cluster) -> dict[str, Place]:
    """Where a known topic's examples were said, if they were."""
    first = {cluster[place].text.strip(): place for place in reversed(cluster)}
    return {example: first[example] for example in topic.examples if example in first}


def _topic_length(assignments: Sequence[Sequence[str | None]], changes: int) -> int | None:
    """None for lone requests, which have no neighbours."""
    neighbours = sum(max(0, sum(map(bool, row)) - 1) for row in assignments)
    return round(neighbours / max(changes, 1)) or None


def _arrows(moves: Counter[tuple[str, str]], covered: float) -> Mapping[str, tuple[str, ...]]:
    """Where the talk usually goes from each topic. One from which it goes anywhere gets none."""
    onward: dict[str, Counter[str]] = defaultdict(Counter)
    for (before, after), count in moves.items():
        onward[before][after] = count
    usual = {
        name: tuple(after for after, count in counts.most_common(ARROWS) if count >= USUAL * counts.total())
        for name, counts in onward.items()
    }
    return {
        name: to for name, to in usual.items() if sum(onward[name][t] for t in to) >= covered * onward[name].total()
    }
