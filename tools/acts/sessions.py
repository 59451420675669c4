"""The training sessions: those written here, and public dialogues whose licences let fitted weights ship."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import dialog_topic as dt
from dialog_topic.builtin.tokenizers.mecab import MecabTokenizer
from dialog_topic.core.dialogue import ACTS
from dialog_topic.language.acts import ASIDES

# The dialogues of each training split whose changes of topic are learned: few, so that no one domain outweighs the many
# trades written here. The licences are CC BY 4.0 and MIT.
PUBLIC = {"ja-hotel": 150, "en-fraud": 40}
CHATS = ("en-assistant", "ja-inquiries")  # CC BY: only the requests of their training splits, never the bot's lines
CALIBRATING = 100  # their first sessions, which are left for the calibration
HERE = Path(__file__).parent
DESKS = sorted(HERE.glob("*/desk-*.txt"))
ROLES = {"A": "agent", "U": "user"}
RUN_ON = 0.8  # the share of turns that get a courtesy: more splits clauses more readily
SENTENCE_END = re.compile(r"(?<=[。！？])(?![。！？」）])|(?<=[a-z]{3}[.!?]) ")

tokenize = MecabTokenizer().tokenize


class Turn(NamedTuple):
    role: dt.Role
    shifts: bool
    tokens: list[dt.Token]
    acts: list[str]
    """The act of each token; empty in a public dialogue."""
    boundaries: set[int]
    """The tokens that start a clause."""


def written(spoken: bool = False) -> list[list[Turn]]:
    """With `spoken`, they lose their punctuation. Every other desk dialogue is left for the calibration."""
    blocks = (_blocks(path)[:: 2 if path in DESKS else 1] for path in sorted(HERE.glob("*/*.txt")))
    return [[_turn(line, spoken) for line in lines] for each in blocks for lines in each]


def run_on(turns: Sequence[Turn]) -> Iterator[Turn]:
    """Turns with another's courtesy before them, after a comma or nothing, since few are written so."""
    asides, random = defaultdict(list), Random(0)
    for turn in turns:
        for start, end in pairwise([0, *sorted(turn.boundaries), len(turn.tokens)]):
            if (words := turn.tokens[start:end]) and turn.acts[start] in ASIDES - {"noise"}:
                asides[words[0].surface.isascii()].append(words[:-1] if words[-1].pos == "symbol" else words)
    for turn in turns:
        if turn.tokens and turn.acts[0] not in ASIDES and random.random() < RUN_ON:
            latin = turn.tokens[0].surface.isascii()
            punctuated = any(token.pos == "symbol" for token in turn.tokens) or random.random() < 0.3
            first = random.choice(asides[latin]) + tokenize(("," if latin else "、") * punctuated)
            yield turn._replace(tokens=first + turn.tokens, boundaries={len(first) + n for n in {0, *turn.boundaries}})


def public(corpora: Path) -> Iterator[list[Turn]]:
    for name, count in PUBLIC.items():
        for dialogue in dt.read(corpora / f"{name}.train.jsonl")[:count]:
            said = dialogue.utterances
            yield [
                Turn(u.speaker, u.topic != said[n - 1].topic, tokenize(u.text), [], set()) for n, u in enumerate(said)
            ]


def _turn(line: str, spoken: bool) -> Turn:
    head, _, body = line.partition(":")
    marked = (clause.strip().split(" ", 1) for clause in body.split("|"))
    acts, texts = zip(*((act, sentence) for act, text in marked for sentence in SENTENCE_END.split(text) if sentence))
    if not set(acts) <= set(ACTS):
        raise ValueError(f"an unknown act in {line!r}")
    if spoken:
        texts = ["".join(c for c in text if c in "'’-" or unicodedata.category(c)[0] != "P") for text in texts]
    tokens = tokenize(" ".join(texts))
    ends = list(accumulate(sum(len(token.surface) for token in tokenize(text)) for text in texts))
    offsets = [0, *accumulate(len(token.surface) for token in tokens)][:-1]
    clauses = [min(sum(end <= offset for end in ends), len(ends) - 1) for offset in offsets]
    boundaries = {n for n in range(1, len(tokens)) if clauses[n] != clauses[n - 1]}
    return Turn(ROLES[head[0]], "*" in head, tokens, [acts[n] for n in clauses], boundaries)


def with_real_requests(sessions: Sequence[list[Turn]], corpora: Path) -> Iterator[list[Turn]]:
    """Written sessions in which each request is replaced by one of real people's, for as long as those last."""
    for name in CHATS:
        lines = (corpora / f"{name}.train.jsonl").read_text("utf-8").splitlines()[CALIBRATING:]
        said = (u for line in lines for u in json.loads(line)["utterances"])
        requests = [tokenize(u["text"]) for u in said if u.get("kind") in ("request", "off")]
        for session in sessions:
            asks = [turn.role == "user" and turn.shifts and "request" in turn.acts for turn in session]
            if 1 < sum(asks) <= len(requests) and session[0].tokens[0].surface.isascii() == name.startswith("en"):
                yield [Turn("user", True, requests.pop(), [], set()) if ask else t for ask, t in zip(asks, session)]


def labelled(path: Path) -> list[dt.Dialogue]:
    """The dialogues of a file, with their topics. A star that names none opens a topic of its own."""
    dialogues = []
    for lines in _blocks(path):
        said: list[dt.Utterance] = []
        for line in lines:
            head, _, body = line.partition(":")
            text = " ".join(clause.strip().partition(" ")[2] for clause in body.split("|"))
            topic = said[-1].topic if said and "*" not in head else head[2:] or str(len(said))
            said.append(dt.Utterance(text, ROLES[head[0]], topic))
        dialogues.append(dt.Dialogue(path.stem, tuple(said)))
    return dialogues


def _blocks(path: Path) -> list[list[str]]:
    blocks = (block.splitlines() for block in path.read_text("utf-8").split("\n\n"))
    return list(filter(None, ([line for line in lines if line.strip() and line[0] != "#"] for lines in blocks)))
