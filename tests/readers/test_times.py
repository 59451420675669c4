import json
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.builtin.readers.times.stamps import normal_time

FORMS = [
    "%Y/%-m/%-d %-H:%M:%S",
    "%Y.%m.%d %H:%M:%S",
    "%Y年%-m月%-d日 %-H時%-M分%-S秒",
    "%Y%m%d%H%M%S",
    "%Y%m%dT%H%M%S",
    "%d.%m.%Y %H:%M:%S",
    "%b %-d, %Y %-I:%M:%S %p",
    "%A, %B %-dth, %Y at %-I:%M:%S %p",
    "%d-%b-%y %H:%M:%S",
    "%a, %d %b %Y %H:%M:%S",
    "%a %b %d %H:%M:%S %Y",
    "%d/%b/%Y:%H:%M:%S",
]


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.datetimes(datetime(2015, 1, 1), datetime(2040, 1, 1)).map(lambda when: when.replace(microsecond=0)))
def test_a_date_in_any_usual_spelling_comes_out_in_iso_8601(when):
    assert {form: normal_time(when.strftime(form)) for form in FORMS} == dict.fromkeys(FORMS, when.isoformat())
    for order, form in [("mdy", "%-m/%-d/%y %-I:%M:%S %p"), ("dmy", "%d-%m-%Y %X"), ("ymd", "%y/%m/%d %X")]:
        assert normal_time(when.strftime(form), frozenset([order])) == when.isoformat()


@pytest.mark.parametrize(
    ("stamp", "time"),
    [
        ("令和7年1月12日(日) 午後3時", "2025-01-12T15:00"),
        ("R7.1.12", "2025-01-12"),
        ("２０２５／１／１２　１０：０５", "2025-01-12T10:05"),
        ("2025-01-12 10:05:00 +0900", "2025-01-12T10:05:00+09:00"),
        ("2025-01-12 10:05:00.250+09", "2025-01-12T10:05:00.250+09:00"),
        ("2025-01-12 10:05 UTC", "2025-01-12T10:05Z"),
        ("2025-01-12 10:05 JST", "2025-01-12T10:05+09:00"),
        ("25/01/12 10:05", "2025-01-12T10:05"),
        ("20250112", "2025-01-12"),
        ("45669.5", "2025-01-12T12:00:00"),
        ("1736672700000", "2025-01-12T09:05:00Z"),
    ],
)
def test_a_tables_dates(said, stamp, time):
    assert said("a.csv", f"日時,text\n{stamp},a", "time") == [(time,)]


@pytest.mark.parametrize(("other", "day"), [("13/02/2025", "2025-02-01"), ("02/13/2025", "2025-01-02")])
@pytest.mark.parametrize(
    ("name", "head", "row"),
    [
        ("a.csv", "date,time,text\n", "{},10:00,a\n"),
        ("a.txt", "", "{}, 10:00 - Kim: a\n"),
        ("a.txt", "", "{}\n10:00\tKim\ta\n"),
        ("a.jsonl", "", '{{"date": "{}", "utterances": [{{"text": "a", "time": "10:00"}}]}}\n'),
    ],
)
def test_a_later_date_settles_the_order_of_day_and_month(said, name, head, row, other, day):
    assert said(name, head + row.format("01/02/2025") + row.format(other), "time")[0] == (f"{day}T10:00",)


def test_an_order_that_nothing_settles_is_asked_for(said, caplog):
    content = "time,text\n01/02/2025 10:00,a"
    assert said("a.csv", content, "time") == [("01/02/2025 10:00",)]
    assert "--date-order dmy or mdy" in caplog.text
    assert said("a.csv", content, "time", date_order="dmy") == [("2025-02-01T10:00",)]


def test_an_offset_counts_from_when_the_call_began(write):
    record = {"started_at": "2025-01-12 23:59:00", "turns": [{"text": "a", "start": 0}, {"text": "b", "start": 90}]}
    [dialogue] = dt.read(write("a.json", json.dumps(record)))
    assert [u.time for u in dialogue.utterances] == ["2025-01-12T23:59:00", "2025-01-13T00:00:30"]
