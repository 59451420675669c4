"""Fits the clause, act and shift models, and writes dialog_topic/language/acts.npz.

python tools/acts/fit.py CORPORA

The file holds `words` (each token, and its uses in a million utterances), `units` and `pairs` (see `acts.Word`),
`boundaries` (rows, 2), `table` (rows, COLUMNS) and `shifts` (same speaker, agent, act before, act).
"""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sessions import Turn, public, run_on, with_real_requests, written
from sklearn.linear_model import LogisticRegression

from dialog_topic.core.dialogue import ACTS, CONTENT, Floats, Manner
from dialog_topic.language import acts
from dialog_topic.language.acts import AFTER_ROWS, CLASSES, COLUMNS, FIRST_WORD, ActModel

KNOWN = 2  # sessions in which a word or a pair must come up
IN_PAIRS = 12  # and a content word, to stand for itself in pairs: fewer learns the trades' own phrases
C_BOUNDARIES, C_ACTS, C_SHIFTS = 2.0, 5.0, 0.4
ACT_FEATURES = 0.4  # their weight in the shift model, beside the words
FOLDS = 3

Session = Sequence[Turn]
State = dict[str, Any]
Pair = tuple[list[int], list[int], tuple[float, float], tuple[int, ...], bool]
"""The rows of a turn and of the clause before it, their sides, their cell of `shifts`, and whether it shifted."""


