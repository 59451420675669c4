"""Whatever there is to learn from, in any mix."""

from dataclasses import replace

import numpy as np
import pytest

import dialog_topic as dt
from dialog_topic.sequence.calibration import OUTPUTS

METHODS = pytest.mark.parametrize("method", ["default", "paper"])


def scenario(**topics):
    return dt.Scenario(topics={name: dt.Topic(**keys) for name, keys in topics.items()})


def dialogue(*said):
    return dt.Dialogue("one", tuple(dt.Utterance(text, topic=topic) for text, topic in said))


def thinned(calls, keep):
    """With the label of only every `keep`th utterance, or with none."""
    thin = lambda n, u: u if keep and n % keep == 0 else replace(u, topic=None)  # noqa: E731
    return [replace(call, utterances=tuple(thin(*each) for each in enumerate(call.utterances))) for call in calls]


def answer(model, *texts):
    return [turn.topic for turn in map(model.tracker().feed, texts)]


@METHODS
def test_training_twice_gives_the_same_model(school, calls, method):
    mixed = [*calls[:3], *thinned(calls[3:6], 3), *thinned(calls[6:12], 0)]
    assert dt.train(school, mixed, method=method).fingerprint == dt.train(school, mixed, method=method).fingerprint


@METHODS
@pytest.mark.parametrize("names", [["fees"], ["fees", "parking"], ["fees", "parking", "pool"]])
@pytest.mark.parametrize("source", ["examples", "keywords", "dialogue"])
def test_one_example_a_topic_is_enough(method, names, source):
    texts = {"fees": "料金", "parking": "駐車場", "pool": "プール"}
    if source == "dialogue":
        model = dt.train([dialogue(*((texts[name], name) for name in names))], method=method)
    else:
        model = dt.train(scenario(**{name: {source: (texts[name],)} for name in names}), method=method)
    assert [answer(model, f"{texts[name]}のこと")[0] for name in names] == names


def test_unlabelled_logs_teach_the_words_that_no_example_has():
    talks = [("駐車場はありますか", "満車の時は裏に停められます"), ("朝食は何時からですか", "和定食とパンを選べます")]
    seed = scenario(parking={"examples": (talks[0][0],)}, breakfast={"examples": (talks[1][0],)})
    logs = [dialogue(*((text, None) for text in talks[n % 2])) for n in range(60)]
    assert answer(dt.train(seed), "満車") == [None]
    assert [answer(dt.train(seed, logs), text)[0] for text in ("満車", "和定食")] == ["parking", "breakfast"]


@pytest.mark.parametrize("keep", [1, 3])
def test_labels_add_to_the_examples(school, calls, keep):
    alone, taught = (dt.evaluate(dt.train(school, d), calls[-8:]).live for d in ([], thinned(calls[:-8], keep)))
    assert taught > alone


def test_the_first_labelled_dialogue_does_not_take_over_the_small_talk():
    seed = scenario(
        **{name: {"examples": (f"I have a question about the {name}",)} for name in ("fees", "pool", "gym")}
    )
    small_talk = ["thank you so much for that", "that would be a great help", "thank you, that helps", "so much help"]
    model = dt.train(seed, [dialogue(("what are the fees", "fees"), *((text, "fees") for text in small_talk))])
    assert answer(model, "is there a pool", "thank you so much") == ["pool", "pool"]


@METHODS
def test_an_arrow_makes_a_move_likelier_and_leaves_the_others_possible(method):
    words = {"hello": "good morning", "fees": "monthly price", "pool": "swimming lanes", "gym": "weights room"}
    topics = {name: {"examples": (text,)} for name, text in words.items()}
    for target in ("pool", "gym"):
        model = dt.train(scenario(**topics | {"hello": {**topics["hello"], "next": (target,)}}), method=method)
        assert model.tracker().feed("good morning").next[0] == target
        assert answer(model, "good morning", *["monthly price"] * 3)[-1] == "fees"


def test_baum_welch_leaves_each_state_on_its_topic(school, calls):
    emissions = dt.train(school, thinned(calls, 0), method="paper").segmenter.hmm.emissions
    assert emissions.argmax(axis=1).tolist() == list(range(len(emissions)))


@pytest.mark.parametrize(("classifier", "segmenter"), [("paper", "default"), ("default", "paper")])
def test_any_classifier_works_with_any_segmenter(school, calls, classifier, segmenter):
    model = dt.train(replace(school, classifier=classifier, segmenter=segmenter), calls[:6])
    assert answer(model, "こもれび英会話の水野と申します", "月謝はいくらですか", "入会金と月謝です")[::2] == [
        "greeting",
        "fees",
    ]


def test_a_few_moves_are_not_taken_for_the_rule_but_many_are():
    seed, rng = scenario(**{name: {} for name in "abcdef"}), np.random.default_rng(0)
    random, fixed = (
        dt.train(seed, [dialogue(*((name, name) for name in order())) for _ in range(6)]).segmenter.hmm.moves
        for order in (lambda: rng.permutation(list("abcdef")).tolist(), lambda: "abcdef")
    )
    assert random.max() < 0.35 < 0.5 < fixed[0, 1]


def test_nothing_to_learn_from_is_refused(calls):
    with pytest.raises(dt.ModelError, match="no topics"):
        dt.train(thinned(calls[:2], 0))


