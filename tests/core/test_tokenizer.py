from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialog_topic.builtin.tokenizers.mecab import PIECE, MecabTokenizer

tokenize = MecabTokenizer().tokenize


def surfaces(text, words=()):
    return [token.surface for token in MecabTokenizer(words).tokenize(text)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("料金はいくらですか", "料金 は いくら です か"),
        ("I'd like two tickets, please.", "i'd like two tickets , please ."),
        ("iPhone15のWi-Fiが切れる", "iphone15 の wi-fi が 切れる"),
        ("ｶｰﾄﾞで３０００円", "カード で 3000 円"),
        ("予\u200b約\0します", "予約 し ます"),
        ("It’s\xa0café", "it's café"),
        ("", ""),
    ],
)
def test_japanese_english_and_a_mix_are_split_into_words(text, words):
    assert surfaces(text) == words.split()


@pytest.mark.parametrize(
    ("one", "other"),
    [("習った", "習います"), ("booked", "Booking"), ("りんご", "林檎"), ("Wi-Fi", "wifi"), ("crème", "creme")],
)
def test_forms_of_a_word_share_a_lemma(one, other):
    assert tokenize(one)[0].lemma == tokenize(other)[0].lemma


@pytest.mark.parametrize(
    ("text", "lemma", "pos"),
    [
        ("東京", "東京", "name"),
        ("ポーク", "ポーク", "noun"),
        ("高い", "高い", "adjective"),
        ("3000", "3000", "number"),
        ("um", "um", "filler"),
        ("the", "the", "function"),
        ("。", "。", "symbol"),
        ("배송", "배송", "noun"),
        ("👍", "👍", "adverb"),
    ],
)
def test_a_word_has_a_readable_lemma_and_its_part_of_speech(text, lemma, pos):
    assert [token[:3] for token in tokenize(text)] == [(text, lemma, pos)]


def test_a_japanese_word_has_its_reading():
    assert [token.reading for token in tokenize("解約した")] == ["カイヤク", "シ", "タ"]


@pytest.mark.parametrize("space", [" ", "  ", "\u3000"])
@pytest.mark.parametrize("text", ["駐車場はありますか", "WiFiは100円です", "チェックアウト、何時？"])
def test_spaces_between_japanese_characters_change_nothing(text, space):
    assert tokenize(space.join(text)) == tokenize(text)


def test_english_words_in_japanese_stay_apart():
    assert surfaces("apple pay と plan b です") == ["apple", "pay", "と", "plan", "b", "です"]


def test_the_scenarios_words_are_kept_whole_and_the_longest_wins():
    words = ["体験", "体験スクール", "Pro Max", "C++"]
    assert surfaces("体験ｽｸｰﾙでPRO MAXとc++", words) == ["体験スクール", "で", "pro max", "と", "c++"]


def test_a_kept_word_is_not_cut_out_of_a_longer_one():
    assert surfaces("a program to repro Pro", ["pro"]) == ["a", "program", "to", "repro", "pro"]


def test_long_text_loses_nothing():
    text = "料金はいくらですか" * PIECE
    assert "".join(surfaces(text)) == text


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text(st.characters(exclude_categories=())) | st.text("はい料金aé1 \t\r\n\0\ud800\u2028😊'-"))
def test_any_text_gives_words_that_are_not_empty(text):
    assert all(token.surface and token.lemma for token in tokenize(text))


def test_threads_get_the_words_that_one_thread_gets():
    texts = [f"{n}時に{place}で booking を変更しました" for n in range(200) for place in ("東京", "受付", "ホテル")]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(tokenize, texts)) == list(map(tokenize, texts))


def test_text_that_was_saved_as_cp932_has_the_same_words():
    text = "は〜い、9時〜5時で−3度です"
    assert tokenize(text.encode("cp932").decode("cp932")) == tokenize(text)
