"""The day on which each dialogue took place."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, datetime
from itertools import groupby
from pathlib import PurePath
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from dialog_topic.core.dialogue import Dialogue, Utterance
from dialog_topic.core.errors import DialogTopicError, TranscriptError
from dialog_topic.language.normalisation import plain

LASTING = 7  # days; a longer dialogue is probably a whole log that was read as one
REMEDY = (
    "give each dialogue a date such as 2025-01-06: in a column (name it with --column time=NAME), in a JSON key "
    '"time", before a line as in [2025-01-06 10:31], or in the file\'s name'
)

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_DAY_IN_NAME = re.compile(r"(?<!\d)(20\d\d)(?:[-_.年](\d\d?)[-_.月](\d\d?)(?!\d)|(\d\d)(\d\d)(?=\D|\d{4}\D|\d{6}\D))")

log = logging.getLogger("dialog_topic")


def dated(dialogues: Iterable[Dialogue], timezone: str | None = None) -> Iterator[tuple[int, date, Dialogue]]:
    """Each dialogue that has a date, after its place in the input and that date. The others are told of at the end."""
    zone, places = _zone(timezone), enumerate(dialogues)
    total, by_name, lasting, undated, example = 0, 0, 0, 0, ""
    for source, group in groupby(places, lambda pair: pair[1].source):
        named = day_in_name(source)
        waiting: list[tuple[int, Dialogue]] = []
        for place, dialogue in group:
            total += 1
            if day := _first_day(dialogue.utterances, zone):
                named = None  # in a file with dates of its own, the name tells only when it was exported
                lasting += abs(((_first_day(reversed(dialogue.utterances), zone) or day) - day).days) > LASTING
                yield place, day, dialogue
                continue
            undated, example = undated + 1, example or _lack(dialogue)
            if named and not _has_unclear_date(dialogue):
                waiting.append((place, dialogue))
        if named:
            by_name, undated = by_name + len(waiting), undated - len(waiting)
            example = example if undated else ""
            yield from ((place, named, dialogue) for place, dialogue in waiting)

    if total and undated == total:
        raise TranscriptError(f"trends need dates, and the input has none ({example}); {REMEDY}")
    if undated:
        log.warning(f"left out {undated:,} of {total:,} dialogues for want of a date ({example}); {REMEDY}")
    if lasting:
        log.warning(
            f"{lasting:,} of {total:,} dialogues last over {LASTING} days, and count only on their first; "
            "if they are several conversations each, name the column that tells those apart with --column dialogue=NAME"
        )
    if by_name:
        log.info(f"{by_name:,} of {total:,} dialogues are dated by their file's name")


def day_in_name(source: str) -> date | None:
    """A name with two days is a range, and gives none.

    >>> [str(day_in_name(name)) for name in ("a/call_20250106103100.vtt", "2025年1月6日.txt", "20250106-20250112.txt")]
    ['2025-01-06', '2025-01-06', 'None']
    """
    with suppress(ValueError):
        found = _DAY_IN_NAME.findall(plain(PurePath(source).name))
        [day] = {date(*map(int, filter(None, parts))) for parts in found}
        return day
    return None


def _first_day(utterances: Iterable[Utterance], zone: ZoneInfo | None) -> date | None:
    for utterance in utterances:
        if utterance.time and _DAY.match(utterance.time):
            with suppress(ValueError, OverflowError):
                moment = datetime.fromisoformat(utterance.time)
                return (moment.astimezone(zone) if zone and moment.tzinfo else moment).date()
            with suppress(ValueError):  # a night shift's clock runs past 24:00
                return date.fromisoformat(utterance.time[:10])
    return None


def _has_unclear_date(dialogue: Dialogue) -> bool:
    return any(u.time and not re.fullmatch(r"[\d.]+|\d+:[\d:.]+", u.time) for u in dialogue.utterances)


def _lack(dialogue: Dialogue) -> str:
    for utterance in dialogue.utterances:
        if utterance.time:
            return f'{dialogue.place(utterance)} has only "{utterance.time[:40]}"'
    return f'{dialogue.source}{": " if dialogue.source else ""}dialogue "{dialogue.id}" has no time stamp'


def _zone(name: str | None) -> ZoneInfo | None:
    try:
        return None if name is None else ZoneInfo(name)
    except ZoneInfoNotFoundError, ValueError, OSError:
        raise DialogTopicError(f'there is no time zone "{name}"; name a region and city, such as Asia/Tokyo') from None
