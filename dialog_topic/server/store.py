"""What a keeper of sessions must do."""

from collections.abc import Callable
from typing import Protocol

from dialog_topic.tracking.model import Model
from dialog_topic.tracking.tracker import Tracker


class Store(Protocol):
    """Trackers by session id. It is used from one event loop, and raises a `Refusal` when it cannot serve."""

    model: Model

    async def read(self, id: str) -> Tracker | None:
        """A session's tracker, not to be changed."""

    async def change[T](self, id: str, act: Callable[[Tracker], T], start: bool = False) -> T:
        """Act on a session, as if nobody else were, and keep it before returning. `start` makes one if need be."""

    async def delete(self, id: str) -> None: ...

    async def check(self) -> None:
        """Refuse if sessions cannot be reached."""

    async def close(self) -> None: ...
