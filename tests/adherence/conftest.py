"""A small script and calls made of its steps. The sentences are model-written, and none is among the examples."""

import pytest

import dialog_topic as dt

SCENARIO = """
name: gym
speakers: {agent: [佐藤, 鈴木]}
topics:
  greeting:
    examples: [お電話ありがとうございます, ひかりジムの佐藤と申します, もしもし、お電話代わりました]
    next: [offer]
    required: true
  offer:
    examples: [プールとサウナが使えるコースです, ヨガのコースもございます, プールのあるコースはありますか]
    next: [fees, closing]
    required: true
  fees:
    title: 料金
    examples: [料金は月額八千円です, 入会金は三千円です, 料金は口座から引き落とします, 料金はいくらですか]
    next: [booking, closing]
    required: true
  booking:
    examples: [土曜日に見学の予約を入れました, 日曜日の予約を承ります, 見学の予約をしたいです]
    next: [closing]
    requires: [fees]
  closing:
    examples: [それでは失礼いたします, ではこれで失礼します, ごめんください]
    required: true
    requires: [fees]
"""
STEPS = {
    "greeting": ["佐藤: お電話ありがとうございます、ひかりジムと申します", "お客様: もしもし"],
    "offer": ["佐藤: サウナとプールのコースがございます", "佐藤: ヨガのコースもサウナが使えます"],
    "fees": ["お客様: 料金は月額いくらですか", "佐藤: 料金は月額九千円、入会金は三千円です"],
    "booking": ["佐藤: 日曜日に見学の予約を入れました", "佐藤: 土曜日の見学も予約を承ります"],
    "closing": ["佐藤: それではこれで失礼いたします", "お客様: では失礼します、ごめんください"],
}


@pytest.fixture(scope="session")
def scenario_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("gym") / "scenario.yaml"
    path.write_text(SCENARIO, encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def scenario(scenario_file):
    return dt.Scenario.load(scenario_file)


@pytest.fixture(scope="session")
def call():
    """A dialogue of steps by name and of lines as `speaker: text`; with neither, the complete call."""

    def make(*parts, id="call"):
        lines = [(line, part if part in STEPS else None) for part in parts or STEPS for line in STEPS.get(part, [part])]
        said = [(*line.rpartition(": ")[::2], topic) for line, topic in lines]
        return dt.Dialogue(id, tuple(dt.Utterance(text, who or None, topic) for who, text, topic in said))

    return make


@pytest.fixture(scope="session")
def model(scenario):
    """Trained from examples alone."""
    return dt.train(scenario)


@pytest.fixture(scope="session", params=["examples", "labelled", "paper"])
def any_model(request, scenario, model, call):
    if request.param == "examples":
        return model
    routes = [(), ("greeting", "offer", "fees", "closing"), ("greeting", "fees", "offer", "booking", "closing")]
    calls = [call(*route, id=str(n)) for n, route in enumerate(routes * 4)]
    return dt.train(scenario, calls, method="paper" if request.param == "paper" else None)
