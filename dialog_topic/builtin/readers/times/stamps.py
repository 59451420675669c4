"""Time stamps in one form, ISO 8601's, with as much as the file gives: 2025-01-12T15:04, 15:04 or 00:01:02.500."""

import re
import unicodedata
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from dialog_topic.builtin.readers.times.dates import DATE, readings

CLOCK = (
    r"(?:\d\d?:\d\d?:\d\d?\.\d{1,9}"  # as Teams has it, 0:0:3.25
    r"|(?:午[前後][ ]?)?\d{1,3}[:：]\d\d(?:[:：]\d\d)?(?:[.,]\d{1,9})?)(?:\s?[AaPp][Mm]\b)?"
)
STAMP = rf"(?:{DATE}(?:T|,?[ ]{{1,3}}(?:at[ ])?){CLOCK}(?:Z|[ ]?(?:UTC|JST)|[-+]\d\d:?\d\d)?|{CLOCK})"

EARLIEST_EPOCH = 10**8  # in 1973; fewer seconds than this are an offset into a recording
LONGEST_STAMP = 80
ZONES = {"z": "Z", "utc": "Z", "gmt": "Z", "jst": "+09:00"}

# A Unix time, or an offset with a fraction or a unit. Another bare number may be milliseconds, or a count of days.
_SECONDS = re.compile(r"(1\d{9}(?:\d{3}){0,3}(?:\.\d+)?|\d{1,4}\.\d+)|(\d{1,6}(?:\.\d+)?)s")
_NORMAL = re.compile(r"(?:[0-9]{4}-[0-9]{2}-[0-9]{2}T)?[0-9]{2}:[0-9]{2}(?::[0-9]{2})?Z?")
_OFFSET = re.compile(r"\d{1,12}(?::\d\d){0,2}(?:\.\d{1,20})?")
_COMPACT = re.compile(r"^((?:19|20)\d\d)([01]\d)([0-3]\d)(?:[t_ -]?(\d\d)(\d\d)(\d\d)?)?(?![\d:])")
_IN_KANJI = re.compile(r"(\d\d?)時(?:(\d\d?)分)?(?:(\d\d?)秒)?")
_CLOCK = re.compile(
    r"(午[前後])? ?(?<!\d)(\d{1,3}):(\d\d|\d(?=:))(?::(\d\d?))?(?:[.,](\d+))? ?(?:([ap])\.?m\b\.?)?"
    r" ?(z\b|utc|gmt|jst)?(?:([-+]\d\d):?(\d\d)?(?![-/\d]))?"
)


def normal_time(stamp: str, orders: frozenset[str] = frozenset()) -> str | None:
    """A stamp in an unknown form stays as it was written, and so does a date like 01/02/2025 that `orders` leave open.

    >>> normal_time("2025/1/12(日) 午後3:04"), normal_time("0:33"), normal_time("00:00:02,878"), normal_time("62.5")
    ('2025-01-12T15:04', '00:33', '00:00:02.878', '00:01:02.500')
    """
    if not stamp or len(stamp) > LONGEST_STAMP or _NORMAL.fullmatch(stamp):
        return stamp or None
    if seconds := _SECONDS.fullmatch(stamp):
        return from_seconds(float(seconds[1] or seconds[2]))
    written, clock = parted(stamp)
    if not written:
        return clock or stamp
    possible = readings(written)
    days = {possible[order] for order in orders & possible.keys() or possible}
    return f"{days.pop()}{clock and 'T'}{clock}" if len(days) == 1 else stamp


def parted(stamp: str) -> tuple[str, str]:
    """The date as it is written, and the time of day in its normal form."""
    text = unicodedata.normalize("NFKC", stamp).lower()
    text = _COMPACT.sub(lambda n: f"{n[1]}-{n[2]}-{n[3]} {':'.join(filter(None, n.groups()[3:]))}", text)
    if "時" in text:
        text = _IN_KANJI.sub(lambda n: f"{n[1]}:{n[2] or 0:0>2}{f':{n[3]:0>2}' if n[3] else ''}", text)
    if not (found := _CLOCK.search(text)):
        return text.strip(), ""
    half, hour, minute, second, fraction, meridiem, zone, zone_hours, zone_minutes = found.groups("")
    if half := half or meridiem:
        hour = str(int(hour) % 12 + (12 if half in ("午後", "p") else 0))
    if fraction and not second:  # minutes and seconds, as subtitles have them
        hour, minute, second = str(int(hour) // 60), f"{int(hour) % 60:02}", minute
    zone = f"{zone_hours}:{zone_minutes or '00'}" if zone_hours else ZONES.get(zone, "")
    milliseconds = f".{fraction[:3]:0<3}" if fraction[:3].strip("0") else ""
    rest = f"{text[: found.start()]} {text[found.end() :]}".strip()
    return rest, f"{hour:0>2}:{minute:0>2}{second and f':{second:0>2}'}{milliseconds}{zone}"


def from_seconds(seconds: float) -> str | None:
    """An offset into a recording, or a Unix time in seconds or any thousandth of them.

    >>> from_seconds(3723), from_seconds(1517821726.2), from_seconds(1517821726200)
    ('01:02:03', '2018-02-05T09:08:46.200Z', '2018-02-05T09:08:46.200Z')
    """
    if not 0 <= seconds < 1e19:
        return None
    while seconds >= EARLIEST_EPOCH * 1000:
        seconds /= 1000
    whole, part = divmod(round(seconds * 1000), 1000)
    fraction = f".{part:03}" if part else ""
    if whole < EARLIEST_EPOCH:
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{fraction}"
    return f"{datetime.fromtimestamp(whole, UTC).isoformat()[:19]}{fraction}Z"


def from_days(days: float) -> str:
    """A spreadsheet's count of days.

    >>> from_days(45669), from_days(45669.416667)
    ('2025-01-12', '2025-01-12T10:00:00')
    """
    moment = datetime(1899, 12, 30) + timedelta(seconds=round(days * 86400))
    return moment.isoformat() if days % 1 else moment.date().isoformat()


def is_dated(time: str | None) -> bool:
    """Whether a normal time opens with its date."""
    return time is not None and _day(time[:10]) is not None


def dated(day: str | None, time: str | None) -> str | None:
    """A time with the date that stands elsewhere. One that is earlier than the day's own time is an offset from it.

    >>> dated("2025-01-12", "10:31"), dated("2025-01-12T10:00", "00:01:02"), dated("2025-01-12", "75:10")
    ('2025-01-12T10:31', '2025-01-12T10:01:02', '2025-01-12')
    """
    if not (day and time) or is_dated(time):
        return time or day
    if not is_dated(day):
        return f"{day} {time}"
    if ":" in time and time[:5] < day[11:16] and (offset := moment(time)) is not None and moment(day) and day < "9":
        return normal_time((datetime.fromisoformat(day) + timedelta(seconds=offset)).isoformat())
    return f"{day[:10]}T{time}" if time[2:3] == ":" and time[:2] < "24" else day


def moment(time: str | None) -> float | None:
    """A number by which normal times sort. A clock with two parts counts as minutes and seconds."""
    try:
        if time and is_dated(time):
            when = datetime.fromisoformat(time)
            return when.replace(tzinfo=when.tzinfo or UTC).timestamp() if time[10:] else None
        parts = time.split(":") if time and _OFFSET.fullmatch(time) else []
        return sum(float(part) * 60.0**n for n, part in enumerate(reversed(parts))) if parts else None
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text[4:5] == "-" else None
    except ValueError:
        return None
