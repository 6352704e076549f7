"""Supervised learning on the counts of words (section 4.2)."""

from typing import Any, Self

import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression

from frequentiment.article.base import FeatureClassifier, Reviews, as_tokens
from frequentiment.errors import InputError
from frequentiment.labels import polarity
from frequentiment.text.sharing import shared
from frequentiment.text.tokens import Terms, Tokens, count_ngrams


def word_counts(tokens: Tokens) -> tuple[sparse.csr_array, pd.Index, Terms]:
    """Return a reviews-by-words matrix, its words, and what counts them in other reviews."""

    def count() -> tuple[sparse.csr_array, pd.Index, Terms]:
        counts, words = count_ngrams(tokens, 1)
        if not len(words):
            raise InputError("The reviews hold no words.")
        return counts.astype(float), pd.Index(words, name="term"), Terms(words)

    return shared(count, "word counts", tokens)


class WordClassifier(FeatureClassifier):
    """Any classifier, on how often a review holds each word of the training reviews.

    Parameters
    ----------
    classifier : scikit-learn classifier or None, default=None
        It must take sparse matrices. None is logistic regression, the article's best.

    Attributes
    ----------
    classifier_ : the fitted classifier, whose classes are -1, 0 and 1
    words_ : pandas.Index
        The word in each of its columns.
    """

    def __init__(self, classifier: Any = None) -> None:
        self.classifier = classifier

    def _classifier(self) -> Any:
        return LogisticRegression(max_iter=5_000) if self.classifier is None else self.classifier

    def fit(self, X: Reviews, y: ArrayLike) -> Self:
        """Learn from texts, and their stars or their labels."""
        tokens = as_tokens(X)
        classes = polarity(self._training_stars(y, len(tokens)))
        counts, self.words_, self._terms = word_counts(tokens)
        self.classifier_ = clone(self._classifier()).fit(counts, classes)
        self.n_features_ = len(self.words_)
        return self

    def _features(self, X: Reviews) -> tuple[Any, sparse.csr_array]:
        terms, tokens = self._terms, as_tokens(X)
        return self.classifier_, shared(lambda: terms.count(tokens).astype(float), terms, tokens)
