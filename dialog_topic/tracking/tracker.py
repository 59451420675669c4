"""One conversation, followed live."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from inspect import iscoroutinefunction
from threading import RLock
from typing import Any, Protocol

from dialog_topic.core.errors import ConflictError, DialogTopicError, PluginError
from dialog_topic.core.events import Event, Listener, Turn
from dialog_topic.plugin.registry import registry
from dialog_topic.tracking import snapshot
from dialog_topic.tracking.loop import Conversation, Loop, end
from dialog_topic.tracking.parser import Parser
from dialog_topic.tracking.receipts import Receipt, receipt

log = logging.getLogger("dialog_topic")

REMEMBERED_IDS = 8  # more catches a later redelivery, and makes every snapshot larger


class FinishedError(DialogTopicError):
    """An utterance for a conversation that has ended."""


class Trained(Protocol):
    """What a tracker needs of its model."""

    parser: Parser
    loop: Loop

    @property
    def fingerprint(self) -> str: ...


class Tracker:
    """Made by `Model.tracker`. A listener is a function of one event, or the name of a plugin's listener."""

    def __init__(self, model: Trained, saved: snapshot.Saved, listeners: Iterable[Listener | str] = ()) -> None:
        self.model = model
        self._conversation, self._answered, self._finished, self._owed = saved
        self._listeners = [_listener(listener) for listener in listeners]
        self._lock = RLock()

    @property
    def id(self) -> str | None:
        return self._conversation.id

    @property
    def turns(self) -> int:
        """How many utterances it has taken."""
        return self._conversation.turns

    @property
    def topic(self) -> str | None:
        """The latest live answer."""
        return self._conversation.topic

    @property
    def outstanding(self) -> tuple[str, ...]:
        """The required steps not yet covered."""
        return self.model.loop.coverage.outstanding(self._conversation.covered)

    @property
    def finished(self) -> bool:
        return self._finished

    @property
    def ending(self) -> tuple[Event, ...]:
        """The events that `finish` would return now, or that it did return."""
        with self._lock:
            return self._owed + end(self.model.loop.topics, self._conversation)

    def feed(
        self,
        text: str,
        speaker: str | None = None,
        *,
        id: str | int | None = None,
        index: int | None = None,
        topic: str | None = None,
        explain: bool = False,
    ) -> Turn:
        """Take the next utterance. One whose `id` is among the last few gets its answer again, and changes nothing.

        `index` is the place that the caller expects it to have, from 0. Any other place is refused.
        `topic` is its topic, where the caller knows that, as a bot does of its own reply.
        """
        given = None if id is None or id == "" else receipt(id, text)
        with self._lock:
            turn = self._answer_to(given) if given else None
            _check_index(index, turn.index if turn else self.turns)
            if turn is None:
                self._conversation, turn = self._hear(text, speaker, topic)
                self._owed = ()
                if given:
                    turn.details()  # so that no text is kept
                    self._answered[given.key] = turn
                    if len(self._answered) > REMEMBERED_IDS:
                        del self._answered[next(iter(self._answered))]
                self._tell(turn.events)
        return self._explained(turn, text, speaker) if explain else turn

    def peek(self, text: str, speaker: str | None = None, *, topic: str | None = None, explain: bool = False) -> Turn:
        """What `feed` would answer, for interim speech. Nothing changes, and no listener hears of it."""
        with self._lock:
            _, turn = self._hear(text, speaker, topic)
        return self._explained(turn, text, speaker) if explain else turn

    def finish(self) -> tuple[Event, ...]:
        """End the conversation. Returns the last revisions and segments; called again, nothing."""
        with self._lock:
            events = () if self._finished else self.ending
            self._finished = True
            self._tell(events)
        return events

    def snapshot(self) -> dict[str, Any]:
        """The state as JSON data, for `Model.tracker` to resume from."""
        with self._lock:
            saved = snapshot.Saved(self._conversation, self._answered, self._finished, self._owed)
            return snapshot.dump(self.model.fingerprint, self.model.loop.topics, saved)

    def _answer_to(self, given: Receipt) -> Turn | None:
        for key, turn in self._answered.items():
            if key.startswith(given.id):
                if not given.matches(key):
                    raise ConflictError(f"utterance {turn.index} had this id and other text; give each its own id")
                return turn
        return None

    def _hear(self, text: str, speaker: str | None, topic: str | None = None) -> tuple[Conversation, Turn]:
        if self._finished:
            raise FinishedError("this conversation is finished; start another with model.tracker()")
        conversation, turn = self.model.loop.hear(self._conversation, text, speaker, topic)
        return conversation, replace(turn, events=self._owed + turn.events) if self._owed else turn

    def _explained(self, turn: Turn, text: str, speaker: str | None) -> Turn:
        """The words are added last and never remembered, so that a snapshot holds none."""
        return replace(turn, why=self.model.loop.explain(self.model.parser.parse(text, speaker), turn.topic))

    def _tell(self, events: Iterable[Event]) -> None:
        for event in events:
            for listener in self._listeners:
                try:
                    listener(event)
                except Exception:
                    log.exception("the listener %r failed on a %s event", listener, event.kind)


def _check_index(expected: int | None, actual: int) -> None:
    if expected is not None and expected != actual:
        cause = "some were lost, or the session expired" if expected > actual else "it may have been sent already"
        raise ConflictError(f"this utterance would have index {actual}, not {expected}; {cause}")


def _listener(listener: Listener | str) -> Listener:
    made: Listener = registry().make("listener", listener) if isinstance(listener, str) else listener
    if iscoroutinefunction(made) or iscoroutinefunction(type(made).__call__):
        raise PluginError(f"the listener {made!r} is async and would never run; read `turn.events` in your coroutine")
    return made
