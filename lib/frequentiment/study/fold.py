"""What a method is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from frequentiment.article.lexicon import Lexicon
from frequentiment.study.corpus import Corpus
from frequentiment.study.draws import Split
from frequentiment.text.tokens import Tokens


@lru_cache(maxsize=32)
def _load_lexicon(path: Path) -> Lexicon:
    return Lexicon(pd.read_parquet(path).value)


@dataclass
class Fold:
    """Training reviews with their stars, and test reviews without."""

    corpus: Corpus
    number: int
    seed: int
    wordlists: dict[str, Path]  #: the fixed lexicons that this stage uses, cleaned
    prior: Path | None = None  #: a lexicon learned from the other domains
    others: tuple[Corpus, ...] = ()

    @cached_property
    def rows(self) -> Split:
        return self.corpus.split(self.number)

    @cached_property
    def stars(self) -> np.ndarray:
        return self.corpus.stars(self.rows.train)

    @cached_property
    def train(self) -> Tokens:
        return self.corpus.tokens().take(self.rows.train)

    @cached_property
    def test(self) -> Tokens:
        return self.corpus.tokens().take(self.rows.test)

    @cached_property
    def train_texts(self) -> list[str]:
        return self.corpus.texts(self.rows.train)

    @cached_property
    def test_texts(self) -> list[str]:
        return self.corpus.texts(self.rows.test)

    @cached_property
    def lexicons(self) -> dict[str, Lexicon]:
        return {name: _load_lexicon(path) for name, path in self.wordlists.items()}

    def loaded(self, raw: bool) -> "Fold":
        """Read the raw texts or the tokens now, so that no method's time includes the disk's."""
        _ = self.stars, self.lexicons
        _ = (self.train_texts, self.test_texts) if raw else (self.train, self.test)
        return self


@dataclass
class Outcome:
    """A method's verdicts on a fold's test reviews."""

    predicted: np.ndarray  #: polarities
    features: int  #: terms, words or input lexicons
    #: A lexicon's way of scoring any reviews, before a threshold applies.
    scorer: Callable[[Tokens], np.ndarray] | None = None
    threshold: float = 0.0
    scores: np.ndarray | None = None  #: what `scorer` gave the test reviews
    tables: dict[str, pd.DataFrame] = field(default_factory=dict)  #: rows for the run's tables
    seconds: float = 0.0  #: a method sets only its share of work done once for all folds
    megabytes: float = 0.0
