"""What both estimators share: they take texts, with stars or labels."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags

from frequentiment.errors import InputError
from frequentiment.labels import CLASSES, as_stars, polarity


class ReviewClassifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier from texts to "negative", "neutral" or "positive"."""

    _names: np.ndarray = CLASSES

    def _training_stars(self, y: ArrayLike, texts: int) -> np.ndarray:
        # scikit-learn's meta-estimators pass the three labels on as 0, 1 and 2.
        encoded = np.ndim(y) == 1 and set(np.asarray(y, dtype=object)) == {0, 1, 2}
        self._names = np.arange(3) if encoded else CLASSES
        stars = as_stars(2 * np.asarray(y) + 1 if encoded else y)
        if len(stars) != texts:
            raise InputError(f"Got {texts} texts but {len(stars)} ratings.")
        if len(np.unique(polarity(stars))) < 2:
            raise InputError("Learning needs reviews of at least two classes.")
        return stars

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """Return the accuracy, given stars or labels."""
        if self._names.dtype == CLASSES.dtype:
            y = CLASSES[polarity(as_stars(y)) + 1]
        return super().score(X, y, sample_weight)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags
