from collections import Counter
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from scipy.stats import fisher_exact

import dialog_topic as dt
from dialog_topic.trending.changes import changes
from dialog_topic.trending.tally import Tally


def days(shop, *times, source="", **options):
    dialogues = [replace(shop.chat("I forgot my password", time), source=source) for time in times]
    return {str(period.period): period.dialogues for period in dt.trends(shop.model, dialogues, **options)}


def week(size, count):
    return Tally(size, topics=Counter(a=count))


def test_a_topic_counts_the_dialogues_in_which_it_came_up(either):
    first, second = dt.trends(either.model, either.weeks({}, {"billing": 5, "hours": 0, "parcel": 4}))
    assert (first.dialogues, first.utterances, first.topics) == (60, 240, dict.fromkeys(either.model.topics, 20))
    assert (second.dialogues, second.topics) == (29, {"billing": 5, "password": 20, "hours": 0})


def test_the_off_script_share_is_replays(shop):
    dialogues = shop.weeks({"parcel": 10})
    flags = [turn.off_script for dialogue in dialogues for turn in dt.replay(shop.model, dialogue).turns]
    assert 0 < dt.trends(shop.model, dialogues)[0].off_script == sum(flags) / len(flags)


def test_weeks_start_on_monday_and_empty_periods_are_listed(shop):
    times = "2024-12-29T23:59", "2024-12-30T00:00", "2025-01-05", "2025-01-13T09:00:00.500+09:00"
    assert days(shop, *times) == {"2024-12-23": 1, "2024-12-30": 2, "2025-01-06": 0, "2025-01-13": 1}
    assert days(shop, *times, by="month") == {"2024-12-01": 2, "2025-01-01": 2}
    assert len(days(shop, *times, by="day")) == 16


def test_a_stray_date_adds_one_period(shop):
    assert list(days(shop, "0001-01-01", "2025-01-06", "9999-12-31", by="day")) == [
        "0001-01-01",
        "2025-01-06",
        "9999-12-31",
    ]


def test_only_stamps_that_name_a_zone_are_moved(shop):
    times = "2025-01-05T20:00Z", "2025-01-05T20:00", "2025-01-05T25:30"
    assert days(shop, *times, by="day") == {"2025-01-05": 3}
    assert days(shop, *times, by="day", timezone="Asia/Tokyo") == {"2025-01-05": 2, "2025-01-06": 1}
    with pytest.raises(dt.DialogTopicError, match="such as Asia/Tokyo"):
        days(shop, *times, timezone="JST")


def test_a_files_name_dates_it_only_if_it_has_no_dates_of_its_own(shop, caplog):
    assert days(shop, None, "00:01:02", source="calls/2025-03-04.vtt", by="day") == {"2025-03-04": 2}
    assert days(shop, None, "2025-01-06", source="export_20250304.csv", by="day") == {"2025-01-06": 1}
    assert "left out 1 of 2 dialogues" in caplog.text


@pytest.mark.parametrize("time", [None, "10:31", "01/02/2025", "2025-02-30"])
def test_without_dates_the_error_shows_what_was_found_and_the_remedy(shop, time):
    with pytest.raises(dt.TranscriptError, match=f"{time or 'no time stamp'}.*--column time=NAME"):
        days(shop, time, source="log_20250304.csv" if time == "01/02/2025" else "log.csv")


def test_a_dialogue_counts_where_it_starts_and_one_that_lasts_weeks_is_pointed_out(shop, caplog):
    for end, is_told in [("2025-01-13T00:10", False), ("2025-02-13", True)]:
        dialogue = dt.Dialogue("1", (dt.Utterance("Hello", time="2025-01-12T23:50"), dt.Utterance("Bye", time=end)))
        assert [str(period.period) for period in dt.trends(shop.model, [dialogue])] == ["2025-01-06"]
        assert ("--column dialogue=NAME" in caplog.text) == is_told


def test_an_unknown_unit_is_refused(shop):
    with pytest.raises(dt.DialogTopicError, match='did you mean "week"'):
        dt.trends(shop.model, [], by="weekly")


def test_a_change_is_what_fishers_test_finds():
    found = {n: [change.direction for change in changes(["a"], week(100, n), [week(100, 30)] * 3)] for n in range(101)}
    for n, directions in found.items():
        p = {side: fisher_exact([[n, 100 - n], [90, 210]], side).pvalue for side in ("greater", "less")}
        assert directions == [name for name, side in [("rise", "greater"), ("fall", "less")] if p[side] <= 0.05 / 4]
    assert found[10] == ["fall"]


def test_steady_weeks_seldom_show_a_change():
    weeks = [week(200, n) for n in np.random.default_rng(0).binomial(200, 0.3, 404)]
    assert sum(any(changes(["a"], weeks[n], weeks[n - 4 : n])) for n in range(4, 404)) <= 0.05 * 400


def test_a_topic_that_always_swings_needs_more_to_count_as_changed():
    now = week(10_000, 3600)
    assert list(changes(["a"], now, [week(10_000, 3000)] * 4)) == [dt.Change("a", 0.36, 0.3)]
    assert list(changes(["a"], now, [week(10_000, n) for n in (2400, 3600, 2500, 3500)])) == []


def test_a_busier_week_is_no_rise(shop):
    periods = dt.trends(shop.model, shop.weeks({}, {}, dict.fromkeys(shop.model.topics, 80)))
    assert (periods[-1].period, periods[-1].changes) == (date(2025, 1, 20), ())
