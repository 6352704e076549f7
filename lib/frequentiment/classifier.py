"""What all the estimators share: they take texts, with stars or labels."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.metrics import accuracy_score
from sklearn.utils import Tags

from frequentiment.errors import InputError
from frequentiment.labels import CLASSES, label_polarity, polarity, read_ratings


class ReviewClassifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier of texts. It predicts only classes that it has seen.

    Given labels, it answers as they are spelt. Given stars, it answers "negative", "neutral"
    or "positive".
    """

    _names: np.ndarray = CLASSES  #: the answer for each polarity, from -1 to 1
    _counts: np.ndarray = np.ones(3)  #: the training reviews of each

    def preparation(self) -> Callable[[list[str]], Any] | None:
        """Return a first step that learns nothing, if `fit` and `predict` also take its result.

        It makes an Arrow array with an entry for each text. A study runs it once for all folds,
        and for all the estimators that name it.
        """
        return None

    def sources(self) -> list[Path]:
        """Return the files that `fit` reads, so that a study can tell when they change."""
        return []

    def _training_stars(
        self, y: ArrayLike, texts: int, weights: np.ndarray | None = None
    ) -> np.ndarray:
        """Check the ratings, note the classes that have any weight, and return stars."""
        stars, names = read_ratings(y)
        if len(stars) != texts:
            raise InputError(f"Got {texts} texts but {len(stars)} ratings.")
        counts = np.bincount(polarity(stars) + 1, weights, minlength=3)
        if np.count_nonzero(counts) < 2:
            raise InputError("Learning needs reviews of at least two classes.")
        self._names, self._counts, self.classes_ = names, counts, names[counts > 0]
        return stars

    @staticmethod
    def _weights(sample_weight: ArrayLike | None, texts: int) -> np.ndarray:
        """Check the reviews' weights. None gives each a weight of 1."""
        weights = np.ones(texts) if sample_weight is None else np.asarray(sample_weight, float)
        usable = np.isfinite(weights) & (weights >= 0)
        if weights.shape != (texts,) or not usable.all() or not weights.any():
            raise InputError("sample_weight needs a number, 0 or more, for each text; not all 0.")
        return weights

    def _answer(self, verdicts: np.ndarray, signs: np.ndarray) -> np.ndarray:
        """Name the classes of a score's verdicts, keeping to those that were seen.

        Of two classes, a score of 0 takes the commoner. With no neutral class, the sign decides.
        """
        if self._counts.all():
            return self._names[verdicts + 1]
        low, high = np.flatnonzero(self._counts)
        nearest = ((verdicts if self._counts[1] else signs) + 1).clip(low, high)
        return self._names[np.where(signs == 0, self._counts.argmax(), nearest)]

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the accuracy, given stars or labels."""
        predicted = self.predict(X)
        if self._names.dtype.kind == "U":
            y, predicted = label_polarity(y), label_polarity(predicted)
        return accuracy_score(y, predicted, sample_weight=sample_weight)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
