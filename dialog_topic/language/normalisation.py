"""One spelling for text that people write in several ways."""

import re
import unicodedata

import Stemmer

_JAPANESE = "\u3001-\u30ff\u3400-\u9fff"
_SPACED = re.compile(f"(?<=[{_JAPANESE}]) +| (?=[{_JAPANESE}])")
_SPELT_OUT = re.compile(r"(?<=[!-~])(?<![!-~]{2}) +(?=[!-~](?![!-~]))")  # "1 0 0" and "w i f i", among such text


def plain(text: str) -> str:
    """Text in the one width, case and apostrophe that patterns and tokens are written in."""
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'")


def unspaced(text: str) -> str:
    """Without the spaces that speech recognisers put into Japanese.

    >>> unspaced("w i f i は 1 0 0 円"), unspaced("plan a or b")
    ('wifiは100円', 'plan a or b')
    """
    return _SPACED.sub("", _SPELT_OUT.sub("", text)) if " " in text and _SPACED.search(text) else text


def stem(word: str) -> str:
    """An English word without its ending."""
    return str(Stemmer.Stemmer("english", 0).stemWord(word))  # a stemmer must not be shared by threads


def bare(word: str) -> str:
    """A Latin word without its accents and hyphens.

    >>> bare("wi-fi"), bare("résumé")
    ('wifi', 'resume')
    """
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if letter.isalnum() or letter == "'")
