"""The scenario file: from its bytes to YAML nodes of a bounded size, and back."""

import re
from typing import Any

import yaml

from dialog_topic.core import limits
from dialog_topic.core.errors import ScenarioError
from dialog_topic.files import StrPath
from dialog_topic.files.decoding import decode
from dialog_topic.files.writing import replacing
from dialog_topic.scenario.bundled import find_scenario
from dialog_topic.scenario.schema import Schema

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


def load(path: StrPath, encoding: str | None = None) -> dict[str, Any]:
    """Read and check the scenario at a path, or the bundled one of that name."""
    file = find_scenario(path)
    if file.suffix == ".dtm":
        raise ScenarioError(f"{file}: is not a scenario but a model; give it after -m")
    if file.suffix == ".html":
        raise ScenarioError(f"{file}: is not a scenario but a page; give the YAML file that `discover` wrote")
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


def parse(text: str, source: str) -> dict[str, Any]:
    """The checked data of the scenario in a YAML text; `source` names it in errors."""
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
        return Schema(source).scenario(root) | {"source": source}
    except RecursionError:
        raise ScenarioError(f"{source}: hundreds of `<<` build on one another; use fewer") from None


def dump(data: dict[str, Any]) -> str:
    """Plain data as YAML that a person can edit."""
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=10_000)


def save(data: dict[str, Any], path: StrPath) -> None:
    with replacing(path) as file:
        file.write(dump(data).encode())


def with_plain_spaces(text: str) -> str:
    """YAML knows neither the no-break spaces of a web page, nor the full-width ones of a Japanese keyboard."""
    text = re.sub(r"(?m)^[ \u3000]+", lambda indent: indent[0].replace("\u3000", "  "), text.replace("\xa0", " "))
    return re.sub(r"(?m)^( *(?:-|[\w-]+:))\u3000", r"\1 ", text)


def _slip(text: str, error: yaml.MarkedYAMLError) -> tuple[int, str]:
    """The line to mend, and how. The parser often stumbles only on the line after it."""
    lines, stumbled = text.split("\n"), _line(error.problem_mark)
    for number, line in reversed(list(enumerate(lines[:stumbled], 1))[-2:]):
        for pattern, remedy in SLIPS.items():
            if re.match(pattern, line):
                return number, remedy
    return stumbled, 'line it up with its neighbours, and put quotes around text that holds ": " or starts with a sign'


def _line(mark: Any) -> int:
    return int(mark.line) + 1 if mark else 1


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
        place = f"{source}:{_line(event.start_mark)}"
        if len(open_) > limits.NESTING:
            raise ScenarioError(f"{place}: nested over {limits.NESTING} deep; a scenario needs four levels")
        if values > limits.SCENARIO_VALUES:
            raise ScenarioError(f"{place}: over {limits.SCENARIO_VALUES:,} values with its aliases; use fewer")
