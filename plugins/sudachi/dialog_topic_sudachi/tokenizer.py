"""A tokenizer on SudachiPy, whose lemmas unite the spellings of a word: 附属 and 付属, 問合せ and 問い合わせ."""

import re
from collections.abc import Iterator, Sequence
from threading import Lock

from sudachipy import Dictionary

from dialog_topic import Pos, Token
from dialog_topic.language.normalisation import plain, unspaced

PIECE = 4000  # characters; Sudachi refuses more than 49,149 bytes

# A subclass, the second level of Sudachi's tag, goes before its class. Anything else is a function word.
SUBCLASSES: dict[str, Pos] = {"固有名詞": "name", "数詞": "number", "非自立可能": "function", "助動詞語幹": "function"}
CLASSES: dict[str, Pos] = {
    "名詞": "noun",
    "動詞": "verb",
    "形容詞": "adjective",
    "形状詞": "adjective",
    "副詞": "adverb",
    "接頭辞": "affix",
    "接尾辞": "affix",
    "感動詞": "filler",
    "記号": "symbol",
    "補助記号": "symbol",
}

_SUDACHI = Dictionary(dict="small").create()  # `tokenizer()` from 0.7, which ja-ginza does not allow
_LOCK = Lock()  # it takes one text at a time


class SudachiTokenizer:
    def __init__(self, words: Sequence[str] = ()) -> None:
        whole = sorted({_normalise(word).strip() for word in words} - {""}, key=len, reverse=True)
        anyone = "|".join(map(re.escape, whole)) or "(?!)"
        edge = "(?!(?<=[a-z])[a-z])"  # not in the middle of a Latin word
        self._words = re.compile(f"{edge}({anyone}){edge}")

    def tokenize(self, text: str) -> list[Token]:
        tokens: list[Token] = []
        for n, part in enumerate(self._words.split(_normalise(text))):  # every other part is one of the words
            tokens += [Token(part, part, "noun")] if n % 2 else _analyse(part)
        return tokens


def _normalise(text: str) -> str:
    return unspaced(plain(text)).encode(errors="ignore").decode()  # drops lone surrogates


def _analyse(text: str) -> Iterator[Token]:
    for start in range(0, len(text), PIECE):
        with _LOCK:
            morphemes = _SUDACHI.tokenize(text[start : start + PIECE])
        for morpheme in morphemes:
            if surface := morpheme.surface().strip():
                tag = morpheme.part_of_speech()
                pos = SUBCLASSES.get(tag[1]) or CLASSES.get(tag[0], "function")
                reading = "" if morpheme.is_oov() or surface.isascii() else morpheme.reading_form()
                yield Token(surface, morpheme.normalized_form(), pos, reading)
