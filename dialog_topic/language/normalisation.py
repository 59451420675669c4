"""One spelling for text that people write in several ways."""

import unicodedata

import Stemmer


def plain(text: str) -> str:
    """Text in the one width, case and apostrophe that patterns and tokens are written in."""
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'")


def stem(word: str) -> str:
    """An English word without its ending."""
    return str(Stemmer.Stemmer("english", 0).stemWord(word))  # a stemmer must not be shared by threads


def bare(word: str) -> str:
    """A Latin word without its accents and hyphens.

    >>> bare("wi-fi"), bare("résumé")
    ('wifi', 'resume')
    """
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if letter.isalnum() or letter == "'")
