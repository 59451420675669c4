"""How a tracker knows an utterance that is delivered again, without keeping its id or its words."""

import re
from hashlib import blake2b
from typing import NamedTuple

_DIGIT = re.compile(
    r"[\d〇零一二三四五六七八九]|\b(?:zero|oh|one|two|three|four|five|six|seven|eight|nine)\b", re.IGNORECASE
)
CHECK_VALUES = 13  # more tells apart more numbers under one id, and says more about a PIN


class Receipt(NamedTuple):
    """Hashes of an utterance's id and of its text. Joined, they are its key in a snapshot."""

    id: str
    text: str

    @property
    def key(self) -> str:
        return self.id + self.text

    def matches(self, key: str) -> bool:
        """Whether a key of the same id is of the same text. Those of format 1 have only the id."""
        return key in (self.key, self.id)


def receipt(id: str | int, text: str) -> Receipt:
    """A hash of a PIN is undone by trying them all, so digits count only towards a check digit."""
    digits = "".join(_DIGIT.findall(text))
    check = sum(place * ord(digit) for place, digit in enumerate(digits, 1)) % CHECK_VALUES
    return Receipt(_hash(str(id), 8), _hash((str(id), _DIGIT.sub("0", text), check), 3))


def _hash(value: object, size: int) -> str:
    return blake2b(ascii(value).encode(), digest_size=size).hexdigest()
