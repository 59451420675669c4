"""Words that people use for the same thing, so that "fee" meets "price" and 退会 meets 解約 with no example of both."""

from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from dialog_topic.core.dialogue import Token
from dialog_topic.language.normalisation import stem


class Sense(NamedTuple):
    concept: str
    """The first word of a line of thesaurus.txt."""
    field: str
    """The heading that the line is under."""


def senses(token: Token) -> list[Sense]:
    """
    >>> senses(Token("fees", "fee", "noun")), senses(Token("いくら", "幾ら", "noun"))
    ([Sense(concept='price', field='Prices')], [Sense(concept='price', field='Prices')])
    """
    return _thesaurus().get(token.lemma) or _thesaurus().get(token.surface, [])


@cache
def _thesaurus() -> dict[str, list[Sense]]:
    found = defaultdict(list)
    _, *sections = files(__package__).joinpath("thesaurus.txt").read_text("utf-8").split("\n\n")
    for field, *lines in map(str.splitlines, sections):
        for words in map(str.split, lines):
            sense = Sense(words[0], field)
            for form in {*words, *map(stem, filter(str.isascii, words))}:
                found[form].append(sense)
    return dict(found)
