from collections import Counter
from dataclasses import replace

import pytest

import dialog_topic as dt

EDITED = """\
# Our scenario
topics:
  ride:  # renamed
    title: Getting around
    examples: [I need a taxi]
    required: true
  stay:
    keywords: [hotel]
  refund:
    examples: [I want my money back]

# Keep this last
words: [sushi]
"""


def new(discovery):
    return {name for name, finding in discovery.topics.items() if finding.new}


def test_a_draft_lacks_nothing_in_its_own_logs(found, calls):
    again = dt.discover(calls, found.scenario)
    assert (again.scenario, new(again)) == (found.scenario, set())


def test_known_topics_are_counted_as_the_tracker_finds_them_even_where_no_cluster_is_theirs(found, calls):
    scenario = replace(found.scenario, topics={k: replace(t, next=()) for k, t in found.scenario.topics.items()})
    again = dt.discover(calls, scenario, topics=2)
    labels = Counter(utterance.topic for dialogue in calls for utterance in dialogue.utterances)
    assert {name: finding.size for name, finding in again.topics.items()} == pytest.approx(labels, rel=0.15)


def test_only_what_is_lacking_is_added_and_every_edit_stays(calls, tmp_path):
    path = tmp_path / "scenario.yaml"
    path.write_text(EDITED)
    known = dt.Scenario.load(path)
    found = dt.discover(calls, known)
    assert new(found) == {"museum", "weather", "sushi"}
    ride, stay, refund = (found.topics[name].size for name in known.topics)
    assert min(ride, stay) > 5 * refund
    found.save(path)
    lines = iter(path.read_text().splitlines())
    assert all(line in lines for line in EDITED.splitlines())
    assert dt.Scenario.load(path).topics == {**found.scenario.topics, **known.topics}


@pytest.mark.parametrize("text", ["topics: [taxi, hotel]", "topics:\n- taxi\n- hotel", "{topics: {taxi: , hotel: }}"])
def test_topics_are_added_to_any_layout(calls, tmp_path, text):
    path = tmp_path / "scenario.yaml"
    path.write_text(text)
    dt.discover(calls, dt.Scenario.load(path)).save(path)
    assert sorted(dt.Scenario.load(path).topics) == ["hotel", "museum", "sushi", "taxi", "weather"]


def test_topics_that_the_user_merged_are_not_proposed_again(found, calls):
    topics = dict(found.scenario.topics)
    topics["taxi"] = replace(topics["taxi"], examples=topics["taxi"].examples + topics.pop("hotel").examples)
    again = dt.discover(calls, dt.Scenario(topics))
    assert not new(again)
    assert again.topics["taxi"].size == pytest.approx(found.topics["taxi"].size + found.topics["hotel"].size, rel=0.1)


def test_a_topic_known_only_from_labelled_dialogues_is_recognised(calls, tmp_path):
    (tmp_path / "labelled.txt").write_text("[topic: ride]\nI need a taxi\nWhere is the taxi\n")
    (tmp_path / "scenario.yaml").write_text("dialogues: [labelled.txt]\ntopics: [ride]")
    found = dt.discover(calls, dt.Scenario.load(tmp_path))
    assert new(found) == {"hotel", "museum", "weather", "sushi"}
    (tmp_path / "next").mkdir()
    found.save(tmp_path / "next" / "scenario.yaml")
    assert dt.Scenario.load(tmp_path / "next").dialogues == ("../labelled.txt",)
