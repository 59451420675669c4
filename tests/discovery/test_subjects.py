from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.builtin.extractors.subjects import SubjectExtractor
from dialog_topic.builtin.extractors.subjects.runs import posteriors
from dialog_topic.builtin.extractors.term_matrix import FOLDS, TermMatrix, links
from dialog_topic.tracking.parser import Parser


def parsed(dialogues):
    return Parser(dt.Scenario()).parse_dialogues(dialogues)


def flat(rows):
    return [item for row in rows for item in row]


def test_dialogue_is_grouped_by_subject_and_not_by_function(calls, found, agreement):
    assert len(found.topics) == 5
    assert agreement(calls, found.assignments) > 0.9


@pytest.mark.parametrize("topics", [1, 2, 8])
def test_a_number_of_topics_is_a_ceiling_that_is_nearly_always_reached(calls, requests, topics):
    assert 0.75 * topics <= len(set(flat(SubjectExtractor().extract(parsed(calls), topics)))) <= topics
    assert len(set(flat(SubjectExtractor().extract(parsed(requests), topics)))) == topics


def test_more_topics_than_runs_could_carry_are_still_found(calls):
    assert len(set(flat(SubjectExtractor().extract(parsed(calls), 150))) - {None}) == 150


def test_one_long_log_without_speakers_is_still_grouped_by_subject(calls, agreement):
    log = [utterance._replace(speaker=None, role=None) for utterance in flat(parsed(calls))]
    assert agreement(calls, SubjectExtractor().extract([log], 5)) > 0.8


def test_lone_requests_get_the_same_topics_when_read_as_one_dialogue(requests, agreement):
    alone = SubjectExtractor().extract(parsed(requests), 4)
    assert agreement(requests, alone) > 0.9
    assert SubjectExtractor().extract([flat(parsed(requests))], 4) == [flat(alone)]


def test_identical_lone_utterances_share_a_topic_even_among_dialogues(calls):
    texts = ["What is the street address?", "the taxi to the hotel", "sushi or museum"] * 7
    lone = [dt.Dialogue(str(n), (dt.Utterance(text),)) for n, text in enumerate(texts)]
    for others in (calls, []):
        answers = flat(SubjectExtractor().extract(parsed([*lone, *others]))[: len(lone)])
        assert len(set(zip(texts, answers))) == 3


def test_a_graph_of_a_sample_places_all_the_rest(requests, agreement, monkeypatch):
    monkeypatch.setattr("dialog_topic.builtin.extractors.subjects.spectral.GRAPH", 30)
    assert agreement(requests, SubjectExtractor().extract(parsed(requests), 4)) > 0.7


def test_near_copies_of_a_dialogue_are_held_out_with_it(calls):
    copies = [replace(d, utterances=(*d.utterances[:-1], dt.Utterance("Thanks for the help"))) for d in calls]
    corpus = TermMatrix.of(parsed([*calls, *copies]))
    folds = corpus.fold[corpus.position == 0].tolist()
    assert folds[: len(calls)] == folds[len(calls) :]
    assert len(set(folds)) == FOLDS


def test_labels_play_no_part(calls, found):
    bare = [replace(d, utterances=tuple(replace(u, topic=None) for u in d.utterances)) for d in calls]
    assert dt.discover(bare).assignments == found.assignments


def test_vectors_group_requests_that_share_no_word(parse):
    rng = np.random.default_rng(0)
    said = parse(*(f"word{n}x" for n in range(60)))
    lone = [[u._replace(vector=np.eye(8)[n % 3] + rng.normal(0, 0.1, 8))] for n, u in enumerate(said)]
    answers = flat(SubjectExtractor().extract(lone, 3))
    assert answers == answers[:3] * 20
    assert len(set(answers)) == 3


def test_vectors_that_show_only_function_do_not_spoil_the_subjects(calls, agreement):
    def by_function(utterance):
        return utterance._replace(vector=np.eye(26)[ord(utterance.text[-2]) % 26])

    dialogues = [list(map(by_function, said)) for said in parsed(calls)]
    assert agreement(calls, SubjectExtractor().extract(dialogues)) > 0.9


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(
        st.lists(st.sampled_from(["", "はい", "?", "駐車場", "駐車場と朝食", "朝食", "taxi hotel"]), max_size=40),
        max_size=8,
    ),
    st.none() | st.integers(1, 9),
)
def test_any_small_corpus_gets_an_answer_for_each_utterance(parse, texts, topics):
    answers = SubjectExtractor().extract([parse(*said) for said in texts], topics)
    assert list(map(len, answers)) == list(map(len, texts))
    assert len(set(flat(answers)) - {None}) <= (topics or 4)


def test_forward_backward_agrees_with_a_sum_over_all_paths():
    rng = np.random.default_rng(0)
    position, sizes = np.array([0, 1, 2, 0, 0, 1]), np.array([0.7, 0.3])
    evidence, shift, prior = rng.random((6, 2)), np.where(position, rng.random(6), 1), (sizes + 0.5) / 2
    belief, shifted = np.zeros((6, 2)), np.zeros(6)
    for path, shifts in product(product(range(2), repeat=6), product([False, True], repeat=6)):
        steps = np.where(shifts, shift * prior[list(path)], (1 - shift) * (path == np.roll(path, 1)))
        weight = (steps * evidence[range(6), path]).prod()
        belief[range(6), path] += weight
        shifted += weight * np.array(shifts)
    found = posteriors(evidence, shift, position, sizes)
    assert found[0] == pytest.approx(belief / belief[0].sum())
    assert found[1] == pytest.approx(shifted / belief[0].sum())


def test_links_fade_with_each_possible_shift_and_stop_at_a_new_dialogue():
    near = links(np.array([1, 0.5, 0.2, 1]), [1, 0.5]).toarray()
    assert near[0] == pytest.approx([0, 0.5, 0.5 * 0.5 * 0.8, 0])
    assert (near == near.T).all()
    assert not near[3].any()
