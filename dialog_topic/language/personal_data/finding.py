"""All the personal data in one utterance."""

import re
from typing import NamedTuple

from dialog_topic.language.personal_data.addresses import emails, postal
from dialog_topic.language.personal_data.births import births
from dialog_topic.language.personal_data.english_names import english_names
from dialog_topic.language.personal_data.japanese_names import japanese_names
from dialog_topic.language.personal_data.kinds import Kind, kinds_in
from dialog_topic.language.personal_data.numbers import numbers
from dialog_topic.language.personal_data.spans import Even, Span

_LATIN = re.compile("[a-z]")


class Found(NamedTuple):
    even: Even
    names: list[Span]
    numbers: list[Span]
    others: list[Span]
    kinds: frozenset[Kind]
    """What the utterance speaks of, and so may be asking for."""

    @property
    def spans(self) -> list[Span]:
        return self.names + self.numbers + self.others

    def quote(self, span: Span) -> str:
        return self.even.text[slice(*span)]


def find(written: str, asked: frozenset[Kind] = frozenset()) -> Found:
    """`asked` is what the speaker may be answering."""
    even = Even(written)
    text, lower = even.text, even.text.lower()
    kinds = kinds_in(lower)
    expected = asked | kinds
    names = [*english_names(text, lower, "name" in asked)] if _LATIN.search(lower) else []
    if not text.isascii():
        names += japanese_names(text, "name" in asked)
    others = [*emails(lower), *postal(lower, "address" in expected), *births(lower, "birth" in expected)]
    return Found(even, names, [*numbers(lower, "number" in expected)], others, kinds)