def test_a_missing_file_of_dialogues_names_the_scenario(tmp_path):
    (tmp_path / "gym.yaml").write_text("dialogues: [calls.txt]\ntopics: [fees]")
    with pytest.raises(dt.ScenarioError, match=r"gym\.yaml: lists .*calls\.txt"):
        dt.train(dt.Scenario.load(tmp_path / "gym.yaml"))


def test_a_longer_topic_length_makes_logs_teach_fewer_changes(school, calls):
    def changes(length):
        model = dt.train(replace(school, topic_length=length), thinned(calls, 0))
        return sum(turn.changed for call in calls for turn in dt.replay(model, call).turns)

    assert changes(2) > changes(None) > changes(15)


@pytest.mark.parametrize("value", ["0", "-3", "2.5", "long", "[4]"])
def test_a_topic_length_that_is_no_count_is_refused(tmp_path, value):
    (tmp_path / "gym.yaml").write_text(f"topics: [fees]\ntopic_length: {value}")
    with pytest.raises(dt.ScenarioError, match=r"gym\.yaml:2: topic_length"):
        dt.Scenario.load(tmp_path / "gym.yaml")


def test_a_scenario_may_be_given_by_name():
    assert dt.train("support-desk").fingerprint == dt.train(dt.Scenario.load("support-desk")).fingerprint


def test_calibration_is_fitted_to_how_reliable_the_classifier_proves(school, calls):
    rng = np.random.default_rng(0)
    shuffled = [
        replace(call, utterances=tuple(replace(u, text=str(rng.choice(call.utterances).text)) for u in call.utterances))
        for call in calls
    ]
    sound, noisy = (
        dt.train(school, each).segmenter.state["calibration"][0, OUTPUTS.index("opens")] for each in (calls, shuffled)
    )
    assert noisy < sound - 0.05


def test_naive_bayes_is_part_of_the_scores(school, monkeypatch):
    def lead():
        model = dt.train(school)
        evidence, _ = model.classifier.classify(model.parser.parse("入会金はかかりますか"), ())
        return evidence.scores[model.topics.index("fees")]

    whole = lead()
    monkeypatch.setattr("dialog_topic.builtin.classifiers.linear.supervised.BAYES", 0)
    assert lead() < 0.9 * whole


def test_a_few_labels_do_not_displace_what_the_logs_taught(school, calls):
    logs = thinned(calls[:-8], 0)
    none, two = (dt.evaluate(dt.train(school, [*calls[:n], *logs[n:]]), calls[-8:]).live for n in (0, 2))
    assert two > none - 0.03


def test_written_dialogues_teach_words_and_nothing_about_the_course_of_talk(school, calls):
    alone, taught = dt.train(school), dt.train(school, [replace(call, written=True) for call in calls])
    assert dt.evaluate(taught, calls[:4]).live > dt.evaluate(alone, calls[:4]).live
    assert all(
        np.array_equal(taught.segmenter.state[key], alone.segmenter.state[key]) for key in ("start", "calibration")
    )


def test_chats_that_all_open_with_a_greeting_still_let_the_user_speak_first(default):
    assert default.tracker().feed("月謝はいくらですか", "user").topic == "fees"


@pytest.fixture(scope="module")
def interviews():
    """A clerk asks the same things in the same order, and most answers are words that are said only once."""
    rng = np.random.default_rng(0)
    word = lambda: "".join(rng.choice(list("bdfgkmpvz"), 7))  # noqa: E731
    asked = {"name": "name", "town": "home town", "pet": "first pet", "consent": "ok to record"}
    calls = []
    for n in range(50):
        said = [dt.Utterance("Hello, I need to open an account", "user", "hello")]
        for topic, question in asked.items():
            reply = "yes" if topic == "consent" else word()
            said += dt.Utterance(question, "agent", topic), dt.Utterance(reply, "user", topic)
        calls.append(dt.Dialogue(str(n), tuple(said)))
    return dt.train(calls[:40]), calls[40:]


def test_labelled_dialogues_teach_to_follow_a_script_by_the_users_turns_alone(interviews):
    model, calls = interviews
    assert dt.evaluate(model, [replace(call, utterances=call.utterances[::2]) for call in calls]).live > 0.9


def test_labelled_dialogues_teach_to_follow_it_without_speakers(interviews):
    model, calls = interviews
    nameless = [replace(call, utterances=tuple(replace(u, speaker=None) for u in call.utterances)) for call in calls]
    assert dt.evaluate(model, nameless).live > 0.95


def test_a_listed_file_that_needs_an_option_says_where_options_apply(tmp_path):
    (tmp_path / "log.csv").write_text("a,b\nhow much is it,where are you now\nis it free today,when do you open\n")
    (tmp_path / "scenario.yaml").write_text("topics: [fees]\ndialogues: [log.csv]\n")
    with pytest.raises(dt.TranscriptError, match=r"--text-column; .* from `dialogues`"):
        dt.train(tmp_path / "scenario.yaml")


def test_labels_bunched_within_topics_do_not_teach_that_topics_never_change(school, calls):
    def bunched(call):
        topics = [u.topic for u in call.utterances]
        kept = {n + step for n in range(2, len(topics), 5) if topics[n - 1] == topics[n] for step in (-1, 0)}
        return [u if n in kept else replace(u, topic=None) for n, u in enumerate(call.utterances)]

    logs = [replace(call, utterances=tuple(bunched(call))) for call in calls[:-8]]
    none, some = (dt.evaluate(dt.train(school, each), calls[-8:]).live for each in (thinned(logs, 0), logs))
    assert some > none - 0.03
