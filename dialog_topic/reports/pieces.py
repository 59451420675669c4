"""A scenario file cut into its topics and their keys, so that the review page rewrites only what was edited."""

import re
from bisect import bisect_right
from typing import Any, TypedDict

import yaml

from dialog_topic.language.names import fold
from dialog_topic.scenario.scenario import Scenario
from dialog_topic.scenario.yaml_file import LOADER, dump


class Piece(TypedDict):
    """Whole lines of the file, and the comments among them, which outlive a rewrite."""

    text: str
    comments: list[str]


class TopicPieces(TypedDict):
    heading: Piece
    """The id. Where the topic's keys have no lines of their own, they are in here too."""
    keys: list[tuple[str, Piece]]
    margin: int
    """How far its keys are indented."""


class Pieces(TypedDict):
    head: str
    topics: list[TopicPieces]
    """In the scenario's order; empty if the page has to write them all afresh."""
    tail: str
    margin: int


def cut(text: str, scenario: Scenario) -> Pieces:
    """The pieces of `text`, which spells `scenario`. In order, they add up to the text."""
    file = _File(text)
    root: Any = yaml.compose(text, LOADER)
    at = [fold(key.value) for key, _ in root.value].index("topics")
    topics = root.value[at][1]
    if file.has_aliases or not (file.in_lines(root) and file.in_lines(topics)):
        # Here an edit to one topic could break another, so only the comments are kept as they were.
        rest = {key: value for key, value in scenario.to_dict().items() if key != "topics"}
        comments = "".join(f"{comment}\n" for comment in file.piece(0, len(text))["comments"])
        return Pieces(head=f"{comments}{dump(rest) if rest else ''}topics:\n", topics=[], tail="", margin=2)
    end = file.starts(root, file.end)[at + 1]
    starts, margin = file.starts(topics, end), _margin(topics)
    parts = [file.topic(body, a, b, margin) for (_, body), a, b in zip(topics.value, starts, starts[1:])]
    return Pieces(head=text[: starts[0]], topics=parts, tail=text[end:], margin=margin)


class _File:
    def __init__(self, text: str) -> None:
        tokens: list[Any] = list(yaml.scan(text, LOADER))
        scalars: list[Any] = [token for token in tokens if isinstance(token, yaml.ScalarToken)]
        self.text = text
        self.has_aliases = any(isinstance(token, yaml.AliasToken) for token in tokens)
        self.end = next((t.start_mark.index for t in tokens if t.id == yaml.DocumentEndToken.id), len(text))
        self.scalar_ends = [0, *(token.end_mark.index for token in scalars)]
        self.scalar_starts = [*(token.start_mark.index for token in scalars), len(text)]

    def topic(self, body: Any, start: int, end: int, margin: int) -> TopicPieces:
        if not self.in_lines(body):
            return TopicPieces(heading=self.piece(start, end), keys=[], margin=margin + 2)
        starts = self.starts(body, end)
        keys = [(fold(key.value), self.piece(a, b)) for (key, _), a, b in zip(body.value, starts, starts[1:])]
        return TopicPieces(heading=self.piece(start, starts[0]), keys=keys, margin=_margin(body))

    def in_lines(self, node: Any) -> bool:
        """Whether it is a mapping whose every key begins a line."""
        if not isinstance(node, yaml.MappingNode) or node.flow_style:
            return False
        return not any(self.text[_line(key) : key.start_mark.index].strip() for key, _ in node.value)

    def starts(self, node: Any, end: int) -> list[int]:
        """Where each entry begins, with the comments and empty lines just above it; then `end`."""
        return [*(self._above(_line(key)) for key, _ in node.value), end]

    def piece(self, start: int, end: int) -> Piece:
        first, last = bisect_right(self.scalar_ends, start) - 1, bisect_right(self.scalar_ends, end)
        gaps = zip(self.scalar_ends[first:last], self.scalar_starts[first:last])
        comments = [c for a, b in gaps for c in re.findall("#.*", self.text[max(a, start) : min(b, end)])]
        return Piece(text=self.text[start:end], comments=comments)

    def _above(self, line: int) -> int:
        floor = self.scalar_ends[bisect_right(self.scalar_ends, line) - 1]
        while line > floor:
            before = self.text.rfind("\n", 0, line - 1) + 1
            if before < floor or self.text[before:line].strip()[:1] not in ("", "#"):
                break
            line = before
        return line


def _line(node: Any) -> int:
    return int(node.start_mark.index - node.start_mark.column)


def _margin(node: Any) -> int:
    return int(node.value[0][0].start_mark.column)
