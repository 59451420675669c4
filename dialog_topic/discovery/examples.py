"""Picks the utterances that stand for a topic: typical of it, and unlike one another."""

import math
import re
from collections.abc import Mapping

from dialog_topic.core.dialogue import Parsed
from dialog_topic.discovery.profiles import Background
from dialog_topic.discovery.result import Place
from dialog_topic.language.personal_data import MASK

EXAMPLES = 12  # more teach the tracker better, and take longer to review
OPENERS = 8  # of those, how many are kept for utterances that bring it up, by which the live answer changes
SAID = 0.3  # what a term is still worth once an example has it: lower is more varied, higher more typical
PUREST = 0.7  # the share of a topic's utterances that may be examples: higher is more varied, and less its own
LONG = 100  # characters; a longer utterance is taken only for want of others

_UNREADABLE = re.compile("^\\s*$|[\ud800-\udfff]")


def examples(
    members: Mapping[Place, Parsed], openers: set[Place], background: Background, count: int = EXAMPLES
) -> dict[str, Place]:
    """A topic's examples with their places, those among `openers` first."""
    said = list(members.values())
    profile, shares = background.profile(said), background.shares(said)
    places: dict[str, Place] = {}
    for place in sorted(members, key=lambda place: place not in openers):
        if not _UNREADABLE.search(members[place].text):
            places.setdefault(members[place].text.strip(), place)
    pool = [text for text in places if len(text) <= LONG and not has_name(members[places[text]])] or list(places)
    words = {text: background.terms(members[places[text]]) for text in pool}

    def purity(text: str) -> float:
        """An example that any topic could have, such as asking for an address, would mislead the tracker."""
        weights = [profile.get(term, 0) for term in words[text]]
        return sum(weight * shares[term] for term, weight in zip(words[text], weights)) / (sum(weights) or 1)

    pool = [text for text in pool if profile.keys() & words[text]] or pool
    pool = sorted(pool, key=purity, reverse=True)[: max(2 * EXAMPLES, int(PUREST * len(pool)))]
    worth = {term: math.sqrt(weight) for term, weight in profile.items()}

    def merit(text: str) -> float:
        return sum(worth.get(term, 0) ** 2 for term in words[text]) / math.sqrt(len(words[text]) + 3)

    chosen: list[str] = []
    for candidates, most in (([text for text in pool if places[text] in openers], OPENERS), (pool, count)):
        left = [text for text in candidates if text not in chosen]
        while left and len(chosen) < most:
            chosen.append(best := max(left, key=merit))
            left.remove(best)
            worth |= {term: SAID * worth.get(term, 0) for term in words[best]}
    return {text: places[text] for text in sorted(chosen, key=lambda text: places[text] not in openers)}


def has_name(utterance: Parsed) -> bool:
    """Whether something was masked in it, or it has a name of any kind: such a text may hold what masking missed."""
    return MASK in utterance.text or any(token.pos == "name" for token in utterance.tokens)
