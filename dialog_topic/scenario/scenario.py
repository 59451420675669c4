"""The scenario: the topics of a conversation, and the script that joins them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, Self

from dialog_topic.core.dialogue import Role
from dialog_topic.files import StrPath


@dataclass(frozen=True)
class Topic:
    """One topic, which is also one step of the script."""

    title: str | None = None
    examples: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    next: tuple[str, ...] = ()
    required: bool = False
    by: Literal["agent", "user", "anyone"] | None = None
    requires: tuple[str, ...] = ()
    mentions: tuple[str | tuple[str, ...], ...] = ()
    """What must be said on this step: all of these, where an inner tuple gives alternatives."""
    forbidden: bool = False
    """Whether it is a claim that the agent must never make."""

    @property
    def role(self) -> Role | None:
        """Whose words cover this step; None for anyone's."""
        if self.by is None:
            return "agent" if self.required else None
        return None if self.by == "anyone" else self.by


@dataclass(frozen=True)
class Scenario:
    """Topics by id, with what helps to recognise them. `source` is the file that it came from."""

    topics: Mapping[str, Topic] = field(default_factory=dict)
    name: str | None = None
    speakers: Mapping[Role, tuple[str, ...]] = field(default_factory=dict)
    words: tuple[str, ...] = ()
    dialogues: tuple[str, ...] = ()
    topic_length: int | None = None
    """The utterances that pass, on average, for each change of topic."""
    tokenizer: str | None = None
    encoder: str | None = None
    classifier: str | None = None
    segmenter: str | None = None
    extractor: str | None = None
    source: str = field(default="", compare=False)

    @staticmethod
    def load(path: StrPath, encoding: str | None = None) -> Scenario:
        """Read a scenario file, a folder that holds `scenario.yaml`, or a bundled scenario by name."""
        from dialog_topic.scenario.yaml_file import load

        return Scenario.from_dict(load(path, encoding))

    def save(self, path: StrPath) -> None:
        """Write it as YAML, in place of any file there."""
        from dialog_topic.scenario.yaml_file import save

        save(self.to_dict(), path)

    def title(self, topic: str) -> str:
        """What to call a topic in front of a person."""
        return self.topics[topic].title or topic

    def to_dict(self) -> dict[str, Any]:
        """Plain data laid out as in the file, without the keys that are unset."""
        data = asdict(self)
        del data["source"]
        topics = {name: _plain(topic) for name, topic in data.pop("topics").items()}
        return {**_plain(data), "topics": topics}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The inverse of `to_dict`. It checks nothing: what users write goes through `load`."""
        values = _frozen(data)
        values["topics"] = {name: Topic(**_frozen(topic)) for name, topic in data["topics"].items()}
        values["speakers"] = _frozen(data.get("speakers", {}))
        return cls(**values)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items() if item}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def _frozen(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _tuples(value) for key, value in data.items()}


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
