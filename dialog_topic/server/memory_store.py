"""Sessions in this process's memory. No method waits for anything, so no two ever overlap."""

from collections import OrderedDict
from collections.abc import Callable
from time import monotonic

from dialog_topic.server.refusals import no_session, unavailable
from dialog_topic.tracking.model import Model
from dialog_topic.tracking.tracker import Tracker

Shelf = OrderedDict[str, tuple[float, Tracker]]
"""Trackers and when they expire, soonest first."""


class MemoryStore:
    """At `cap` open sessions a new one is refused: none in flight is dropped to make room.

    Finished sessions take up no place. The latest `cap` of them are kept apart, so that a finish can be retried.
    """

    def __init__(self, model: Model, expiry: int, cap: int) -> None:
        self.model, self._expiry, self._cap = model, expiry, cap
        self._open: Shelf = OrderedDict()
        self._finished: Shelf = OrderedDict()

    async def read(self, id: str) -> Tracker | None:
        expires, tracker = self._open.get(id) or self._finished.get(id) or (0, None)
        return tracker if expires > monotonic() else None

    async def change[T](self, id: str, act: Callable[[Tracker], T], start: bool = False) -> T:
        tracker = await self.read(id)
        if tracker is None:
            if not start:
                raise no_session()
            tracker = self._start(id)
        result = act(tracker)
        await self.delete(id)
        (self._finished if tracker.finished else self._open)[id] = monotonic() + self._expiry, tracker
        if len(self._finished) > self._cap:
            self._finished.popitem(last=False)
        return result

    async def delete(self, id: str) -> None:
        self._open.pop(id, None)
        self._finished.pop(id, None)

    async def check(self) -> None:
        """Memory is always there. A full server is healthy too: its open sessions need it."""

    async def close(self) -> None:
        """There is nothing to let go of."""

    def _start(self, id: str) -> Tracker:
        for shelf in (self._open, self._finished):
            while shelf and next(iter(shelf.values()))[0] <= monotonic():
                shelf.popitem(last=False)
        if len(self._open) >= self._cap:
            raise unavailable(
                f"the server is at its cap of {self._cap:,} open sessions; finish some, or raise --max-sessions"
            )
        return self.model.tracker(id=id)
