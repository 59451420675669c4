"""What a step's examples and `mentions` ask of the words that take it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from dialog_topic.core.dialogue import CONTENT, Act, Clause, Parsed, Token
from dialog_topic.language.acts import is_negation
from dialog_topic.language.clauses import EVASIONS, written
from dialog_topic.scenario.scenario import Topic
from dialog_topic.tracking.parser import Parser

QUESTIONS: tuple[Act, ...] = ("request", "detail", "followup", "invite")
COURTESIES: tuple[Act, ...] = ("greet", "close", "invite")
USUAL = 0.2  # the share of a step's examples that makes an act a way to take it
ALIKE = 0.5  # the share of its words that a claim has from one example, if it has only one key word

_CONJUNCTIONS = frozenset({",", "、", "and", "but", "so", "から", "ので"})


class Wording(NamedTuple):
    ways: tuple[Act, ...]
    """The acts that take the step."""
    is_check: bool
    """Whether it is done by getting details from the customer, as an identity check is."""
    mentions: Sequence[Sequence[Sequence[Token]]]
    """The alternatives for each."""
    examples: Sequence[Sequence[Token]]

    @classmethod
    def of(cls, step: Topic, parser: Parser, asking: bool | None = None, shown: Sequence[Act] = ()) -> Self:
        """From labelled dialogues: `asking` is whether questions alone take the step, and `shown` are other acts."""
        examples = [parser.parse(text) for text in step.examples]

        def share(*acts: Act, least_side: float = -1) -> float:
            having = (any(clause.act in acts for clause in u.clauses) and u.manner.side >= least_side for u in examples)
            return sum(having) / max(1, len(examples))

        courtesies = tuple(act for act in COURTESIES if act in shown or share(act) >= USUAL)
        asks = share("detail", "invite") + share("request", "followup", least_side=0.3) >= USUAL
        ways: tuple[Act, ...] = ("state", "answer", *courtesies, *(("ack",) if courtesies or "ack" in shown else ()))
        ways += QUESTIONS if (asks if asking is None else asking) else ()
        ways += EVASIONS if "defer" in shown or share(*EVASIONS) > 0.5 else ()  # as in putting a caller on hold
        is_check = "detail" in ways and not courtesies and (share("detail") > USUAL or not examples)
        mentions = [[parser.parse(text).tokens for text in alternatives(each)] for each in step.mentions]
        return cls(ways, is_check, mentions, [example.tokens for example in examples])

    def evasion(self, clause: Clause) -> float:
        """The probability that a clause evades the step, given that it either does that or takes it."""
        evades = 0.0 if "defer" in self.ways else clause.probability(*EVASIONS)
        return evades / (evades + clause.probability(*self.ways) + 1e-9)

    def mentioned(self, clauses: Sequence[Parsed]) -> list[int]:
        """The numbers of the mentions that begin in the first of these clauses."""
        own, rest = clauses[0].tokens, [token for said in clauses for token in said.tokens]
        return [n for n, each in enumerate(self.mentions) if any(_begins(words, own, rest) for words in each)]

    def is_claimed(self, tokens: Sequence[Token]) -> bool:
        """Whether words make the claim of the example most like them, and do not deny it."""
        if not self.examples:
            return not any(map(is_negation, tokens))
        pairs = [(part, example) for part in _parts(tokens) for example in self.examples]
        part, example = max(pairs, key=lambda pair: len(_gist(pair[0]) & _gist(pair[1])))
        known = _gist(part) & {lemma for each in self.examples for lemma in _gist(each)}
        alike = len({token.lemma for token in part} & {token.lemma for token in example}) / max(1, len(part))
        if len(known) < min(2, len(_gist(part))) and alike < ALIKE:  # 「必ず」 alone claims nothing
            return False
        return _negations(part) == _negations(example) and not _disclaims(part)


def alternatives(mention: str | tuple[str, ...]) -> tuple[str, ...]:
    return (mention,) if isinstance(mention, str) else mention


def _begins(words: Sequence[Token], own: Sequence[Token], rest: Sequence[Token]) -> bool:
    """As written or in any inflection. A Latin word must be whole, while Japanese is cut differently in context."""
    return any(0 <= _key(rest, form).find(_key(words, form)) < len(_key(own, form)) for form in (0, 1))


def _key(tokens: Sequence[Token], form: int) -> str:
    words = (str(token[form]) for token in tokens if token.pos != "symbol" or token.surface in "%$£€¥")
    return "".join(f" {word} " if word.isascii() else word for word in words) or written(tokens)


def _parts(tokens: Sequence[Token]) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        parts[-1].append(token)
        if token.surface in _CONJUNCTIONS or written(parts[-1][-2:]) == "ので":
            parts.append([])
    return parts


def _gist(tokens: Sequence[Token]) -> set[str]:
    return {token.lemma for token in tokens if token.pos in CONTENT}


def _disclaims(tokens: Sequence[Token]) -> bool:
    """As in "I can't promise that it will work", where what follows may hold the claim's own negation or not."""
    return any(a.surface in ("i", "we") and b.surface in ("can't", "cannot") for a, b in pairwise(tokens))


def _negations(tokens: Sequence[Token]) -> int:
    """「間違いなく」 denies nothing."""
    return sum(is_negation(token) and token.surface != "なく" for token in tokens)
