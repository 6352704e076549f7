"""Scoring reviews with any of the article's lexicons."""

import numpy as np
import pandas as pd

from frequentiment.text.tokens import Terms, Tokens


class Lexicon:
    """Terms with values. Called on reviews, it sums those of each one's distinct terms.

    That is Eq. 3 when the values are signs, and Eq. 7 when they are frequentiments.
    """

    def __init__(self, values: pd.Series) -> None:
        self.terms, self.values = Terms(values.index.tolist()), values.to_numpy()

    def __call__(self, tokens: Tokens) -> np.ndarray:
        return self.terms.count(tokens).sign() @ self.values
