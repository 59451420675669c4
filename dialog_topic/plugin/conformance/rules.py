"""The words in which checks are written."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import numpy as np

from dialog_topic.core.errors import PluginError

THREADS = 4


class Broken(Exception):
    """What was found in place of what a rule asks for."""


@contextmanager
def must(component: Any, rule: str) -> Iterator[None]:
    """Blames whatever goes wrong inside on the component and the rule."""
    try:
        yield
    except Exception as error:
        found = str(error) if isinstance(error, Broken) else f"{type(error).__name__}: {error}"
        raise PluginError(f"{getattr(component, '__name__', component)} must {rule} ({found[:300]})") from error


def expect(holds: object, found: object) -> None:
    """Like `assert`, but `python -O` keeps it."""
    if not holds:
        raise Broken(found)


def must_have(component: Any, *methods: str) -> None:
    for method in methods:
        with must(component, f"have `{method}`"):
            expect(callable(getattr(component, method, None)), "it does not")


def same(one: Any, other: Any) -> bool:
    """Equality that looks inside lists and tuples, and allows arrays their rounding errors."""
    if isinstance(one, list | tuple) and isinstance(other, list | tuple):
        return len(one) == len(other) and all(map(same, one, other))
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return np.shape(one) == np.shape(other) and np.allclose(one, other, atol=1e-4)
    return bool(one == other)


def must_repeat[Input](component: Any, answer: Callable[[Input], object], inputs: Sequence[Input]) -> None:
    """One instance serves every conversation, so its answers may depend on nothing but the input."""
    with must(component, "give the same answers again, in any order"):
        first = list(map(answer, inputs))
        expect(same(first[::-1], list(map(answer, inputs[::-1]))), "they changed")
    with must(component, "give the same answers when threads share it"), ThreadPoolExecutor(THREADS) as pool:
        expect(same(first * THREADS, list(pool.map(answer, [*inputs] * THREADS))), "they changed")
