"""The default tokenizer: MeCab with UniDic for Japanese, and a pattern for Latin words, in any mix."""

import re
import threading
from collections.abc import Callable, Sequence
from functools import cache

from dialog_topic.builtin.tokenizers.english import english_token, symbol_class
from dialog_topic.core.dialogue import Pos, Token
from dialog_topic.core.memo import Memo
from dialog_topic.language.normalisation import plain, unspaced

PIECE = 1000  # MeCab takes quadratic time on longer text, and in the end crashes

PARTS_OF_SPEECH: dict[str, Pos] = {
    "名詞": "noun",
    "名詞,固有名詞": "name",
    "名詞,数詞": "number",
    "名詞,助動詞語幹": "function",
    "動詞": "verb",
    "動詞,非自立可能": "function",
    "形容詞": "adjective",
    "形容詞,非自立可能": "function",
    "形状詞": "adjective",
    "形状詞,助動詞語幹": "function",
    "副詞": "adverb",
    "接頭辞": "affix",
    "接尾辞": "affix",
    "感動詞": "filler",
    "記号": "symbol",
    "補助記号": "symbol",
    "空白": "symbol",
}

_LETTER = "a-z0-9\u00df-\u00f6\u00f8-\u024f"
_WORD = f"[{_LETTER}]+(?:(?<=[a-z])-[a-z][{_LETTER}]*)*(?:'[a-z]+)?"
_EMOJI = "✅-➿🌀-🫿"  # MeCab would take a row of them for one word
_LATIN_TOKEN = re.compile(rf"{_WORD}|\S")
_INVISIBLE = re.compile("[\0\u00ad\u200b-\u200f\u2060\ufe0f\ufeff\ud800-\udfff🏻-🏿]")  # and skin tones
_LOCK = threading.Lock()  # one tagger serves the process, and its output buffer is shared


class MecabTokenizer:
    """
    >>> [token.surface for token in MecabTokenizer(["体験スクール"]).tokenize("体験ｽｸｰﾙはOnlineです")]
    ['体験スクール', 'は', 'online', 'です']
    """

    def __init__(self, words: Sequence[str] = ()) -> None:
        whole = sorted({_normalise(word).strip() for word in words} - {""}, key=lambda word: (-len(word), word))
        # Latin words, emoji and the user's own are cut out first; MeCab gets what lies between them.
        self._words = frozenset(whole)
        cuts = [*map(_bounded, whole), rf"(?<![0-9])(?=[0-9]*[a-zß-öø-ɏ]){_WORD}", f"[{_EMOJI}]"]
        self._cut = re.compile(f"({'|'.join(cuts)})")
        self._may_cut = re.compile(f"[{_LETTER}{_EMOJI}{re.escape(''.join(word[0] for word in whole))}]").search

    def tokenize(self, text: str) -> list[Token]:
        text = _normalise(text)
        if text.isascii() and not self._words:
            return _latin(text)
        if not self._may_cut(text) and not text.isascii():
            return _japanese(text)
        tokens: list[Token] = []
        for n, part in enumerate(self._cut.split(text)):
            if n % 2:
                tokens.append(Token(part, part, "noun") if part in self._words else _english(part))
            else:
                tokens += _latin(part) if part.isascii() else _japanese(part)
        return tokens


def _normalise(text: str) -> str:
    if text.isascii():
        return text.lower().replace("\0", "")
    visible = unspaced(_INVISIBLE.sub("", plain(text)))
    return visible.replace("〜", "~").replace("−", "-")  # as they come back from a file saved in CP932


def _bounded(word: str) -> str:
    """A pattern for a word that does not match inside a longer Latin one."""
    return rf"{re.escape(word)}(?!(?<=[{_LETTER}])[{_LETTER}])"


def _latin(text: str) -> list[Token]:
    return list(map(_english, _LATIN_TOKEN.findall(text)))


def _japanese(text: str) -> list[Token]:
    if len(text) > PIECE:
        return [token for start in range(0, len(text), PIECE) for token in _japanese(text[start : start + PIECE])]
    with _LOCK:
        *lines, _ = _tagger()(text).split("\n")
    return list(map(_token, lines))


@cache
def _tagger() -> Callable[[str], str]:
    """It prints a line a word. Asked for nodes instead, fugashi would remember every word that it has ever seen."""
    import fugashi
    import unidic_lite

    folder = unidic_lite.DICDIR
    formats = r'-O "" -F "%m\t%f[7]\t%f[0],%f[1]\t%f[17]\n" -U "%m\t\t%f[0],%f[1]\t\n" -E "EOS"'
    parse: Callable[[str], str] = fugashi.GenericTagger(f'-r "{folder}/mecabrc" -d "{folder}" {formats}').parse
    return parse


def _read_line(line: str) -> Token:
    surface, lemma, tag, reading = line.split("\t")
    pos = PARTS_OF_SPEECH.get(tag) or PARTS_OF_SPEECH.get(tag.partition(",")[0], "function")
    if pos == "symbol" and not lemma:
        pos = symbol_class(surface)
    # UniDic spells names in katakana (東京 → トウキョウ) and glosses loanwords (ポーク-pork).
    return Token(surface, surface if pos == "name" else lemma.partition("-")[0] or surface, pos, reading)


_token = Memo(_read_line).__getitem__
_english = Memo(english_token).__getitem__
