"""The online path and the beliefs, against hmmlearn and brute force."""

from itertools import product

import numpy as np
import pytest
from hmmlearn.hmm import CategoricalHMM
from hypothesis import given, settings
from hypothesis import strategies as st

import dialog_topic as dt
from dialog_topic.builtin.segmenters.paper import PaperSegmenter
from dialog_topic.sequence import viterbi
from dialog_topic.sequence.calibration import Calibration, log_odds_of, scores_of
from dialog_topic.sequence.chain import forward_backward, likelihoods, side_by_side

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
    start, leave = rng.dirichlet(np.ones(size)), rng.random((size, size)) * (1 - np.eye(size))
    odds, (opens, continues) = rng.random((length, 1)), rng.random((2, length, size))
    weights = [leave * odds[n] * opens[n] + np.diag(continues[n]) for n in range(length)]
    paths = np.array(list(product(range(size), repeat=length)))
    mass = (start * odds[0] * opens[0])[paths[:, 0]] * np.prod(
        [weights[n][paths[:, n - 1], paths[:, n]] for n in range(1, length)], 0
    )

    _, final, shifts = forward_backward(side_by_side(np.arange(length) == 0), start, leave, continues, odds * opens)
    assert final == pytest.approx(np.array([np.bincount(column, mass) for column in paths.T]) / mass.sum())
    assert shifts[1:] == pytest.approx(mass @ (np.diff(paths) != 0) / mass.sum())
    steps = [dt.Step(start * opens[0], each, ()) for each in weights]
    assert np.concatenate(list(decode(steps, None))).tolist() == paths[mass.argmax()].tolist()


def test_the_live_step_is_the_chain_that_training_fits(default, calls):
    heard = [each for each in dt.replay(default, calls[-1]).heard if each.evidence is not None]
    calibration, hmm = Calibration(**default.segmenter.state["trust"]), default.segmenter.hmm
    same = [int(each.evidence.same_speaker) for each in heard]
    opens, continues = likelihoods(
        calibration.inverse_temperatures[same] @ [scores_of(each.evidence) for each in heard]
    ).swapaxes(0, 1)
    power, bias = calibration.gates[same].T
    odds = np.exp(power * [log_odds_of(each.evidence) for each in heard] + bias)[:, None]
    live, _, _ = forward_backward(
        side_by_side(np.arange(len(heard)) == 0), hmm.start, calibration.leave(hmm), continues, odds * opens
    )
    assert live.max(axis=1) == pytest.approx([each.turn.confidence for each in heard])
