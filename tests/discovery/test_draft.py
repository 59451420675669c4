import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

import dialog_topic as dt
from dialog_topic.discovery.boilerplate import without_boilerplate
from dialog_topic.discovery.coherence import assess
from dialog_topic.discovery.drafting import COVERED, _arrows
from dialog_topic.discovery.keywords import phrases
from dialog_topic.discovery.result import Place
from dialog_topic.discovery.titles import titles
from dialog_topic.plugin.registry import registry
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
        asking = [utterance.speaker == "user" for utterance in said]
        assert asking[0]
        assert asking == sorted(asking, reverse=True)


def test_examples_avoid_telephone_numbers():
    found = dt.discover(lone("電話は 090-1234-5678 です", "電話をください", "電話はありますか"), topics=1)
    assert set(found.scenario.topics["電話"].examples) == {"電話はありますか", "電話をください"}


def test_arrows_are_moves_that_were_seen(found):
    seen = Counter((a, b) for row in found.assignments for a, b in pairwise(row) if a != b)
    assert found.moves == seen
    for name, topic in found.scenario.topics.items():
        assert all(seen[name, after] for after in topic.next)
    for name, (first, *_) in (arrows := _arrows(seen, 0)).items():
        assert seen[name, first] == max(count for (a, _), count in seen.items() if a == name)
        assert found.scenario.topics[name].next in ((), arrows[name])
    assert arrows.keys() == found.scenario.topics.keys()


