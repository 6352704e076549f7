"""Fitting term weights to star ratings by stochastic gradient descent.

The model gives star s the logit ``POLARITY[s] * polarity + MIXED[s] * mixed + bias[s]``:
Anderson's stereotype model (1984, J. R. Statist. Soc. B 46:1), with two dimensions.
"""

import numpy as np

from frequentiment.learned.compiling import compiled

POLARITY = np.array([-1.0, -0.65, 0.0, 0.65, 1.0])
MIXED = np.array([0.0, 0.45, 1.0, 0.45, 0.0])

_BIAS_STEP = 0.02


@compiled()
def tally(
    terms: np.ndarray,
    offsets: np.ndarray,
    rows: np.ndarray,
    groups: np.ndarray,
    amounts: np.ndarray,
    totals: np.ndarray,
) -> np.ndarray:
    """Add each row's amount to ``totals[term, group]`` for all its terms, and return them."""
    for at, row in enumerate(rows):
        for term in terms[offsets[row] : offsets[row + 1]]:
            totals[term, groups[at]] += amounts[at]
    return totals


@compiled()
def row_sums(
    terms: np.ndarray,
    offsets: np.ndarray,
    rows: np.ndarray,
    weights: np.ndarray,
    opinion: np.ndarray,
) -> np.ndarray:
    """Sum the two weights of each row's terms, and count those that carry an `opinion`."""
    sums = np.zeros((len(rows), 3))
    for at, row in enumerate(rows):
        for term in terms[offsets[row] : offsets[row + 1]]:
            sums[at, 0] += weights[term, 0]
            sums[at, 1] += weights[term, 1]
            sums[at, 2] += opinion[term]
    return sums


@compiled()
def descend(
    terms: np.ndarray,
    offsets: np.ndarray,
    factors: np.ndarray,
    stars: np.ndarray,
    sources: np.ndarray,
    visits: np.ndarray,
    importance: np.ndarray,
    table: np.ndarray,
    biases: np.ndarray,
    rate: float,
) -> None:
    """Take one step for each visit to a row, at a rate that falls evenly to zero.

    A row of `table` is a term's two weights and their two step sizes. `biases` has a row
    for each of the `sources`. The weights and the biases are updated in place.
    """
    chances = np.empty(len(POLARITY))
    for step, row in enumerate(visits):
        held, factor = terms[offsets[row] : offsets[row + 1]], factors[row]
        bias = biases[sources[row]]
        polarity = mixed = np.float32(0)
        for term in held:
            polarity += table[term, 0]
            mixed += table[term, 1]

        for star in range(len(bias)):
            chances[star] = (POLARITY[star] * polarity + MIXED[star] * mixed) * factor + bias[star]
        highest = chances.max()
        for star in range(len(bias)):
            chances[star] = np.exp(chances[star] - highest)
        total, size = chances.sum(), importance[row] * (1 - step / len(visits))
        polarity_error = mixed_error = 0.0
        for star in range(len(bias)):
            error = (chances[star] / total - (stars[row] == star + 1)) * size
            polarity_error += POLARITY[star] * error
            mixed_error += MIXED[star] * error
            bias[star] -= _BIAS_STEP * error

        polarity = np.float32(polarity_error * factor * rate)
        mixed = np.float32(mixed_error * factor * rate)
        for term in held:
            table[term, 0] -= table[term, 2] * polarity
            table[term, 1] -= table[term, 3] * mixed
