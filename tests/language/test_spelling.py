import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.builtin.tokenizers.mecab import MecabTokenizer

EXAMPLES = {
    "leave": ["解約したいです", "I want to terminate my contract", "계약 해지"],
    "parking": ["駐車場はありますか", "Where is the garage?", "🚗"],
    "meal": ["朝食の時間を知りたい", "卵は出ますか", "Is there bread at the café?", "🍞"],
    "room": ["シングルルームを指定したい", "I need a hotel room", "객실 예약"],
    "mail": ["メールが届きません", "My e-mail bounces"],
}
tokenize = MecabTokenizer().tokenize


@pytest.fixture(scope="module")
def model():
    return dt.train(dt.Scenario({name: dt.Topic(examples=tuple(texts)) for name, texts in EXAMPLES.items()}))


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("ちゅうしゃじょうはどこですか", "parking"),
        ("チュウシャジョウハドコデスカ", "parking"),
        ("ﾁｮｳｼｮｸ", "meal"),
        ("ちゅーしゃじょーわどこ", "parking"),
        ("来月でかいやくします", "leave"),
        ("めーるのことです", "mail"),
        ("しんぐるるうむ", "room"),
        ("タマゴが苦手です", "meal"),
        ("解役したい", "leave"),
        ("注射場はどこですか", "parking"),
        ("駐 車 場 は ど こ", "parking"),
        ("email", "mail"),
        ("cafe", "meal"),
        ("🚗?", "parking"),
        ("🍞🍞👍🏽", "meal"),
        ("해지", "leave"),
        ("예약 부탁해요", "room"),
    ],
)
def test_a_word_is_understood_however_it_is_written(model, text, topic):
    assert model.tracker().feed(text, "user").topic == topic


@pytest.mark.parametrize("typo", ["contrct", "conttract", "contarct", "contrect", "contrac"])
def test_a_slip_of_one_letter_is_put_right(model, typo):
    assert model.parser.parse(typo).tokens == tokenize("contract")


@pytest.mark.parametrize(
    "text",
    [
        "a hostel with a broad garbage contrast",
        "contrxxt",
        "ピザとラーメン",
        "カヤック",
        "傘をなくしてしまっていて困っています",
        "おすすめの散歩道をさがしています",
        "改築の相談",
    ],
)
def test_other_words_are_left_as_they_are(model, text):
    assert [token.lemma for token in model.parser.parse(text).tokens] == [token.lemma for token in tokenize(text)]


def test_a_saved_model_restores_the_same_words(model, tmp_path):
    model.save(tmp_path / "model.dtm")
    assert dt.load(tmp_path / "model.dtm").parser.parse("かいやく").tokens == tokenize("解約")


@pytest.mark.parametrize("word", ["かいやく", "カイヤク", "contrct "])
def test_a_long_utterance_is_restored_throughout(model, word):
    assert [token.lemma for token in model.parser.parse(word * 1000).tokens] in (["解約"] * 1000, ["contract"] * 1000)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("かいやくしてカイヤクーッ解役約々ヶ、a1 배🚗"))
def test_any_text_is_restored_to_words(model, text):
    tokens = model.parser.parse(text).tokens
    assert bool(tokens) == bool(tokenize(text))
    assert all(token.surface for token in tokens)
