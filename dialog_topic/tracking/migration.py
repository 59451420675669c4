"""Carrying a conversation in flight over to a retrained model, by topic name."""

from collections.abc import Sequence

import numpy as np

from dialog_topic.core.events import Event, SegmentClosed
from dialog_topic.sequence.viterbi import Survivors
from dialog_topic.tracking.loop import Conversation, Finals, Loop, end
from dialog_topic.tracking.passages import Passage

UNSEEN = 1e-4  # the least belief in any topic: more lets a new topic in sooner, less keeps closer to the old belief


def carry_over(was: Conversation, topics: Sequence[str], loop: Loop) -> tuple[Conversation, tuple[Event, ...]]:
    """A conversation of a model with these `topics`, as `loop` takes it up, and the events that this settles.

    Only the old model heard the utterances so far, so they settle as it saw them. The open segment, the live topic
    and the steps covered go on. If the live topic is gone there is none, as at the start, until the next evidence.
    """
    if was.belief is None:
        return was, ()
    *settled, last = end(topics, was)
    assert isinstance(last, SegmentClosed)
    if was.topic in loop.topics:
        old = dict(zip(topics, was.belief.tolist()))
        topic, step = was.topic, loop.convince(UNSEEN + np.array([old.get(t, 0) for t in loop.topics]))
    else:
        topic, step = None, loop.segmenter.step(None, ())
    now = was._replace(
        topic=topic,
        belief=step.belief,
        classifier=(),
        passage=Passage(),
        covered=was.covered._replace(thread=None),
        segmenter=step.memory,
        survivors=Survivors(step.belief / step.belief.max()),
        finals=Finals(last.start, last.topic, last.end),
    )
    return now, tuple(settled)
