"""Frequentiment lexicons (section 3.1)."""

from collections.abc import Iterable
from math import ceil
from numbers import Integral
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from frequentiment.article.lexicon import Lexicon
from frequentiment.article.thresholds import THRESHOLDS, threshold_curve, verdicts
from frequentiment.article.tokeniser import tokenise
from frequentiment.classifier import ReviewClassifier
from frequentiment.errors import InputError
from frequentiment.labels import polarity
from frequentiment.text.arrays import Texts, as_arrow, as_column
from frequentiment.text.tokens import Tokens, count_ngrams

#: The words of five letters or more that the authors kept out of their unigram lexicons.
STOP_WORDS = tuple(
    """about above after again against because before being below between doing during further
    having herself himself itself myself other ourselves should their theirs themselves there
    these those through under until where which while yours yourself yourselves""".split()  # noqa: SIM905
)


def frequentiment(presence: sparse.csr_array, stars: np.ndarray) -> np.ndarray:
    """Apply Eq. 5 to each column of a 0/1 reviews-by-terms matrix.

    The sum over stars of ``weight * P(star | term) / P(star)`` equals the mean, over the
    reviews that hold the term, of ``weight / P(star)``. A star's weight is ``(star - 3) / 2``.
    """
    share = np.bincount(stars)[stars] / len(stars)
    return ((stars - 3) / 2 / share) @ presence / presence.sum(axis=0)


def _tokens(texts: Texts | Tokens) -> Tokens:
    return texts if isinstance(texts, Tokens) else tokenise(as_arrow(as_column(texts)).to_pylist())


class Frequentiment(ReviewClassifier):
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
        None takes the one from 0, 0.1, ..., 10 with the best training macro F.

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
    ) -> None:
        self.n = n
        self.min_share = min_share
        self.min_length = min_length
        self.stop_words = stop_words
        self.threshold = threshold

    def _check_parameters(self) -> None:
        if not isinstance(self.n, Integral) or self.n < 1:
            raise InputError(f"n must be a whole number, 1 or more; got {self.n!r}.")
        if not 0 <= self.min_share <= 1:
            raise InputError(f"min_share must be between 0 and 1; got {self.min_share!r}.")
        if self.threshold is not None and not self.threshold >= 0:
            raise InputError(f"threshold must be None, or 0 or more; got {self.threshold!r}.")
        if isinstance(self.stop_words, str):
            raise InputError("stop_words must be a collection of words, or None.")

    def fit(self, X: Texts | Tokens, y: ArrayLike) -> Self:
        """Learn from texts, and their stars or their labels (taken as 1, 3 and 5 stars)."""
        self._check_parameters()
        tokens = _tokens(X)
        stars = self._training_stars(y, len(tokens))
        counts, terms = count_ngrams(tokens, self.n, ceil(round(self.min_share * len(stars), 6)))
        presence = counts.sign()
        lexicon = pd.Series(frequentiment(presence, stars), pd.Index(terms, name="term"))
        kept = np.ones(len(lexicon), bool)
        if self.n == 1:
            kept = lexicon.index.str.len() >= self.min_length
            kept &= ~lexicon.index.isin(list(self.stop_words or ()))
        curve = threshold_curve(presence @ (lexicon.to_numpy() * kept), polarity(stars))
        self.classes_ = self._names
        self.lexicon_ = (
            lexicon[kept].sort_index().sort_values(kind="stable").rename("frequentiment")
        )
        self.threshold_curve_ = pd.Series(curve, pd.Index(THRESHOLDS, name="threshold"))
        best = self.threshold_curve_.round(12).idxmax()
        self.threshold_ = float(best if self.threshold is None else self.threshold)
        return self

    def score_samples(self, X: Texts | Tokens) -> np.ndarray:
        """Return each review's frequentiment (Eq. 7)."""
        check_is_fitted(self)
        return Lexicon(self.lexicon_)(_tokens(X))

    def predict(self, X: Texts | Tokens) -> np.ndarray:
        """Return "negative", "neutral" or "positive" for each text (Eq. 8)."""
        return self._names[verdicts(self.score_samples(X), self.threshold_) + 1]
