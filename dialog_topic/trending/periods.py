"""Days, weeks and months. A period goes by its first day."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import pairwise
from typing import Literal

Unit = Literal["day", "week", "month"]

LONGEST_GAP = 400  # days without a dialogue that are still listed; one stray date must not add decades of empty periods


def period_of(day: date, by: Unit) -> date:
    """
    >>> [str(period_of(date(2025, 1, 5), by)) for by in ("day", "week", "month")]
    ['2025-01-05', '2024-12-30', '2025-01-01']
    """
    return date.fromordinal(day.toordinal() - {"day": 0, "week": day.weekday(), "month": day.day - 1}[by])


def with_gaps(periods: Iterable[date], by: Unit) -> Iterator[date]:
    """The periods in order, with the empty ones between them."""
    ordered = sorted(periods)
    for start, end in pairwise(ordered):
        days = range(start.toordinal(), end.toordinal())
        yield from sorted({period_of(date.fromordinal(n), by) for n in days}) if len(days) <= LONGEST_GAP else [start]
    yield from ordered[-1:]
