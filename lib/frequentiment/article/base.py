"""What the article's estimators share: they read tokens, and most add up a lexicon's values."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted

from frequentiment.article.thresholds import verdicts
from frequentiment.article.tokeniser import in_batches, tokenise
from frequentiment.classifier import ReviewClassifier
from frequentiment.text.arrays import Texts
from frequentiment.text.sharing import shared
from frequentiment.text.tokens import Tokens

#: Raw texts, or what `tokenise` or `tokenise_column` made of them.
Reviews = Texts | Tokens


def as_tokens(reviews: Reviews) -> Tokens:
    """Tokenise reviews, unless that has been done."""
    if isinstance(reviews, Tokens):
        return reviews
    if isinstance(reviews, pa.LargeListArray):
        return shared(lambda: Tokens.from_arrow(reviews), "tokens", reviews)
    return tokenise(reviews)


def tokenise_column(texts: list[str]) -> pa.Array:
    """Tokenise reviews, in a form that a study can store."""
    return tokenise(texts).to_arrow()


class TokenClassifier(ReviewClassifier):
    """A classifier that reads the article's tokens."""

    def preparation(self) -> Any:
        return tokenise_column


class LexiconClassifier(TokenClassifier):
    """Sums the values of a review's distinct terms, and compares that with a threshold.

    That is Eq. 3 and 4 when the values are signs, and Eq. 7 and 8 when they are frequentiments.
    """

    lexicon_: pd.Series
    threshold_: float
    _terms: Any  #: counts the terms of `lexicon_` in tokens

    def _presence(self, X: Reviews) -> sparse.csr_array:
        check_is_fitted(self)
        return self._terms.count(as_tokens(X)).sign()

    def _total(self, presence: sparse.csr_array) -> np.ndarray:
        return presence @ self.lexicon_.to_numpy()

    def score_samples(self, X: Reviews) -> np.ndarray:
        """Return each review's score."""
        if isinstance(X, Tokens | pa.LargeListArray):
            return shared(
                lambda: self._total(self._presence(X)), getattr(self, "lexicon_", self), X
            )
        return np.concatenate(in_batches(lambda tokens: self._total(self._presence(tokens)), X))

    def predict(self, X: Reviews) -> np.ndarray:
        """Return each review's class."""
        scores = self.score_samples(X)
        return self._answer(verdicts(scores, self.threshold_), verdicts(scores))


class FeatureClassifier(TokenClassifier):
    """Turns reviews into a matrix, and leaves the rest to a classifier of scikit-learn's."""

    def _classifier(self) -> Any:
        """Return that classifier, unfitted."""
        raise NotImplementedError

    def _features(self, X: Reviews) -> tuple[Any, Any]:
        """Return that classifier as fitted, and the matrix of some reviews."""
        raise NotImplementedError

    def predict(self, X: Reviews) -> np.ndarray:
        """Return each review's class."""
        check_is_fitted(self)
        classifier, matrix = self._features(X)
        return self._names[classifier.predict(matrix) + 1]

    @available_if(lambda self: hasattr(self._classifier(), "predict_proba"))
    def predict_proba(self, X: Reviews) -> np.ndarray:
        """Return each review's probability of each of `classes_`."""
        check_is_fitted(self)
        classifier, matrix = self._features(X)
        return classifier.predict_proba(matrix)
