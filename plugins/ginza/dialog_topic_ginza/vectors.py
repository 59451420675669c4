"""ja-ginza's word vectors (chiVe), read from its files, since importing spaCy takes seconds."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import msgpack
import numpy as np

from dialog_topic import Floats


class WordVectors:
    """480,000 words, commonest first. Each of the rarer ones shares the row of its nearest common neighbour."""

    def __init__(self) -> None:
        package = distribution("ja-ginza")
        folder = Path(str(package.locate_file(f"ja_ginza/ja_ginza-{package.version}/vocab")))
        rows = msgpack.unpackb((folder / "key2row").read_bytes(), strict_map_key=False)
        keys = np.fromiter(rows, np.uint64)
        self.table: Floats = np.load(folder / "vectors")
        """(rows, dimensions)"""
        self._ranks = np.argsort(keys)
        self._keys, self._rows = keys[self._ranks], np.fromiter(rows.values(), np.int32)

    def find(self, word: str) -> tuple[int, int] | None:
        """A word's row, and its rank by frequency from 1."""
        key = np.uint64(spacy_key(word))
        place = min(int(self._keys.searchsorted(key)), len(self._keys) - 1)
        rank = int(self._ranks[place])
        return (int(self._rows[rank]), rank + 1) if self._keys[place] == key else None


@cache
def word_vectors() -> WordVectors:
    return WordVectors()


def spacy_key(word: str) -> int:
    """MurmurHash64A with the seed 1, by which spaCy knows a string."""
    data, multiplier, bits = word.encode(), 0xC6A4A7935BD1E995, 2**64 - 1
    key = 1 ^ (len(data) * multiplier & bits)
    for start in range(0, len(data), 8):
        block = int.from_bytes(data[start : start + 8], "little")
        if start + 8 <= len(data):
            block = block * multiplier & bits
            block = (block ^ block >> 47) * multiplier & bits
        key = (key ^ block) * multiplier & bits
    key = (key ^ key >> 47) * multiplier & bits
    return key ^ key >> 47
