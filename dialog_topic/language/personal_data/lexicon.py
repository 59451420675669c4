"""The word lists, in lower case or katakana. NOTICE gives their sources."""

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
    given_kana: frozenset[str]
    family_kana: frozenset[str]


@cache
def lexicon() -> Lexicon:
    lists = json.loads(gzip.decompress(Path(__file__).with_suffix(".json.gz").read_bytes()))
    return Lexicon(**{name: frozenset(entries) for name, entries in lists.items()})
