"""Dialogue acts: where an utterance's clauses end, what each does, and how likely that makes a change of topic.

The three models are linear in words and word pairs, with rare words replaced by their part of speech, so that they hold
in any domain. They ship as one table, which tools/acts/fit.py makes.
"""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, get_args
from zlib import crc32

import numpy as np

from dialog_topic.core.dialogue import ACTS, CONTENT, Act, Clause, Floats, Manner, Parsed, Pos, Role, Token
from dialog_topic.language.terms import is_stop_word

COLUMNS = (*ACTS, "agent", "opens", "agent opens", "ends", "agent ends")
SIDES: dict[Role | None, float] = {"agent": 1.0, "user": -1.0, None: 0.0}
ROLE_ROWS: dict[Role | None, int] = {None: 1, "agent": 2, "user": 3}  # row 0 is for a pair that is not known
CLASSES: tuple[Pos, ...] = get_args(Pos)
AFTER_ROWS: dict[Act | None, int] = {act: row for row, act in enumerate([None, *ACTS], 4)}  # the other side's last act
FIRST_WORD = 4 + len(AFTER_ROWS)  # the row of the edge of a clause; then come the classes, the words and the pairs

REACTIONS: frozenset[Act] = frozenset({"ack", "yes", "no", "noise"})
"""The acts that have no subject."""
ASIDES: frozenset[Act] = frozenset({"ack", "greet", "invite", "exclude", "noise"})
"""The acts that do not count toward the topic beside any other."""
EVERYDAY = 3000  # uses in a million utterances, from which a verb or an adjective is part of the frame
SURE = 0.8  # how probable an aside must be for its words to be left out
AGREE = 0.4  # how far the guessed sides of two utterances without names must agree to be one speaker's
REACTING = -1.5  # the most log-odds of a shift at a reaction, unless a request is due
OPENING = 3.0  # the log-odds of a shift at a dialogue's first utterance

FORMULAS: dict[Act, Token] = {
    "greet": Token("\U000f0000", "\U000f0000", "adverb"),
    "close": Token("\U000f0001", "\U000f0001", "adverb"),
}
# Least log-odds of a shift at a request after an invitation, or after a greeting, which has no follow-up.
_AT_LEAST = {("invite", "request"): 3.0} | {("greet", act): 6.0 for act in ("request", "followup", "state", "refuse")}
_PLACE = {act: n for n, act in enumerate(ACTS)}


@dataclass(slots=True)
class Word:
    row: int
    unit: int
    """The row that stands for it in a pair: its own, or its class's. 0 for punctuation, which pairs pass over."""
    pairs: Mapping[int, int]
    """The row of each pair that it starts, by the second unit."""
    starts: float
    """What it adds to the log-odds of a clause boundary before it."""
    ends: float
    """The same, after it."""


class ActModel:
    """`state` is as tools/acts/fit.py describes it."""

    def __init__(self, state: Mapping[str, Any]) -> None:
        self.words: dict[Token, int] = {Token(*word[:4]): word[4] for word in state["words"]}
        """Words of no particular domain, and in how many of a million utterances each is said."""
        pairs: dict[int, dict[int, int]] = {unit: {} for unit in state["units"].tolist()}
        for row, (first, second) in enumerate(state["pairs"].tolist(), FIRST_WORD + len(state["units"])):
            pairs[first][second] = row
        starts, ends = state["boundaries"].T.tolist()
        units = enumerate(state["units"].tolist(), FIRST_WORD)
        self._edge, *known = [Word(row, unit, pairs[unit], starts[row], ends[row]) for row, unit in units]
        self._known = dict(zip([*(f" {pos}" for pos in CLASSES), *(word.surface for word in self.words)], known))
        self._classes = dict(zip(CLASSES, known))
        self._cuts: list[float] = starts
        self._table = state["table"].astype(np.float32)  # (rows, COLUMNS)
        self._shifts = state["shifts"].tolist()  # (same speaker, agent, act before, act)

    def word(self, token: Token) -> Word:
        return self._known.get(token.surface) or self._classes[token.pos]

    def split(
        self, tokens: Sequence[Token], role: Role | None, context: Act | None = None
    ) -> tuple[list[int], list[int], list[int]]:
        """The rows of an utterance's features, and where each clause starts among its tokens and among those rows."""
        known, cuts, opening = self._known, self._cuts, self._edge.pairs
        rows, starts, offsets = [ROLE_ROWS[role], AFTER_ROWS[context]], [0], [0]
        after, boundary = opening, -math.inf
        for n, token in enumerate(tokens):
            word = known.get(token.surface) or self._classes[token.pos]
            if not word.unit:
                rows.append(word.row)
                boundary += word.ends
                continue
            pair = after.get(word.unit, 0)
            if boundary + word.starts + cuts[pair] > 0.0:
                rows += after.get(FIRST_WORD, 0), ROLE_ROWS[role]
                starts.append(n)
                offsets.append(len(rows) - 1)
                pair = opening.get(word.unit, 0)
            rows.append(word.row)
            rows.append(pair)
            after, boundary = word.pairs, word.ends
        rows.append(after.get(FIRST_WORD, 0))
        return rows, starts, offsets

    def read(
        self, tokens: Sequence[Token], speaker: str | None, role: Role | None, before: Manner | None
    ) -> tuple[list[Clause], Manner]:
        """An utterance's clauses with their acts, and its manner."""
        name = crc32((role or speaker or "").encode(errors="replace"))
        rows, starts, offsets = self.split(tokens, role, before.last if before and before.speaker != name else None)
        sums = np.add.reduceat(self._table.take(rows, 0), offsets)
        starts.append(len(tokens))
        offsets.append(len(rows))
        clauses, main, last, agent, opens, agent_opens = [], len(ACTS) - 1, None, 0.0, 0.0, 0.0
        for n, columns in enumerate(sums.tolist()):
            *scores, seems, opened, agent_opened, ends, agent_ends = columns
            scale, place = (offsets[n + 1] - offsets[n]) ** -0.5, scores.index(max(scores))
            clauses.append(Clause(starts[n], starts[n + 1], ACTS[place], scores, scale))
            main, last = min(main, place), last if last and ACTS[place] == "ack" else ACTS[place]
            agent, opens, agent_opens = agent + seems, opens + opened, agent_opens + agent_opened
        whole = len(rows) ** -0.5
        side = SIDES[role] or math.tanh(agent * whole / 2)
        opens, ends = (opens + side * agent_opens) * whole, (ends + side * agent_ends) * scale
        if before and before.last not in ("greet", "invite"):  # too late for a greeting: someone is giving their name
            last = "ack" if last == "greet" else last
        elif main >= _PLACE["close"] and last != "invite":  # nothing of substance, so a greeting still awaits a request
            greeted = any(clause.act == "greet" for clause in clauses) or (before and before.last == "greet")
            last = "greet" if greeted else last
        opening = last == "greet" or (last == "invite" and (not before or before.opening))
        return clauses, Manner(ACTS[main], last or "ack", side, name, opens, ends, opening)

    def shift(self, before: Manner | None, now: Manner) -> tuple[float, bool, Act]:
        """The log-odds of a shift between two utterances, whether one side said both, and the act between."""
        if before is None:
            return OPENING, False, "invite"
        same = before.speaker == now.speaker if before.speaker and now.speaker else before.side * now.side > AGREE
        acts: float = self._shifts[same][now.side > 0][_PLACE[before.last]][_PLACE[now.act]]
        log_odds = acts + before.ends + now.opens
        if now.side < 0:
            log_odds = max(log_odds, _AT_LEAST.get(("greet" if before.opening else before.last, now.act), log_odds))
        if now.act in REACTIONS and before.last not in ("greet", "invite"):
            log_odds = min(log_odds, REACTING)
        return log_odds, same, before.last


