"""Discover, track and audit the topics of Japanese and English dialogues."""

from dialog_topic.tracking.reading import read, stream

__all__ = ["read", "stream"]
