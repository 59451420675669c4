"""The hook through which every plugin, the built-in one included, offers its components."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import pluggy

GROUP = "dialog_topic"

hookspec = pluggy.HookspecMarker(GROUP)
hookimpl = pluggy.HookimplMarker(GROUP)

Kind = Literal[
    "tokenizer", "encoder", "classifier", "segmenter", "extractor", "reader", "writer", "listener", "adapter"
]
"""An adapter joins the tracker to a bot framework. It is listed, but the bot imports it: the core never calls it."""


class Component(NamedTuple):
    """A named part. `target` is its class, or "module:Class" so that it is imported only when it is used."""

    kind: Kind
    name: str
    target: Any


@hookspec
def dialog_topic_components() -> Iterable[Component]:
    """The components that this plugin offers."""
    raise NotImplementedError
