from dataclasses import replace
from itertools import chain
from statistics import fmean, median

import pytest

import dialog_topic as dt
from dialog_topic.training import suggest


def unlabelled(dialogues):
    return [replace(d, utterances=tuple(replace(u, topic=None) for u in d.utterances)) for d in dialogues]


def chat(*texts):
    return dt.Dialogue("", tuple(text if isinstance(text, dt.Utterance) else dt.Utterance(text) for text in texts))


def test_the_picks_are_wrong_more_often_than_the_rest(school, calls):
    model = dt.train(school)
    picks = dt.suggest(model, unlabelled(calls), 40)
    wrong = {
        (place, turn.index): turn.topic != call.utterances[turn.index].topic
        for place, call in enumerate(calls)
        for turn in dt.replay(model, call).turns
    }
    assert len(set(picks)) == 40
    assert fmean(wrong[pick] for pick in picks) > 1.3 * fmean(wrong.values())


def test_asking_for_more_only_adds_to_the_end(model, calls):
    logs = unlabelled(calls[-4:])
    assert dt.suggest(model, iter(logs), 20)[:5] == dt.suggest(model, logs, 5)


@pytest.mark.parametrize(
    "texts",
    [
        ["駐車場はありますか", "駐車場はありますか？", "あの、駐車場はありますか"],
        ["予約番号は１２３４です", "予約番号は987です。"],
        ["Is there a car park?", "is there a CAR PARK", "Um, is there a car park there?"],
    ],
)
def test_near_duplicates_come_once(default, texts):
    assert len(dt.suggest(default, [chat(text) for text in texts], 9)) == 1


def test_nothing_is_asked_that_has_a_label_or_no_words(default):
    chats = [chat("月謝は？", "…", "犬を連れて行けますか"), chat(dt.Utterance("月謝は", topic="fees")), chat()]
    assert dt.suggest(default, chats, 9) == [(0, 2)]
    assert dt.suggest(default, chats, 0) == dt.suggest(default, [], 5) == []
    with pytest.raises(dt.DialogTopicError, match="-1"):
        dt.suggest(default, chats, -1)


def test_a_short_shortlist_still_holds_the_most_doubtful(default, calls, monkeypatch):
    logs = unlabelled(calls[-8:])
    sureness = [[turn.confidence for turn in dt.replay(default, log).turns] for log in logs]
    monkeypatch.setattr(suggest, "SHORTLIST", 5)
    picked = [sureness[place][index] for place, index in dt.suggest(default, logs, 2)]
    assert len(picked) == 2 and max(picked) <= median(chain(*sureness))
