"""One file's time stamps. Whether 01/02/2025 is in January or February is settled by its other dates."""

import re
from collections.abc import Iterable

from dialog_topic.builtin.readers.times.dates import ORDERS, readings
from dialog_topic.builtin.readers.times.stamps import LONGEST_STAMP, is_dated, normal_time, parted
from dialog_topic.files.transcript_file import TranscriptFile

_SHORT_DATE = re.compile(r"(?<![\d:])\d\d?[-/.／]\d\d?[-/.／]\d\d")
_SOME_DATE = re.compile(r"\d[-/月]\d|[A-Za-z]{3}")


class Calendar:
    """Show it the stamps with `see`, and then ask it for their normal form."""

    def __init__(self, file: TranscriptFile, stamps: Iterable[str] = ()) -> None:
        self._file = file
        self._orders = frozenset([file.date_order]) if file.date_order else ORDERS
        self._open: set[str] = set()
        self.see(stamps)

    def see(self, stamps: Iterable[str]) -> None:
        for stamp in () if self._file.date_order else filter(_SHORT_DATE.search, stamps):
            if len(stamp) <= LONGEST_STAMP and (days := readings(written := parted(stamp)[0])):
                self._orders = self._orders.intersection(days)
                if len(set(days.values())) > 1:
                    self._open.add(written)

    @property
    def is_settled(self) -> bool:
        """Whether further stamps could change nothing about those seen."""
        return not self._open or len(self._orders) <= 1

    def __call__(self, stamp: str) -> str | None:
        time = normal_time(stamp, self._orders)
        if time == stamp and len(stamp) > 4 and not is_dated(time) and _SOME_DATE.search(stamp):
            shown = stamp[:LONGEST_STAMP]
            if orders := " or ".join(sorted(readings(parted(shown)[0]))):
                problem = f'cannot tell the day from the month in "{shown}"'
                self._file.warn("date", f"{problem}, so such times stay as written; give --date-order {orders}")
            else:
                self._file.warn("date", f'cannot read "{shown}", so such times stay as written; write it as 2025-01-12')
        return time
