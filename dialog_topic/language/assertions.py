"""What a sentence asserts: its parts, the words of each, and whether it negates them or only asks."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from dialog_topic.core.dialogue import CONTENT, Token
from dialog_topic.language.acts import is_negation
from dialog_topic.language.normalisation import stem

Mood = Literal["statement", "question", "request"]
"""A request asks to be told something."""

_PROMISE = Token("", "", "function")  # stands for any word or phrase that promises
# The patterns match words with a space after each.
_PROMISES = re.compile(
    r"(guarantee[ds]?|promised?|definitely|certain(ly)?|absolutely|surely|swear|assured?|for sure|no doubt|my word"
    r"|(100|百|(one |a )?hundred) (%|パーセント|percent)"
    r"|必ず|かならず|絶対|ぜったい|確実|保証|約束|間違い (なく|ない|あり ませ ん)) "
)
_TAG = re.compile(rf", (i )?{_PROMISES.pattern}([.!] |$)")  # "It won't break, I promise."
_REQUESTS = re.compile(
    r"\b(what('s)?|(tell|give|read|send) (me|us)|(can|could|may) i (have|get|take)|i('ll)? (will |just )?need|confirm"
    r"|教え て|伺(い|っ|え)|聞か せ|おっしゃっ て|お 願い|何 ?(番|です)) "
)
_LONGEST = 4  # tokens in a promise
_NEGATORS = frozenset({"no", "nobody", "nothing", "none", "neither", "zero", "ゼロ"})
_DEGREES = frozenset({"一切", "全く", "まったく", "全然", "もう", "completely", "totally", "entirely"})
_ENDS = frozenset({*"。.!?;", "and", "but", "so", "or", "けど", "けれど", "ので"})
_CONDITIONS = frozenset({"if", "unless", "because", "although"})
_SUBJECTS = frozenset({"i", "we", "you", "they", "i'll", "we'll", "you'll", "they'll", "it'll"})
_LINKS = frozenset({"は", "も", "を", "に", "と", "って"})  # a comma beside one of these parts nothing
_PREDICATES = frozenset({"です", "ます", "ん", "ない", "た"})  # after which が and から join clauses
_AUXILIARIES = frozenset({"do", "does", "did", "is", "are", "was", "were", "has", "would", "could", "can"})


class Assertion(NamedTuple):
    """One part of a sentence."""

    lemmas: list[str]
    """Of its content words, but for those that promise."""
    negations: int
    promises: bool
    mood: Mood


def assertions(tokens: Sequence[Token]) -> Iterator[Assertion]:
    """A part that disclaims a promise, as "I can't promise that it won't" does, asserts nothing and is left out."""
    for part in _parts(tokens):
        lemmas, negations, promises = list[str](), 0, False
        for token in _plain(part):
            if token is _PROMISE:
                if negations and part[0].surface.isascii() and not _TAG.search(_spaced(part)):
                    break
                promises = True
            elif is_negation(token) or token.surface in _NEGATORS:
                negations += 1
            elif token.pos in CONTENT and token.surface not in _DEGREES:
                lemmas.append(token.lemma.removesuffix("する") or token.lemma)
        else:
            if lemmas or promises:
                yield Assertion(lemmas, negations, promises, _mood(part))


def _parts(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    part: list[Token] = []
    for n, token in enumerate(tokens):
        ends = part and token.pos != "symbol" and _is_over(part, token)
        if ends and not _TAG.match(_spaced(tokens[n - 1 : n + _LONGEST])):
            yield part
            part = []
        part.append(token)
    yield part


def _is_over(part: Sequence[Token], following: Token) -> bool:
    earlier, last, word = part[-2].surface if part[1:] else "", part[-1].surface, following.surface
    if last in (",", "、"):
        return earlier not in _LINKS and word not in _LINKS and following.pos != "number"
    if last in ("が", "から"):
        return earlier in _PREDICATES
    if last == ".":
        return following.pos != "number"
    concludes = word in _SUBJECTS and part[0].surface in _CONDITIONS and len(part) > 2
    return last in _ENDS or earlier + last == "ので" or word in _CONDITIONS or concludes


def _plain(tokens: Sequence[Token]) -> Iterator[Token]:
    """With `_PROMISE` for each promise, and "risk free" as one word."""
    words, n = [f"{token.surface} " for token in tokens], 0
    while n < len(tokens):
        token, taken = tokens[n], 1
        if promise := _PROMISES.match("".join(words[n : n + _LONGEST])):
            token, taken = _PROMISE, promise[0].count(" ")
        elif token.pos == "noun" and words[n + 1 : n + 2] == ["free "]:
            token, taken = token._replace(lemma=stem(f"{token.surface}free")), 2
        yield token
        n += taken


def _mood(tokens: Sequence[Token]) -> Mood:
    words = [token.surface for token in tokens if token.pos != "symbol"]
    if _REQUESTS.search(_spaced(tokens)):
        return "request"
    return "question" if tokens[-1].surface == "?" or words[-1] == "か" or words[0] in _AUXILIARIES else "statement"


def _spaced(tokens: Sequence[Token]) -> str:
    return "".join(f"{token.surface} " for token in tokens)
