"""What the values in a column show, whatever its header: that it holds roles, speakers or dialogue ids."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from dialog_topic.builtin.readers.rows import Chosen, Column, Rows, whole
from dialog_topic.builtin.readers.speakers import CAST, takes_turns
from dialog_topic.files.transcript_file import TranscriptFile
from dialog_topic.language.names import is_personal, unspaced, usual_role

LONGEST_NAME = 60

_ID = re.compile(r"(?:(?<![a-z])(?i:u?u?id|guid|sid|no|num|number|key|ref|code)|I[dD]|#|番号|コード)\W{0,3}$")
_CALL_OR_CALLER = re.compile(
    r"(?i)^\W?(?:(?:customer|client|caller|visitor)\W?(?:name)?|convo|interaction|ticket|case|recording|audio|room)$"
    r"|顧客名|お客様名|録音|音声|案件"
)
_SPEAKER = re.compile(r"(?i)speak|spk|spoke|who|party|side|direction|channel|person|actor|talk|user|agent|者|誰|区分")
_CODE = re.compile(r"(?!\d{0,9}[.,]\d{1,20}$)\D{0,60}\d")  # has a digit, and is no decimal fraction


def option(role: str, name: str = "") -> str:
    return f"--column {role}=" + (shlex.quote(name) if re.search(r"[^-.\w]", name) else name)


def find_roles(unused: Sequence[Column], chosen: Chosen) -> None:
    """A column of values such as `agent` and `customer` holds the roles."""
    for column in [*unused, *([chosen["operator"]] if "operator" in chosen else [])]:
        names = set(column.cells) - {""}
        if len(names) > 2 * CAST or any(len(name) > LONGEST_NAME for name in names):
            continue
        roles = [usual_role(name) for name in names if "speaker" not in chosen or not is_personal(name)]
        if {"agent", "user"} <= set(roles) and not all(map(usual_role, set(_speakers(chosen)) or [""])):
            if column is chosen.get("operator"):
                del chosen["operator"]
            chosen["role" if "speaker" in chosen else "speaker"] = column
            return


def suspect_speakers(unused: Sequence[Column], chosen: Chosen, rows: Rows, file: TranscriptFile) -> None:
    """Refuse rows that would have no speakers, although a few values take turns in one of their columns."""
    ids = chosen["dialogue"].cells if "dialogue" in chosen else [""] * len(rows.lines)
    for column in unused:
        casts = defaultdict(list)
        for id, cell in zip(ids, column.cells):
            casts[id].append(cell)
        if column is chosen.get("dialogue") or max(map(len, column.cells)) > LONGEST_NAME:
            continue
        named = _SPEAKER.search(column.name) and any(1 < len(set(cast) - {""}) <= CAST for cast in casts.values())
        if named or (not rows.verbatim and 2 * sum(map(takes_turns, casts.values())) > len(casts)):
            remedy = f"give {option('speaker', column.name)}, or {option('speaker')} if nothing does"
            raise file.error(
                f'"{column.name}" seems to say who is speaking; {remedy}', rows.header_line or rows.lines[0]
            )


def find_dialogues(unused: Sequence[Column], chosen: Chosen, rows: Rows, file: TranscriptFile) -> None:
    """Take a column for the dialogue id if that is sure, and refuse rows that only seem to have one."""
    others = [Column(column.name, list(map(whole, column.cells))) for column in unused]
    if "operator" in chosen:
        others.append(Column(chosen["operator"].name, list(map(unspaced, chosen["operator"].cells))))
    others = [column for column in others if len(set(column.cells) - {""}) > 1 and not _follows(column, chosen)]
    suspects = [column for column in others if _looks_like_ids(column, column.name == chosen.get("operator", [""])[0])]
    if id := chosen.get("id"):
        counts = Counter(filter(None, id.cells))
        shared = sum(count for count in counts.values() if count > 1)
        distinct = len(set(zip(*(column.cells for column in rows.columns))))
        if _restarts(id.cells) or (2 < shared <= counts.total() / 2 and distinct > len(counts)):
            suspects.insert(0, id)
        elif _heads_blocks(id.cells) or (2 * shared > counts.total() and (distinct > len(counts) or len(counts) == 1)):
            chosen["dialogue"] = chosen.pop("id")
            return
    if position := chosen.get("position"):
        sure = (column for column in [*suspects, *others] if _numbers_each(column, position))
        if column := next(sure, None):
            chosen["dialogue"] = next((each for each in rows.columns if each.name == column.name), column)
            return
    for column in suspects:
        count = f"{option('position', column.name)} if it counts the rows of each, " * _restarts(column.cells)
        remedy = f"give {option('dialogue', column.name)}, {count}or {option('dialogue')} if the rows are one dialogue"
        raise file.error(f'"{column.name}" seems to tell dialogues apart; {remedy}', rows.header_line or rows.lines[0])


def _looks_like_ids(column: Column, is_operator: bool) -> bool:
    """Its values repeat under a header such as `Order No`, or are codes that each fill one run of rows, or restart."""
    filled = list(filter(None, column.cells))
    values = set(filled)
    if is_operator or _ID.search(column.name) or _CALL_OR_CALLER.search(column.name):
        return len(filled) - len(values) > (len(values) > 2) or _heads_blocks(column.cells) or is_operator
    in_runs = sum(1 for _ in groupby(column.cells)) == len(values) <= len(filled) * 2 / 3
    return (in_runs and all(map(_CODE.match, values))) or _restarts(column.cells)


def _heads_blocks(cells: Sequence[str]) -> bool:
    """As when only the first row of each dialogue has its id."""
    return bool(cells[0]) and 2 * cells.count("") >= len(cells) and len(set(cells)) > 2


def _restarts(cells: Sequence[str]) -> bool:
    """Whether they count 1, 2, 3, and then from 1 again."""
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells) or int(cells[0]) > 1 or len(set(cells)) < 3:
        return False
    numbers = list(map(int, cells))
    return all(b in (a + 1, numbers[0]) for a, b in pairwise(numbers)) and numbers != sorted(numbers)


def _numbers_each(column: Column, position: Column) -> bool:
    """Whether positions start again, and do so just where the column's value is another."""
    firsts: dict[str, str] = {}
    for value, place in zip(column.cells, position.cells):
        firsts.setdefault(value, place)
    once = len(set(zip(column.cells, position.cells))) == len(position.cells)
    return once and len(set(firsts.values())) == 1 and len(firsts) < len(position.cells)


def _follows(column: Column, chosen: Chosen) -> bool:
    """Whether it only names the speakers or the labels in another way."""
    return any(
        len(set(zip(column.cells, chosen[role].cells))) == len(set(column.cells)) == len(set(chosen[role].cells))
        for role in ("speaker", "role", "label")
        if role in chosen
    )


def _speakers(chosen: Chosen) -> list[str]:
    return chosen["speaker"].cells if "speaker" in chosen else []
