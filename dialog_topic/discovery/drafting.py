"""From raw dialogues to a draft scenario."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, islice, pairwise

from dialog_topic.core import limits
from dialog_topic.core.dialogue import Dialogue, Parsed
from dialog_topic.core.errors import DialogTopicError
from dialog_topic.core.progress import progress
from dialog_topic.discovery.coherence import assess
from dialog_topic.discovery.examples import examples
from dialog_topic.discovery.keywords import announced, keywords, title, unique_id
from dialog_topic.discovery.known import Cluster, sort_out
from dialog_topic.discovery.profiles import Background
from dialog_topic.discovery.result import Discovery, Finding, Place
from dialog_topic.language.questions import is_users_question
from dialog_topic.plugin.registry import registry
from dialog_topic.scenario.scenario import Scenario, Topic
from dialog_topic.tracking.parser import Parser

ARROWS = 3  # the most that leave a topic: more chart rarer moves, and clutter the chart
USUAL = 0.15  # the share of the moves from a topic that earns an arrow
CANDIDATES = 2_000  # utterances of a topic among which examples are sought: more take longer and are hardly better


def discover(
    dialogues: Iterable[Dialogue],
    scenario: Scenario | None = None,
    *,
    topics: int | None = None,
    method: str | None = None,
) -> Discovery:
    """Find the topics of some dialogues, and draft a scenario of them. Their labels are ignored.

    A scenario's own topics stay as they are, and only those that it lacks are added. `topics` is how many to look
    for, known ones included; by default the data decides. `method` names an extractor, such as "paper".
    """
    dialogues, scenario = tuple(dialogues), scenario or Scenario()
    if topics is not None and not 1 <= topics <= limits.TOPICS:
        raise DialogTopicError(f"cannot look for {topics:,} topics; ask for 1 to {limits.TOPICS:,}")
    extractor = registry().make("extractor", method or scenario.extractor or "default")
    parser = Parser(scenario, list(islice((u.text for dialogue in dialogues for u in dialogue.utterances), 1000)))
    parsed = parser.parse_dialogues(dialogues)
    clusters = _clusters(parsed, extractor.extract(parsed, topics))
    if not clusters:
        raise DialogTopicError("found no topics, since no subject comes up twice; give more dialogues")
    background = Background([utterance for dialogue in parsed for utterance in dialogue])
    known, new = sort_out(clusters, parser, background)
    if len(known) + len(new) > limits.TOPICS:
        raise DialogTopicError(
            f"{len(known) + len(new):,} topics is over the limit of {limits.TOPICS:,}; ask for fewer"
        )

    members, drafted = dict(known), dict(scenario.topics)
    found = {name: Finding(len(known[name]), False, _places(drafted[name], known[name])) for name in known}
    phrases = keywords([cluster.values() for cluster in [*known.values(), *new]])[len(known) :]
    for cluster, best in zip(progress(new, "drafting"), phrases):
        places = _examples(cluster, parsed, background)
        openings = [said for (d, u), said in cluster.items() if Place(d, u - 1) not in cluster]
        subject = announced(best, openings, len(cluster))
        name = unique_id([subject, *best] if subject else best, drafted)
        members[name], found[name] = cluster, Finding(len(cluster), True, places)
        drafted[name] = Topic(subject or title(best) or None, tuple(places), tuple(best))

    topic_at = {place: name for name, cluster in members.items() for place in cluster}
    assignments = tuple(tuple(topic_at.get(Place(d, u)) for u in range(len(said))) for d, said in enumerate(parsed))
    for name, quality in assess(parsed, assignments).items():
        found[name] = replace(found[name], coherence=quality.coherence, weak=quality.weak)
    moves = Counter(move for row in assignments for move in pairwise(name for name, _ in groupby(filter(None, row))))
    drafted |= {name: replace(drafted[name], next=after) for name, after in _arrows(moves).items() if found[name].new}
    length = scenario.topic_length if scenario.topics else _topic_length(assignments, moves.total())
    draft = replace(parser.scenario, topics=drafted, topic_length=length)
    return Discovery(draft, found, dict(moves.most_common()), dialogues, assignments)


def _clusters(parsed: Sequence[Sequence[Parsed]], numbers: Sequence[Sequence[int | None]]) -> list[Cluster]:
    """Largest first."""
    clusters: dict[int, Cluster] = defaultdict(dict)
    for d, row in enumerate(numbers):
        for u, number in enumerate(row):
            if number is not None:
                clusters[number][Place(d, u)] = parsed[d][u]
    return sorted(clusters.values(), key=len, reverse=True)


def _examples(cluster: Cluster, parsed: Sequence[Sequence[Parsed]], background: Background) -> dict[str, Place]:
    sample = dict(islice(cluster.items(), 0, None, 1 + len(cluster) // CANDIDATES))
    questions = {Place(d, u) for d, u in sample if is_users_question(parsed[d], u)}
    return examples(sample, questions, background)


def _places(topic: Topic, cluster: Cluster) -> dict[str, Place]:
    """Where a known topic's examples were said, if they were."""
    first = {cluster[place].text.strip(): place for place in reversed(cluster)}
    return {example: first[example] for example in topic.examples if example in first}


def _topic_length(assignments: Sequence[Sequence[str | None]], changes: int) -> int | None:
    """None for lone requests, which have no neighbours."""
    neighbours = sum(max(0, sum(map(bool, row)) - 1) for row in assignments)
    return round(neighbours / max(changes, 1)) or None


def _arrows(moves: Counter[tuple[str, str]]) -> Mapping[str, tuple[str, ...]]:
    """Where the talk usually goes from each topic."""
    onward: dict[str, Counter[str]] = defaultdict(Counter)
    for (before, after), count in moves.items():
        onward[before][after] = count
    return {
        name: tuple(after for after, count in counts.most_common(ARROWS) if count >= USUAL * counts.total())
        for name, counts in onward.items()
    }
