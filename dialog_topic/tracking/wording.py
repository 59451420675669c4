"""What a step's examples and `mentions` ask of the words that take it."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from dialog_topic.core.dialogue import Act, Clause, Parsed, Token
from dialog_topic.language.clauses import EVASIONS, written
from dialog_topic.scenario.scenario import Topic
from dialog_topic.tracking.parser import Parser

QUESTIONS: tuple[Act, ...] = ("request", "detail", "followup", "invite")
COURTESIES: tuple[Act, ...] = ("greet", "close", "invite")
USUAL = 0.2  # the share of a step's examples that makes an act a way to take it


class Wording(NamedTuple):
    ways: tuple[Act, ...]
    """The acts that take the step."""
    is_check: bool
    """Whether it is done by getting details from the customer, as an identity check is."""
    mentions: Sequence[Sequence[Sequence[Token]]]
    """The alternatives for each."""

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
        return cls(ways, is_check, mentions)

    def evasion(self, clause: Clause) -> float:
        """The probability that a clause evades the step, given that it either does that or takes it."""
        evades = 0.0 if "defer" in self.ways else clause.probability(*EVASIONS)
        return evades / (evades + clause.probability(*self.ways) + 1e-9)

    def mentioned(self, clauses: Sequence[Parsed]) -> list[int]:
        """The numbers of the mentions that begin in the first of these clauses."""
        own, rest = clauses[0].tokens, [token for said in clauses for token in said.tokens]
        return [n for n, each in enumerate(self.mentions) if any(_begins(words, own, rest) for words in each)]


def alternatives(mention: str | tuple[str, ...]) -> tuple[str, ...]:
    return (mention,) if isinstance(mention, str) else mention


def _begins(words: Sequence[Token], own: Sequence[Token], rest: Sequence[Token]) -> bool:
    """As written or in any inflection. A Latin word must be whole, while Japanese is cut differently in context."""
    return any(0 <= _key(rest, form).find(_key(words, form)) < len(_key(own, form)) for form in (0, 1))


def _key(tokens: Sequence[Token], form: int) -> str:
    words = (str(token[form]) for token in tokens if token.pos != "symbol" or token.surface in "%$£€¥")
    return "".join(f" {word} " if word.isascii() else word for word in words) or written(tokens)
