"""The keys of a scenario, read from YAML nodes, so that every scalar stays a string and every error has its line."""

import re
from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any, NoReturn

import yaml

from dialog_topic.core import limits
from dialog_topic.core.errors import ScenarioError, suggest
from dialog_topic.language.names import fold

COMPONENT_KEYS = ["tokenizer", "encoder", "classifier", "segmenter", "extractor"]
SCENARIO_KEYS = ["topics", "name", "speakers", "words", "dialogues", "topic_length", *COMPONENT_KEYS]
TOPIC_KEYS = ["title", "examples", "keywords", "next", "required", "by", "requires", "mentions", "forbidden"]
TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
MERGE = "tag:yaml.org,2002:merge"


class Schema:
    """Turns nodes into a scenario's data, one method a type."""

    def __init__(self, source: str) -> None:
        self.source = source

    def scenario(self, root: yaml.Node) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, node in self.entries(root, "the scenario", SCENARIO_KEYS):
            if key == "topics":
                values[key] = self.topics(node)
            elif key == "speakers":
                values[key] = self.speakers(node)
            elif key == "words":
                values[key] = self.names(node, key)
            elif key == "dialogues":
                values[key] = self.texts(node, key)
            elif key == "topic_length":
                values[key] = self.count(node, key)
            else:
                values[key] = self.text(node, key) or None
        if not values.get("topics"):
            self.fail(root, "the scenario has no topics; list them under `topics:`")
        return values

    def speakers(self, node: yaml.Node) -> dict[str, tuple[str, ...]]:
        speakers = {role: self.names(names, role) for role, names in self.entries(node, "speakers", ["agent", "user"])}
        if both := set(map(fold, speakers.get("agent", ()))) & set(map(fold, speakers.get("user", ()))):
            self.fail(node, f'speaker "{min(both)}" is both agent and user; keep one')
        return speakers

    def topics(self, node: yaml.Node) -> dict[str, dict[str, Any]]:
        if isinstance(node, yaml.SequenceNode) and all(isinstance(item, yaml.ScalarNode) for item in node.value):
            node = yaml.MappingNode("", [(item, yaml.ScalarNode("", "")) for item in node.value], node.start_mark)
        nodes = dict(self.entries(node, "topics"))
        if len(nodes) > limits.TOPICS:
            self.fail(node, f"{len(nodes):,} topics is over the limit of {limits.TOPICS:,}; merge some")
        ids = {fold(name): name for name in nodes}
        topics = {name: self.topic(name, body, ids) for name, body in nodes.items()}
        try:
            TopologicalSorter({name: topic.get("requires", ()) for name, topic in topics.items()}).prepare()
        except CycleError as error:
            circle = error.args[1]
            self.fail(nodes[circle[0]], f"`requires` goes in a circle ({' → '.join(circle)}); remove one of them")
        return topics

    def topic(self, name: str, body: yaml.Node, ids: dict[str, str]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, node in self.entries(body, f'topic "{name}"', TOPIC_KEYS):
            if _is_blank(node):
                continue
            if key == "title":
                values[key] = self.text(node, key) or None
            elif key == "examples":
                values[key] = self.texts(node, key)
            elif key == "keywords":
                values[key] = self.names(node, key)
            elif key == "mentions":
                values[key] = self.mentions(node)
            elif key in ("required", "forbidden"):
                values[key] = TRUTH[self.choice(node, key, TRUTH)]
            elif key == "by":
                values[key] = self.choice(node, key, ["agent", "user", "anyone"])
            else:
                others = self.names(node, key, whole=ids)
                for other in others:
                    if fold(other) not in ids:
                        self.fail(node, f'topic "{name}" lists {key} "{other}"; {suggest(other, ids.values())}')
                values[key] = tuple(ids[fold(other)] for other in others)
        if values.get("required") and values.get("forbidden"):
            self.fail(body, f'topic "{name}" is both required and forbidden; keep one')
        return values

    def mentions(self, node: yaml.Node) -> tuple[str | tuple[str, ...], ...]:
        found: list[str | tuple[str, ...]] = []
        for item in node.value if isinstance(node, yaml.SequenceNode) else [node]:
            names = self.names(item, "mentions")
            found += [names] if names and isinstance(item, yaml.SequenceNode) else names
        return tuple(found)

    def entries(self, node: yaml.Node, what: str, keys: Collection[str] = ()) -> Iterator[tuple[str, yaml.Node]]:
        if _is_blank(node):
            return
        if not isinstance(node, yaml.MappingNode):
            example = next(iter(keys), "greeting") if "examples" not in keys else "examples"
            self.fail(node, f'{what} must be "key: value" lines, such as "{example}: …", with a half-width colon')
        seen: dict[str, int] = {}
        merged: list[tuple[str, yaml.Node]] = []
        for key_node, value in node.value:
            if key_node.tag == MERGE:  # `<<: *shared`
                others = value.value if isinstance(value, yaml.SequenceNode) else [value]
                merged += (entry for other in reversed(others) for entry in self.entries(other, what, keys))
                continue
            key = self.text(key_node, f"a key of {what}")
            if not key:
                self.fail(key_node, f"{what} has an empty key; give it a name")
            if keys and fold(key) not in keys:
                self.fail(key_node, f'{what} has an unknown key "{key}"; {suggest(key, keys)}')
            if fold(key) in seen:
                self.fail(key_node, f'"{key}" is already in {what}, on line {seen[fold(key)]}; merge or rename them')
            seen[fold(key)] = key_node.start_mark.line + 1
            yield fold(key) if keys else key, value
        yield from ((key, value) for key, value in dict(merged).items() if fold(key) not in seen)

    def names(self, node: yaml.Node, what: str, whole: Collection[str] = ()) -> tuple[str, ...]:
        """Short items, which may also be parted by 、 as in `[寿司、ラーメン]`, unless they are among `whole`."""
        commas = "[、，]|, " if isinstance(node, yaml.ScalarNode) else "[、，]"
        parts = ([text] if fold(text) in whole else re.split(commas, text) for text in self.texts(node, what))
        return tuple(name.strip() for names in parts for name in names if name.strip())

    def texts(self, node: yaml.Node, what: str) -> tuple[str, ...]:
        if isinstance(node, yaml.ScalarNode) and node.style == "|":  # an item a line, as Rasa writes its examples
            return tuple(re.findall(r"(?m)^ *(?:- +)?(\S.*)", self.text(node, what)))
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        return tuple(text for item in items if (text := self.text(item, f"an item of {what}")))

    def count(self, node: yaml.Node, what: str) -> int | None:
        if not re.fullmatch("([1-9][0-9]{0,8})?", value := fold(self.text(node, what))):
            self.fail(node, f'{what} cannot be "{value}"; give a whole number from 1')
        return int(value) if value else None

    def choice(self, node: yaml.Node, what: str, choices: Collection[str]) -> str:
        if fold(value := self.text(node, what)) not in choices:
            self.fail(node, f'{what} cannot be "{value}"; {suggest(value, choices)}')
        return fold(value)

    def text(self, node: yaml.Node, what: str) -> str:
        if not isinstance(node, yaml.ScalarNode):
            self.fail(node, f'{what} must be plain text; put it in quotes if it holds ": " or brackets')
        if len(node.value) > limits.UTTERANCE_CHARACTERS:
            self.fail(node, f"{what} is over {limits.UTTERANCE_CHARACTERS:,} characters; shorten it")
        return "" if _is_blank(node) else str(node.value).strip()

    def fail(self, node: yaml.Node, problem: str) -> NoReturn:
        raise ScenarioError(f"{self.source}:{node.start_mark.line + 1}: {problem}")


def _is_blank(node: yaml.Node) -> bool:
    return node.value == "" or (isinstance(node, yaml.ScalarNode) and node.tag.endswith(":null"))
