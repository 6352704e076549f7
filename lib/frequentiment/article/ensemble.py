"""Ensembles of lexicons (section 3.2)."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import joblib
import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone
from sklearn.ensemble import AdaBoostClassifier
from sklearn.utils.validation import check_is_fitted

from frequentiment.article.base import FeatureClassifier, LexiconClassifier, Reviews, as_tokens
from frequentiment.article.fixed import FixedLexicon
from frequentiment.article.frequentiment import NGRAMS, Frequentiment
from frequentiment.article.thresholds import verdicts
from frequentiment.article.wordlists import TABLE_2, locate
from frequentiment.errors import InputError
from frequentiment.labels import polarity
from frequentiment.text.sharing import shared
from frequentiment.text.tokens import Tokens


def article_lexicons(folder: str | Path | None = None) -> dict[str, LexiconClassifier]:
    """Return the article's fourteen lexicons by name, less any that are not in `folder`."""
    present = [name for name in TABLE_2 if locate(name, folder) is not None]
    fixed = {name: FixedLexicon(name, folder=folder) for name in present}
    return {**fixed, **{name: Frequentiment(n=n) for name, n in NGRAMS.items()}}


def polarity_matrix(lexicons: Mapping[str, LexiconClassifier], tokens: Tokens) -> pd.DataFrame:
    """Apply Eq. 9, transposed: a row per review, holding each fitted lexicon's verdict on it."""
    return pd.DataFrame(
        {name: verdicts(it.score_samples(tokens), it.threshold_) for name, it in lexicons.items()}
    )


class LexiconEnsemble(FeatureClassifier):
    """A classifier that learns which lexicons to believe, from their verdicts alone (Eq. 9).

    Parameters
    ----------
    lexicons : list, dict or None, default=None
        Each is a `FixedLexicon`, `Frequentiment` or `SemanticOrientation`, or anything that
        `FixedLexicon` takes. A dict names them. None is the article's fourteen, as far as present.
    fusion : scikit-learn classifier or None, default=None
        None is AdaBoost, the article's choice.
    folder : path or None, default=None
        The folder of optional lexicons.

    Attributes
    ----------
    lexicons_ : dict
        The fitted lexicons, by name.
    fusion_ : the fitted classifier, whose classes are -1, 0 and 1

    Examples
    --------
    >>> texts = ["Bad, broken.", "Broken.", "Good, plain.", "Good, lovely.", "Lovely!"]
    >>> model = LexiconEnsemble({"first": "simplest", "second": {"lovely": 1, "broken": -1}})
    >>> model.fit(texts, [1, 2, 3, 4, 5]).polarity_matrix(["Good, but broken."])
       first  second
    0      1      -1
    """

    def __init__(
        self,
        lexicons: Sequence[Any] | Mapping[str, Any] | None = None,
        fusion: Any = None,
        *,
        folder: str | Path | None = None,
    ) -> None:
        self.lexicons = lexicons
        self.fusion = fusion
        self.folder = folder

    def _classifier(self) -> Any:
        return AdaBoostClassifier(random_state=0) if self.fusion is None else self.fusion

    def _members(self) -> dict[str, LexiconClassifier]:
        given = article_lexicons(self.folder) if self.lexicons is None else self.lexicons
        if isinstance(given, str) or not len(given):
            raise InputError("lexicons must be a list or a dict of one or more lexicons, or None.")
        if not isinstance(given, Mapping):
            given = {it if isinstance(it, str) else str(at): it for at, it in enumerate(given)}
        return {
            name: it if isinstance(it, LexiconClassifier) else FixedLexicon(it, folder=self.folder)
            for name, it in given.items()
        }

    def sources(self) -> list[Path]:
        return [path for member in self._members().values() for path in member.sources()]

    def fit(self, X: Reviews, y: ArrayLike) -> Self:
        """Fit the lexicons, then the fusion classifier on their verdicts on the same reviews."""
        tokens, members = as_tokens(X), self._members()
        stars = self._training_stars(y, len(tokens))
        self.lexicons_ = shared(
            lambda: {name: clone(it).fit(tokens, stars) for name, it in members.items()},
            tokens,
            joblib.hash([list(members.items()), stars]),
        )
        self.fusion_ = clone(self._classifier())
        self.fusion_.fit(self._features(tokens)[1], polarity(stars))
        self.n_features_ = len(members)
        return self

    def polarity_matrix(self, X: Reviews) -> pd.DataFrame:
        """Return each lexicon's verdict on each review: -1, 0 or 1."""
        check_is_fitted(self)
        lexicons, tokens = self.lexicons_, as_tokens(X)
        matrix = shared(lambda: polarity_matrix(lexicons, tokens), lexicons, tokens)
        return matrix.set_axis(X.index) if isinstance(X, pd.Series) else matrix

    def _features(self, X: Reviews) -> tuple[Any, np.ndarray]:
        return self.fusion_, self.polarity_matrix(X).to_numpy(float)
