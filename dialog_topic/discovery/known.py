"""The weekly refresh: which of the clusters found are topics that the scenario has already."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from dialog_topic.core.dialogue import Parsed
from dialog_topic.discovery.clusters import Cluster, segments_of
from dialog_topic.discovery.profiles import Background, Profile, cosine
from dialog_topic.tracking.parser import Parser
from dialog_topic.training.train import with_own_dialogues
from dialog_topic.transcripts.labels import number_labels

KNOWN = 0.3  # the cosine from which a cluster is a known topic: higher proposes duplicates, lower hides new topics
RIVAL = 0.5  # and the share of that topic's best cosine that it needs, so that a mere relative still counts as new
VOTES, VOTERS = 5, 200  # or how many examples, of the first so many, must each be nearest to it


def sort_out(
    clusters: Sequence[Cluster], parser: Parser, background: Background
) -> tuple[dict[str, Cluster], list[Cluster]]:
    """The utterances of each topic in the parser's scenario, and the clusters that are none of them."""
    described = _described(parser)
    profiles = {name: background.profile(said) for name, said in described.items()}
    found = [background.profile(list(cluster.values())) for cluster in clusters]
    claims = {name: _claimed(said, found, background) for name, said in described.items()}
    known: dict[str, Cluster] = {name: {} for name in described}
    new = []
    for number, cluster in enumerate(clusters):
        if not (names := [name for name in known if number in claims[name]]):
            new.append(cluster)
            continue
        names.sort(key=lambda name: -cosine(profiles[name], found[number]))
        for run in segments_of(cluster) if len(names) > 1 else [cluster]:  # the user may have split this topic
            said = background.profile(list(run.values()))
            known[max(names, key=lambda name: cosine(said, profiles[name]))].update(run)
    return known, new


def _claimed(said: Sequence[Parsed], clusters: Sequence[Profile], background: Background) -> set[int]:
    """The clusters that a known topic is about: as a whole or, if the user merged several, in a good part."""

    def nearness(utterances: Sequence[Parsed]) -> list[float]:
        profile = background.profile(utterances)
        return [cosine(profile, cluster) for cluster in clusters]

    whole, singly = nearness(said), [nearness([utterance]) for utterance in said[:VOTERS]]
    votes = Counter(near.index(max(near)) for near in singly if max(near) >= KNOWN)
    enough = max(KNOWN, RIVAL * max(whole))
    return {n for n, near in enumerate(whole) if near >= enough or votes[n] >= max(VOTES, len(singly) / 10)}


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
