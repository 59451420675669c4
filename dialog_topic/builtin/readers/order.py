"""The order in which a dialogue's rows were said: by their positions, or else by their times."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from dialog_topic.builtin.readers.times.stamps import is_dated, moment
from dialog_topic.core.dialogue import Utterance
from dialog_topic.files.transcript_file import TranscriptFile

OVERLAP = 5  # seconds that a time may run back, as when people talk at once; more would hide the start of a new call
MIDNIGHT = {("23", "00"), ("22", "00"), ("23", "01")}


class Row(NamedTuple):
    utterance: Utterance
    position: float | None = None
    operator: str = ""
    serial: str = ""
    """The row's own id, or else its position as written."""


Group = list[Row]


def by_position(rows: Group, file: TranscriptFile, strict: bool) -> list[Group]:
    """One dialogue, or several if the count starts again. Unless `strict`, rows that fit no order stay as they are."""
    positions = [row.position for row in rows if row.position is not None]
    if positions == sorted(positions):
        return [rows]
    if len(set(positions)) == len(rows):
        return [sorted(rows, key=lambda row: row.position or 0)]
    if not strict:
        file.warn("position", "a dialogue's index is missing or repeated, so its rows are taken as they stand")
        return [rows]
    runs = _rising(rows, [row.position for row in rows])
    if {run[0].position for run in runs} == {min(positions)} and not _is_by_speaker(runs):
        file.warn("position", "the positions start again, so a new dialogue starts there", runs[1][0].utterance.line)
        return runs
    raise file.error(
        "the positions run backwards here and repeat; if the rows are of several dialogues, give "
        "--column dialogue=NAME, and to take them as they stand, --column position=",
        runs[1][0].utterance.line,
    )


def by_time(groups: Sequence[Group], file: TranscriptFile, identified: bool, strict: bool) -> list[Group]:
    """Each group in order. `identified` groups are known to be one dialogue each, and only `strict` ones sorted."""
    if all(map(_is_plainly_in_order, groups)):
        return list(groups)
    moments = [_moments([row.utterance.time for row in rows]) for rows in groups]
    if _is_newest_first(*moments):
        file.warn("time", "the newest rows come first, so they are read from the last")
        return [rows[::-1] for rows in groups]
    return [_in_order(*pair, file, identified, strict) for pair in zip(groups, moments)]


def oldest_first(utterances: Sequence[Utterance], file: TranscriptFile) -> tuple[Utterance, ...]:
    """For formats in which the order of the lines is the order, unless all of it is backwards."""
    if not any(utterance.time for utterance in utterances):
        return tuple(utterances)
    [rows] = by_time([list(map(Row, utterances))], file, identified=True, strict=False)
    return tuple(row.utterance for row in rows)


def _is_newest_first(*groups: Sequence[float | None]) -> bool:
    steps = [b - a for moments in groups for a, b in pairwise(each for each in moments if each is not None) if a != b]
    return bool(steps) and max(steps) < 0 and (len(steps) > 1 or steps[0] < -OVERLAP)


def _in_order(rows: Group, moments: list[float | None], file: TranscriptFile, identified: bool, strict: bool) -> Group:
    known = [each for each in moments if each is not None]
    if known == sorted(known):
        return rows
    runs = _rising(rows, moments)
    line = runs[1][0].utterance.line
    overlaps = all(b >= a or (a - b <= OVERLAP and (b > known[0] or not strict)) for a, b in pairwise(known))
    if overlaps or not strict:
        if strict or not overlaps:
            file.warn(
                "time", "the times run backwards, but the utterances are taken as they stand, as one dialogue", line
            )
        return rows
    if len(known) == len(rows) and ((identified and is_dated(rows[0].utterance.time)) or _is_by_speaker(runs)):
        file.warn("time", "the times run backwards, so the rows are put in order of time", line)
        return [row for _, row in sorted(zip(known, rows), key=lambda pair: pair[0])]
    raise file.error(
        "the times run backwards here; if the rows are of several dialogues, give --column dialogue=NAME, "
        "and otherwise sort them, or take them as they stand with --column time=",
        line,
    )


def _is_plainly_in_order(rows: Group) -> bool:
    times = [row.utterance.time for row in rows if row.utterance.time]
    return not times or (":" in times[0] and times == sorted(times))


def _moments(times: Sequence[str | None]) -> list[float | None]:
    """A clock with no date may pass midnight."""
    moments, days, before = [], 0, ""
    for time in times:
        if (now := moment(time)) is not None and time:
            days += (before[:2], time[:2]) in MIDNIGHT and time[2:3] == ":"
            now, before = now + days * 86400, time
        moments.append(now)
    return moments


def _rising(rows: Group, values: Sequence[float | None]) -> list[Group]:
    """The rows, cut wherever a value is lower than the one before."""
    runs: list[Group] = []
    before = float("inf")
    for row, value in zip(rows, values):
        if not runs or (value is not None and value < before < float("inf")):
            runs.append([])
        runs[-1].append(row)
        before = before if value is None else value
    return runs


def _is_by_speaker(runs: Sequence[Group]) -> bool:
    """Whether each speaker's rows stand together, as when a recorder lists one channel after the other."""
    speakers = [{row.utterance.speaker for row in run} for run in runs]
    return all(len(each) == 1 for each in speakers) and len(set().union(*speakers)) == len(runs)
