"""Logistic regression under a normal prior. scikit-learn's takes no soft targets, and no prior but zero."""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from dialog_topic.core.dialogue import Floats

ITERATIONS = 30


def logistic(
    inputs: Floats, targets: np.ndarray, prior: Floats, spread: Floats | float, weights: Floats | float = 1.0
) -> Floats:
    """(features,) From `inputs` (cases, features), dense or sparse. `spread` is the prior's standard deviation."""
    used = np.flatnonzero(abs(inputs).sum(axis=0))
    offset, scale = inputs @ prior, np.broadcast_to(spread, prior.shape)[used]
    inputs = inputs[:, used]

    def loss(away: Floats) -> tuple[float, Floats]:
        logits = offset + inputs @ (scale * away)
        value = np.sum(weights * (np.logaddexp(0, logits) - targets * logits)) + away @ away / 2
        return value, scale * (inputs.T @ (weights * (expit(logits) - targets))) + away

    found = prior.copy()
    if len(used):
        options = {"maxiter": ITERATIONS, "maxcor": 5}
        found[used] += scale * minimize(loss, np.zeros(len(used)), jac=True, method="L-BFGS-B", options=options).x
    return found
