import numpy as np
import pytest

import dialog_topic as dt
from dialog_topic.builtin.extractors.paper import PaperExtractor
from dialog_topic.builtin.extractors.subjects import SubjectExtractor
from dialog_topic.builtin.segmenters.shifts import ShiftSplitter
from dialog_topic.language.acts import in_sequence
from dialog_topic.plugin.conformance import check_extractor, check_splitter

JAPANESE = [
    "駐車場はありますか",
    "はい、駐車場は地下にございます",
    "その駐車場は無料ですか",
    "駐車場は一泊千円です",
    "ありがとうございます。朝食は何時からですか",
    "朝食は七時からです",
    "その朝食は和食ですか",
    "はい、朝食は和食です",
]
ENGLISH = [
    "I need a taxi to the airport",
    "When should the taxi come?",
    "The taxi should come at nine",
    "Your taxi is booked",
    "Thanks. Can you also find a hotel with a pool?",
    "The Grand hotel has a pool",
    "How much is it?",
    "The hotel is ninety dollars",
]


def test_the_built_ins_conform():
    check_splitter(ShiftSplitter)
    check_extractor(SubjectExtractor)
    check_extractor(PaperExtractor)


@pytest.mark.parametrize("speakers", [("user", "agent"), ("agent", "user"), (None, None)])
@pytest.mark.parametrize(("texts", "names"), [(JAPANESE, ["駐車場", "朝食"]), (ENGLISH, ["taxi", "hotel"])])
def test_a_dialogue_is_split_where_its_subject_changes_whoever_changes_it(texts, names, speakers):
    dialogue = dt.Dialogue("call", tuple(dt.Utterance(text, speakers[n % 2]) for n, text in enumerate(texts)))
    found = [(part.start, part.end, part.keywords[0]) for part in dt.segment(dialogue)]
    assert found == [(0, 4, names[0]), (4, 8, names[1])]


@pytest.mark.parametrize("texts", [JAPANESE[:4] * 5, ["はい"] * 20])
def test_talk_that_stays_on_one_subject_is_left_whole(parse, texts):
    assert ShiftSplitter().split(in_sequence(parse(*texts))) == [0]


@pytest.mark.parametrize(
    "texts",
    [
        [
            *JAPANESE[:4],
            "では、そちらの電話番号を教えてください",
            "0312345678です",
            "ありがとうございました",
            "失礼します",
        ],
        [*ENGLISH[:4], "Then what is their phone number?", "It is 555 0100", "Thanks, that's all, bye", "Goodbye"],
    ],
)
def test_a_follow_up_in_new_words_and_a_farewell_start_no_segment(parse, texts):
    assert ShiftSplitter().split(in_sequence(parse(*texts))) == [0]


def test_vectors_find_a_shift_that_the_words_do_not_show(parse):
    said = in_sequence(parse(*(f"it is word{n // 2}x" for n in range(16))))
    encoded = [utterance._replace(vector=np.array([1.0 if n < 10 else -1.0])) for n, utterance in enumerate(said)]
    by_words, by_meaning = map(ShiftSplitter().split, (said, encoded))
    assert 10 in by_meaning and 10 not in by_words
    assert all(abs(start - 10) <= 2 for start in by_meaning[1:])


def test_a_segmenter_that_needs_topics_is_refused():
    with pytest.raises(dt.PluginError, match="needs topics"):
        dt.segment(dt.Dialogue("call", ()), dt.Scenario(segmenter="paper"))
