"""From a review's score to its class (Eq. 4 and 8), and the search for the best threshold."""

import numpy as np
from numpy.typing import ArrayLike

from frequentiment.errors import InputError
from frequentiment.labels import class_f

MOST_THRESHOLDS = 10_000
_ZERO = 1e-9  # scores this close are equal: the order of a sum must not decide a class


def threshold_grid(largest: float = 10.0, step: float = 0.1) -> np.ndarray:
    """Return the thresholds to try, from 0 up.

    >>> threshold_grid(0.3, 0.1).tolist()
    [0.0, 0.1, 0.2, 0.3]
    """
    if not (0 < step < np.inf and 0 <= largest <= step * MOST_THRESHOLDS):
        raise InputError(
            f"threshold_step must be above 0, and max_threshold from 0 to {MOST_THRESHOLDS:,} "
            f"steps; got {step!r} and {largest!r}."
        )
    return (np.arange(int(largest / step + _ZERO) + 1) * float(step)).round(10)


def _cuts(threshold: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    high = np.maximum(np.asarray(threshold) - _ZERO, _ZERO)
    return -high, high


def between(scores: np.ndarray, low: ArrayLike, high: ArrayLike) -> np.ndarray:
    """Return -1 for scores up to `low`, 1 for scores from `high` on, and 0 between."""
    return (scores >= high).astype(np.int8) - (scores <= low)


def verdicts(scores: np.ndarray, threshold: float = 0.0) -> np.ndarray:
    """Apply Eq. 8, or Eq. 4 with no threshold. A score of 0 is always neutral.

    >>> verdicts(np.array([-2.0, -1.0, 0.0, 0.5, 1.0]), 1.0).tolist()
    [-1, -1, 0, 0, 1]
    """
    return between(scores, *_cuts(threshold))


def _f_measures(
    scores: np.ndarray,
    truth: np.ndarray,
    lows: np.ndarray,
    highs: np.ndarray,
    weights: ArrayLike = 1,
) -> np.ndarray:
    """Return the macro F of `between` for many pairs of cut points at once."""
    order = np.argsort(scores)
    # For each true class, the weight of the reviews with the 0, 1, 2... lowest scores.
    lowest = np.zeros((len(scores) + 1, 3))
    lowest[1:] = (np.eye(3)[truth + 1] * np.reshape(weights, (-1, 1)))[order].cumsum(axis=0)
    below = lowest[scores[order].searchsorted(lows, "right")]
    not_above = lowest[scores[order].searchsorted(highs, "left")]
    counts = np.stack([below, not_above - below, lowest[-1] - not_above], axis=-1)
    return class_f(counts).mean(axis=1, where=lowest[-1] > 0)


def threshold_curve(
    scores: np.ndarray, truth: np.ndarray, thresholds: np.ndarray, weights: ArrayLike = 1
) -> np.ndarray:
    """Return the macro F at each threshold, given the true polarities."""
    return _f_measures(scores, truth, *_cuts(thresholds), weights)


def best_cuts(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Choose both cut points freely, among the scores' percentiles, for the best macro F."""
    points = np.unique(np.percentile(scores, np.arange(101)))
    first, second = np.triu_indices(len(points))
    lows, highs = points[first] - _ZERO, points[second] + _ZERO
    if 0 not in truth:  # no neutral class, so one cut
        lows = highs = points + _ZERO
    best = _f_measures(scores, truth, lows, highs).argmax()
    return float(lows[best]), float(highs[best])
