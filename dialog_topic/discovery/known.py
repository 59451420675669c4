"""The refresh: which clusters the scenario lacks, and where its own topics come up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from dialog_topic.core.dialogue import Dialogue, Parsed
from dialog_topic.core.progress import progress
from dialog_topic.discovery.clusters import Cluster
from dialog_topic.discovery.profiles import Background, cosine
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.replay import replay
from dialog_topic.training.train import train, with_own_dialogues
from dialog_topic.transcripts.labels import number_labels

NEW = 0.1  # by how much a cluster's off-script score must exceed its cosine with any topic: lower proposes duplicates
TRIED = 60  # dialogues of each cluster that are tracked to get that score: more take longer and change little


def lacking(
    clusters: Sequence[Cluster], dialogues: Sequence[Dialogue], parser: Parser, background: Background
) -> list[Cluster]:
    """The clusters that the tracker takes for off script, and whose words no topic of the parser's scenario has.

    This tracker does not learn from the dialogues, which would teach it to take a new subject for the nearest old one.
    """
    model = train(replace(_whole(parser.scenario), classifier=None, segmenter=None))
    topics = [background.profile(said) for said in _described(parser)]
    scores: dict[int, list[float]] = {}

    def off_script(cluster: Cluster) -> float:
        numbers = list(dict.fromkeys(place.dialogue for place in cluster))
        tried = set(numbers[:: 1 + len(numbers) // TRIED])
        scores.update({d: [t.off_script_score for t in replay(model, dialogues[d]).turns] for d in tried - set(scores)})
        return fmean(scores[d][u] for d, u in cluster if d in tried)

    def likeness(cluster: Cluster) -> float:
        profile = background.profile(list(cluster.values()))
        return max(cosine(profile, topic) for topic in topics)

    return [cluster for cluster in clusters if off_script(cluster) > NEW + likeness(cluster)]


def tracked(scenario: Scenario, dialogues: Sequence[Dialogue]) -> list[list[str | None]]:
    """Each utterance's final topic, a row a dialogue, by a model of the scenario and these unlabelled dialogues."""
    model = train(_whole(scenario), dialogues)
    return [replay(model, dialogue).finals for dialogue in progress(dialogues, "tracking")]


def _whole(scenario: Scenario) -> Scenario:
    """Without arrows to topics that a program has taken out of it."""
    known = scenario.topics.__contains__
    topics = {k: replace(t, next=tuple(filter(known, t.next)), requires=()) for k, t in scenario.topics.items()}
    return replace(scenario, topics=topics)


def _described(parser: Parser) -> list[list[Parsed]]:
    """All that the scenario says of each topic: its name, keywords, examples and labelled utterances."""
    scenario, tokenize = parser.scenario, parser.tokenizer.tokenize
    texts = defaultdict(list)
    own = with_own_dialogues(scenario, [])
    for dialogue, numbers in zip(own, number_labels(scenario, own)):
        for utterance, number in zip(dialogue.utterances, numbers):
            texts[number].append(utterance.text)
    described = (
        [scenario.title(name).replace("_", " "), *topic.keywords, *topic.examples, *texts[number]]
        for number, (name, topic) in enumerate(scenario.topics.items())
    )
    return [[Parsed(text, tokenize(text)) for text in said] for said in described]
