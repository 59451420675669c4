"""All the personal data in one utterance."""

import re
from functools import lru_cache

from dialog_topic.language.personal_data.addresses import emails, postal
from dialog_topic.language.personal_data.births import births
from dialog_topic.language.personal_data.english_names import english_names
from dialog_topic.language.personal_data.japanese_names import japanese_names
from dialog_topic.language.personal_data.kinds import kinds_in
from dialog_topic.language.personal_data.numbers import digits, numbers
from dialog_topic.language.personal_data.spans import Even, Found, Kind

_LATIN = re.compile("[a-z]")


@lru_cache(maxsize=2048)  # scripts and short answers recur
def find(written: str, asked: frozenset[Kind]) -> Found:
    """`asked` is what the speaker may be answering."""
    even = Even(written)
    text, lower = even.text, even.text.lower()
    kinds = kinds_in(lower)
    expected = asked | kinds
    names = [*english_names(text, lower, "name" in asked)] if _LATIN.search(lower) else []
    if not text.isascii():
        names += japanese_names(text, "name" in asked)
    others = [*emails(lower), *postal(lower, "address" in expected), *births(lower, "birth" in expected)]
    figures = {(start, end): digits(lower[start:end]) for start, end in numbers(lower, "number" in expected)}
    return Found(even, names, figures, others, kinds)
