"""Adds topics to a scenario file's own text, so that its comments and layout survive."""

import os
import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from dialog_topic.core.errors import ScenarioError
from dialog_topic.files.decoding import decode
from dialog_topic.language.names import fold
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.scenario.yaml_file import LOADER, dump, parse, with_plain_spaces

Edit = tuple[int, int, str]
"""Where a piece of the text starts and ends, and what takes its place."""


def scenario_text(scenario: Scenario, folder: Path, encoding: str | None = None) -> str:
    """The scenario as YAML for a file in `folder`: if it came from a file, that file's text with the new topics."""
    source = Path(scenario.source)
    if not source.is_file():
        return dump(scenario.to_dict())
    moved = {path: _seen_from(folder, source.parent, path) for path in scenario.dialogues}
    wanted = replace(scenario, dialogues=tuple(moved[path] for path in scenario.dialogues))
    text = decode(source.read_bytes(), encoding)
    text = with_plain_spaces(text).rstrip("\n") + "\n"
    old, data = Scenario.from_dict(parse(text, str(source))), wanted.to_dict()
    root: Any = yaml.compose(text, LOADER)
    sections = {fold(key.value): node for key, node in root.value}
    new = {name: topic for name, topic in data["topics"].items() if name not in old.topics}
    edits = [*_additions(text, sections["topics"], new), *_moves(sections.get("dialogues"), moved)]
    for start, end, piece in sorted(edits, reverse=True):
        text = text[:start] + piece + text[end:]
    if list(Scenario.from_dict(parse(text, str(source))).topics.items()) != list(wanted.topics.items()):
        raise ScenarioError(f"{source}: its topics have changed since it was loaded; load it again and start over")
    return text


def _seen_from(folder: Path, origin: Path, path: str) -> str:
    if Path(path).is_absolute() or folder.resolve() == origin.resolve():
        return path
    return Path(os.path.relpath(origin.resolve() / path, folder.resolve())).as_posix()


def _moves(node: yaml.Node | None, moved: dict[str, str]) -> Iterator[Edit]:
    for item in node.value if isinstance(node, yaml.SequenceNode) else [node] if node else []:
        if moved.get(item.value, item.value) != item.value:
            yield item.start_mark.index, item.end_mark.index, _inline([moved[item.value]])[1:-1]


def _additions(text: str, node: Any, new: dict[str, Any]) -> Iterator[Edit]:
    """A bare list of names becomes a mapping, since the new topics have bodies."""
    if not new:
        return
    start, end, column = node.start_mark.index, node.end_mark.index, node.start_mark.column
    if node.flow_style:
        last = node.value[-1]
        after = (last[1] if isinstance(last, tuple) else last).end_mark.index
        comma = " ," if text[after - 1] == ":" else ","  # a bare key needs the space after its colon
        yield from [(start, start + 1, "{"), (after, after, f"{comma} {_inline(new)[1:-1]}"), (end - 1, end, "}")]
        return
    if isinstance(node, yaml.SequenceNode):
        column += 2
        for item in node.value:
            dash = text.rindex("-", 0, item.start_mark.index)
            yield dash, item.end_mark.index, f"  {text[item.start_mark.index : item.end_mark.index]}:"
    else:
        column = node.value[0][0].start_mark.column
    # The node runs up to the next key, but comments at the margin just above that key belong to it.
    body = re.sub(r"(?m)(?:^(?:#.*)?\n)*\Z", "", text[: text.rfind("\n", 0, end) + 1])
    yield len(body), len(body), textwrap.indent(dump(new), " " * column)


def _inline(data: Any) -> str:
    return yaml.safe_dump(data, allow_unicode=True, sort_keys=False, default_flow_style=True, width=10**9).strip()