@cache
def act_model() -> ActModel:
    """The one that ships."""
    with files(__package__).joinpath("acts.npz").open("rb") as file, np.load(file) as arrays:
        return ActModel({**arrays, "words": json.loads(arrays["words"].tobytes())})


def analyse(
    text: str,
    tokens: list[Token],
    speaker: str | None = None,
    role: Role | None = None,
    vector: Floats | None = None,
    before: Manner | None = None,
) -> Parsed:
    """An utterance with its dialogue acts. `before` is the manner of the one before it."""
    model = act_model()
    clauses, manner = model.read(tokens, speaker, role, before)
    return Parsed(text, tokens, speaker, role, vector, clauses, manner, *model.shift(before, manner))


def in_sequence(utterances: Iterable[Parsed]) -> list[Parsed]:
    """Utterances as they would be taken if nothing were said between them."""
    found: list[Parsed] = []
    for utterance in utterances:
        found.append(analyse(*utterance[:5], found[-1].manner if found else None))
    return found


def without_speakers(utterances: Iterable[Parsed]) -> list[Parsed]:
    """Utterances as they would be taken if nobody's name or role were given."""
    return in_sequence(utterance._replace(speaker=None, role=None) for utterance in utterances)


def subject(utterance: Parsed, formulas: Mapping[Act, Token] = FORMULAS) -> list[Token]:
    """The words that say what an utterance is about: all but its courtesies and what it rules out, if there is more.

    Greetings share few words, and so do closings. Each gets one more from `formulas`, which stands for its act.
    """
    tokens, clauses, act = utterance.tokens, utterance.clauses, utterance.manner.act
    if act in formulas and clauses[-1].probability(act) > 0.5:
        return [*tokens, formulas[act]]
    if len(clauses) < 2 or act in ASIDES:
        return tokens
    kept = [clause for clause in clauses if clause.act not in ASIDES or not _is_aside(clause)]
    return tokens if len(kept) == len(clauses) else [token for each in kept for token in tokens[each.start : each.end]]


def _is_aside(clause: Clause) -> bool:
    return clause.act == "exclude" or clause.probability(*ASIDES) > SURE


def has_subject(utterance: Parsed) -> bool:
    """Whether an utterance is about something, known or not."""
    return utterance.manner.act not in REACTIONS and any(token.pos in CONTENT for token in utterance.tokens)


def probability(utterance: Parsed, *acts: Act) -> float:
    """That an utterance does one of these things, in its likeliest clause."""
    return max((clause.probability(*acts) for clause in utterance.clauses if clause.end), default=0)


def is_question(utterance: Parsed) -> bool:
    """Whether an utterance calls for an answer: it asks or requests, with or without a question mark."""
    return probability(utterance, "request", "followup", "detail", "invite") > 0.5


def is_negation(token: Token) -> bool:
    return token.lemma in ("not", "never", "cannot", "ない", "無い", "ず") or token.surface.endswith("n't")


@lru_cache(maxsize=50_000)
def is_frame(token: Token) -> bool:
    """Whether a word frames a request for anything at all: a function word, or one such as "tell" or 教えて."""
    everyday = token.pos != "noun" and act_model().words.get(token, 0) > EVERYDAY
    return token.pos not in CONTENT or everyday or is_stop_word(token)
