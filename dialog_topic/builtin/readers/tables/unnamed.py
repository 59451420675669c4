"""What the values in a column show, whatever its header: that it holds roles, speakers, times or dialogue ids."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from dialog_topic.builtin.readers.speakers import CAST, takes_turns
from dialog_topic.builtin.readers.tables.rows import Chosen, Column, Rows, whole
from dialog_topic.builtin.readers.times.dates import readings
from dialog_topic.builtin.readers.times.stamps import LONGEST_STAMP, parted
from dialog_topic.files.transcript_file import TranscriptFile
from dialog_topic.language.names import is_personal, unspaced, usual_role

LONGEST_NAME = 60

_ID = re.compile(r"(?:(?<![a-z])(?i:u?u?id|guid|sid|no|num|number|key|ref|code)|I[dD]|#|番号|コード)\W{0,3}$")
_CALL_OR_CALLER = re.compile(
    r"(?i)^\W?(?:(?:customer|client|caller|visitor)\W?(?:name)?|convo|interaction|ticket|case|recording|audio|room)$"
    r"|顧客名|お客様名|録音|音声|案件"
)
_SPEAKER = re.compile(r"(?i)speak|spk|spoke|who|party|side|direction|channel|person|actor|talk|user|agent|者|誰|区分")
_OTHER_TIME = re.compile(
    r"(?i)end|updat|modif|export|due|appoint|book|reserv|schedul|終了|更新|出力|期限|予[約定]|希望"
)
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
        if {"agent", "user"} <= set(roles) and not all(
            map(usual_role, set(chosen["speaker"].cells) if "speaker" in chosen else [""])
        ):
            if column is chosen.get("operator"):
                del chosen["operator"]
            chosen["role" if "speaker" in chosen else "speaker"] = column
            return


def find_times(unused: Sequence[Column], chosen: Chosen) -> None:
    """The only column in which every row has a date and a time of day says when it was said."""
    stamped = [column for column in unused if not _OTHER_TIME.search(column.name) and all(map(_is_stamp, column.cells))]
    if len(stamped) == 1:
        chosen["time"] = stamped[0]


def suspect_speakers(unused: Sequence[Column], chosen: Chosen, rows: Rows, file: TranscriptFile) -> None:
    """Refuse rows that would have no speakers, although a few values take turns in one of their columns."""
    ids = rows.cells(chosen, "dialogue")
    for column in unused:
        casts = defaultdict(list)
        for id, cell in zip(ids, column.cells):
            casts[id].append(cell)
        if column.name in (each.name for each in chosen.values()) or max(map(len, column.cells)) > LONGEST_NAME:
            continue
        named = _SPEAKER.search(column.name) and any(1 < len(set(cast) - {""}) <= CAST for cast in casts.values())
        if named or (not rows.verbatim and 2 * sum(map(takes_turns, casts.values())) > len(casts)):
            remedy = f"give {option('speaker', column.name)}, or {option('speaker')} if nothing does"
            raise file.error(f'"{column.name}" seems to say who is speaking; {remedy}', rows.line)


def suspect_shattering(chosen: Chosen, rows: Rows, file: TranscriptFile) -> None:
    """Refuse an id that would make a dialogue of every row, although agents and customers answer each other."""
    ids, sides = chosen["dialogue"], rows.cells(chosen, "role" if "role" in chosen else "speaker")
    if len(set(ids.cells)) == len(sides) >= CAST and {"agent", "user"} <= set(map(usual_role, set(sides))):
        remedy = f"give {option('dialogue', 'NAME')}, or {option('dialogue')} if the rows are one dialogue"
        raise file.error(f'every row has another "{ids.name}", which would make it a dialogue; {remedy}', rows.line)


def find_dialogues(unused: Sequence[Column], chosen: Chosen, rows: Rows, file: TranscriptFile) -> None:
    """Take a column for the dialogue id if that is sure, and refuse rows that only seem to have one."""
    if "id" in chosen and _are_dialogue_ids(chosen["id"].cells, rows):
        chosen["dialogue"] = chosen.pop("id")
        return
    others = [Column(column.name, list(map(whole, column.cells))) for column in unused]
    others = [column for column in others if len(set(column.cells) - {""}) > 1 and not _follows(column, chosen)]
    suspects = [column for column in others if _look_like_ids(column, rows.cells(chosen, "speaker"))]
    if "id" in chosen and (_restarts(chosen["id"].cells) or _repeats(chosen["id"].cells, rows) > 1):
        suspects.insert(0, chosen["id"])
    if "operator" in chosen and len(set(map(unspaced, chosen["operator"].cells)) - {""}) > 1:
        suspects.append(chosen["operator"])
    if position := chosen.get("position"):
        sure = (column for column in [*suspects, *others] if _numbers_each(column, position))
        if column := next(sure, None):
            chosen["dialogue"] = column
            return
    for column in suspects:
        counts = _restarts(column.cells, longest=2)
        choice = option("position" if counts else "dialogue", column.name)
        also = f"{option('dialogue', column.name)} if it is their id, " if counts else ""
        remedy = f"give {choice}, {also}or {option('dialogue')} if the rows are one dialogue"
        raise file.error(f'"{column.name}" seems to tell dialogues apart; {remedy}', rows.line)


def _is_stamp(cell: str) -> bool:
    day, clock = parted(cell) if len(cell) <= LONGEST_STAMP and ":" in cell else ("", "")
    return bool(clock and readings(day))


def _are_dialogue_ids(ids: Sequence[str], rows: Rows) -> bool:
    """Whether most rows share their `id` with another, and not as copies of it."""
    counts = Counter(filter(None, ids))
    shared = 2 * sum(count for count in counts.values() if count > 1) > counts.total()
    return _heads_blocks(ids) or (shared and not _restarts(ids) and (len(counts) == 1 or _repeats(ids, rows) > 0))


def _repeats(ids: Sequence[str], rows: Rows) -> int:
    """How many rows have the id of an earlier one, and differ from it."""
    distinct = {row for row in zip(ids, *(column.cells for column in rows.columns)) if row[0]}
    return len(distinct) - len({row[0] for row in distinct})


def _look_like_ids(column: Column, speakers: Sequence[str]) -> bool:
    """Values that repeat under a header such as `Order No`, that count and restart, or that each fill a run of rows.

    Values in runs must be codes, or else the runs must be like calls: between two people, and opened by the same one.
    """
    filled = list(filter(None, column.cells))
    values = set(filled)
    if _ID.search(column.name) or _CALL_OR_CALLER.search(column.name):
        return len(filled) - len(values) > (len(values) > 2) or _heads_blocks(column.cells)
    runs = [[speaker for _, speaker in run] for _, run in groupby(zip(column.cells, speakers), lambda pair: pair[0])]
    like_calls = len({run[0] for run in runs}) == 1 and all(len(set(run)) > 1 for run in runs)
    in_runs = len(runs) == len(values) <= len(filled) * 2 / 3
    return (in_runs and (like_calls or all(map(_CODE.match, values)))) or _restarts(column.cells)


def _heads_blocks(cells: Sequence[str]) -> bool:
    """As when only the first row of each dialogue has its id."""
    return bool(cells[0]) and 2 * cells.count("") >= len(cells) and len(set(cells)) > 2


def _restarts(cells: Sequence[str], longest: int = 3) -> bool:
    """Whether they count from 1, at least once as far as `longest`, and then from 1 again."""
    if not all(cell.isdecimal() and len(cell) < 10 for cell in cells) or int(cells[0]) > 1 or len(set(cells)) < longest:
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
    return not _ID.fullmatch(column.name) and any(
        len(set(zip(column.cells, chosen[role].cells))) == len(set(column.cells)) == len(set(chosen[role].cells))
        for role in ("speaker", "role", "label")
        if role in chosen
    )
