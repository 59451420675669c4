"""The scenario file. It is read as YAML nodes, so every scalar stays a string and every error has its line."""

import re
from collections.abc import Collection, Iterator
from dataclasses import fields, replace
from graphlib import CycleError, TopologicalSorter
from typing import Any, NoReturn

import yaml

from dialog_topic.core import limits
from dialog_topic.core.bundled import find_scenario
from dialog_topic.core.errors import ScenarioError, suggest
from dialog_topic.core.files import StrPath, decode, replacing
from dialog_topic.core.names import fold
from dialog_topic.core.scenario import Scenario, Topic

SCENARIO_KEYS = [field.name for field in fields(Scenario) if field.name != "source"]
TOPIC_KEYS = [field.name for field in fields(Topic)]
TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
MERGE = "tag:yaml.org,2002:merge"
CHARACTERS_A_VALUE = 100  # a long text counts as several values
# What is usually wrong with a line that is not valid YAML, and the remedy.
SLIPS = {
    r"^ *\t": "indent with spaces, not tabs",
    r".*[\[{]{9}": "a scenario needs four levels",
    r"---": "a scenario is one document, so delete this line",
    r"^\s*```": "delete the ``` lines",
    r"^\s*\w+：": 'write a half-width colon and a space, as in "key: value"',
    r"^\s*\w+:\S": 'put a space after the colon, as in "key: value"',
}
LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load(path: StrPath, encoding: str | None = None) -> Scenario:
    """Read and check the scenario at a path, or the bundled one of that name."""
    file = find_scenario(path)
    if file.suffix == ".dtm":
        raise ScenarioError(f"{file}: is not a scenario but a model; give it after -m")
    try:
        with file.open("rb") as stream:
            data = stream.read(limits.SCENARIO_BYTES + 1)
        if len(data) > limits.SCENARIO_BYTES:
            raise ValueError(f"is over {limits.SCENARIO_BYTES >> 20} MB; move long lists of examples to `dialogues`")
        text = decode(data, encoding)
    except OSError as error:
        raise ScenarioError(f"{file}: cannot read it ({error.strerror}); check its permissions") from None
    except ValueError as error:
        raise ScenarioError(f"{file}: {error}") from None
    return parse(text, str(file))


def parse(text: str, source: str) -> Scenario:
    """The scenario in a YAML text; `source` names it in errors."""
    text = with_plain_spaces(text)
    try:
        _check_size(text, source)
        root = yaml.compose(text, LOADER)
    except yaml.MarkedYAMLError as error:
        line, remedy = _slip(text, error)
        raise ScenarioError(f"{source}:{line}: not valid YAML ({error.problem}); {remedy}") from None
    except yaml.reader.ReaderError as error:
        line = text.count("\n", 0, text.find(chr(error.character))) + 1
        raise ScenarioError(
            f"{source}:{line}: holds the control character U+{error.character:04X}; delete it"
        ) from None
    if root is None:
        raise ScenarioError(f"{source}: is empty; list some `topics`, or start from `dialog-topic init`")
    try:
        return replace(_Schema(source).scenario(root), source=source)
    except RecursionError:
        raise ScenarioError(f"{source}: hundreds of `<<` build on one another; use fewer") from None


def dump(data: dict[str, Any]) -> str:
    """Plain data as YAML that a person can edit."""
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=10_000)


def save(scenario: Scenario, path: StrPath) -> None:
    with replacing(path) as file:
        file.write(dump(scenario.to_dict()).encode())


def with_plain_spaces(text: str) -> str:
    """YAML knows neither the no-break spaces of a web page, nor the full-width ones of a Japanese keyboard."""
    text = re.sub(r"(?m)^[ \u3000]+", lambda indent: indent[0].replace("\u3000", "  "), text.replace("\xa0", " "))
    return re.sub(r"(?m)^( *(?:-|[\w-]+:))\u3000", r"\1 ", text)


