"""Writes a changed scenario over the text of its file, so that all which did not change stays as it was typed.

ruamel.yaml writes the entries that changed. A round trip of the whole file through it would indent every list alike,
drop comments between brackets, and leave the comment above a topic behind when the topic moves.
"""

import os
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from io import StringIO
from pathlib import Path
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, SingleQuotedScalarString

from dialog_topic.core.errors import ScenarioError
from dialog_topic.files import StrPath
from dialog_topic.files.decoding import codec, decode
from dialog_topic.files.writing import replacing
from dialog_topic.language.names import fold
from dialog_topic.scenario.outline import OPENS, Entry, outline
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.scenario.yaml_file import dump, parse

CODECS = ["utf_8", "utf_16_le", "utf_16_be", "cp932", "euc_jp", "iso2022_jp", "cp1252"]
QUOTES = {'"': DoubleQuotedScalarString, "'": SingleQuotedScalarString}
MERGE = "<<"


def save(scenario: Scenario, path: StrPath, encoding: str | None = None) -> None:
    """Write a scenario in place of any file at `path`, whole or not at all.

    If it came from a file (in `encoding`), that file's encoding, line ends, comments and anchors are kept.
    """
    data = scenario_bytes(scenario, Path(path).parent, encoding)
    with replacing(path) as file:
        file.write(data)


def scenario_bytes(scenario: Scenario, folder: Path, encoding: str | None = None) -> bytes:
    """What `save` would write to a file in `folder`."""
    source = Path(scenario.source)
    if not source.is_file():
        return dump(scenario.to_dict()).encode()
    data = source.read_bytes()
    text = decode(data, encoding)
    names = [codec(encoding), *CODECS] if encoding else CODECS
    name, typed = next((n, typed) for n in names if _plain(typed := data.decode(n, "replace")) == text)
    line_end = Counter(re.findall("\r\n|\r|\n", typed) or "\n").most_common(1)[0][0]
    moved = replace(scenario, dialogues=tuple(_seen_from(folder, source.parent, path) for path in scenario.dialogues))
    mark = "\ufeff" * typed.startswith("\ufeff")
    return (mark + rewrite(text, moved, name).replace("\n", line_end)).encode(name)


def rewrite(text: str, scenario: Scenario, encoding: str = "utf_8") -> str:
    """A scenario file's text, changed to say `scenario`. Characters that `encoding` lacks are escaped.

    A new id is a renamed topic, and keeps its comments, if it has the body or the place of an id that is gone.
    An alias is spelt out where its anchor has changed. A scenario that would not load raises ScenarioError.

    >>> print(rewrite("topics:\\n  a:  # ours\\n", Scenario.from_dict({"topics": {"b": {"required": True}}})), end="")
    topics:
      b:  # ours
        required: true
    """
    old, new = _data(text, scenario.source), _data(dump(scenario.to_dict()), scenario.source)
    if _same(old, new):
        return text
    root = outline(text.removesuffix("\n") + "\n")
    writer = _Writer(encoding, *_indents(root))
    if root.children:
        body = root.head + writer.mapping(root, old, new)
    else:  # all in braces, as JSON is
        body = "".join(f"{remark.strip()}\n" for remark in root.remarks) + writer.dump(new)
    text = root.gap + root.lead + body + root.tail
    if not _same(_data(text, scenario.source), new):
        raise ScenarioError(f"{scenario.source}: cannot keep its layout through this change; make it in a text editor")
    return text


