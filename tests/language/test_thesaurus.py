from importlib.resources import files

from dialog_topic.builtin.tokenizers.mecab import MecabTokenizer
from dialog_topic.language.thesaurus import senses

_, *FIELDS = files("dialog_topic.language").joinpath("thesaurus.txt").read_text("utf-8").split("\n\n")
CONCEPTS = [line.split() for field in FIELDS for line in field.splitlines()[1:]]


def concepts(text):
    return {sense.concept for token in MecabTokenizer().tokenize(text) for sense in senses(token)}


def test_no_two_concepts_have_one_name():
    assert len({words[0] for words in CONCEPTS}) == len(CONCEPTS)


def test_a_word_is_found_in_any_inflection():
    assert "cancel" in concepts("terminated") & concepts("やめたいです") & concepts("取り消して")


def test_every_english_word_is_found_as_the_tokenizer_gives_it():
    assert not [word for words in CONCEPTS for word in words if word.isascii() and words[0] not in concepts(word)]
