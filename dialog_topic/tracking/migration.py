"""Carrying a conversation in flight over to a retrained model, by topic name."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, cast

import numpy as np

from dialog_topic.core.dialogue import Floats
from dialog_topic.core.events import Event, SegmentClosed
from dialog_topic.core.evidence import Evidence
from dialog_topic.core.protocols import Segmenter, Step
from dialog_topic.tracking.conversation import Conversation, Finals, end
from dialog_topic.tracking.viterbi import Survivors

if TYPE_CHECKING:
    from dialog_topic.tracking.model import Model

UNSEEN = 1e-4  # the least belief in any topic: more lets a new topic in sooner, less keeps closer to the old belief
INSISTENCE = 8  # how often a segmenter may be told the old belief before it is left to its own


def carry_over(was: Conversation, topics: Sequence[str], model: "Model") -> tuple[Conversation, tuple[Event, ...]]:
    """A conversation of a model with these `topics`, as `model` takes it up, and the events that this settles.

    Only the old model heard the utterances so far, so they settle as it saw them. The open segment, the live topic
    and the steps covered go on. If the live topic is gone there is none, as at the start, until the next evidence.
    """
    if was.belief is None:
        return was, ()
    *settled, last = end(cast("Model", SimpleNamespace(topics=topics)), was)
    assert isinstance(last, SegmentClosed)
    if was.topic in model.topics:
        old = dict(zip(topics, was.belief.tolist()))
        topic, step = was.topic, _convince(model.segmenter, UNSEEN + np.array([old.get(t, 0) for t in model.topics]))
    else:
        topic, step = None, model.segmenter.step(None, ())
    now = was._replace(
        topic=topic,
        belief=step.belief,
        classifier=(),
        segmenter=step.memory,
        survivors=Survivors(step.belief / step.belief.max()),
        finals=Finals(last.start, last.topic, last.end),
    )
    return now, tuple(settled)


def _convince(segmenter: Segmenter, belief: Floats) -> Step:
    """Give a fresh segmenter a belief as evidence, until that outweighs its idea of how dialogues start."""
    evidence = Evidence(np.log(belief))
    step = segmenter.step(evidence, ())
    for _ in range(INSISTENCE):
        if step.belief.argmax() == belief.argmax():
            break
        step = segmenter.step(evidence, step.memory)
    return step
