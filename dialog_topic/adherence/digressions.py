"""The stretches of a call that were off script."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from dialog_topic.adherence.call import Stretch
from dialog_topic.core.events import WentOffScript
from dialog_topic.language.acts import has_subject
from dialog_topic.tracking.replay import Heard

# In the log-odds that an utterance belongs to no topic.
MOST = 2.0  # what one utterance may add, so that a name or an address does not decide
ENOUGH, LEAST_UTTERANCES = 4.0, 6  # for a digression: less finds shorter ones, and takes more hard talk for one


def stretches(heard: Sequence[Heard]) -> tuple[Stretch, ...]:
    """The runs that a live tracker told of, and the long digressions in which it kept losing the thread, as one."""
    runs = (list(run) for off, run in groupby(heard, lambda each: each.turn.off_script) if off)
    told = [
        Stretch(run[0].turn.index, run[-1].turn.index + 1)
        for run in runs
        if any(isinstance(event, WentOffScript) for each in run for event in each.turn.events)
    ]
    merged: list[Stretch] = []
    for start, end in sorted([*told, *_digressions(heard)]):
        first, last = merged.pop() if merged and start < merged[-1].end else (start, end)
        merged.append(Stretch(first, max(last, end)))
    return tuple(merged)


def _digressions(heard: Sequence[Heard]) -> Iterator[Stretch]:
    """By a cumulative sum: each starts where the sum leaves 0, and ends at its peak."""
    start, end, total, peak = 0, 0, 0.0, 0.0
    for index, log_odds in enumerate([*map(_log_odds, heard), -float("inf")]):
        total += log_odds
        if total > peak:
            peak, end = total, index + 1
        if total <= max(0, peak - MOST):
            if peak >= ENOUGH and end - start >= LEAST_UTTERANCES:
                yield Stretch(start, end)
            start, total, peak = index + 1, 0.0, 0.0


def _log_odds(heard: Heard) -> float:
    if heard.evidence is None:
        return MOST * has_subject(heard.parsed)
    return -MOST if heard.evidence.stray is None else min(heard.evidence.stray, MOST)
