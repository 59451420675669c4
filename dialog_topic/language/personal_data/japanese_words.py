"""Japanese text with each character rewritten as the kind of its word, so that runs of words match like text.

F and G stand for a family and a given name, f and g for kana that might be one, P for another person's name,
L for another proper noun, n for a common noun or a suffix, and "." for the rest.
"""

import threading
from collections.abc import Callable
from functools import cache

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
_LOCK = threading.Lock()


def word_kinds(text: str) -> str:
    """
    >>> word_kinds("山田太郎と東京の本")
    'FFGG.LL.n'
    """
    if len(text) > PIECE:
        return "".join(word_kinds(text[start : start + PIECE]) for start in range(0, len(text), PIECE))
    with _LOCK:
        *lines, _ = _tagger()(text).split("\n")
    kinds = ""
    for line in lines:
        surface, _, tag = line.rpartition("\t")
        kind = "." if surface.isascii() else _kind(tag)
        kinds = kinds.ljust(text.find(surface, len(kinds)), ".") + kind * len(surface)
    return kinds.ljust(len(text), ".")


def kana_kinds(kana: str) -> str | None:
    """The same for kana that read as a name. The dictionary itself has few names in kana.

    >>> kana_kinds("すずきはなこ"), kana_kinds("タナカ"), kana_kinds("ホテル")
    ('FFFGGG', 'fff', None)
    """
    lists, reading = lexicon(), kana.translate(_KATAKANA)
    for n in range(min(len(kana) - 2, 7), 1, -1) if len(kana) > 4 else ():
        if reading[:n] in lists.family_kana and reading[n:] in lists.given_kana:
            return "F" * n + "G" * (len(kana) - n)
    kind = "f" if reading in lists.family_kana else "g" if reading in lists.given_kana else ""
    return kind * len(kana) or None


@cache
def _kind(tag: str) -> str:
    return next((kind for start, kind in _KINDS.items() if tag.startswith(start)), ".")


@cache
def _tagger() -> Callable[[str], str]:
    import fugashi
    import unidic_lite

    folder, line = unidic_lite.DICDIR, r'"%m\t%F,[0,1,2,3]\n"'
    options = f'-r "{folder}/mecabrc" -d "{folder}" -O "" -F {line} -U {line} -E "EOS"'
    parse: Callable[[str], str] = fugashi.GenericTagger(options).parse
    return parse
