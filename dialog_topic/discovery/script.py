"""What a draft of steps has beyond one of subjects: an order, required steps, a greeting and a closing."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median

from dialog_topic.core.dialogue import Parsed
from dialog_topic.discovery.clusters import Cluster, segments_of
from dialog_topic.language.terms import terms

REQUIRED = 0.9  # the share of calls that must have a step: lower requires what agents may rightly skip
AT_THE_END = 0.7  # the share of a step's calls that it must open or close, to be named for that
ENDS = {"en": ("Greeting", "Closing"), "ja": ("挨拶", "締め")}

CALLS = 10, 300  # the fewest in which a script can be seen, and the most that are looked at
LANDMARK = 0.5  # the share of calls in which the agent must use a word, for its place to count
IN_ORDER = 0.85  # the share of calls with both in which one landmark must come before another
LANDMARKS = 4  # in a fixed order, which make a script: fewer take a mere greeting and goodbye for one

_JAPANESE = re.compile("[ぁ-ヿ]")


def usual_place(step: Cluster, dialogues: Sequence[Sequence[Parsed]]) -> float:
    """How far into a call it first comes, from 0 to 1."""
    return median({d: u / len(dialogues[d]) for d, u in reversed(step)}.values())


def is_required(step: Cluster, dialogues: Sequence[Sequence[Parsed]]) -> bool:
    """Whether nearly every call has it, from somebody other than the caller."""
    calls = {place.dialogue for place, utterance in step.items() if utterance.role != "user"}
    return len(calls) >= max(CALLS[0], REQUIRED * sum(map(bool, dialogues)))


def end_title(step: Cluster, dialogues: Sequence[Sequence[Parsed]]) -> str | None:
    """A title for the step that opens or closes the calls, whose words seldom say so."""
    calls = {place.dialogue for place in step}
    if len(calls) > len(dialogues) / 2:
        opened, closed = sum(u == 0 for _, u in step), sum(u == len(dialogues[d]) - 1 for d, u in step)
        is_japanese = 2 * sum(bool(_JAPANESE.search(u.text)) for u in step.values()) > len(step)
        for title, count, other in zip(ENDS["ja" if is_japanese else "en"], (opened, closed), (closed, opened)):
            if count >= AT_THE_END * len(calls) > other:
                return title
    return None


def prompts(step: Cluster) -> Cluster:
    """The utterance that starts each segment, where it is not the caller's."""
    firsts = (next(iter(segment.items())) for segment in segments_of(step))
    return {place: utterance for place, utterance in firsts if utterance.role != "user"}


def wording(utterance: Parsed) -> list[str]:
    """Its terms and all its other words, since a step such as "anything else?" may have no terms."""
    return list(dict.fromkeys([*terms(utterance), *(t.lemma for t in utterance.tokens if t.pos != "symbol")]))


def looks_scripted(dialogues: Sequence[Sequence[Parsed]]) -> bool:
    """Whether the agent brings up several things in most calls, and in the same order."""
    calls = dialogues[:: 1 + len(dialogues) // CALLS[1]]
    first: dict[str, dict[int, int]] = defaultdict(dict)
    for number, call in enumerate(calls):
        for index, utterance in enumerate(call):
            for term in terms(utterance) if utterance.role != "user" else ():
                first[term].setdefault(number, index)
    landmarks = [places for places in first.values() if len(places) >= max(CALLS[0], LANDMARK * len(calls))]
    landmarks.sort(key=lambda places: median(index / len(calls[number]) for number, index in places.items()))
    chains = Counter[int]()
    for n, later in enumerate(landmarks):
        chains[n] = 1 + max((chains[m] for m in range(n) if _precedes(landmarks[m], later)), default=0)
    return max(chains.values(), default=0) >= LANDMARKS


def _precedes(one: dict[int, int], other: dict[int, int]) -> bool:
    both = one.keys() & other.keys()
    return sum(one[call] < other[call] for call in both) > max(CALLS[0] / 2, IN_ORDER * len(both))
