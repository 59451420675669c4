"""From a cluster to a topic of the draft: its title, keywords and examples."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from dialog_topic.core.dialogue import Parsed, Token
from dialog_topic.core.progress import progress
from dialog_topic.discovery import script
from dialog_topic.discovery.clusters import Cluster
from dialog_topic.discovery.examples import examples, has_name
from dialog_topic.discovery.keywords import joined, keywords
from dialog_topic.discovery.profiles import Background
from dialog_topic.discovery.result import Place
from dialog_topic.discovery.titles import titles
from dialog_topic.language.acts import is_question
from dialog_topic.language.personal_data import MASK
from dialog_topic.scenario.scenario import Topic

CANDIDATES = 2_000  # utterances of a topic among which examples are sought: more take longer and are hardly better
PROMPTS, REPLIES = 12, 8  # a step's examples: more teach the tracker better, and take longer to review
BORNE_OUT = 0.5  # the share of a step's prompts that its title must fit, or else the commonest prompt is the title
TITLE, USUAL = 30, 0.1  # the most characters of such a prompt, and the least share of the prompts that it must be
ID = 16  # characters of such a title, beyond which the id is made of a phrase

Dialogues = Sequence[Sequence[Parsed]]


class Proposal(NamedTuple):
    cluster: Cluster
    names: list[str]
    """Phrases to make its id from, best first."""
    topic: Topic
    places: dict[str, Place]


def propose_subjects(new: Sequence[Cluster], known: Sequence[Cluster], dialogues: Dialogues) -> Iterator[Proposal]:
    """A topic for each new cluster, set apart from the known ones too."""
    background = Background([utterance for dialogue in dialogues for utterance in dialogue])
    clusters = list(map(_without_names, [*new, *known]))
    words = keywords([cluster.values() for cluster in clusters])
    for cluster, title, best in zip(progress(new, "drafting"), titles(clusters), words):
        sample = _sample(cluster)
        places = examples(sample, {Place(d, u) for d, u in sample if (d, u - 1) not in cluster}, background)
        asked = {text: place for text, place in places.items() if _asks(cluster[place])}
        places = asked | places
        yield Proposal(cluster, [*title.phrases, *best], Topic(title.text or None, tuple(places), tuple(best)), places)


def propose_steps(new: Sequence[Cluster], known: Sequence[Cluster], dialogues: Dialogues) -> Iterator[Proposal]:
    """A step for each new cluster, in the order of the script. It is known first by what the agent says."""
    background = Background([utterance for dialogue in dialogues for utterance in dialogue], script.wording)
    steps = sorted(new, key=lambda step: script.usual_place(step, dialogues))
    prompts = [script.prompts(step) or step for step in [*steps, *known]]
    has_agents = any(utterance.role == "agent" for dialogue in dialogues for utterance in dialogue)
    words = keywords([_without_names(step).values() for step in [*steps, *known]])
    for step, said, title, best in zip(
        progress(steps, "drafting"), prompts, titles(list(map(_without_names, prompts))), words
    ):
        replies = {place: u for place, u in step.items() if place not in said and u.role != "agent" and not has_name(u)}
        places = examples(_sample(said), set(), background, PROMPTS)
        places = places | examples(_sample(replies), set(), background, REPLIES) | places
        name = script.end_title(step, dialogues) or (_commonest(said) if title.support < BORNE_OUT else None)
        names = [name] if name and (len(name) <= ID or not title.phrases) else title.phrases
        required = script.is_required(step, dialogues)
        by: Literal["anyone"] | None = "anyone" if required and not has_agents else None
        yield Proposal(
            step,
            [*names, *best],
            Topic(name or title.text or joined(best[:1]) or None, tuple(places), tuple(best), required=required, by=by),
            places,
        )


def _asks(utterance: Parsed) -> bool:
    return utterance.role != "agent" and is_question(utterance)


def _sample(cluster: Cluster) -> Cluster:
    return dict(islice(cluster.items(), 0, None, 1 + len(cluster) // CANDIDATES))


def _without_names(cluster: Cluster) -> Cluster:
    return {place: u._replace(tokens=_nameless(u.tokens)) if has_name(u) else u for place, u in cluster.items()}


def _nameless(tokens: Sequence[Token]) -> list[Token]:
    """Names, and the words beside a mask, may be what masking missed. As numbers, they are in no keyword."""
    beside = {n + step for n, token in enumerate(tokens) if token.surface in MASK for step in (-1, 1)}
    return [
        t._replace(pos="number") if t.pos == "name" or (n in beside and t.pos == "noun") else t
        for n, t in enumerate(tokens)
    ]


def _commonest(prompts: Cluster) -> str | None:
    counts = Counter(" ".join(u.text.split()) for u in prompts.values() if not has_name(u))
    usual = (text for text, count in counts.most_common() if count >= max(3, USUAL * len(prompts)))
    return next((text for text in usual if len(text) <= TITLE and text.isprintable() and re.search(r"\w", text)), None)
