from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

import dialog_topic as dt
from dialog_topic.discovery.keywords import announced, phrases
from dialog_topic.tracking.parser import Parser


def lone(*texts):
    return [dt.Dialogue(str(n), (dt.Utterance(text),)) for n, text in enumerate(texts)]


def test_topics_are_named_after_their_subject_and_listed_by_size(found, requests):
    assert set(found.topics) == {"taxi", "hotel", "museum", "weather", "sushi"}
    sizes = [finding.size for finding in found.topics.values()]
    assert sizes == [size for _, size in Counter(t for row in found.assignments for t in row).most_common()]
    assert set(dt.discover(requests, topics=4).topics) == {"駐車場", "朝食", "温泉", "ベッド"}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("駐車場に駐車する", ["駐車場", "駐車"]),
        ("お子様のご予算は", ["お子様", "予算"]),
        ("大人2名でお願いします", []),
        ("Thanks, I lost my credit card", ["lost", "credit", "card", "credit card"]),
    ],
)
def test_phrases_are_whole_words_as_written(parse, text, wanted):
    assert list(phrases(parse(text)[0].tokens)) == wanted


def test_examples_were_said_in_their_topic_and_users_questions_come_first(found):
    for name, topic in found.scenario.topics.items():
        places = [found.topics[name].places[example] for example in topic.examples]
        said = [found.dialogues[d].utterances[u] for d, u in places]
        assert [utterance.text for utterance in said] == list(topic.examples)
        assert {found.assignments[d][u] for d, u in places} == {name}
        asking = [utterance.text.endswith("?") for utterance in said]
        assert asking[0]
        assert asking == sorted(asking, reverse=True)


def test_examples_avoid_telephone_numbers():
    found = dt.discover(lone("電話は 090-1234-5678 です", "電話をください", "電話はありますか"), topics=1)
    assert found.scenario.topics["電話"].examples == ("電話はありますか", "電話をください")


def test_arrows_are_moves_that_were_seen(found):
    seen = Counter((a, b) for row in found.assignments for a, b in pairwise(row) if a != b)
    assert found.moves == seen
    for name, topic in found.scenario.topics.items():
        assert seen[name, topic.next[0]] == max(count for (a, _), count in seen.items() if a == name)


def test_the_draft_tracks_the_logs_that_it_came_from(found, calls, agreement):
    logs = [replace(d, utterances=tuple(replace(u, topic=None) for u in d.utterances)) for d in calls]
    model = dt.train(found.scenario, logs)
    assert agreement(calls, [dt.replay(model, dialogue).finals for dialogue in logs]) > 0.8


def test_awkward_text_survives_the_file(tmp_path):
    texts = ["null", "no: no", "- 料金: #1", " 料金\n料金 ", "料金\x00\x85", "料金\ud800", "'料金", "null null"]
    found = dt.discover(lone(*texts * 2))
    found.save(tmp_path / "draft.yaml")
    assert dt.Scenario.load(tmp_path / "draft.yaml") == found.scenario


def test_one_sentence_over_and_over_is_one_topic():
    found = dt.discover(lone(*["駐車場はありますか"] * 500), topics=5)
    assert found.scenario.topics == {"駐車場": dt.Topic("駐車場", ("駐車場はありますか",), ("駐車場",))}


@pytest.mark.parametrize("texts", [[], ["駐車場はありますか"], ["はい", "ええ"] * 50])
def test_a_corpus_with_nothing_to_group_is_explained(texts):
    with pytest.raises(dt.DialogTopicError, match="found no topics"):
        dt.discover(lone(*texts))


@pytest.mark.parametrize("topics", [0, 501, 10**6])
def test_an_impossible_number_of_topics_is_refused(requests, topics):
    with pytest.raises(dt.DialogTopicError, match="cannot look for"):
        dt.discover(requests, topics=topics)


def test_a_long_subject_is_named_as_people_bring_it_up_but_a_lone_request_is_not():
    asked = ["How is the weather?", "Check the weather", "Is it warm there?"]
    openings = Parser(dt.Scenario(), asked).parse_all(list(map(dt.Utterance, asked)))
    assert announced(["degrees", "weather"], openings, size=30) == "weather"
    assert announced(["degrees", "weather"], openings, size=3) is None
    assert announced(["degrees", "rain"], openings, size=30) is None
