"""Time stamps in one form, ISO 8601's, with as much as the file gives: 2025-01-12T15:04, 15:04 or 00:01:02.500."""

import re
import unicodedata
from datetime import UTC, datetime

DATE = r"\d{4}[-/.年]\d\d?[-/.月]\d\d?日?(?:[ ]?[(（]\w{1,3}[)）])?"
CLOCK = r"(?:午[前後][ ]?)?\d{1,3}[:：]\d\d(?:[:：]\d\d)?(?:[.,]\d{1,9})?(?:\s?[AaPp][Mm]\b)?"
ZONE = r"Z|[-+]\d\d:?\d\d"
STAMP = rf"(?:{DATE}(?:T|,?[ ]+){CLOCK}(?:{ZONE})?|{CLOCK})"

EARLIEST_EPOCH = 10**8  # in 1973; fewer seconds than this are an offset into a recording

# A Unix time, or an offset with a fraction. Another bare number may be milliseconds, or Excel's count of days.
_SECONDS = re.compile(r"1\d{9}(\d{3}|\.\d+)?|\d{1,4}\.\d+")
_PARTS = re.compile(
    r"(?:(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?: ?\(\w{1,3}\))?[T, ]*)?"
    rf"(?:(午[前後])? ?(\d{{1,3}})(:\d\d(?::\d\d)?)(?:[.,](\d+))? ?([AaPp][Mm])?({ZONE})?)?"
)


def normal_time(stamp: str) -> str | None:
    """A stamp in a form that is unknown, or ambiguous like 01/02/2025, stays as it was written.

    >>> normal_time("2025/1/12(日) 午後3:04"), normal_time("0:33"), normal_time("00:00:02,878"), normal_time("62.5")
    ('2025-01-12T15:04', '00:33', '00:00:02.878', '00:01:02.500')
    """
    if not stamp:
        return None
    if _SECONDS.fullmatch(stamp):
        return from_seconds(float(stamp))
    if not (parts := _PARTS.fullmatch(unicodedata.normalize("NFKC", stamp))):
        return stamp
    year, month, day, half, hour, rest, fraction, meridiem, zone = parts.groups("")
    date = year and f"{year}-{month:0>2}-{day:0>2}"
    if not hour:
        return date
    if half := half or meridiem.lower():
        hour = str(int(hour) % 12 + (12 if half in ("午後", "pm") else 0))
    if fraction and len(rest) == 3:  # minutes and seconds, as subtitles have them
        hour, rest = str(int(hour) // 60), f":{int(hour) % 60:02}{rest}"
    return f"{date}{date and 'T'}{hour:0>2}{rest}{_milliseconds(fraction)}{zone}"


def from_seconds(seconds: float) -> str | None:
    """An offset into a recording, or a Unix time in seconds or milliseconds.

    >>> from_seconds(3723), from_seconds(1517821726.2), from_seconds(1517821726200)
    ('01:02:03', '2018-02-05T09:08:46.200Z', '2018-02-05T09:08:46.200Z')
    """
    if not 0 <= seconds < EARLIEST_EPOCH * 100_000:
        return None
    whole, part = divmod(round(seconds * 1000 if seconds < EARLIEST_EPOCH * 1000 else seconds), 1000)
    fraction = f".{part:03}" if part else ""
    if whole < EARLIEST_EPOCH:
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{fraction}"
    return f"{datetime.fromtimestamp(whole, UTC).isoformat()[:19]}{fraction}Z"


def _milliseconds(digits: str) -> str:
    return f".{digits[:3]:0<3}" if digits[:3].strip("0") else ""
