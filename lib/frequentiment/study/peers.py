"""Two methods that the article did not try, to measure the learned lexicon against."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
import pyarrow as pa
from numpy.typing import ArrayLike
from sklearn.feature_extraction.text import TfidfVectorizer
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from frequentiment.article.thresholds import verdicts
from frequentiment.classifier import ReviewClassifier
from frequentiment.text.arrays import as_arrow, as_column

VADER_THRESHOLD = 0.05  # its authors' advice
VADER_CHARACTERS = 5_000  # its time grows with the square of a text's length


def vader_scores(texts: list[str]) -> pa.Array:
    """Return VADER's compound score of each text."""
    score = SentimentIntensityAnalyzer().polarity_scores
    return pa.array([score(text[:VADER_CHARACTERS])["compound"] for text in texts], pa.float64())


class Vader(ReviewClassifier):
    """The rules and word list of Hutto and Gilbert (2014). It learns only the classes."""

    def preparation(self) -> Callable[[list[str]], pa.Array]:
        return vader_scores

    def fit(self, X: Any, y: ArrayLike) -> Self:
        self._training_stars(y, len(X))
        self.n_features_ = len(SentimentIntensityAnalyzer().lexicon)
        return self

    def predict(self, X: Any) -> np.ndarray:
        if not isinstance(X, pa.DoubleArray):
            X = vader_scores(as_arrow(as_column(X)).to_pylist())
        return self._answer(verdicts(X.to_numpy(), VADER_THRESHOLD), verdicts(X.to_numpy()))


class RecurringTfidf(TfidfVectorizer):
    """TF-IDF that keeps every term when none reaches `min_df`, as in scripts with no spaces."""

    def fit_transform(self, raw_documents: Any, y: Any = None) -> Any:
        try:
            return super().fit_transform(raw_documents)
        except ValueError:
            self.min_df = 1
            return super().fit_transform(raw_documents)
