"""The weekly refresh: which of the clusters found are topics that the scenario has already."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from dialog_topic.core.dialogue import Parsed
from dialog_topic.discovery.profiles import Background, Profile, cosine
from dialog_topic.discovery.result import Place
from dialog_topic.tracking.labels import number_labels
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.training import with_own_dialogues

Cluster = dict[Place, Parsed]

KNOWN = 0.3  # the cosine from which a cluster is a known topic: higher proposes duplicates, lower hides new topics
RIVAL = 0.5  # and the share of that topic's best cosine that it needs, so that a mere relative still counts as new


def sort_out(
    clusters: Sequence[Cluster], parser: Parser, background: Background
) -> tuple[dict[str, Cluster], list[Cluster]]:
    """The utterances of each topic in the parser's scenario, and the clusters that are none of them."""
    profiles = {name: background.profile(texts) for name, texts in _described(parser).items()}
    known: dict[str, Cluster] = {name: {} for name in profiles}
    new = []
    found = [background.profile(list(cluster.values())) for cluster in clusters]
    for cluster, names in zip(clusters, _claims(found, profiles)):
        if not names:
            new.append(cluster)
            continue
        for run in _runs(cluster):  # the user may have split this topic in two
            said = background.profile(list(run.values()))
            known[max(names, key=lambda name: cosine(said, profiles[name]))].update(run)
    return known, new


def _claims(clusters: Sequence[Profile], known: Mapping[str, Profile]) -> list[list[str]]:
    """For each cluster, the known topics that it is about, nearest first."""
    claims: list[dict[str, float]] = [{} for _ in clusters]
    for name, profile in known.items():
        nearness = [cosine(profile, cluster) for cluster in clusters]
        enough = max(KNOWN, RIVAL * max(nearness))
        for claim, near in zip(claims, nearness):
            if near >= enough:
                claim[name] = near
    return [sorted(claim, key=claim.__getitem__, reverse=True) for claim in claims]


def _described(parser: Parser) -> dict[str, list[Parsed]]:
    """All that the scenario says of each topic: its name, keywords, examples and labelled utterances."""
    scenario = parser.scenario
    texts = defaultdict(list)
    own = with_own_dialogues(scenario, [])
    for dialogue, numbers in zip(own, number_labels(scenario, own)):
        for utterance, number in zip(dialogue.utterances, numbers):
            texts[number].append(utterance.text)
    described = {
        name: [scenario.title(name).replace("_", " "), *topic.keywords, *topic.examples, *texts[number]]
        for number, (name, topic) in enumerate(scenario.topics.items())
    }
    tokenize = parser.tokenizer.tokenize
    return {name: [Parsed(text, tokenize(text)) for text in said] for name, said in described.items()}


def _runs(cluster: Mapping[Place, Parsed]) -> list[Cluster]:
    """A cluster's unbroken stretches of dialogue."""
    runs = groupby(enumerate(cluster), lambda item: (item[1].dialogue, item[1].utterance - item[0]))
    return [{place: cluster[place] for _, place in run} for _, run in runs]
