"""Sudachi for dialog-topic. Every run imports this module, so it only names the tokenizer."""

from dialog_topic import Component, hookimpl


@hookimpl
def dialog_topic_components() -> list[Component]:
    return [Component("tokenizer", "sudachi", "dialog_topic_sudachi.tokenizer:SudachiTokenizer")]
