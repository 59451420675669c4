"""Discover, track and audit the topics of Japanese and English dialogues."""

# The names are those of api.py. They load on first use, so that the command can take Ctrl-C before NumPy is imported.

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dialog_topic.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        api = import_module("dialog_topic.api")
        if name not in (*api.__all__, "__all__"):
            raise AttributeError(f"module 'dialog_topic' has no attribute {name!r}")
        return globals().setdefault(name, getattr(api, name))

    def __dir__() -> list[str]:
        return [*{*globals(), *__getattr__("__all__")}]
