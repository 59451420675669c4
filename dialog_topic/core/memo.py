"""A cache for what is looked up once a word."""

from collections.abc import Callable

SIZE = 30_000  # more than the words in daily use; with fewer, they would be worked out again and again


class Memo[K, V](dict[K, V]):
    """A function's results by its argument. It starts afresh when full, so a hit has none of `lru_cache`'s upkeep.

    >>> Memo(len)["word"]
    4
    """

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        if len(self) >= SIZE:
            self.clear()
        return self.setdefault(key, self._function(key))
