"""Frequentiment lexicons (section 3.1)."""

from collections.abc import Iterable
from math import ceil, fsum
from numbers import Integral
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from frequentiment.article.base import LexiconClassifier, Reviews, as_tokens
from frequentiment.article.thresholds import threshold_curve, threshold_grid
from frequentiment.article.tokeniser import FEW, split_review
from frequentiment.errors import InputError
from frequentiment.labels import polarity
from frequentiment.text.arrays import as_string
from frequentiment.text.tokens import Terms, count_ngrams

NGRAMS = {"unigrams": 1, "bigrams": 2, "trigrams": 3}
#: The words of five letters or more that the authors kept out of their unigram lexicons.
STOP_WORDS = tuple(
    """about above after again against because before being below between doing during further
    having herself himself itself myself other ourselves should their theirs themselves there
    these those through under until where which while yours yourself yourselves""".split()  # noqa: SIM905
)


def frequentiment(
    presence: sparse.csr_array, stars: np.ndarray, weights: np.ndarray | None = None
) -> np.ndarray:
    """Apply Eq. 5 to each column of a 0/1 reviews-by-terms matrix.

    The sum over stars of ``weight * P(star | term) / P(star)`` equals the mean, over the
    reviews that hold the term, of ``weight / P(star)``. A star's weight is ``(star - 3) / 2``.
    Each review counts as many times as `weights` says.
    """
    times = np.ones(len(stars)) if weights is None else weights
    share = np.where(times > 0, np.bincount(stars, times)[stars] / times.sum(), 1)
    return (times * (stars - 3) / 2 / share) @ presence / (times @ presence)


class Frequentiment(LexiconClassifier):
    """The lexicon of Augustyniak et al. (2016), Entropy 18(1):4, Eq. 5 to 8.

    A term scores by how much it raises the chance of each star rating. A review scores the
    sum of its distinct terms, and is neutral while that stays within a threshold of zero.

    Parameters
    ----------
    n : int, default=1
        Words per term: 1 for unigrams, 2 for bigrams, 3 for trigrams.
    min_share : float, default=0.01
        The share of the training reviews that a term must occur in.
    min_length : int, default=5
        The fewest letters in a unigram. The authors' lexicons have 5; their text says 4.
    stop_words : collection of str or None, default=STOP_WORDS
        Words that are not unigrams. The rule as the article writes it has none.
    threshold : float or None, default=None
        None takes the one with the best training macro F.
    max_threshold, threshold_step : float, default=10 and 0.1
        The thresholds to try: 0, 0.1, ..., 10.

    Attributes
    ----------
    lexicon_ : pandas.Series
        Each term's frequentiment, most negative first.
    threshold_ : float
        The threshold in use.
    threshold_curve_ : pandas.Series
        The training macro F at each threshold.

    Examples
    --------
    >>> texts = ["Broken, a waste.", "Broken strap.", "Plain strap.", "Lovely strap.", "Lovely!"]
    >>> model = Frequentiment().fit(texts, [1, 2, 3, 4, 5])
    >>> model.lexicon_.round(2).to_dict()
    {'waste': -5.0, 'broken': -3.75, 'plain': 0.0, 'strap': 0.0, 'lovely': 3.75}
    >>> model.predict(["A lovely colour"]).tolist()
    ['positive']
    """

    def __init__(
        self,
        *,
        n: int = 1,
        min_share: float = 0.01,
        min_length: int = 5,
        stop_words: Iterable[str] | None = STOP_WORDS,
        threshold: float | None = None,
        max_threshold: float = 10.0,
        threshold_step: float = 0.1,
    ) -> None:
        self.n = n
        self.min_share = min_share
        self.min_length = min_length
        self.stop_words = stop_words
        self.threshold = threshold
        self.max_threshold = max_threshold
        self.threshold_step = threshold_step

    def _check_parameters(self) -> None:
        if not isinstance(self.n, Integral) or self.n < 1:
            raise InputError(f"n must be a whole number, 1 or more; got {self.n!r}.")
        if not 0 <= self.min_share <= 1:
            raise InputError(f"min_share must be between 0 and 1; got {self.min_share!r}.")
        if self.threshold is not None and not self.threshold >= 0:
            raise InputError(f"threshold must be None, or 0 or more; got {self.threshold!r}.")
        if isinstance(self.stop_words, str):
            raise InputError("stop_words must be a collection of words, or None.")

    def fit(self, X: Reviews, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from texts, and their stars or their labels (taken as 1, 3 and 5 stars).

        A review with a `sample_weight` of 2 counts as two reviews.
        """
        self._check_parameters()
        grid, tokens = threshold_grid(self.max_threshold, self.threshold_step), as_tokens(X)
        weights = self._weights(sample_weight, len(tokens))
        stars = self._training_stars(y, len(tokens), weights)

        least = round(self.min_share * weights.sum(), 6)
        words, allowed = pd.Index(tokens.words), None
        if self.n == 1:
            allowed = (words.str.len() >= self.min_length) & ~words.isin(
                list(self.stop_words or ())
            )
        counts, terms = count_ngrams(tokens, self.n, ceil(round(least / weights.max(), 6)), allowed)
        presence, index = counts.sign(), pd.Index(terms, name="term")
        kept = weights @ presence >= max(least * (1 - 1e-9), np.finfo(float).tiny)
        presence = presence[:, kept]
        lexicon = pd.Series(frequentiment(presence, stars, weights), index[kept])
        self.lexicon_ = lexicon.sort_index().sort_values(kind="stable").rename("frequentiment")
        self._terms, self._values = Terms(self.lexicon_.index.tolist()), self.lexicon_.to_dict()

        curve = threshold_curve(presence @ lexicon.to_numpy(), polarity(stars), grid, weights)
        self.threshold_curve_ = pd.Series(curve, pd.Index(grid, name="threshold"))
        best = self.threshold_curve_.round(12).idxmax()
        self.threshold_ = float(best if self.threshold is None else self.threshold)
        return self

    def _score(self, text: str) -> float:
        """Apply Eq. 7 to one text."""
        terms = {
            " ".join(words[start : start + self.n])
            for words in split_review(text)
            for start in range(len(words) - self.n + 1)
        }
        return fsum(self._values[term] for term in self._values.keys() & terms)

    def score_samples(self, X: Reviews) -> np.ndarray:
        """Return each review's frequentiment (Eq. 7)."""
        if isinstance(X, list) and len(X) <= FEW and hasattr(self, "_values"):
            return np.array([self._score(as_string(text)) for text in X])
        return super().score_samples(X)