@dataclass
class _Writer:
    """Writes entries in the order of the new text, each from its old lines where they still hold."""

    encoding: str
    indent: int
    """Of a key beyond the key above it."""
    offset: int
    """Of a dash beyond the key above it."""
    anchors: set[str] = field(default_factory=set)
    """Those written so far that mean what they did."""

    def entry(self, entry: Entry, key: str, old: Any, new: Any, *, are_topics: bool = False) -> str:
        head = entry.head if key == entry.key else self._head(entry, key, None)
        if _same(old, new) and not entry.is_item and (key == entry.key or entry.children) and self._keeps(entry):
            return head + entry.body.removeprefix(entry.head)
        items = [child.is_item for child in entry.children]
        if items and isinstance(new, list) and all(items):
            return head + self._sequence(entry, new) + entry.tail
        if items and isinstance(new, dict) and not any(items):
            return head + self.mapping(entry, old, new, are_topics=are_topics) + entry.tail
        if items and are_topics:  # a list of bare ids
            keys = [replace(child, column=entry.column + self.indent) for child in entry.children]
            return head + self.mapping(replace(entry, children=keys), old, new, are_topics=True) + entry.tail
        return self._leaf(entry, key, new)

    def mapping(self, parent: Entry, old: dict[str, Any], new: dict[str, Any], *, are_topics: bool = False) -> str:
        """Topics come in their new order. Other keys stay in the file's, and new ones follow."""
        children = {child.key if are_topics else fold(child.key): child for child in parent.children}
        former = _former_ids(old, new) if are_topics else {}
        written: dict[Entry | str, str] = {}
        for key in new if are_topics else children | new:
            was, child = old.get(former.get(key, key)), children.get(former.get(key, key))
            if child and key == MERGE and not are_topics:
                if all(_same(old[k], new.get(k)) or k in children.keys() & new for k in old) and self._keeps(child):
                    written[child] = child.body
            elif child and (key in new or was is None):
                name, topics = key if are_topics else child.key, key == "topics" and parent.column < 0
                written[child] = self.entry(child, name, was, new.get(key), are_topics=topics)
            elif key in new and not (children.get(MERGE) in written and _same(was, new[key])):
                written[key] = self._indented({key: new[key]}, parent.children[0].column)
        return "".join(_with_comments(parent.children, written, are_topics=are_topics))

    def dump(self, data: Any, quotes: Mapping[str, str] | None = None) -> str:
        """As YAML 1.1, which the loader reads. Each text keeps the kind of quotes that it had."""
        writer, stream = YAML(), StringIO()
        writer.version, writer.width = (1, 1), 10**9
        writer.indent(self.indent, self.offset + 2, self.offset)
        writer.dump(self._styled(data, quotes or {}), stream)
        text = stream.getvalue().partition("---\n")[2]
        return "".join(c if self._has(c) else f"\\U{ord(c):08X}" for c in text)

    def _sequence(self, parent: Entry, new: list[Any]) -> str:
        left = list(parent.children)
        written: dict[Entry | str, str] = {}
        for number, item in enumerate(new):
            texts = item if isinstance(item, list) else [item]
            child = next((child for child in left if child.values(yaml.ScalarToken) == texts), None)
            if child and self._keeps(child):
                written[child] = child.body
                left.remove(child)
            else:
                written[str(number)] = self._indented([item], parent.children[0].column)
        return "".join(_with_comments(parent.children, written))

    def _leaf(self, entry: Entry, key: str, value: Any) -> str:
        """An entry written afresh, in brackets if it was, with the comments that were in it."""
        if isinstance(value, list | dict) and value and any(isinstance(token, OPENS) for token in entry.tokens):
            value = CommentedSeq(value) if isinstance(value, list) else CommentedMap(value)
            if isinstance(value, list) or not any(isinstance(item, dict) for item in value.values()):
                value.fa.set_flow_style()
        inner = "".join(child.gap + child.lead + child.tail for child in entry.walk() if child is not entry)
        return self._head(entry, key, value) + inner + entry.tail

    def _head(self, entry: Entry, key: str, value: Any) -> str:
        quotes = {token.value: token.style for token in entry.tokens if hasattr(token, "style")}
        name = self.dump({key: None}, quotes).rstrip()
        first, rest = self.dump({key: value}, quotes).removeprefix(name).split("\n", 1)
        anchor = [f" &{token.value}" for token in entry.tokens[3:4] if isinstance(token, yaml.AnchorToken)]
        return textwrap.indent("".join([name, *anchor, first, *entry.remarks, "\n", rest]), " " * entry.column)

    def _indented(self, data: Any, column: int) -> str:
        return textwrap.indent(textwrap.dedent(self.dump(data)), " " * column)

    def _keeps(self, entry: Entry) -> bool:
        """Whether an entry's lines still mean what they did. If so, they are taken to be written."""
        anchors = {name for part in entry.walk() for name in part.values(yaml.AnchorToken)}
        if kept := all(
            n in anchors or n in self.anchors for part in entry.walk() for n in part.values(yaml.AliasToken)
        ):
            self.anchors |= anchors
        return kept

    def _styled(self, data: Any, quotes: Mapping[str, str]) -> Any:
        if isinstance(data, str):
            return QUOTES.get(quotes.get(data, "") if data.isprintable() and self._has(data) else '"', str)(data)
        if isinstance(data, dict):
            styled: Any = CommentedMap({self._styled(k, quotes): self._styled(v, quotes) for k, v in data.items()})
        elif isinstance(data, list):
            styled = CommentedSeq([self._styled(item, quotes) for item in data])
        else:
            return data
        if isinstance(data, CommentedMap | CommentedSeq):
            data.copy_attributes(styled)
        return None if data == {} else styled

    def _has(self, text: str) -> bool:
        return text.encode(self.encoding, "replace").decode(self.encoding) == text


def _with_comments(old: list[Entry], written: dict[Entry | str, str], *, are_topics: bool = False) -> Iterator[str]:
    """Each entry under its comments. Those of an entry that is gone stay, unless they are a topic's own."""
    above: dict[Entry | None, str] = {}
    orphans = ""
    for entry in old:
        if entry in written:
            above[entry], orphans = orphans + entry.gap * ("#" in entry.gap), ""
        else:
            orphans += entry.gap * ("#" in entry.gap) + ("" if are_topics else entry.lead + entry.tail)
    usual = "\n" * (are_topics and bool(old[-1].gap))
    for number, (key, text) in enumerate(written.items()):
        kept = key if isinstance(key, Entry) else Entry(0, gap=usual)
        blank = old[0].gap if number == 0 else usual if kept is old[0] else kept.gap
        comments = above.get(kept, "")
        yield ("" if "#" in blank + kept.gap else blank) + comments + kept.lead + text
    yield orphans


def _former_ids(old: dict[str, Any], new: dict[str, Any]) -> dict[str, str]:
    """The id that each renamed topic had."""
    gone, former = [name for name in old if name not in new], {}
    places = dict(zip(new, old))
    for name in (name for name in new if name not in old):
        if was := next((other for other in gone if old[other] == new[name] or other == places.get(name)), None):
            former[name] = was
            gone.remove(was)
    return former


def _indents(root: Entry) -> tuple[int, int]:
    """How far the file indents its keys, and its dashes."""
    steps = {
        child.is_item: child.column - entry.column
        for entry in root.walk()
        if entry is not root
        for child in entry.children
    }
    return steps.get(False, 2), steps.get(True, 2)


def _data(text: str, source: str) -> dict[str, Any]:
    return Scenario.from_dict(parse(text, source)).to_dict()


def _same(old: Any, new: Any) -> bool:
    """Equal, and in the same order."""
    return repr(old) == repr(new)


def _plain(text: str) -> str:
    return re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))


def _seen_from(folder: Path, origin: Path, path: str) -> str:
    if Path(path).is_absolute() or folder.resolve() == origin.resolve():
        return path
    return Path(os.path.relpath(origin.resolve() / path, folder.resolve())).as_posix()
