"""A LangGraph node that follows the topic. All that it remembers is in the graph's state."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langchain_core.runnables import ensure_config
from langgraph.graph import MessagesState
from typing_extensions import TypedDict  # LangGraph's; before Python 3.12 it does not mix with typing's

from dialog_topic import UTTERANCE_CHARACTERS, Listener, Model

log = logging.getLogger("dialog_topic")


class TopicKeys(TypedDict, total=False):
    """What is added to the state. It is all JSON data, so any checkpointer can keep it."""

    topic: str | None
    """The live answer; None before any evidence."""
    topic_turn: dict[str, Any] | None
    """The latest utterance's `Turn.to_dict()`; None before any utterance."""
    topic_snapshot: dict[str, Any]
    topic_seen: list[str | None]
    """The ids of the messages that were in the state last time."""


class TopicState(MessagesState, TopicKeys):
    """The state of a graph that has a `TopicNode`. Subclass it to add keys of your own."""


class TopicNode:
    """Feeds the tracker each human and AI message once, however often it runs.

    With `migrate`, a thread that began under another model goes on by topic name; without, it raises SnapshotError.
    """

    def __init__(self, model: Model, *, listeners: Iterable[Listener | str] = (), migrate: bool = False) -> None:
        self._model = model
        self._listeners = tuple(listeners)
        self._migrate = migrate

    def __call__(self, state: TopicState) -> TopicKeys:
        thread = ensure_config().get("configurable", {}).get("thread_id")
        snapshot, turn = state.get("topic_snapshot"), state.get("topic_turn")
        tracker = self._model.tracker(snapshot, id=thread, listeners=self._listeners, migrate=self._migrate)
        for message in _unseen(state["messages"], set(state.get("topic_seen", ()))):
            if speaker := _speaker(message):
                # A pasted document is cut short: it stays in the thread, so refusing it would fail every later turn.
                text = message.text[:UTTERANCE_CHARACTERS]
                turn = tracker.feed(text, speaker, topic=_own_topic(message, self._model.topics)).to_dict()
        return {
            "topic": tracker.topic,
            "topic_turn": turn,
            "topic_snapshot": dict(tracker.snapshot()),
            "topic_seen": [message.id for message in state["messages"]],
        }


def _unseen(messages: Sequence[AnyMessage], seen: set[str | None]) -> Sequence[AnyMessage]:
    """Those after the last one seen. A count would not do, since histories get trimmed and summarised."""
    last = max((n for n, message in enumerate(messages) if message.id in seen), default=-1)
    return messages[last + 1 :]


def _own_topic(message: AnyMessage, topics: Sequence[str]) -> str | None:
    """What an AI message says its topic is. One that the model lacks must not fail every later turn of the thread."""
    topic: str | None = message.response_metadata.get("topic") if isinstance(message, AIMessage) else None
    if topic is None or topic in topics:
        return topic
    log.warning("a message has the topic %r, which the model lacks, so its words decide", topic)
    return None


def _speaker(message: AnyMessage) -> str | None:
    """None for what nobody said: instructions, tool calls and their results, and summaries."""
    if not message.text.strip() or message.additional_kwargs.get("lc_source") == "summarization":
        return None
    if isinstance(message, HumanMessage):
        return "user"
    return "agent" if isinstance(message, AIMessage) else None
