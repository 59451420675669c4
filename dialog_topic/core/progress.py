"""Progress of long work. The library is silent; the command line plugs in a display."""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any

display: ContextVar[Callable[[Iterable[Any], str], Iterable[Any]] | None] = ContextVar("display", default=None)


def progress[T](items: Iterable[T], doing: str) -> Iterable[T]:
    """The same items, counted on the display if there is one."""
    show = display.get()
    return show(items, doing) if show else items
