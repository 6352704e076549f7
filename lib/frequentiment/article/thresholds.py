"""From a review's score to its class (Eq. 4 and 8), and the search for the best threshold."""

import numpy as np
from numpy.typing import ArrayLike

from frequentiment.labels import class_f

THRESHOLDS = np.arange(101) / 10
_ZERO = 1e-9  # scores this close are equal: the order of a sum must not decide a class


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
    scores: np.ndarray, truth: np.ndarray, lows: np.ndarray, highs: np.ndarray
) -> np.ndarray:
    """Return the macro F of `between` for many pairs of cut points at once."""
    counts = np.empty((len(lows), 3, 3), np.int64)
    for row in range(3):
        ordered = np.sort(scores[truth == row - 1])
        below, not_above = ordered.searchsorted(lows, "right"), ordered.searchsorted(highs, "left")
        counts[:, row] = np.column_stack([below, not_above - below, len(ordered) - not_above])
    return class_f(counts).mean(axis=1)


def threshold_curve(scores: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Return the macro F at each of `THRESHOLDS`, given the true polarities."""
    return _f_measures(scores, truth, *_cuts(THRESHOLDS))


def best_cuts(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """Choose both cut points freely, among the scores' percentiles, for the best macro F."""
    points = np.unique(np.percentile(scores, np.arange(101)))
    first, second = np.triu_indices(len(points))
    lows, highs = points[first] - _ZERO, points[second] + _ZERO
    best = _f_measures(scores, truth, lows, highs).argmax()
    return float(lows[best]), float(highs[best])
