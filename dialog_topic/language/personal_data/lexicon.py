"""The word lists, in lower case, katakana or kanji. NOTICE gives their sources."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Lexicon(NamedTuple):
    common: frozenset[str]
    """The few thousand commonest English words."""
    ordinary: frozenset[str]
    """Those, and the rest of a small dictionary."""
    places: frozenset[str]
    given: frozenset[str]
    family: frozenset[str]
    japanese_given: frozenset[str]
    japanese_family: frozenset[str]


@cache
def lexicon() -> Lexicon:
    lists = json.loads(gzip.decompress(Path(__file__).with_suffix(".json.gz").read_bytes()))
    return Lexicon(**{name: frozenset(entries) for name, entries in lists.items()})
