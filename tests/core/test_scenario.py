from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.core import limits
from dialog_topic.scenario import yaml_file
from dialog_topic.scenario.bundled import bundled
from dialog_topic.scenario.yaml_file import dump


def parse(text, source):
    return dt.Scenario.from_dict(yaml_file.parse(text, source))


quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)

TEXT = """\
name: 店
speakers:
  agent: [店員, A]
words: [体験スクール]
topics:
  greeting:
    title: ご 挨拶
    examples:
      - いらっしゃいませ
    next: [fees]
  fees:
    keywords: [料金, 値段]
    required: true
    by: anyone
    requires: [greeting]
  closing:
"""
SCENARIO = dt.Scenario(
    {
        "greeting": dt.Topic("ご 挨拶", ("いらっしゃいませ",), next=("fees",)),
        "fees": dt.Topic(keywords=("料金", "値段"), required=True, by="anyone", requires=("greeting",)),
        "closing": dt.Topic(),
    },
    name="店",
    speakers={"agent": ("店員", "A")},
    words=("体験スクール",),
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_scenario_loads_in_any_encoding(tmp_path, encoding, end):
    (tmp_path / "scenario.yaml").write_bytes(TEXT.replace("\n", end).encode(encoding))
    assert dt.Scenario.load(tmp_path) == SCENARIO


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("\n    title", "\n\u3000\u3000title"),
        (" ", "\xa0"),
        ("title: ", "title:\u3000"),
        ("- ", "-\u3000"),
        ("[料金, 値段]", "[料金、値段]"),
        ("[料金, 値段]", "料金, 値段"),
        ("[料金, 値段]", "|\n      - 料金\n\n      値段"),
        ("[fees]", "Ｆees"),
        ("required: true", "Required: Yes"),
        ("  closing:\n", "  closing:\n    required:\n    by:\n    examples:\n"),
    ],
)
def test_a_scenario_means_the_same_however_it_is_typed(written, typed):
    assert parse(TEXT.replace(written, typed), "s.yaml") == SCENARIO


def test_what_yaml_would_take_for_numbers_or_truth_stays_text():
    scenario = parse("topics:\n  no:\n    keywords: [on, 1.10, 012, 12:30]\n  1.10:\n", "s.yaml")
    assert list(scenario.topics) == ["no", "1.10"]
    assert scenario.topics["no"].keywords == ("on", "1.10", "012", "12:30")


def test_topics_can_share_keys_through_anchors():
    text = """topics:
      a: &step {required: true, title: A, keywords: &words [x]}
      b: {<<: *step, title: B}
      c: {keywords: *words}"""
    _, b, c = parse(text, "s.yaml").topics.values()
    assert (b, c) == (dt.Topic("B", keywords=("x",), required=True), dt.Topic(keywords=("x",)))


@pytest.mark.parametrize(
    ("written", "mistyped", "message"),
    [
        ("examples:", "exampels:", '8: topic "greeting" has an unknown key "exampels"; did you mean "examples"'),
        ("words: [体験", "word: [体験", '4: .* unknown key "word"; did you mean "words"'),
        ("  closing:", "  Fees:", '16: "Fees" is already in topics, on line 11'),
        ("[fees]", "[closng]", '10: topic "greeting" lists next "closng"; did you mean "closing"'),
        ("next: [fees]", "requires: [fees]", r"\d+: `requires` goes in a circle"),
        ("true", "maybe", '13: required cannot be "maybe"'),
        ("anyone", "agent.", '14: by cannot be "agent."; did you mean "agent"'),
        ("A]\n", "A]\n  user: a\n", '3: speaker "a" is both agent and user'),
        ("- いらっしゃいませ", "- 店員: どうぞ", "9: .* put it in quotes"),
        ("    title", "\ttitle", "7: .* indent with spaces, not tabs"),
        ("title: ", "title：", "7: .* half-width colon"),
        ("title: ", "title:", "7: .* put a space after the colon"),
        ("name:", "```yaml\nname:", "1: .* delete the ``` lines"),
        ("値段", "値\x1b段", r"12: holds the control character U\+001B"),
        (TEXT, "name: x", "1: the scenario has no topics"),
        (TEXT, "# nothing", " is empty"),
    ],
)
def test_a_mistake_is_named_with_its_line_and_remedy(written, mistyped, message):
    with pytest.raises(dt.ScenarioError, match=f"^s.yaml:{message}"):
        parse(TEXT.replace(written, mistyped), "s.yaml")


PAST_LIMITS = {
    "nested": "topics: " + "[" * 60 + "]" * 60,
    "four levels": "topics: " + "[" * 100_000,
    "aliases": "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12)),
    "values with its aliases": f"a: &a [{'x' * 90_000}]\nb: [{'*a,' * 1000}]",
    "with its aliases": "topics: &a {<<: *a}",
    "topics is over": "topics:\n" + "".join(f"  t{n}:\n" for n in range(limits.TOPICS + 1)),
    "characters": f"topics: {{a: {{examples: {'x' * (limits.UTTERANCE_CHARACTERS + 1)}}}}}",
}


@pytest.mark.parametrize("problem", PAST_LIMITS)
def test_a_scenario_past_a_limit_is_refused(problem):
    with pytest.raises(dt.ScenarioError, match=problem):
        parse(PAST_LIMITS[problem], "s.yaml")


@quick
@given(st.lists(st.tuples(st.integers(0, len(TEXT)), st.integers(0, 9), st.text("\n\t :-[]{}&*!|>'\"#%<,~?a\0あ"))))
def test_any_edit_gives_a_sound_scenario_or_a_scenario_error(edits):
    text = TEXT
    for start, length, typed in edits:
        text = text[:start] + typed + text[start + length :]
    with suppress(dt.ScenarioError):
        topics = parse(text, "s.yaml").topics
        assert topics
        assert all(other in topics for topic in topics.values() for other in topic.next + topic.requires)


@quick
@given(st.text("ab :#-[]'\"&*null~1.\nあ、😊", min_size=1).filter(lambda text: text == text.strip()))
def test_what_is_saved_loads_back(text):
    scenario = dt.Scenario({text: dt.Topic(text, (text,), next=(text,))})
    assert parse(dump(scenario.to_dict()), "s.yaml") == dt.Scenario.from_dict(scenario.to_dict()) == scenario


@pytest.mark.parametrize("name", ["english-school", "kyoto-guide", "support-desk"])
def test_a_bundled_scenario_is_found_by_name_and_its_corpus_covers_its_topics(name):
    scenario = dt.Scenario.load(name)
    labels = {u.topic for dialogue in dt.read(bundled()[name] / "corpus.txt") for u in dialogue.utterances}
    assert labels - {None} == {name for name, topic in scenario.topics.items() if not topic.forbidden}


def test_a_missing_scenario_suggests_a_bundled_one():
    with pytest.raises(dt.ScenarioError, match='did you mean "support-desk"'):
        dt.Scenario.load("suport-desk")
