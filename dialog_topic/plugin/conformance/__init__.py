"""Checks that a component keeps its contract. Each takes a class, and raises a PluginError that names the broken rule.

>>> check("tokenizer", "default")
>>> check_splitter(object)
Traceback (most recent call last):
dialog_topic.core.errors.PluginError: object must have `split` (it does not)
"""

from collections.abc import Callable
from typing import Any

from dialog_topic.core.errors import PluginError, suggest
from dialog_topic.plugin.conformance.edges import check_adapter, check_listener, check_reader, check_writer
from dialog_topic.plugin.conformance.parsing import check_encoder, check_tokenizer
from dialog_topic.plugin.conformance.trained import check_classifier, check_segmenter
from dialog_topic.plugin.conformance.unlabelled import check_extractor, check_splitter
from dialog_topic.plugin.hookspecs import Kind
from dialog_topic.plugin.registry import registry

__all__ = [
    "check",
    "check_adapter",
    "check_classifier",
    "check_encoder",
    "check_extractor",
    "check_listener",
    "check_reader",
    "check_segmenter",
    "check_splitter",
    "check_tokenizer",
    "check_writer",
]

CHECKS: dict[Kind, Callable[..., None]] = {
    "tokenizer": check_tokenizer,
    "encoder": check_encoder,
    "classifier": check_classifier,
    "segmenter": check_segmenter,
    "extractor": check_extractor,
    "reader": check_reader,
    "writer": check_writer,
    "listener": check_listener,
    "adapter": check_adapter,
}


def check(kind: Kind, name: str, **options: Any) -> None:
    """Check an installed component by name, which also shows that its entry point works."""
    if kind not in CHECKS:
        raise PluginError(f'"{kind}" is no kind of component; {suggest(kind, CHECKS)}')
    component = registry().get(kind, name)
    if kind == "segmenter" and hasattr(component, "split"):
        check_splitter(component, **options)
        if hasattr(component, "fit"):
            check_segmenter(component)
    else:
        CHECKS[kind](component, **options)
