"""Groups exchanges into steps: too many at first, by k-means; then a hidden Markov model and merging, in turn.

Each state of the model is a step. It learns the words of prompts and of replies, and which step follows which, so that
"dob" meets "date of birth" by the answers that it gets and by its place in the call.
"""

import numpy as np
from scipy import sparse
from sklearn.cluster import AgglomerativeClustering
from sklearn.metrics.pairwise import cosine_similarity

from dialog_topic.builtin.extractors.geometry import k_means, latent
from dialog_topic.builtin.extractors.naive_bayes import out_of_fold_scores
from dialog_topic.builtin.extractors.steps.exchanges import DIMENSIONS, Exchanges
from dialog_topic.builtin.extractors.term_matrix import Ints, Sparse
from dialog_topic.core.dialogue import Floats
from dialog_topic.core.progress import progress
from dialog_topic.sequence.chain import Chain, likelihoods, normalised, side_by_side

SEEDS = 40  # groups to start from: more find rarer steps, and leave more duplicates
REPLY, PLACE, OPENING = 0.5, 0.2, 0.5  # what these weigh beside the prompt
ROUNDS, STEPS = 2, 4  # of merging, and of the hidden Markov model after each
SILENCE = 0.3  # what getting no answer weighs, as if it were a word of the reply
FOLDS = 10
SMOOTHING = 0.05  # of words' counts: more lets fewer steps survive
MOVES = 10  # the smoothing count of the moves from a step
TYPICAL = 3_000  # exchanges, beyond which smoothing grows with the corpus, so that more calls give no more steps
ALIKE = 0.38  # the similarity from which two groups are one step: higher finds more
CONTEXT = 0.3  # the part that place and neighbours play in that similarity: higher joins alternative branches
APART = 1.5  # how much more alike two groups seem if no call has both, as with two operators' wordings
MONOLOGUE = 0.5  # the share of a statement's uses in which another follows at once, for the two to be one step
GREETS = 0.7  # the share of its calls that a group must open to be the greeting, of which there is one
RARE = 0.05  # the share of calls that a step needs


def group(exchanges: Exchanges, count: int | None) -> Ints:
    """(exchanges,) Each one's step, or -1 if no word recurs."""
    if not (exchanges.prompts.sum() or exchanges.replies.sum()):
        return np.full(len(exchanges.first), -1)
    words = latent(sparse.hstack([exchanges.prompts, REPLY * exchanges.replies], "csr"), DIMENSIONS)
    angle = np.pi * exchanges.place
    points = np.c_[words, PLACE * np.cos(angle), PLACE * np.sin(angle), OPENING * exchanges.first]
    seeds = k_means(points, max(SEEDS, 2 * (count or 0)))
    steps = _refined(exchanges, seeds)
    if count and steps.max() + 1 < count:
        return _merged(exchanges, seeds, count)
    for _ in progress(range(ROUNDS), "grouping"):
        steps = _refined(exchanges, _merged(exchanges, steps, count))
    return steps


def _refined(exchanges: Exchanges, steps: Ints) -> Ints:
    """A few rounds of expectation-maximisation. Steps that other calls do not bear out die away."""
    first, fold, scale = exchanges.first, exchanges.call % FOLDS, max(1, len(steps) / TYPICAL)
    posterior: Floats = np.eye(steps.max() + 1, dtype=np.float32)[steps]
    columns, later = side_by_side(first), np.flatnonzero(~first)
    for _ in range(STEPS):
        calls = _presence(exchanges, posterior.argmax(axis=1)).sum(axis=0)
        posterior = posterior[:, np.flatnonzero(calls >= min(RARE * first.sum(), calls.max()))]
        prompts, replies = (
            out_of_fold_scores(words, posterior, fold, SMOOTHING * scale)
            for words in (exchanges.prompts, exchanges.replies)
        )
        evidence, prior = likelihoods(prompts + REPLY * replies), MOVES * scale * posterior.mean(axis=0)
        start = normalised(posterior[first].sum(axis=0) + prior)
        moves = normalised(posterior[later - 1].T @ posterior[later] + prior)
        never = np.zeros_like(evidence)
        posterior = Chain(columns, start, moves, never, evidence, never).forward_backward().smoothed
    found: Ints = np.unique(posterior.argmax(axis=1), return_inverse=True)[1]
    return found


def _merged(exchanges: Exchanges, steps: Ints, count: int | None) -> Ints:
    """By average linkage, down to `count` groups, or else while any are alike."""
    if steps.max() < (count or 1):
        return steps
    threshold = None if count else 1 - ALIKE
    tree = AgglomerativeClustering(count, metric="precomputed", linkage="average", distance_threshold=threshold)
    merged: Ints = tree.fit_predict(1 - _similarity(exchanges, steps).clip(max=1))[steps]
    return merged


def _similarity(exchanges: Exchanges, steps: Ints) -> Floats:
    """(steps, steps) In their words, in their place in the call, and in standing in for each other."""
    members, first = np.eye(steps.max() + 1, dtype=np.float32)[steps], exchanges.first
    sizes, last = members.sum(axis=0), np.roll(first, -1)
    before, after = np.roll(members, 1, axis=0) * ~first[:, None], np.roll(members, -1, axis=0) * ~last[:, None]

    def cosines(features: Sparse) -> Floats:
        centred: Floats = cosine_similarity(members.T @ features - np.outer(sizes, features.mean(axis=0)))
        return centred

    replies = sparse.hstack([exchanges.replies, SILENCE * ~exchanges.answered[:, None]], "csr")
    words = (cosines(exchanges.prompts) + cosines(replies)) / 2
    tenth = np.eye(11)[(10 * exchanges.place).round().astype(int)]
    context = (cosines(np.c_[before, first]) + cosines(np.c_[after, last]) + 2 * cosines(tenth)) / 4
    present = _presence(exchanges, steps)
    expected = np.outer(present.sum(axis=0), present.mean(axis=0))
    apart = ((expected - present.T @ present) / (expected + 2)).clip(-1, 1)
    unbroken = members.T @ (after * ~(exchanges.answered | np.roll(exchanges.answered, -1))[:, None])
    is_monologue = unbroken + unbroken.T > MONOLOGUE * np.minimum.outer(sizes, sizes)
    opens = members[first].sum(axis=0) > GREETS * present.sum(axis=0)
    alike: Floats = np.where(
        is_monologue | np.outer(opens, opens), 1, (1 - CONTEXT) * words * (1 + APART * apart) + CONTEXT * context
    )
    return alike


def _presence(exchanges: Exchanges, steps: Ints) -> Floats:
    """(calls, steps) 1 where a call has a step."""
    present = np.zeros((exchanges.first.sum(), steps.max() + 1), np.float32)
    present[exchanges.call, steps] = 1
    return present
