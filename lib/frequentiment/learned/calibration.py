"""Scaling scores so that they give honest probabilities, on reviews held out from fitting."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from frequentiment.learned.lexicon import LOADINGS, NEVER

# A weak pull to scales of 1 and biases of 0, which matters only when reviews are few.
_EXPECTED = np.array([1.0, 1.0, 0.0, 0.0, 0.0])
_PULL = np.array([4.0, 4.0, 0.5, 0.5, 0.5])


class Calibration(NamedTuple):
    """The best scales of the two scores, the classes' biases, and the mean log loss."""

    scales: np.ndarray
    bias: np.ndarray
    loss: float


def effective_size(weights: np.ndarray) -> float:
    """Return how many reviews of equal weight would tell as much as these (Kish's formula)."""
    return float(weights.sum() ** 2 / np.sum(weights**2)) if len(weights) else 0.0


def calibrate(
    scores: np.ndarray, classes: np.ndarray, weights: np.ndarray, present: np.ndarray
) -> Calibration:
    """Minimise the weighted log loss of `classes` (0 to 2), given which are `present` at all."""
    truth, floor, size = np.eye(3)[classes], NEVER * ~present, max(effective_size(weights), 1)
    weights = weights * size / (weights.sum() or 1)

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        logs = log_softmax((scores * point[:2]) @ LOADINGS + point[2:] + floor, axis=1)
        errors = (np.exp(logs) - truth) * weights[:, None]
        slope = np.concatenate([np.sum(errors @ LOADINGS.T * scores, axis=0), errors.sum(axis=0)])
        away = point - _EXPECTED
        value = -np.sum(logs * truth * weights[:, None]) + _PULL @ away**2 / 2
        return value / size, (slope + _PULL * away) / size

    bounds = [(0.05, None)] * 2 + [(None, None)] * 3
    best = minimize(loss, _EXPECTED, jac=True, method="L-BFGS-B", bounds=bounds)
    return Calibration(best.x[:2], best.x[2:] + floor, best.fun)
