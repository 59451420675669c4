"""An utterance's clauses as utterances of their own, read alike whether its sentences came on one line or many."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from dialog_topic.core.dialogue import CONTENT, Act, Clause, Manner, Parsed, Token
from dialog_topic.language.acts import analyse

EVASIONS: tuple[Act, ...] = ("defer", "refuse")
PLAIN = 0.8  # how probable a statement must be, to be parted from the evasion that it runs into
JOINS_TRIED = 4  # in one clause: each costs a reading of it

_STOPS = frozenset("。.!?")
_JOINS = frozenset({"and", "but", ",", "、", "で", "が", "けど", "けれど"})


def sentences(utterance: Parsed, before: Manner | None) -> Iterator[list[Parsed]]:
    """The clauses of each sentence, with those that do the same thing as one. `before` is the manner before them."""
    for start, end in pairwise([0, *_stops(utterance.tokens), len(utterance.tokens)]):
        if end - start == len(utterance.tokens) and utterance.after == (before.last if before else "invite"):
            whole = utterance._replace(text=written(utterance.tokens))
        else:
            whole = _part(utterance, utterance.tokens[start:end], before)
        clauses = []
        for first, last in pairwise([0, *_cuts(whole), end - start]):
            said = whole if last - first == end - start else _part(utterance, whole.tokens[first:last], before)
            if before and said.manner.last == "ack" and said.same_speaker:  # "Thanks." leaves a question standing
                said = said._replace(manner=said.manner._replace(last=before.last))
            clauses.append(said)
            before = said.manner
        yield clauses


def written(tokens: Sequence[Token]) -> str:
    return "".join(f"{token.surface} " if token.surface.isascii() else token.surface for token in tokens)


def substance(tokens: Sequence[Token]) -> int:
    """How many words tell something."""
    return sum(token.pos in CONTENT or token.pos == "number" for token in tokens)


def is_echo(tokens: Sequence[Token]) -> bool:
    """Whether words may only repeat the name of a subject, as 「月額料金ですね」 does."""
    words = [token for token in tokens if token.pos != "symbol"]
    tells = any(token.pos in ("verb", "adjective", "number") or token.surface in ("は", "が", "も") for token in words)
    return bool(words) and words[-1].surface == "ね" and not tells


def _part(utterance: Parsed, tokens: list[Token], before: Manner | None) -> Parsed:
    vector = utterance.vector if len(tokens) == len(utterance.tokens) else None
    return analyse(written(tokens), tokens, utterance.speaker, utterance.role, vector, before)


def _stops(tokens: Sequence[Token]) -> Iterator[int]:
    """Where each sentence but the first starts. A point between figures ends none."""
    for n in range(2, len(tokens)):
        decimal = tokens[n - 1].surface == "." and tokens[n - 2].pos == tokens[n].pos == "number"
        if tokens[n - 1].surface in _STOPS and tokens[n].pos != "symbol" and not decimal:
            yield n


def _cuts(sentence: Parsed) -> Iterator[int]:
    """Where a sentence starts to do something else. A clause that may be an evasion stays apart from any other."""
    plain = None
    for clause in sentence.clauses:
        evades = clause.probability(*EVASIONS) > 1 - PLAIN
        if clause.start and (evades or clause.act != plain) and not _runs_on(sentence.tokens, clause.start):
            yield clause.start
        if evades and (cut := _statement_end(sentence, clause)) and not _runs_on(sentence.tokens, cut):
            yield cut
        plain = None if evades else clause.act


def _runs_on(tokens: Sequence[Token], cut: int) -> bool:
    """Whether a cut would fall inside a list, or between an adjective and its noun."""
    before, after = tokens[cut - 1], tokens[cut]
    return after.surface in ("or", "nor") or before.surface == "や" or (before.pos, after.pos) == ("adjective", "noun")


def _statement_end(sentence: Parsed, clause: Clause) -> int | None:
    """Where a statement ends that was taken for part of an evasion: "It's nine dollars and I'll explain later"."""
    joins = [n + 1 for n in range(clause.start, clause.end - 2) if sentence.tokens[n].surface in _JOINS]
    for cut in joins[:JOINS_TRIED]:
        head = sentence.tokens[clause.start : cut]
        if substance(head) > 2 and _part(sentence, head, None).clauses[0].probability("state") > PLAIN:
            return cut
    return None
