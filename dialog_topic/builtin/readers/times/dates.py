"""The days that a written date could mean."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun", *"月火水木金土日")
ERAS = {"令和": 2018, "r": 2018, "平成": 1988, "h": 1988}
ORDERS = frozenset({"ymd", "dmy", "mdy"})
RECENT = 2015  # a year of two digits is not taken to be earlier than this, if another reading is possible

_MONTH = rf"(?i:{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = (
    r"(?:(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},?[ ])?"
    r"(?:(?:\d{4}|(?:令和|平成)\d\d?)[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    rf"|{_MONTH}[ ]{_DAY},?[ ]\d{{4}}|{_DAY}[- ]{_MONTH},?[- ](?:\d\d){{1,2}})(?:[ ]?[(（]\w{{1,3}}[)）])?)"
)

_ERA = re.compile(r"^(令和|平成|[rh])\.? ?(\d\d?|元)")
_WEEKDAY = re.compile(rf"\b({'|'.join(WEEKDAYS[:7])})|\(([月火水木金土日])\)|([月火水木金土日])曜")
_FIELD = re.compile(rf"\d+|(?<![a-z])(?:{'|'.join(MONTHS)})")


@lru_cache(maxsize=4096)
def readings(written: str) -> dict[str, date]:
    """The day that a date in lower case means, for each order of day, month and year that fits it.

    >>> sorted(readings("01/02/2025")), sorted(readings("13/02/2025")), sorted(readings("sun, 1/12/2025"))
    (['dmy', 'mdy'], ['dmy'], ['mdy'])
    """
    written = _ERA.sub(lambda era: str(ERAS[era[1]] + (1 if era[2] == "元" else int(era[2]))), written)
    if len(fields := _FIELD.findall(written)) != 3:
        return {}
    days = {order: day for order in ORDERS if (day := _day(dict(zip(order, fields))))}
    if (
        "年" in written
        or not (fields[0].isdecimal() and fields[1].isdecimal())
        or re.match(r"\d\d?\.\d\d?\.\d{4}", written)
    ):
        usual = ["ymd"] if "年" in written else ["dmy", "mdy", "ymd"]  # these forms have one order everywhere
        return next((dict.fromkeys(ORDERS, days[order]) for order in usual if order in days), {})
    if len(fields[0]) == 4 and days:
        return dict.fromkeys(ORDERS, days["ymd"])
    if weekday := _WEEKDAY.search(written):
        number = WEEKDAYS.index("".join(weekday.groups(""))) % 7
        days = {order: day for order, day in days.items() if day.weekday() == number} or days
    return {order: day for order, day in days.items() if day.year >= RECENT} or days


def _day(fields: dict[str, str]) -> date | None:
    year, month, day = (fields[part] for part in "ymd")
    with suppress(ValueError):
        if len(year) in (2, 4) and len(day) <= 2 and len(month) <= 3:
            number = MONTHS.index(month) + 1 if month in MONTHS else int(month)
            return date(int(year) + (2000 if len(year) == 2 else 0), number, int(day))
    return None
