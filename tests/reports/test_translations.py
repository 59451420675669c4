import json
import re
from collections import Counter
from pathlib import Path

import dialog_topic
from dialog_topic.adherence import scoring
from dialog_topic.adherence.call import DOUBTS
from dialog_topic.reports.page import translations

PACKAGE = Path(dialog_topic.__file__).parent
FOLDERS = sorted({folder.parent for folder in PACKAGE.glob("*/translations")})
JAPANESE = translations(FOLDERS)
SCRIPTS = "\n".join(file.read_text(encoding="utf-8") for file in PACKAGE.glob("*/scripts/*.js"))
TEXTS = {json.loads(text) for text in re.findall(r'\bt\(\s*("(?:[^"\\]|\\.)*")', SCRIPTS)}


def names(text):
    return set(re.findall(r"\{(\w+)\}", text))


def test_every_text_has_its_japanese():
    assert len(TEXTS) > 50
    assert {*TEXTS, *DOUBTS.values(), scoring.RULE, scoring.COVERAGE_RULE} - set(JAPANESE) == set()


def test_the_japanese_asks_for_no_value_that_the_english_lacks():
    assert [english for english, japanese in JAPANESE.items() if not names(japanese) <= names(english)] == []


def test_no_text_is_translated_twice():
    texts = Counter(text for file in PACKAGE.glob("*/translations/*.json") for text in json.loads(file.read_bytes()))
    assert [text for text, count in texts.items() if count > 1] == []
