"""Which column plays which role: the user's word, then the export's, then the headers, checked against the values."""

from collections.abc import Sequence
from itertools import pairwise

from dialog_topic.builtin.readers.tables.columns import picked_by_name, recognise
from dialog_topic.builtin.readers.tables.rows import Chosen, Column, Rows, whole
from dialog_topic.builtin.readers.tables.unnamed import (
    find_dialogues,
    find_roles,
    find_times,
    option,
    suspect_shattering,
    suspect_speakers,
)
from dialog_topic.builtin.readers.tables.utterances import NUMBER, TIMES
from dialog_topic.files.transcript_file import TranscriptFile
from dialog_topic.language.names import fold

DISAGREEMENT = 1 / 4  # of the changes of speaker; below it, two columns name the same people in two ways


def choose(rows: Rows, file: TranscriptFile) -> Chosen:
    """Raises an error, with the option that settles it, where the file could mean two things."""
    header = [column.name for column in rows.columns]
    places, picked = recognise(header, file.columns), picked_by_name(header, file.columns)
    chosen = {role: rows.columns[n] for role, n in picked.items()}
    file.found.update(picked)
    taken = {column.name for column in chosen.values()}
    for role, column in rows.given.items():
        wanted = role not in chosen and file.columns.get(role) != "" and column.name not in taken
        if wanted and (role == "text" or any(column.cells)):
            chosen[role] = column
    taken |= {column.name for column in rows.given.values()}
    for role in [role for role in places if role not in chosen and role not in rows.given]:
        rivals = [rows.columns[n] for n in places[role] if header[n] not in taken]
        if fit := [column for column in rivals if _fits(role, column)] or rivals * (role in ("text", "prediction")):
            chosen |= _settled(role, fit, "dialogue" in places, rows, file) if fit[1:] else {role: fit[0]}
    if "prediction" not in chosen and not _names_files(chosen):
        chosen.pop("source", None)
    if "source" not in chosen and "prediction" not in chosen:
        known = {header[n] for role in chosen for n in places.get(role, ())} | taken
        _examine([column for column in rows.columns if column.name not in known], chosen, rows, file)
    file.account_for(header, {role: column.name for role, column in chosen.items() if column.name})
    return chosen


def _examine(unused: Sequence[Column], chosen: Chosen, rows: Rows, file: TranscriptFile) -> None:
    """Look for dialogue ids, times and speakers under names that are not known."""
    unused = [column for column in unused if any(column.cells)]
    if not (rows.listed or "dialogue" in chosen or file.split == "line" or file.columns.get("dialogue") == ""):
        find_dialogues(unused, chosen, rows, file)
    elif "dialogue" in chosen and not (rows.listed or file.split or "dialogue" in file.columns or rows.given):
        suspect_shattering(chosen, rows, file)
    if chosen.keys().isdisjoint(TIMES) and "time" not in file.columns and not rows.given:
        find_times(unused, chosen)
    if "role" not in chosen and "" not in (file.columns.get("role"), file.columns.get("speaker")):
        find_roles(unused, chosen)
        if "speaker" not in chosen and "role" not in chosen and file.split != "line":
            suspect_speakers(unused, chosen, rows, file)


def _fits(role: str, column: Column) -> bool:
    if role == "position":
        return any(map(NUMBER.fullmatch, column.cells))
    if role == "operator":  # not a flag that tells the agent's rows
        return not {fold(cell) for cell in set(column.cells)} <= {"", "true", "false", "0", "1", "yes", "no"}
    return any(column.cells)


def _names_files(chosen: Chosen) -> bool:
    """Another program's `source` may be "web" or "bot"."""
    return "source" in chosen and "position" in chosen and all("." in cell for cell in chosen["source"].cells if cell)


def _settled(role: str, rivals: list[Column], has_ids: bool, rows: Rows, file: TranscriptFile) -> Chosen:
    """The best of several columns, likeliest first, unless they contradict each other."""
    varied = [column for column in rivals if len(set(column.cells)) > 1] or rivals
    repeated = [column for column in rivals if len(set(column.cells)) < len(column.cells)] or rivals
    first, clash = rivals[0], None
    if role in ("text", "label"):
        clash = next((column for column in rivals[1:] if _contradict(first, column)), None)
        first = _merged(rivals)
    elif role == "speaker":
        clash = next((column for column in varied[1:] if _change_apart(varied[0], column)), None)
        first = _merged([varied[0], *rivals])
    elif role == "dialogue":
        first = repeated[0]
        clash = next((column for column in repeated[1:] if _divides(column, first)), None)
    elif role == "position" and not has_ids:
        first = repeated[0]  # one that restarts shows where a dialogue ends
    elif role == "time":  # one that never changes is when the call began
        starts = [column for column in rivals if column is not varied[0] and _is_coarser(column, varied[0])]
        return {"time": varied[0]} | ({"start": starts[0]} if starts else {})
    if clash and not (role == "text" and rows.verbatim):
        choices = f"{option(role, first.name)} or {option(role, clash.name)}"
        problem = f'"{first.name}" and "{clash.name}" could each be the {role} column, and they differ; give {choices}'
        raise file.error(problem, rows.line)
    return {role: first}


def _merged(columns: Sequence[Column]) -> Column:
    """The first column, with its gaps filled from the others."""
    return Column(columns[0].name, [next(filter(None, cells), "") for cells in zip(*(c.cells for c in columns))])


def _contradict(one: Column, other: Column) -> bool:
    return any(a and b and fold(whole(a)) != fold(whole(b)) for a, b in set(zip(one.cells, other.cells)))


def _change_apart(one: Column, other: Column) -> bool:
    """Whether both change all the time, as speakers do, but not together."""
    changes = [(a != b, c != d) for (a, c), (b, d) in pairwise(zip(one.cells, other.cells)) if a and b and c and d]
    counts = sum(a for a, _ in changes), sum(b for _, b in changes), sum(a != b for a, b in changes)
    return min(counts) > DISAGREEMENT * len(changes) and min(counts[:2]) > 1 and 2 * min(counts[:2]) > max(counts[:2])


def _divides(one: Column, other: Column) -> bool:
    """Whether the first column tells apart rows that share a value in the second."""
    pairs = {(a, b) for a, b in zip(one.cells, other.cells) if a and b}
    return len(pairs) > len({b for _, b in pairs})


def _is_coarser(one: Column, other: Column) -> bool:
    return len(set(one.cells)) < len(set(other.cells))
