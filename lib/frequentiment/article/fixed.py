"""Fixed lexicons (Eq. 1 to 4): the article's, and anyone's own."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from frequentiment.article.base import LexiconClassifier, Reviews, as_tokens
from frequentiment.article.phrases import Phrases, tidy_phrases
from frequentiment.article.thresholds import verdicts
from frequentiment.article.wordlists import WORD_LISTS, locate, read_entries, tidy
from frequentiment.errors import InputError, unknown
from frequentiment.labels import CLASSES
from frequentiment.text.arrays import as_column
from frequentiment.text.tokens import Terms, Tokens
lazy from frequentiment.files.wordlist import read_wordlist

logger = logging.getLogger(__name__)


class _Loaded(NamedTuple):
    values: pd.Series
    terms: Terms | Phrases
    signs: dict[str, int]


def _loaded(entries: pd.DataFrame, values: pd.Series, terms: Terms | Phrases) -> _Loaded:
    signs = {"positive": int((entries.value > 0).sum()), "negative": int((entries.value < 0).sum())}
    return _Loaded(values, terms, signs)


def _own(entries: pd.DataFrame, name: str) -> _Loaded:
    values, unread = tidy_phrases(entries)
    if values.empty:
        raise InputError(f"{name} has no term that is made of letters.")
    if unread:
        message = "%s: left out %s terms, such as %r, since this lexicon reads letters alone."
        logger.warning(message, name, f"{len(unread):,}", unread[0])
    return _loaded(entries, values, Phrases(values.index.tolist()))


@lru_cache(maxsize=32)
def _read(lexicon: str | Path, folder: str | Path | None, _versions: object) -> _Loaded:
    if isinstance(lexicon, Path):
        return _own(read_wordlist(lexicon), lexicon.name)
    entries = read_entries(lexicon, folder)
    values = tidy(entries)
    return _loaded(entries, values, Terms(values.index.tolist()))


class FixedLexicon(LexiconClassifier):
    """A list of terms with scores. A review takes the sign of its distinct terms' sum.

    It learns only which classes there are, so it also predicts without `fit`. In a list of your
    own, scores count at their size, ``stem*`` stands for every word that starts so, and the
    longest phrase wins: ``not sturdy`` does not also count *sturdy*.

    Parameters
    ----------
    lexicon : str, path or mapping, default="bing_liu"
        The name of one of the article's lists, a table of terms and scores or signs, or a
        mapping of term to score.
    threshold : float, default=0
        A review is neutral within this distance of zero.
    folder : path or None, default=None
        The folder of optional lexicons.

    Attributes
    ----------
    lexicon_ : pandas.Series
        Each term's value, once cleaned as reviews are.
    signs_ : dict
        How many of the list's rows are positive, and how many negative.

    Examples
    --------
    >>> model = FixedLexicon({"sturd*": 2, "not sturdy": -3})
    >>> model.score_samples(["Sturdier than most.", "Not sturdy."]).tolist()
    [2.0, -3.0]
    """

    def __init__(
        self,
        lexicon: str | Path | Mapping[str, float] | pd.Series = "bing_liu",
        *,
        threshold: float = 0.0,
        folder: str | Path | None = None,
    ) -> None:
        self.lexicon = lexicon
        self.threshold = threshold
        self.folder = folder

    def _known(self) -> str | None:
        return (
            self.lexicon if isinstance(self.lexicon, str) and self.lexicon in WORD_LISTS else None
        )

    def sources(self) -> list[Path]:
        if name := self._known():
            return [path for path, _ in locate(name, self.folder) or ()]
        if not isinstance(self.lexicon, str | Path):
            return []
        if (path := Path(self.lexicon).expanduser().absolute()).is_file():
            return [path]
        if path.suffix or path.name != str(self.lexicon):
            raise InputError(f"{self.lexicon}: no such file.")
        raise unknown("lexicon", path.name, WORD_LISTS)

    def _load(self) -> Self:
        if isinstance(self.lexicon, str | Path):
            files = self.sources()
            versions = tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in files)
            loaded = _read(self._known() or files[0], self.folder, versions)
        else:
            try:
                scores = pd.Series(dict(self.lexicon), dtype=float)
            except TypeError, ValueError:
                scores = pd.Series([np.nan])
            if not np.isfinite(scores).all():
                raise InputError("A lexicon is a name, a path, or a mapping of term to number.")
            entries = pd.DataFrame({"term": scores.index.astype(str), "value": scores.to_numpy()})
            loaded = _own(entries, "The lexicon")
        # A copy, since all who read this file share its values.
        self.lexicon_, self._terms, self.signs_ = loaded._replace(values=loaded.values.copy(False))
        self.threshold_ = self.threshold
        return self

    def fit(self, X: Reviews, y: ArrayLike) -> Self:
        """Read the list, and note the classes."""
        self._training_stars(y, len(X if isinstance(X, Tokens) else as_column(X)))
        return self._load()

    def _presence(self, X: Reviews) -> Any:
        if not hasattr(self, "classes_"):  # never fitted, so its parameters may have changed
            self._load()
        return self._terms.count(as_tokens(X)).sign()

    def annotate(self, X: Reviews) -> pd.DataFrame:
        """Return each text's `sentiment` (missing if no term matches), `score` and `matches`."""
        presence = self._presence(X)
        scores, matches = self._total(presence), presence.sum(axis=1)
        classes = pd.array(CLASSES[verdicts(scores, self.threshold_) + 1], dtype="str")
        classes[matches == 0] = None
        return pd.DataFrame(
            {"sentiment": classes, "score": scores, "matches": matches},
            index=X.index if isinstance(X, pd.Series) else None,
        )
