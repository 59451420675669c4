"""The online path and the beliefs, against hmmlearn and brute force."""

from itertools import product

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import check_grad

import dialog_topic as dt
from dialog_topic.builtin.segmenters.paper import PaperSegmenter
from dialog_topic.sequence import calibration, viterbi
from dialog_topic.sequence.chain import Chain, side_by_side

seeded = settings(derandomize=True, deadline=None, max_examples=60)
seeds = st.integers(0, 2**32 - 1)


def oracle(hmm):
    peer = CategoricalHMM(len(hmm.start), n_features=len(hmm.start))
    peer.startprob_, peer.transmat_, peer.emissionprob_ = hmm
    return peer


def random_steps(seed, size, length):
    """A random HMM as hmmlearn's, some of its symbols, and the paper's steps on them."""
    rng = np.random.default_rng(seed)
    hmm = dt.Hmm(rng.dirichlet(np.ones(size)), *rng.dirichlet(np.ones(size), (2, size)))
    segmenter, symbols, steps = PaperSegmenter(hmm._asdict()), rng.integers(size, size=(length, 1)), []
    for (symbol,) in symbols:
        steps.append(segmenter.step(dt.Evidence(np.eye(size)[symbol]), steps[-1].memory if steps else ()))
    return hmm, symbols, steps


def decode(steps, lag):
    """The labels that settle at each step, and then the rest."""
    survivors = None
    for step in steps:
        survivors, settled = viterbi.advance(survivors, step, lag)
        yield list(settled)
    yield list(survivors.best)


@seeded
@given(seeds, st.integers(1, 6), st.integers(1, 40))
def test_with_no_lag_limit_the_online_path_is_hmmlearns(seed, size, length):
    hmm, symbols, steps = random_steps(seed, size, length)
    path = np.concatenate(list(decode(steps, None))).astype(int)
    ours = np.log([hmm.start[path[0]], *hmm.transitions[path[:-1], path[1:]], *hmm.emissions[path, symbols[:, 0]]])
    assert ours.sum() == pytest.approx(oracle(hmm).decode(symbols)[0])  # by probability, as two paths may tie


@seeded
@given(seeds, st.integers(1, 6), st.integers(1, 20))
def test_the_live_belief_and_log_q_are_hmmlearns(seed, size, length):
    hmm, symbols, steps = random_steps(seed, size, length)
    assert steps[-1].belief == pytest.approx(oracle(hmm).predict_proba(symbols)[-1])
    assert hmm.log_q(symbols[:, 0])[-1] == pytest.approx(oracle(hmm).score(symbols) / length)


@seeded
@given(seeds, st.integers(1, 5), st.integers(0, 4))
def test_every_label_settles_once_and_within_the_lag(seed, size, lag):
    counts = np.cumsum([len(settled) for settled in decode(random_steps(seed, size, 30)[2], lag)])
    assert all(heard - lag <= count <= heard for heard, count in enumerate(counts[:-1], 1))
    assert counts[-1] == 30


def test_a_real_models_final_topics_are_hmmlearns(models, calls):
    model = models["paper"]
    for call in calls[-8:]:
        told = [heard for heard in dt.replay(model, call).heard if heard.evidence is not None]
        tracker = model.tracker(lag=None, listeners=[(events := []).append])
        for heard in told:
            tracker.feed(heard.parsed.text)
        tracker.finish()
        finals = [e.topic for e in events if isinstance(e, dt.SegmentClosed) for _ in range(e.start, e.end)]
        path = oracle(model.segmenter.hmm).predict([[heard.evidence.best] for heard in told])
        assert finals == [model.topics[number] for number in path]


@seeded
@given(seeds)
def test_the_gated_chain_sums_and_maximises_over_every_path(seed):
    rng, size, length = np.random.default_rng(seed), 3, 5
    start, moves = rng.dirichlet(np.ones(size)), rng.random((size, size)) * (1 - np.eye(size))
    stay, arrive, restart = rng.random((3, length, size))
    weights, first = (
        [moves * a + r + np.diag(s) for s, a, r in zip(stay, arrive, restart)],
        start * arrive[0] + restart[0],
    )
    paths = np.array(list(product(range(size), repeat=length)))
    steps = np.array([weights[n][paths[:, n - 1], paths[:, n]] for n in range(1, length)])
    mass = first[paths[:, 0]] * steps.prod(axis=0)
    staying = (np.diff(paths) == 0).T * np.array([stay[n, paths[:, n]] for n in range(1, length)])

    smoothed, shifts = Chain(
        side_by_side(np.arange(length) == 0), start, moves, stay, arrive, restart
    ).forward_backward()
    assert smoothed == pytest.approx(np.array([np.bincount(column, mass) for column in paths.T]) / mass.sum())
    assert shifts[1:] == pytest.approx((1 - staying / steps) @ mass / mass.sum())
    decoded = decode([dt.Step(first, each, ()) for each in weights], None)
    assert np.concatenate(list(decoded)).tolist() == paths[mass.argmax()].tolist()


def as_batch(model, call):
    """A call's observations, and the live posteriors at each."""
    utterances, memory, rows, beliefs = model.parser.parse_all(call.utterances), (), [], []
    for utterance, said, heard in zip(utterances, call.utterances, dt.replay(model, call).heard):
        belief, _, memory, _ = model.segmenter.follow(utterance, heard.evidence, memory)
        if observed := calibration.observe(utterance, heard.evidence, len(model.topics)):
            rows.append((observed, model.topics.index(said.topic)))
            beliefs.append(belief)
    return calibration.Batch.of([rows]), np.array(beliefs)


def test_the_live_step_is_the_chain_that_training_fits(default, calls):
    batch, beliefs = as_batch(default, calls[-1])
    live, _ = batch.chain(default.segmenter.state["calibration"], default.segmenter.transitions).filtered()
    assert live == pytest.approx(beliefs, abs=1e-6)


def test_the_gradient_through_the_forward_pass_is_the_numerical_one(default, calls):
    (batch, _), weights = as_batch(default, calls[-1]), calibration.shipped()

    def loss(flat):
        return batch.loss(flat.reshape(weights.shape), default.segmenter.transitions)

    size = np.linalg.norm(loss(weights.ravel())[1])
    assert check_grad(lambda w: loss(w)[0], lambda w: loss(w)[1].ravel(), weights.ravel()) < 1e-3 * size


@pytest.mark.parametrize("leading", [[], ["はい"], ["はい", "ええと"]])
@pytest.mark.parametrize("text", ["月謝はいくらですか", "来週の土曜日に予約できますか", "学生のころに少し習いました"])
def test_live_and_final_agree_on_a_first_topic_after_turns_with_no_evidence(school, leading, text):
    said = tuple(dt.Utterance(each, "user") for each in [*leading, text])
    result = dt.replay(dt.train(school), dt.Dialogue("", said))
    assert result.finals[-1] == result.turns[-1].topic is not None