def test_only_a_subject_that_usually_leads_somewhere_gets_arrows():
    onward = {"taxi": ["hotel"], "hotel": ["taxi", "museum", "weather", "sushi", "ferry", "cinema"]}
    moves = Counter(
        {(name, after): 30 // len(afters) + n for name, afters in onward.items() for n, after in enumerate(afters)}
    )
    assert _arrows(moves, COVERED) == {"taxi": ("hotel",)}
    assert _arrows(moves, 0)["hotel"] == ("cinema", "ferry", "sushi")


def test_examples_include_the_utterances_that_bring_a_subject_up(found):
    for name, topic in found.scenario.topics.items():
        assert any(example.startswith("Also, I need") for example in topic.examples), name


def test_the_draft_tracks_the_logs_that_it_came_from(found, calls, agreement):
    logs = [replace(d, utterances=tuple(replace(u, topic=None) for u in d.utterances)) for d in calls]
    model = dt.train(found.scenario, logs)
    assert agreement(calls, [dt.replay(model, dialogue).finals for dialogue in logs]) > 0.8


def test_a_footer_whose_start_was_masked_with_an_address_goes_too():
    footer = " Was this helpful? Visit our help centre."
    replies = [*(f"We open at {n}.{footer}" for n in range(9)), "It is at *** helpful? Visit our help centre."]
    [chat] = without_boilerplate([dt.Dialogue("chat", tuple(dt.Utterance(text, "agent") for text in replies))])
    assert chat.utterances[-1].text == "It is at ***"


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


def test_a_title_is_borne_out_by_most_segments_and_not_by_the_most_telling_words(parse):
    weather = ["How is the weather?", "20 degrees, degrees", "Warm degrees", None] * 6
    weather += ["Rain? Check the weather", "Hail", None] * 4
    hotel = ["無料駐車場は", None, "駐車場と朝食", None, "駐車場代", None, "ちなみに後者の駐車場", None]
    clusters = [{Place(0, n): parse(text)[0] for n, text in enumerate(said) if text} for said in (weather, hotel)]
    assert titles(clusters) == [(["weather"], 1.0), (["駐車場"], 1.0)]


def test_a_mixture_is_marked_and_so_are_the_halves_of_one_subject(calls):
    parsed = Parser(dt.Scenario()).parse_dialogues(calls)

    def marks(name):
        rows = [[name(u.topic, n) for u in dialogue.utterances] for n, dialogue in enumerate(calls)]
        return {topic: quality.weak for topic, quality in assess(parsed, rows).items() if quality.weak}

    assert marks(lambda topic, n: topic) == {}
    assert marks(lambda topic, n: topic if topic == "taxi" else "rest") == {"rest": "mixed"}
    assert set(marks(lambda topic, n: f"taxi {n % 2}" if topic == "taxi" else topic)) == {"taxi 0", "taxi 1"}
    assert marks(lambda topic, n: "once" if n == 0 else topic) == {"once": "unstable"}


def test_a_draft_holds_no_personal_data_and_no_keyword_is_a_mask(tmp_path):
    def call(n):
        said = [
            ("agent", "May I have your full name?"),
            ("user", "Evelyn Richards" if n % 2 else "My name is Evelyn Richards"),
            ("agent", "And your PIN, Ms Richards?"),
            ("user", f"74{n:02}"),
            ("agent", "お電話番号をお願いします"),
            ("user", f"山田と申します。電話は０９０－１２３４－５６{n:02}です"),
        ]
        return dt.Dialogue(str(n), tuple(dt.Utterance(text, speaker) for speaker, text in said))

    for by in ("subjects", "steps"):
        found = dt.discover(map(call, range(30)), by=by)
        found.save(tmp_path / "draft.yaml")
        assert not re.search(r"(?i)evelyn|richards|74\d\d|山田|１２３４", (tmp_path / "draft.yaml").read_text())
        assert "*" not in str([(name, t.title, t.keywords) for name, t in found.scenario.topics.items()])


@pytest.mark.parametrize(
    "dress",
    [
        "{text} Was this helpful? Visit our help centre for billing questions.",
        "{text}\nBest regards, desk {n} (ticket AB{n}X)",
        "Acme Assistant says: {text}",
        "{text}※このメッセージは自動応答です。",
    ],
)
def test_boilerplate_changes_nothing_in_the_draft(calls, found, dress):
    def dressed(utterance, n):
        return (
            replace(utterance, text=dress.format(text=utterance.text, n=n))
            if utterance.speaker == "agent"
            else utterance
        )

    again = dt.discover(replace(d, utterances=tuple(dressed(u, n) for u in d.utterances)) for n, d in enumerate(calls))
    assert (again.scenario, again.assignments) == (found.scenario, found.assignments)


def test_a_menu_goes_unless_a_script_is_sought_and_a_common_request_stays():
    menu = "You can ask about hotels, flights, the weather, music, rental cars, restaurants or your account."
    chats = [
        dt.Dialogue(str(n), (dt.Utterance(menu, "bot"), dt.Utterance("Reset my password", "user"))) for n in range(9)
    ]
    assert [u.text for u in without_boilerplate(chats)[0].utterances] == ["", "Reset my password"]
    assert without_boilerplate(chats, keep_script=True) == chats


class Namer:
    def __init__(self, answer):
        self.answer = answer

    def write(self, prompt):
        self.prompt = prompt
        return self.answer


def test_a_writer_titles_the_topics_from_masked_examples(monkeypatch, caplog):
    namer = Namer("Here they are:\n**1:** Phone Numbers\n2: ***\n")
    make = registry().make
    monkeypatch.setattr(registry(), "make", lambda kind, *rest: namer if kind == "writer" else make(kind, *rest))
    texts = ["My phone number is 415-555-0132"] * 9 + ["A taxi to the airport"] * 8
    found = dt.discover(lone(*texts), writer="any")
    assert [topic.title for topic in found.scenario.topics.values()] == ["Phone Numbers", "airport / taxi"]
    assert next(iter(found.topics)) == "phone_numbers"
    assert "My phone number is ***" in namer.prompt
    assert "1 of 2 topics" in caplog.text
    namer.answer = "Sorry, I can't."
    with pytest.raises(dt.DialogTopicError, match="no titles"):
        dt.discover(lone(*texts), writer="any")
