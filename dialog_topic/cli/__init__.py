"""The `dialog-topic` command."""

from dialog_topic.cli.entry import main

__all__ = ["main"]
