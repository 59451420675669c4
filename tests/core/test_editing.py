from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.scenario.editing import rewrite, save
from dialog_topic.scenario.yaml_file import dump, parse

TYPED = """\
# Our desk
---
Name:   "窓口"   # shown on pages

topics:
  # How calls start
  greeting: &step   # first
    examples: &hello
      # the agent
      - こんにちは    # most often
      - 'no'
      # - もしもし
    next: [price,"closing"]   # usually
    required: yes

  # ---- the middle ----

  price:
    <<: *step
    examples:
    - いくらですか
    keywords: [料金、値段,  # both
               1.10]
    mentions:
    - [入会金, 入学金]
    - 月謝

  again: *step  # as the first

  closing: {title: 締め, examples: *hello}  # last

  other:  # no body
　　title:　その他
    examples: |
      - # not a comment

# Keep this last
words: [こもれび]
"""
LAYOUTS = [
    TYPED,
    "topics: [a, b]  # mine",
    "topics:\n- a  # one\n# two\n- b\n",
    '# JSON\n{"topics": {"a": {},\n "b": {"next": ["a"]}}}\n',
    "speakers:\n    agent: [OP]\ntopics:\n    a:\n        keywords: x, y\n    b:\n...\n",
]


def read(text):
    return dt.Scenario.from_dict(parse(text, "typed"))


def edited(text=TYPED, **changes):
    scenario = read(text)
    topics = {name: replace(topic, **changes.get(name, {})) for name, topic in scenario.topics.items()}
    return rewrite(text, replace(scenario, topics=topics))


def test_an_edit_changes_its_own_line_alone():
    assert edited() == TYPED
    assert edited(other={"title": "雑談"}) == TYPED.replace("　　title:　その他", "    title: 雑談")
    assert edited(price={"examples": ("いくらですか", "a: b")}) == TYPED.replace("ですか\n", "ですか\n    - 'a: b'\n")
    assert edited(price={"mentions": ("月謝",)}) == TYPED.replace("    - [入会金, 入学金]\n", "")


def test_a_list_keeps_its_brackets_quotes_and_comments():
    assert '    next: ["closing", other]   # usually\n' in edited(greeting={"next": ("closing", "other")})
    assert "    keywords: [料金]  # both\n" in edited(price={"keywords": ("料金",)})


def test_a_change_to_an_anchor_does_not_reach_its_aliases():
    text = edited(greeting={"examples": ("no",)})
    assert read(text).topics["closing"].examples == read(text).topics["again"].examples == ("こんにちは", "no")
    assert "    examples: &hello\n      # the agent\n      - 'no'\n      # - もしもし\n" in text


def test_comments_follow_a_topic_that_is_moved_or_renamed_and_go_with_one_that_is_dropped():
    text = "topics:\n  # A\n  a:  # one\n    title: x\n\n  # B\n  b:\n    title: y  # two\n\n# End\nname: n\n"
    a, b = read(text).topics.values()
    assert rewrite(text, replace(read(text), topics={"b": b, "z": a})) == (
        "topics:\n  # B\n  b:\n    title: y  # two\n\n  # A\n  z:  # one\n    title: x\n\n# End\nname: n\n"
    )
    assert rewrite(text, replace(read(text), topics={"b": b})) == (
        "topics:\n  # B\n  b:\n    title: y  # two\n\n# End\nname: n\n"
    )


def test_a_scenario_that_would_not_load_is_refused():
    with pytest.raises(dt.DialogTopicError, match="nowhere"):
        edited(other={"next": ("nowhere",)})


TEXTS = st.sampled_from(
    ["no", "null", "1.10", "a: b", "why?", "# x", "- y", "*z", "[", "😀", "a\nb", "月謝", "it's", "="]
)


@st.composite
def changes(draw):
    text = draw(st.sampled_from(LAYOUTS))
    old = read(text)
    ids = draw(st.lists(st.sampled_from([*old.topics, "new", "012", "x y"]), min_size=1, unique=True))
    topics = {}
    for name in ids:
        topic = old.topics.get(name) or draw(st.sampled_from([*old.topics.values()]))
        lists = {key: st.lists(TEXTS | st.sampled_from(["x", *getattr(topic, key)]), max_size=3).map(tuple)
                 for key in ("examples", "keywords", "mentions")}  # fmt: skip
        keys = draw(
            st.fixed_dictionaries({}, optional={"title": st.none() | TEXTS, "required": st.booleans(), **lists})
        )
        topics[name] = replace(topic, next=tuple(n for n in topic.next if n in ids), **keys)
    others = {"name": st.none() | TEXTS, "words": st.just(()), "speakers": st.sampled_from([{}, {"user": ("CU",)}])}
    return text, replace(old, topics=topics, **draw(st.fixed_dictionaries({}, optional=others)))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(changes(), st.sampled_from(["utf_8", "cp932"]))
def test_any_change_to_any_layout_reads_back(change, encoding):
    text, scenario = change
    written = rewrite(text, scenario, encoding).encode(encoding).decode(encoding)
    assert dump(read(written).to_dict()) == dump(read(dump(scenario.to_dict())).to_dict())


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "utf_16_be", "cp932", "euc_jp"])
def test_a_file_keeps_its_encoding_and_line_ends(tmp_path, encoding, line_end):
    if (encoding, line_end) == ("utf_16_be", "\r"):  # without a mark, UTF-16 is told by its line feeds
        line_end = "\r\n"
    path = tmp_path / "scenario.yaml"
    path.write_text(TYPED, encoding, newline=line_end)
    save(replace(dt.Scenario.load(path), words=("こもれび", "体験")), path)
    assert path.read_bytes() == TYPED.replace("こもれび", "こもれび, 体験").replace("\n", line_end).encode(encoding)