def fit(sessions: Sequence[Session], others: Sequence[Session]) -> State:
    """`sessions` has each one twice in a row, as written and as spoken. `others` have shifts but no acts."""
    state = vocabulary(sessions[::2])
    state["boundaries"] = fit_boundaries(state, [*chain(*sessions), *run_on(list(chain(*sessions)))])
    spelling = with_classes(state)
    # The shift model must see acts that are as often wrong as they will be in use.
    pairs: list[Pair] = []
    for fold in range(FOLDS):
        rest = [session for n, session in enumerate(sessions) if n // 2 % FOLDS != fold]
        model = ActModel(state | {"table": fit_acts(state, spelling, rest)})
        for n, session in enumerate([*sessions, *others]):
            if n // 2 % FOLDS == fold:
                pairs += neighbours(model, session)
    state["table"] = fit_acts(state, spelling, sessions)
    return state | fit_shifts(state, spelling, pairs)


def vocabulary(sessions: Sequence[Session]) -> State:
    """A state with its words and pairs, and weights of zero."""
    turns = list(chain(*sessions))
    spread = Counter(word for session in sessions for word in {t.surface for turn in session for t in turn.tokens})
    uses = Counter(word for turn in turns for word in {token.surface for token in turn.tokens})
    languages = Counter(all(token.surface.isascii() for token in turn.tokens) for turn in turns)
    usual = Counter(token for turn in turns for token in turn.tokens if spread[token.surface] >= KNOWN)
    tokens = sorted(
        {token.surface: token for token, _ in reversed(usual.most_common()) if token.pos != "number"}.values()
    )
    classes = {pos: 0 if pos == "symbol" else row for row, pos in enumerate(CLASSES, FIRST_WORD + 1)}
    units = [FIRST_WORD, *classes.values()]
    for token in tokens:
        alone = token.pos != "symbol" and (token.pos not in CONTENT or spread[token.surface] >= IN_PAIRS)
        units.append(FIRST_WORD + len(units) if alone else classes[token.pos])
    words = [[*token, 10**6 * uses[token.surface] // languages[token.surface.isascii()]] for token in tokens]
    model = ActModel(blank({"words": words, "units": np.array(units), "pairs": np.zeros((0, 2), int)}))

    def pairs(turn: Turn) -> Iterable[tuple[int, int]]:
        said = [model.word(token).unit for token in turn.tokens]
        edges = [0, *sorted(turn.boundaries), len(said)]
        yield from pairwise(filter(None, said))
        for start, end in pairwise(edges):
            yield from pairwise([FIRST_WORD, *filter(None, said[start:end]), FIRST_WORD])

    counts = Counter(pair for session in sessions for pair in {pair for turn in session for pair in pairs(turn)})
    kept = sorted(pair for pair, count in counts.items() if count >= KNOWN)
    return blank({"words": words, "units": np.array(units), "pairs": np.array(kept)})


def blank(state: State) -> State:
    size, shifts = FIRST_WORD + len(state["units"]) + len(state["pairs"]), np.zeros((2, 2, len(ACTS), len(ACTS)))
    return state | {"boundaries": np.zeros((size, 2)), "table": np.zeros((size, len(COLUMNS))), "shifts": shifts}


def with_classes(state: State) -> Any:
    """(rows, features) A word's row stands for the word, its lemma and its class. Row 0 stands for nothing."""
    size, first = len(state["table"]), FIRST_WORD + 1 + len(CLASSES)
    lemmas = {lemma: size + n for n, lemma in enumerate(dict.fromkeys(word[1] for word in state["words"]))}
    rows = [[row] if row else [] for row in range(size)]
    for row, (_, lemma, pos, *_) in enumerate(state["words"], first):
        rows[row] += [lemmas[lemma], FIRST_WORD + 1 + CLASSES.index(pos)]
    return indicators(rows, size + len(lemmas))


def fit_boundaries(state: State, turns: Sequence[Turn]) -> Floats:
    """(rows, 2) What each row adds to the log-odds of a boundary: before it, or as a pair across it; and after it."""
    model, size, rows, cut = ActModel(state), len(state["table"]), [], []
    for turn in turns:
        words = [model.word(token) for token in turn.tokens]
        for before, now in pairwise(n for n, word in enumerate(words) if word.unit):
            pair = words[before].pairs.get(words[now].unit, 0)
            rows.append([words[now].row, pair, *(size + word.row for word in words[before:now])])
            cut.append(any(before < n <= now for n in turn.boundaries))
    spelling = with_classes(state)
    both = sparse.block_diag([spelling, spelling], format="csr")
    fitted = LogisticRegression(C=C_BOUNDARIES, fit_intercept=False, max_iter=300).fit(
        indicators(rows, 2 * size) @ both, cut
    )
    return (both @ fitted.coef_[0]).reshape(2, size).T


def fit_acts(state: State, spelling: Any, sessions: Sequence[Session]) -> Floats:
    """The table, with the columns of the acts and of who speaks. Turns are seen in context, and some also without."""
    model, clauses, labels, whole = ActModel(state), [], [], []
    turns, befores = list(chain(*sessions)), chain(*([None, *session[:-1]] for session in sessions))
    for n, (turn, before) in enumerate(zip(turns, befores)):
        acts = before.acts if before and before.role != turn.role else []
        last = next((act for act in reversed(acts) if act != "ack"), "ack" if acts else None)
        for context in [(turn.role, last), *[[(turn.role, None)], [(None, None)], []][n % 3]]:
            rows, starts, offsets = model.split(turn.tokens, *context)
            for (start, end), (first, stop) in zip(pairwise([*starts, None]), pairwise([*offsets, None])):
                if said := turn.acts[start:end]:
                    clauses.append(rows[first:stop])
                    labels.append(min(map(ACTS.index, said)))
        whole.append(model.split(turn.tokens, None)[0])
    table = np.zeros_like(state["table"])
    table[:, : len(ACTS)] = spelling @ regress(scaled(clauses, spelling), labels, C_ACTS).T
    agent = [turn.role == "agent" for turn in turns]
    table[:, COLUMNS.index("agent")] = spelling @ regress(scaled(whole, spelling), agent, C_ACTS)[0]
    return table


def neighbours(model: ActModel, session: Session) -> Iterator[Pair]:
    """Of a session's neighbouring turns, and of the user's turns alone, as a bot may feed them."""
    users = [n for n, turn in enumerate(session) if turn.role == "user"]
    for places in range(len(session)), users:
        manners: list[Manner] = []
        for turn in (session[n] for n in places):
            manners.append(model.read(turn.tokens, None, turn.role, manners[-1] if manners else None)[1])
        for (before, now), (one, other) in zip(pairwise(places), pairwise(manners)):
            (rows, _, offsets), (own, _, _) = (model.split(session[n].tokens, session[n].role) for n in (before, now))
            cell = one.side == other.side, other.side > 0, ACTS.index(one.last), ACTS.index(other.act)
            shifted = any(turn.shifts for turn in session[before + 1 : now + 1])
            yield own, rows[offsets[-1] :], (other.side, one.side), cell, shifted


def fit_shifts(state: State, spelling: Any, pairs: Sequence[Pair]) -> State:
    (now_rows, before_rows, sides, cells, shifted), count = zip(*pairs), len(ACTS)
    # A cell of the table of acts is the sum of its main effects and interactions.
    shape, grid = (2, 2, count, count), np.indices((2, 2, count, count)).reshape(4, -1)
    effects = [(0, 1), (2,), (3,), (0, 1, 2), (0, 1, 3), (2, 3), (0, 1, 2, 3)]
    codes = [np.ravel_multi_index(grid[list(axes)], [shape[axis] for axis in axes]) for axes in effects]
    design = ACT_FEATURES * sparse.hstack([indicators(code[:, None], code.max() + 1) for code in codes], format="csr")
    words = [scaled(rows, spelling) for rows in (now_rows, before_rows)]
    blocks = [block for each, side in zip(words, np.array(sides).T) for block in (each, each * side[:, None] / 2)]
    inputs = sparse.hstack([*blocks, design[np.ravel_multi_index(np.array(cells, int).T, shape)]], format="csr")
    *by_words, by_acts = np.split(regress(inputs, shifted, C_SHIFTS)[0], spelling.shape[1] * np.arange(1, 5))
    table = state["table"].copy()
    table[:, COLUMNS.index("opens") :] = spelling @ np.column_stack(by_words) * [1, 0.5, 1, 0.5]
    table[list(AFTER_ROWS.values()), len(ACTS) :] = table[AFTER_ROWS[None], len(ACTS) :]  # context is only for the acts
    return {"table": table, "shifts": (design @ by_acts).reshape(shape)}


def regress(inputs: Any, labels: Sequence[int], c: float) -> Floats:
    return LogisticRegression(C=c, fit_intercept=False, max_iter=400, tol=1e-4).fit(inputs, labels).coef_


def scaled(rows: Sequence[Sequence[int]], spelling: Any) -> Any:
    lengths = np.array(list(map(len, rows)))
    return (sparse.diags_array(lengths**-0.5) @ indicators(rows, spelling.shape[0]) @ spelling).tocsr()


def indicators(rows: Sequence[Sequence[int]], size: int) -> Any:
    columns, ends = np.fromiter(chain(*rows), np.int32), np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return sparse.csr_array((np.ones(len(columns)), columns, ends), shape=(len(rows), size))


def save(state: State) -> None:
    arrays = {name: state[name].astype(np.float16) for name in ("boundaries", "table", "shifts")}
    arrays |= {name: state[name].astype(np.int32) for name in ("units", "pairs")}
    words = np.frombuffer(json.dumps(state["words"], ensure_ascii=False).encode(), np.uint8)
    np.savez_compressed(Path(acts.__file__).with_suffix(".npz"), words=words, **arrays)


if __name__ == "__main__":
    corpora, sessions = Path(sys.argv[1]), written()
    others = [*public(corpora), *with_real_requests(sessions, corpora)]
    save(fit(list(chain(*zip(sessions, written(spoken=True)))), others))
