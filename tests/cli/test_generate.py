"""`generate`, and what `train` and `evaluate` make of its dialogues."""

import re
from collections import Counter
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.generation.briefs import briefs
from dialog_topic.plugin.registry import Offer, registry

WRITTEN = "[model-written]\n[topic: booking]\nuser: ヨガの枠を押さえたい\nagent: 枠を押さえます\n---\n"


@pytest.fixture
def writer(monkeypatch):
    """The writer "fake". It gives each of its `answers` in turn, and otherwise does as the prompt asks."""

    class Fake:
        answers, prompts, serial = [], [], count()

        def write(self, prompt):
            self.prompts.append(prompt)
            if isinstance(answer := self.answers.pop(0) if self.answers else None, BaseException):
                raise answer
            return (
                "Sure!\n" + "---\n".join(map(self.dialogue, re.findall(r"Topics: (.*?)\.", prompt)))
                if answer is None
                else answer
            )

        def dialogue(self, topics):
            return "".join(f"[topic: {t}]\n**User:** line {next(self.serial)}\n" for t in topics.split(", "))

    monkeypatch.setitem(registry().offers, ("writer", "fake"), Offer(dt.Component("writer", "fake", Fake)))
    return Fake


@given(st.integers(1, 60), st.integers(10, 50))
def test_topics_are_dealt_evenly_and_none_twice_in_a_dialogue(topics, dialogues):
    hands = [brief.topics for brief in islice(briefs(list(map(str, range(topics))), dialogues), dialogues)]
    dealt = Counter(topic for hand in hands for topic in hand)
    assert all(len(set(hand)) == len(hand) for hand in hands)
    assert len(dealt) == topics and max(dealt.values()) - min(dealt.values()) <= 1


def test_the_prompt_holds_the_scenario_and_no_transcript(run, work):
    with (work / "gym.yaml").open("a") as scenario:
        scenario.write("  contact:\n    examples: [番号は090-1234-5678です]\ndialogues: [call.txt]\n")
    done = run("generate -s gym.yaml --dialogues 7")
    assert all(
        part in done.out for part in ["7 realistic", "Japanese", "## fees", "入会金はいくらですか", "user speaks first"]
    )
    assert not any(private in done.out for private in ["三千円", "佐藤", "5678"])
    assert "dialog-topic train" in done.err
    assert run("generate -s gym.yaml --dialogues 7 -o prompt.txt").status == 0
    assert (work / "prompt.txt").read_text("utf-8") == done.out


def test_the_prompt_pasted_above_the_answer_adds_nothing(run, work):
    (work / "chat.txt").write_text(run("generate -s gym.yaml").out + WRITTEN, "utf-8")
    assert [len(dialogue.utterances) for dialogue in dt.read("chat.txt")] == [2]


def test_a_writer_fills_a_file_that_trains(run, work, writer):
    assert run("generate -s gym.yaml --writer fake --dialogues 12 -o out.txt").status == 0
    dialogues = dt.read("out.txt")
    assert len(dialogues) == 12 and len(writer.prompts) == 3 and all(d.written for d in dialogues)
    assert {u.topic for d in dialogues for u in d.utterances} == {"greeting", "fees", "booking"}
    assert "model-written dialogues: 12 of 12" in run("train out.txt -s gym.yaml -o new.dtm").err
    assert run("generate -s gym.yaml --writer fake --dialogues 2").out.count("[model-written]") == 2


def test_finished_work_outlasts_failure_and_the_same_command_goes_on(run, work, writer):
    writer.answers += [None, "I can't help with that.", OSError("down"), dt.PluginError("no quota")]
    done = run(command := "generate -s gym.yaml --writer fake --dialogues 8 -o out.txt")
    assert done.status == 2 and all(part in done.err for part in ["can't help", "down", "no quota", "keeps 5"])
    kept = dt.read("out.txt")
    assert run(command).status == 0
    assert dt.read("out.txt")[:5] == kept and len(dt.read("out.txt")) == 8
    assert "already holds 8 dialogues" in run(command).err


def test_labels_are_checked_and_repeats_are_dropped(run, writer):
    writer.answers += ["[topic: 料金]\nuser: 高い\x1b[2J\n[topic: weather]\nuser: 晴れ\n"] * 9
    done = run("generate -s gym.yaml --writer fake -o out.txt")
    assert all(
        part in done.err for part in ['"weather", which is no topic', "repeats itself", "about greeting, booking"]
    )
    assert [[u.text for u in d.utterances] for d in dt.read("out.txt")] == [["高い[2J"]]


@pytest.mark.parametrize("options", ["-o call.txt", "-o call.txt --writer fake", "-o gym.yaml --writer fake"])
def test_no_other_file_is_touched(run, work, writer, options):
    before = {path: path.read_bytes() for path in work.iterdir()}
    assert run(f"generate -s gym.yaml {options}").status == 2
    assert before == {path: path.read_bytes() for path in work.iterdir()} and not writer.prompts


def test_an_invented_label_is_skipped_unless_the_scenario_is_the_wrong_one(run, work):
    (work / "out.txt").write_text(WRITTEN + "[topic: weather]\nuser: 晴れ\nagent: はい", "utf-8")
    assert 'out.txt:7: skipped what is labelled "weather"' in run("train out.txt -s gym.yaml -o new.dtm").err
    assert dt.load("new.dtm").tracker().feed("ヨガの枠はありますか").topic == "booking"
    done = run("train out.txt -s support-desk -o new.dtm")
    assert done.status == 2 and 'the label "booking" is no topic' in done.err


@pytest.mark.parametrize("options", ["-m gym.dtm", "-s gym.yaml", "-s gym.yaml --folds 2"])
def test_written_dialogues_are_never_scored(run, work, options):
    (work / "out.txt").write_text(WRITTEN + WRITTEN.replace("ヨガ", "水泳"), "utf-8")
    (work / "real.txt").write_text("[topic: booking]\nuser: ヨガの枠はありますか\n", "utf-8")
    assert "no test of a model" in run(f"evaluate out.txt {options}").err
    done = run(f"evaluate out.txt call.txt real.txt {options} --format json")
    assert done.records[0]["dialogues"] == 2 and "out.txt: model-written dialogues are not scored" in done.err


def test_evaluate_says_when_the_model_has_seen_the_dialogues(run, work):
    call = (work / "call.txt").read_text("utf-8")
    (work / "log.txt").write_text(re.sub(r"\[topic.*", "", call).replace("、", ", "), "utf-8")
    (work / "other.txt").write_text(call.replace("日曜日", "月曜日"), "utf-8")
    for learned, warning in [("call.txt", "1 of these 2 dialogues, so"), ("log.txt", "without their labels")]:
        run(f"train {learned} -s gym.yaml -o new.dtm")
        done = run("evaluate call.txt other.txt -m new.dtm")
        assert warning in done.err and "1 of them seen in training" in done.out
    assert "trained on" not in run("evaluate other.txt -m new.dtm").err


def test_training_on_examples_alone_says_what_would_help(run):
    said = run("train -s gym.yaml -o new.dtm").err
    assert "more examples for greeting, fees, booking" in said and "dialog-topic generate -s gym.yaml" in said
    assert "would help" not in run("train call.txt -s gym.yaml -o new.dtm").err
