"""Logistic regression that starts from given weights, and leaves them only as far as the data demand."""

from typing import Any

import numpy as np

from dialog_topic.core.dialogue import Floats

ITERATIONS = 40


def fit_logistic(inputs: Any, targets: Floats, weights: Floats, prior: Floats, spread: Floats | float) -> Floats:
    """(features,) The likeliest coefficients under a normal prior; scikit-learn's can only be centred on zero.

    `inputs` is (cases, features), dense or sparse; `targets` and `weights` are (cases,).
    """
    from scipy.optimize import minimize
    from scipy.special import expit

    def loss(away: Floats) -> tuple[float, Floats]:
        logits = inputs @ (prior + spread * away)
        value = weights @ (np.logaddexp(0, logits) - targets * logits) + away @ away / 2
        return value, spread * (inputs.T @ (weights * (expit(logits) - targets))) + away

    options = {"maxiter": ITERATIONS, "maxcor": 5}
    away: Floats = minimize(loss, np.zeros(len(prior)), jac=True, method="L-BFGS-B", options=options).x
    return prior + spread * away
