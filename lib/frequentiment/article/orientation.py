"""Semantic orientation from seed words (section 4.1; Turney and Littman, 2003)."""

from collections.abc import Iterable
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from frequentiment.article.base import LexiconClassifier, Reviews, as_tokens
from frequentiment.article.supervised import word_counts
from frequentiment.errors import unknown

POSITIVE_SEEDS = ("good", "nice", "excellent", "positive", "fortunate", "correct", "superior")
NEGATIVE_SEEDS = ("bad", "nasty", "poor", "negative", "unfortunate", "wrong", "inferior")
THRESHOLDS = {"pmi": 1.1, "lsa": 0.1}
LSA_DIMENSIONS = 150


def seed_signs(words: Iterable[str]) -> np.ndarray:
    """Return 1 for each positive seed among the words, -1 for each negative one, else 0."""
    signs = dict.fromkeys(POSITIVE_SEEDS, 1) | dict.fromkeys(NEGATIVE_SEEDS, -1)
    return np.array([signs.get(word, 0) for word in words])


def so_pmi(counts: sparse.csr_array, signs: np.ndarray) -> np.ndarray:
    """Return each word's SO-PMI (Eq. 10 and 11), from a reviews-by-words matrix.

    Two words co-occur when one review holds both, and count as co-occurring at least once.
    """
    presence, seeds = counts.sign(), np.flatnonzero(signs)
    reviews = presence.sum(axis=0).astype(float)
    together = np.maximum((presence.T @ presence[:, seeds]).toarray(), 1.0)
    return np.log2(together * counts.shape[0] / np.outer(reviews, reviews[seeds])) @ signs[seeds]


def so_lsa(
    counts: sparse.csr_array, signs: np.ndarray, dimensions: int = LSA_DIMENSIONS, seed: int = 0
) -> np.ndarray:
    """Return each word's SO-LSA (Eq. 12): its cosines with the seeds in a reduced TF-IDF space."""
    tfidf = TfidfTransformer().fit_transform(counts)
    _, weights, axes = randomized_svd(tfidf, dimensions, n_iter=5, random_state=seed)
    vectors = normalize(axes.T * weights)
    return vectors @ (signs @ vectors)


class SemanticOrientation(LexiconClassifier):
    """A lexicon grown from seven positive and seven negative seed words, Eq. 10 to 12.

    It learns from the texts alone: the ratings only say which classes there are. A review
    scores the sum of its distinct words' SO-PMI, or the mean of their SO-LSA.

    Parameters
    ----------
    method : "pmi" or "lsa", default="pmi"
    threshold : float or None, default=None
        A review is neutral within this distance of zero. None takes the article's: 1.1 or 0.1.
    dimensions : int, default=150
        The size of LSA's space.
    random_state : int, default=0

    Attributes
    ----------
    lexicon_ : pandas.Series
        The orientation of each word of the training reviews.
    seeds_ : list of str
        The seed words that those reviews hold.
    """

    def __init__(
        self,
        method: str = "pmi",
        *,
        threshold: float | None = None,
        dimensions: int = LSA_DIMENSIONS,
        random_state: int = 0,
    ) -> None:
        self.method = method
        self.threshold = threshold
        self.dimensions = dimensions
        self.random_state = random_state

    def fit(self, X: Reviews, y: ArrayLike) -> Self:
        """Find each word's orientation."""
        if self.method not in THRESHOLDS:
            raise unknown("method", str(self.method), THRESHOLDS)
        tokens = as_tokens(X)
        self._training_stars(y, len(tokens))
        counts, words, self._terms = word_counts(tokens)
        signs = seed_signs(words)
        if self.method == "pmi":
            values = so_pmi(counts, signs)
        else:
            values = so_lsa(counts, signs, self.dimensions, self.random_state)
        self.lexicon_ = pd.Series(values, words, name="orientation")
        self.seeds_ = words[signs != 0].tolist()
        self.threshold_ = THRESHOLDS[self.method] if self.threshold is None else self.threshold
        return self

    def _total(self, presence: sparse.csr_array) -> np.ndarray:
        words = np.maximum(presence.sum(axis=1), 1) if self.method == "lsa" else 1
        return super()._total(presence) / words
