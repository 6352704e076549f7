"""The shares of reviews that are negative, mixed and positive, with or without their ratings.

Counting verdicts overstates the rare classes, since a lexicon is calibrated for equally common
ones. The estimate is instead the shares under which the texts are likeliest (Saerens, Latinne
and Decaestecker, 2002). Texts say little about how many reviews are mixed, so that share is
drawn towards what is usual between so many negative and positive ones.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.optimize import minimize
from scipy.special import softmax

from frequentiment.labels import label_polarity
from frequentiment.learned import LearnedLexicon
from frequentiment.text.arrays import Texts

#: The three classes, as a report names them.
OPINIONS = ("negative", "mixed", "positive")

# Chosen on reviews of products, apps and services, each read by a lexicon that had not seen them.
_USUAL_MIXED = -1.25  # log(mixed / sqrt(negative * positive))
_PULL = 0.05  # towards that, for each review
_SHARPEN = 1.2  # an exponent: a new domain's reviews look more alike than they are
_WORTH = 100  # however many texts there are, an estimate is as sure as this many ratings
_STEPS = 200  # probabilities are tallied to one part in this many


def wilson(share: ArrayLike, size: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Return the 95% interval of a share among so many reviews.

    >>> np.round(wilson(0.5, 100), 3).tolist()
    [0.404, 0.596]
    """
    p, room = np.asarray(share), 1.96**2 / np.asarray(size)
    reach = np.sqrt(room * p * (1 - p) + room**2 / 4)
    return (
        np.maximum(p + room / 2 - reach, 0) / (1 + room),
        np.minimum((p + room / 2 + reach) / (1 + room), 1),
    )


def class_chances(model: LearnedLexicon, texts: Texts) -> np.ndarray:
    """Return `predict_proba` with three columns, even from a lexicon of two classes."""
    known = model.predict_proba(texts)
    chances = np.zeros((len(known), 3))
    chances[:, label_polarity(model.classes_) + 1] = known
    return chances


class ShareTally:
    """Takes reviews a batch at a time, in constant memory, and gives the three shares.

    `balanced` is the lexicon's parameter. One that was calibrated for the classes as observed
    already knows their shares, so its probabilities are only averaged.
    """

    def __init__(self, balanced: bool = True) -> None:
        self.balanced = balanced
        self._rated = np.zeros(3, np.int64)
        self._cells = np.zeros((_STEPS + 1, _STEPS + 1), np.int64)

    def add_rated(self, polarities: np.ndarray) -> None:
        """Count reviews whose class (-1, 0 or 1) is known."""
        self._rated += np.bincount(polarities + 1, minlength=3)

    def add(self, probabilities: np.ndarray) -> None:
        """Count unrated reviews, from what `class_chances` gives for them."""
        negative, positive = np.rint(probabilities[:, ::2].T * _STEPS).astype(np.intp)
        np.add.at(self._cells, (negative, positive), 1)

    def _estimate(self) -> np.ndarray:
        negative, positive = np.nonzero(self._cells)
        weights = self._cells[negative, positive] / self._cells.sum()
        chances = np.column_stack([negative, _STEPS - negative - positive, positive]).clip(0)
        if not self.balanced:
            return weights @ chances / (weights @ chances).sum()
        likelihoods = chances**_SHARPEN

        def shares(point: np.ndarray) -> np.ndarray:
            return softmax([-point[0], point[1], point[0]])

        def loss(point: np.ndarray) -> float:
            away = point[1] - _USUAL_MIXED
            return _PULL * away**2 / 2 - weights @ np.log(likelihoods @ shares(point))

        return shares(minimize(loss, [0, _USUAL_MIXED], bounds=[(-10, 10)] * 2).x)

    def shares(self) -> pd.DataFrame:
        """Return each opinion's `share`, and its 95% interval from `low` to `high`.

        There are no rows if nothing was counted.
        """
        unrated = int(self._cells.sum())
        if not (total := unrated + self._rated.sum()):
            return pd.DataFrame(columns=["share", "low", "high"], dtype=float)
        share = (self._rated + (unrated * self._estimate() if unrated else 0)) / total
        doubt = (unrated + unrated**2 / _WORTH) / total**2
        low, high = wilson(share, 1 / (1 / total + doubt))
        return pd.DataFrame(
            {"share": share, "low": low, "high": high}, pd.Index(OPINIONS, name="opinion")
        )
