"""Values in JSON, and the paths that lead to them."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from dialog_topic.builtin.readers.tables.rows import whole

DECODER = json.JSONDecoder(strict=False, parse_constant=lambda _: None)  # pandas writes a missing value as NaN
DEPTH = 2  # to which objects in a record are opened, as `author.name`
KEYS = 200  # more than any export has; beyond it, keys are data

Object = dict[str, Any]


def value_at(record: Any, paths: str) -> Any:
    """The value at the first of the paths that has one, or None.

    >>> value_at({"n_best": [{"display": "Hi"}]}, "text|nBest.0.display")
    'Hi'
    """
    for steps in _parsed(paths):
        value = record
        for step in steps:
            if (value := _step(value, step)) is None:
                break
        else:
            return value
    return None


@lru_cache(maxsize=256)
def first_keys(paths: str) -> frozenset[str]:
    """An object that has none of these keys has none of the paths."""
    return frozenset(key for steps in _parsed(paths) for key in steps[0])


def values_at(items: Sequence[Object], paths: str) -> list[Any]:
    if paths.isalpha() and paths.islower():
        return [item.get(paths) for item in items]
    keys = first_keys(paths)
    return [None if keys.isdisjoint(item) else value_at(item, paths) for item in items]


def path_in(items: Sequence[Object], paths: str) -> str:
    """The first of the paths that any item has, if there is one."""
    return next((path for path in paths.split("|") if values_at(items, path).count(None) < len(items)), "")


def items_at(record: Any, path: str) -> list[Any] | None:
    """The list at a path, or None. Behind a `*`, each item also has the plain values of the objects around it."""
    if "*" not in path:
        return found if isinstance(found := value_at(record, path), list) else None
    return list(_walk(record, _parsed(path)[0], {})) or None


def flattened(items: Sequence[Object], prefix: str = "", depth: int = DEPTH) -> Iterator[tuple[str, list[Any]]]:
    """The values of each key."""
    for key in list(dict.fromkeys(chain.from_iterable(items)))[:KEYS]:
        values = [item.get(key) for item in items]
        inner = [value if type(value) is dict else {} for value in values] if dict in map(type, values) else []
        if depth and any(inner):
            yield from flattened(inner, f"{prefix}{key}.", depth - 1)
            if all(value is None or each for value, each in zip(values, inner)):
                continue
        yield prefix + key, values


def string(value: Any) -> str:
    """A value as a table would hold it."""
    return "" if value is None or isinstance(value, list | dict) else whole(str(value)).strip()


def strings(value: Any) -> Iterator[str]:
    """All that a value holds, at any depth."""
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)
    elif isinstance(value, str):
        yield value


def has_list(value: Any) -> bool:
    """Whether it is or holds a list that is not empty."""
    return any(map(has_list, value.values())) if isinstance(value, dict) else isinstance(value, list) and bool(value)


def _walk(value: Any, steps: Sequence[tuple[str, str]], around: Object, name: str = "") -> Iterator[Any]:
    if not steps:
        yield from (around | item for item in (value if isinstance(value, list) else [value]) if isinstance(item, dict))
    elif steps[0][0] != "*":
        yield from _walk(_step(value, steps[0]), steps[1:], around, steps[0][0])
    elif isinstance(value, list):
        for n, item in enumerate(value):
            if isinstance(item, dict) and (steps[1][0] in item or steps[1][1] in item):
                plain = {key: each for key, each in item.items() if not isinstance(each, list | dict)}
                number = {"channel": n} if name == "channels" else {}
                yield from _walk(item, steps[1:], around | number | plain)


def _step(value: Any, step: tuple[str, str]) -> Any:
    key, snake_case = step
    if isinstance(value, dict):
        return value[key] if key in value else value.get(snake_case)
    return value[0] if key == "0" and isinstance(value, list) and value else None


@lru_cache(maxsize=256)
def _parsed(paths: str) -> list[list[tuple[str, str]]]:
    """Each key also in snake case, which is how Python's clients write it."""
    return [
        [(key, re.sub(r"(?<=[a-z])([A-Z])", lambda letter: f"_{letter[1].lower()}", key)) for key in path.split(".")]
        for path in paths.split("|")
    ]
