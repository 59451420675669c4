"""A YAML text cut into nested entries, each with its own lines, so that one can change and the rest stay as typed."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Any

import yaml

from dialog_topic.scenario.yaml_file import LOADER, with_plain_spaces

OPENS = (yaml.FlowSequenceStartToken, yaml.FlowMappingStartToken)
CLOSES = (yaml.FlowSequenceEndToken, yaml.FlowMappingEndToken)
MARKERS = (yaml.DirectiveToken, yaml.DocumentStartToken, yaml.DocumentEndToken)


@dataclass(eq=False)
class Entry:
    """A `key: value` or a `- item` that starts a line, with the entries under it. The whole text is one too."""

    column: int
    is_item: bool = False
    gap: str = ""
    """The lines above it, down to the last blank one."""
    lead: str = ""
    """The comment lines directly above it."""
    head: str = ""
    """Its own lines, down to its first child."""
    tail: str = ""
    """The comment lines below it that are indented under it."""
    remarks: list[str] = field(default_factory=list)
    """The comments in `head`, with the spaces before them."""
    tokens: list[Any] = field(default_factory=list)
    children: list[Entry] = field(default_factory=list)

    @property
    def key(self) -> str:
        """Its key or, of an item, its first text."""
        return next(iter(self.values(yaml.ScalarToken)), "").strip()

    @property
    def body(self) -> str:
        """Its lines and its children's, without the comments above it."""
        return self.head + "".join(child.gap + child.lead + child.body for child in self.children) + self.tail

    def values(self, kind: Any) -> list[str]:
        """The texts, anchors or aliases in `head`."""
        return [token.value for token in self.tokens if type(token) is kind]

    def walk(self) -> Iterator[Entry]:
        yield self
        for child in self.children:
            yield from child.walk()


def outline(text: str) -> Entry:
    """The entries of a valid text that ends its last line. Every line is in exactly one."""
    lines, plain = re.findall("(?m)^.*\n", text), with_plain_spaces(text)
    starts = [0, *accumulate(map(len, re.findall("(?m)^.*\n", plain)))]
    root = Entry(-1)
    path, done = [root], 0
    for entry in _entries(plain, root):
        start, end = entry.tokens[0].start_mark.index, entry.tokens[-1].end_mark.index
        first, last = bisect_right(starts, start) - 1, bisect_right(starts, start + len(plain[start:end].rstrip()) - 1)
        between = lines[done:first]
        while entry is not root and (path[-1].column, path[-1].is_item) >= (entry.column, entry.is_item):
            closed = path.pop()
            closed.tail, between = _under(between, closed.column)
        entry.gap, entry.lead = re.findall(r"(?sm)\A(.*^\s*\n|)(.*)", "".join(between))[0]
        entry.head, done = "".join(lines[first:last]), last
        spaces = [plain[a.end_mark.index : b.start_mark.index] for a, b in pairwise(entry.tokens)]
        spaces.append(plain[end : starts[last]])
        entry.remarks = re.findall(r"(?<![ \t])[ \t]*#.*", "\n".join(spaces))
        if entry is not root:
            path[-1].children.append(entry)
            path.append(entry)
    between = lines[done:]
    for closed in reversed(path[1:]):
        closed.tail, between = _under(between, closed.column)
    root.tail = "".join(between)
    return root


def _entries(text: str, root: Entry) -> list[Entry]:
    """In order, with their tokens. What is in brackets, or within an item, is no entry of its own."""
    entries, depth = [root], 0
    tokens: Iterator[Any] = yaml.scan(text, LOADER)
    for token in tokens:
        entry, column, is_blank = entries[-1], token.start_mark.column, token.start_mark.index == token.end_mark.index
        depth += isinstance(token, OPENS) - isinstance(token, CLOSES)
        starts = not depth and isinstance(token, yaml.KeyToken | yaml.BlockEntryToken)
        if starts and not (entry.is_item and column > entry.column):
            entries.append(Entry(column, isinstance(token, yaml.BlockEntryToken), tokens=[token]))
        elif not is_blank and not isinstance(token, MARKERS):
            entry.tokens.append(token)
    return entries if root.tokens else entries[1:]


def _under(lines: list[str], column: int) -> tuple[str, list[str]]:
    """The first comment lines, as far as they are indented beyond a column, and the other lines."""
    under = re.findall(rf"\A(?:\s*^ {{{column + 1},}}#.*\n)*", "".join(lines), re.MULTILINE)[0]
    return under, lines[under.count("\n") :]
