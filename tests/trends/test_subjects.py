import random
from dataclasses import replace

import pytest

import dialog_topic as dt
from dialog_topic.trending import spool
from dialog_topic.trending.bursts import bursts
from dialog_topic.trending.tally import Tally


def subjects(periods):
    return [[subject.dialogues for subject in period.emerging] for period in periods]


def test_a_new_subject_emerges_once_and_is_then_followed(either):
    dialogues = either.weeks({}, {}, {}, {"parcel": 9}, {"parcel": 12}, {})
    periods = dt.trends(either.model, dialogues)
    assert subjects(periods) == [[], [], [], [9], [], []]
    [subject] = periods[3].emerging
    assert subject.keywords[0] in ("parcel", "荷物")
    assert set(subject.examples) == set(either.requests["parcel"])
    assert {dialogues[place].id for place in subject.places} == {f"parcel-3-{n}" for n in range(9)}
    assert [len(subject.places_in(period)) for period in periods] == [0, 0, 0, 9, 12, 0]
    assert periods[3].off_script > periods[2].off_script


def test_a_keyword_is_a_whole_word(shops):
    periods = dt.trends(shops["ja"].model, shops["ja"].weeks({}, {}, {"parcel": 12}))
    assert "宅配便" in periods[-1].emerging[0].keywords
    assert "宅配" not in periods[-1].emerging[0].keywords


def test_two_subjects_stay_apart_and_the_larger_comes_first(either):
    periods = dt.trends(either.model, either.weeks({}, {}, {"parcel": 9, "voucher": 15}))
    assert [set(subject.examples) for subject in periods[-1].emerging] == [
        set(either.requests[topic]) for topic in ("voucher", "parcel")
    ]


def test_a_subject_that_takes_over_a_week_is_one_subject(shop):
    only = {"billing": 0, "password": 0, "hours": 0, "parcel": 60}
    assert subjects(dt.trends(shop.model, shop.weeks({}, {}, only))) == [[], [], [60]]


def test_a_subject_that_creeps_in_is_found(shop):
    periods = dt.trends(shop.model, shop.weeks(*[{}] * 5, *[{"parcel": 2}] * 4))
    assert [sizes for sizes in subjects(periods) if sizes] == [[2]]


def test_a_subject_that_was_always_there_is_not_new(either):
    assert not any(subjects(dt.trends(either.model, either.weeks(*[{"parcel": 9}] * 4))))


def test_a_known_topic_that_starts_is_a_rise_and_no_subject(either):
    periods = dt.trends(either.model, either.weeks({"hours": 0}, {"hours": 0}, {"hours": 0}, {}))
    assert not any(subjects(periods))
    assert (periods[-1].changes[0].topic, periods[-1].changes[0].direction) == ("hours", "rise")


def test_a_word_that_the_model_never_learned_is_new_however_sure_the_tracker_is():
    usual = {str(n): (10, -30.0, 0.0) for n in range(50)}
    now, before = Tally(50, words=usual | {"subtitle": (8, -24.0, 0.0)}), [Tally(50, words=usual)] * 3
    assert [(b.word, b.seeds) for b in bursts([now], before, usual, 0.1)] == [("subtitle", True)]
    assert not bursts([now], before, now.words, 0.1)


def test_a_new_months_name_is_no_subject(shop):
    later = [
        shop.chat(f"{request.rstrip('?')} in February?", "2025-02-03")
        for topic in shop.model.topics
        for request in shop.requests[topic] * 3
    ]
    assert not any(subjects(dt.trends(shop.model, shop.weeks({}, {}, {}, {}, {}) + later)))


@pytest.mark.parametrize(
    "language, introduction",
    [("en", "My name is Priya Raman, and I will take over from here."), ("ja", "担当の長谷川と申します。")],
)
def test_a_new_operators_name_is_no_subject(shops, language, introduction):
    def introduced(dialogue):
        first, *rest = dialogue.utterances
        return replace(dialogue, utterances=(replace(first, text=introduction), *rest))

    dialogues = shops[language].weeks({}, {}, {})
    periods = dt.trends(shops[language].model, dialogues[:-15] + [introduced(d) for d in dialogues[-15:]])
    said = str([subject.record() for period in periods for subject in period.emerging]).lower()
    assert not any(name in said for name in ("priya", "raman", "長谷川"))


def test_keywords_and_examples_hold_no_personal_data(shop):
    request = "My name is Evelyn Richards and the courier lost my parcel, ring me on 415-555-01{:02}"
    lost = [shop.chat(request.format(n), "2025-01-20") for n in range(9)]
    [subject] = dt.trends(shop.model, shop.weeks({}, {}, {}) + lost)[-1].emerging
    assert "parcel" in subject.keywords
    assert subject.examples == ("My name is *** and the courier lost my parcel, ring me on ***",)
    assert not {"evelyn", "richards"} & set(" ".join(subject.keywords).split())


def test_later_periods_change_nothing_that_was_said_of_earlier_ones(shop):
    weeks = [{}, {}, {"parcel": 9}, {"parcel": 3, "voucher": 9}]
    assert dt.trends(shop.model, shop.weeks(*weeks))[:3] == dt.trends(shop.model, shop.weeks(*weeks[:3]))


def test_order_processes_and_spilling_to_disk_change_nothing(shop, monkeypatch):
    dialogues = shop.weeks({}, {}, {"parcel": 9}, {"billing": 70})
    expected = [period.record() for period in dt.trends(shop.model, dialogues)]
    random.Random(1).shuffle(dialogues)
    monkeypatch.setattr(spool, "IN_MEMORY", 100)
    assert [period.record() for period in dt.trends(shop.model, iter(dialogues), jobs=2)] == expected


def test_words_said_at_steady_rates_seed_a_subject_no_more_often_than_was_allowed():
    rng, rates = random.Random(0), [0.2 / rank**0.7 for rank in range(1, 200)]

    def week():
        doubts = {str(n): [-3 * rng.random() for _ in range(50) if rng.random() < rate] for n, rate in enumerate(rates)}
        return Tally(50, words={w: (len(d), sum(d), 0.0) for w, d in doubts.items() if d})

    weeks = [week() for _ in range(304)]
    alarms = [any(b.seeds for b in bursts([weeks[n]], weeks[n - 4 : n], (), 0.2)) for n in range(4, len(weeks))]
    assert 0 < sum(alarms) <= 0.2 * len(alarms)


def test_a_new_line_in_every_dialogue_does_not_hide_the_next_subject(shop):
    def signed(dialogue):
        survey = dt.Utterance("Could you rate our survey questionnaire?", "agent")
        return replace(dialogue, utterances=(*dialogue.utterances, survey))

    dialogues = shop.weeks({}, {}, {}, {}, {}, {}, {"parcel": 9})
    periods = dt.trends(shop.model, dialogues[:120] + [signed(dialogue) for dialogue in dialogues[120:]])
    assert [subject.keywords[0] for subject in periods[-1].emerging] == ["parcel"]
