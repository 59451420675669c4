"""The errors that a user can mend. Each message names the place, the value and the remedy."""

from collections.abc import Iterable
from difflib import get_close_matches


class DialogTopicError(Exception):
    """A mistake in the input, as opposed to a fault in the program."""


class ScenarioError(DialogTopicError):
    """A scenario that cannot be used."""


class TranscriptError(DialogTopicError):
    """A transcript, or an utterance, that cannot be read."""


class ModelError(DialogTopicError):
    """A model that cannot be trained or loaded."""


class SnapshotError(DialogTopicError):
    """A snapshot that is damaged or belongs to another model."""


class ConflictError(DialogTopicError):
    """An utterance whose `id` or `index` does not fit the conversation so far."""


class PluginError(DialogTopicError):
    """A component that is missing or breaks its contract."""


def suggest(value: str, choices: Iterable[str]) -> str:
    """The remedy for a name that is not among the choices.

    >>> suggest("closng", ["greeting", "closing"])
    'did you mean "closing"?'
    >>> suggest("x", ["greeting", "closing"])
    'choose from greeting, closing'
    """
    choices = list(choices)
    if close := get_close_matches(value, choices, n=1):
        return f'did you mean "{close[0]}"?'
    return f"choose from {', '.join(choices[:30])}{', …' if len(choices) > 30 else ''}"
