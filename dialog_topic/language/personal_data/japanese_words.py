"""Japanese text with each character rewritten as the kind of its word, so that runs of words match like text.

F and G stand for a family and a given name, f and g for what might be one, P for another person's name,
L for another proper noun, n for a common noun or a suffix, and "." for the rest.
"""

import re
import threading
from collections.abc import Callable
from functools import cache, lru_cache

from dialog_topic.language.personal_data.lexicon import lexicon

PIECE = 1000  # MeCab takes quadratic time on longer text

_KINDS = {
    "名詞,固有名詞,人名,姓": "F",
    "名詞,固有名詞,人名,名": "G",
    "名詞,固有名詞,人名": "P",
    "名詞,固有名詞": "L",
    "名詞,普通名詞,一般": "n",
    "名詞,普通名詞,助数詞可能": "n",
    "接尾辞,名詞的,一般": "n",
}
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_SKIPPED = re.compile(r"[\s\xd0]")  # by MeCab, which would shift every later place
_LOCK = threading.Lock()


def word_kinds(text: str) -> str:
    """
    >>> word_kinds("山田太郎と東京の本")
    'FFGG.LL.n'
    """
    if len(text) > PIECE:
        return "".join(word_kinds(text[start : start + PIECE]) for start in range(0, len(text), PIECE))
    return "".join(map(_kinds, _words(_SKIPPED.sub("/", text))))


def listed_kinds(word: str) -> str | None:
    """The same for a word that can be read as a name. MeCab misses most names in kana, and those that are words too.

    >>> listed_kinds("すずきはなこ"), listed_kinds("林みさき"), listed_kinds("タナカ"), listed_kinds("ホテル")
    ('FFFGGG', 'FGGG', 'fff', None)
    """
    lists, spelt = lexicon(), word.translate(_KATAKANA)
    shortest = 5 if max(word) <= "ー" else 3  # of a whole name: shorter ones are met by chance
    for n in range(min(len(word) - 1, 7), 0, -1) if len(word) >= shortest else ():
        if spelt[:n] in lists.japanese_family and spelt[n:] in lists.japanese_given:
            return "F" * n + "G" * (len(word) - n)
    kind = "f" if spelt in lists.japanese_family else "g" if spelt in lists.japanese_given else ""
    return kind * len(word) or None


def is_noun(word: str) -> bool:
    """Whether the dictionary has it as one common noun."""
    lines = _words(word)
    return len(lines) == 1 and "\t名詞,普通名詞" in lines[0] and not lines[0].endswith("?")


def _words(text: str) -> list[str]:
    """Each word with its part of speech, which ends in "?" if it is a guess."""
    with _LOCK:
        return _tagger()(text).split("\n")[:-1]


@lru_cache(maxsize=50_000)
def _kinds(line: str) -> str:
    surface, _, tag = line.partition("\t")
    kind = next((kind for start, kind in _KINDS.items() if tag.startswith(start)), ".")
    return ("." if surface.isascii() else kind) * len(surface)


@cache
def _tagger() -> Callable[[str], str]:
    import fugashi
    import unidic_lite

    folder, line = unidic_lite.DICDIR, r"%m\t%F,[0,1,2,3]"
    options = rf'-r "{folder}/mecabrc" -d "{folder}" -O "" -F "{line}\n" -U "{line}?\n" -E "EOS"'
    parse: Callable[[str], str] = fugashi.GenericTagger(options).parse
    return parse
