"""The `dialog-topic` command."""
