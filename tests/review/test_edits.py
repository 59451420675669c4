import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.reports.page import translations
from dialog_topic.review import app
from dialog_topic.review.edits import Create, Items, Retire, Set, Unchart, edited
from dialog_topic.review.workspace import Workspace
from dialog_topic.training.train import with_own_dialogues
from dialog_topic.transcripts.decisions import Decision, fingerprint

IDS = st.sampled_from(["greeting", "offer", "fees", "closing", "no", "a: b"])
TEXTS = st.sampled_from(["プール", "a、b", " 012 ", "# x", "料金", "no", "a: b", "😀", ""])
EDITS = st.one_of(
    st.just(Unchart("unchart")),
    st.builds(Create, st.just("create"), TEXTS, st.none() | IDS, keywords=st.just(("プール",))),
    st.builds(Set, st.just("set"), IDS, st.none() | TEXTS, st.none() | st.booleans(), st.none() | st.booleans()),
    st.builds(Retire, st.sampled_from(["rename", "merge", "drop"]), IDS, IDS),
    st.builds(Items, st.just("add"), IDS, st.sampled_from(["next", "requires"]), st.tuples(IDS)),
    st.builds(
        Items,
        st.sampled_from(["add", "strike", "move"]),
        IDS,
        st.sampled_from(["examples", "keywords", "mentions"]),
        st.tuples(TEXTS),
        IDS,
    ),
)
JAPANESE = [re.sub(r"\\{\w+\\}", ".*", re.escape(text)) for text in translations(app.FOLDERS)]


def is_translated(message):
    return any(re.fullmatch(pattern, message) for pattern in JAPANESE)


@pytest.fixture
def workspace(folder):
    return Workspace(folder / "gym.yaml")


def test_any_edits_are_saved_as_meant_or_refused_in_both_languages_and_undo_restores_the_bytes(folder):
    original = (folder / "gym.yaml").read_bytes()

    @given(st.lists(EDITS, max_size=6))
    @settings(max_examples=60, deadline=None, derandomize=True, database=None)
    def check(edits):
        workspace = Workspace(folder / "gym.yaml")
        for edit in edits:
            before = workspace.scenario
            try:
                meant = edited(before, edit)
                if cautions := workspace.edit(edit):
                    assert workspace.scenario == before and all(map(is_translated, cautions))
                    workspace.edit(edit, confirmed=True)
            except dt.ScenarioError as error:
                assert workspace.scenario == before and is_translated(str(error))
            else:
                assert isinstance(edit, Create) or dt.Scenario.load(workspace.path) == meant
        while workspace.can_undo:
            workspace.undo(workspace.versions()["scenario"])
        assert (workspace.path.read_bytes(), workspace.decisions.all) == (original, ())

    check()


def test_a_merge_pools_rules_and_leaves_no_circle(workspace):
    workspace.edit(Items("add", "fees", "requires", ("greeting",)))
    cautions = workspace.edit(merge := Retire("merge", "closing", "greeting"))
    assert '"終話" will no longer require "料金".' in cautions
    workspace.edit(merge, confirmed=True)
    topics = workspace.scenario.topics
    assert (topics["greeting"].requires, topics["fees"].requires) == ((), ("greeting",))
    assert len(topics["greeting"].examples) == 6


def test_labels_follow_their_topic_and_never_pass_to_a_stranger(workspace):
    logs = dt.Dialogue("x", (dt.Utterance("一", topic="コース"), dt.Utterance("二"), dt.Utterance("三", topic="fees")))
    workspace.decide([Decision("label", "x", fingerprint(logs), 1, "offer")])
    edits = [Set("set", "offer", title="ご案内"), Retire("rename", "offer", "plans"), Retire("drop", "fees")]
    for edit in [*edits, Create("create", "offer")]:
        workspace.edit(edit, confirmed=True)
    (taught,) = with_own_dialogues(workspace.scenario, [logs])
    assert [u.topic for u in taught.utterances] == ["plans", "plans", None]
    with pytest.raises(dt.ScenarioError):
        workspace.edit(Retire("rename", "closing", "offer"), confirmed=True)


def test_undo_never_overwrites_what_an_editor_saved_or_goes_twice(workspace):
    for word in ("一", "二"):
        workspace.edit(Items("add", "fees", "keywords", (word,)))
    version = workspace.versions()["scenario"]
    workspace.undo(version)
    workspace.undo(version)
    workspace.path.write_bytes(workspace.path.read_bytes() + b"# mine\n")
    workspace.undo(workspace.versions()["scenario"])
    assert workspace.scenario.topics["fees"].keywords == ("一",)
    assert workspace.path.read_bytes().endswith(b"# mine\n")
