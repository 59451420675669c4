"""Made-up dialogues whose topics are known, and in which most words belong to a function and to no subject."""

import random

import pytest
from sklearn.metrics import adjusted_rand_score

import dialog_topic as dt
from dialog_topic.tracking.parser import Parser

SUBJECTS = ["taxi", "hotel", "museum", "weather", "sushi"]
FUNCTIONS = ["phone digits", "street address", "opening hours", "price yen", "booking code", "map route"]


def exchange(rng, subject, function):
    """A question and its answer. They share their function, and only sometimes name their subject."""
    for speaker, form in (("user", "What is the {}?"), ("agent", "It is the {}.")):
        about = f"{subject} " * (rng.random() < 0.4) + f"{subject}{rng.randrange(50)}x " * (rng.random() < 0.8)
        yield dt.Utterance(form.format(about + function), speaker, subject)


def talk(rng, subjects):
    for subject in subjects:
        yield dt.Utterance(f"Also, I need a {subject}.", "user", subject)
        yield dt.Utterance("Okay.", "agent", subject)
        for function in rng.sample(FUNCTIONS, 3):
            yield from exchange(rng, subject, function)


@pytest.fixture(scope="session")
def calls():
    rng = random.Random(0)
    return [dt.Dialogue(f"call-{n}", tuple(talk(rng, rng.sample(SUBJECTS, 2)))) for n in range(100)]


@pytest.fixture(scope="session")
def requests():
    rng = random.Random(0)
    details = {
        "駐車場": ["広い", "近くの", "屋根がある", "地下の", "平面の"],
        "朝食": ["和風の", "温かい", "早い", "おいしい", "軽い"],
        "温泉": ["静かな", "熱い", "白い", "天然の", "夜の"],
        "ベッド": ["硬い", "低い", "柔らかい", "大きい", "長い"],
    }
    shared = ["", "無料で", "新しくて", "安くて", "人気で", "清潔で"]
    forms = ["{}はありますか", "{}がいいです", "{}をお願いします"]
    said = [
        (rng.choice(forms).format(rng.choice(shared) + rng.choice(details[thing]) + thing), thing)
        for thing in rng.choices(list(details), k=240)
    ]
    return [dt.Dialogue(str(n), (dt.Utterance(text, None, thing),)) for n, (text, thing) in enumerate(said)]


@pytest.fixture(scope="session")
def found(calls):
    return dt.discover(calls)


@pytest.fixture(scope="session")
def agreement():
    """The adjusted Rand index of some answers, a row a dialogue, against the dialogues' labels."""

    def score(dialogues, rows):
        labels = [utterance.topic for dialogue in dialogues for utterance in dialogue.utterances]
        return adjusted_rand_score(labels, [str(answer) for row in rows for answer in row])

    return score


@pytest.fixture(scope="session")
def parse():
    """Lines of "speaker: text", or of bare text, as components see them."""
    parser = Parser(dt.Scenario())
    return lambda *lines: [parser.parse(text, who or None) for who, _, text in (x.rpartition(": ") for x in lines)]