def _slip(text: str, error: yaml.MarkedYAMLError) -> tuple[int, str]:
    """The line to mend, and how. The parser often stumbles only on the line after it."""
    lines, stumbled = text.split("\n"), error.problem_mark.line + 1 if error.problem_mark else 1
    for number, line in reversed(list(enumerate(lines[:stumbled], 1))[-2:]):
        for pattern, remedy in SLIPS.items():
            if re.match(pattern, line):
                return number, remedy
    return stumbled, 'line it up with its neighbours, and put quotes around text that holds ": " or starts with a sign'


def _check_size(text: str, source: str) -> None:
    """Refuse deep nesting and runaway aliases from the event stream, before any tree is built."""
    values = 0
    sizes: dict[str | None, int] = {}
    open_: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, LOADER):
        if isinstance(event, yaml.AliasEvent):
            values += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            open_.append((event.anchor, values))
            values, sizes[event.anchor] = values + 1, limits.SCENARIO_VALUES  # an alias inside itself has no end
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = open_.pop()
            sizes[anchor] = values - before
        elif isinstance(event, yaml.ScalarEvent):
            sizes[event.anchor] = 1 + len(event.value) // CHARACTERS_A_VALUE
            values += sizes[event.anchor]
        place = f"{source}:{event.start_mark.line + 1}"
        if len(open_) > limits.NESTING:
            raise ScenarioError(f"{place}: nested over {limits.NESTING} deep; a scenario needs four levels")
        if values > limits.SCENARIO_VALUES:
            raise ScenarioError(f"{place}: over {limits.SCENARIO_VALUES:,} values with its aliases; use fewer")


class _Schema:
    """Turns nodes into a scenario, one method a type."""

    def __init__(self, source: str) -> None:
        self.source = source

    def scenario(self, root: yaml.Node) -> Scenario:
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
            else:
                values[key] = self.text(node, key) or None
        if not values.get("topics"):
            self.fail(root, "the scenario has no topics; list them under `topics:`")
        return Scenario(**values)

    def speakers(self, node: yaml.Node) -> dict[str, tuple[str, ...]]:
        speakers = {role: self.names(names, role) for role, names in self.entries(node, "speakers", ["agent", "user"])}
        if both := set(map(fold, speakers.get("agent", ()))) & set(map(fold, speakers.get("user", ()))):
            self.fail(node, f'speaker "{min(both)}" is both agent and user; keep one')
        return speakers

    def topics(self, node: yaml.Node) -> dict[str, Topic]:
        if isinstance(node, yaml.SequenceNode) and all(isinstance(item, yaml.ScalarNode) for item in node.value):
            node = yaml.MappingNode("", [(item, yaml.ScalarNode("", "")) for item in node.value], node.start_mark)
        nodes = dict(self.entries(node, "topics"))
        if len(nodes) > limits.TOPICS:
            self.fail(node, f"{len(nodes):,} topics is over the limit of {limits.TOPICS:,}; merge some")
        ids = {fold(name): name for name in nodes}
        topics = {name: self.topic(name, body, ids) for name, body in nodes.items()}
        try:
            TopologicalSorter({name: topic.requires for name, topic in topics.items()}).prepare()
        except CycleError as error:
            circle = error.args[1]
            self.fail(nodes[circle[0]], f"`requires` goes in a circle ({' → '.join(circle)}); remove one of them")
        return topics

    def topic(self, name: str, body: yaml.Node, ids: dict[str, str]) -> Topic:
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
            elif key == "required":
                values[key] = TRUTH[self.choice(node, key, TRUTH)]
            elif key == "by":
                values[key] = self.choice(node, key, ["agent", "user", "anyone"])
            else:
                others = self.names(node, key, whole=ids)
                for other in others:
                    if fold(other) not in ids:
                        self.fail(node, f'topic "{name}" lists {key} "{other}"; {suggest(other, ids.values())}')
                values[key] = tuple(ids[fold(other)] for other in others)
        return Topic(**values)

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
