"""The scikit-learn estimator."""

from copy import copy
from dataclasses import asdict
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import check_random_state

from frequentiment.classifier import ReviewClassifier
from frequentiment.errors import InputError
from frequentiment.files.atomic import atomic
from frequentiment.files.export import frame_to_csv
from frequentiment.learned.annotation import annotate
from frequentiment.learned.explanation import Explanation, explain
from frequentiment.learned.grammar import NEGATION
from frequentiment.learned.lexicon import MAX_TERMS, NEVER, Lexicon
from frequentiment.learned.storage import PRETRAINED, read_lexicon, read_pretrained, write_lexicon
from frequentiment.learned.texts import fingerprint_column, map_batches
from frequentiment.learned.training import Recipe, learn
from frequentiment.text.arrays import Texts, as_arrow, as_column
from frequentiment.workers import count_jobs

#: Each idea in the model, and the parameters that switch it off.
IDEAS: dict[str, dict[str, Any]] = {
    "marking negated words": {"negation": False},
    "learning from all five stars": {"five_stars": False},
    "faster steps for telling terms": {"contrast": 0.0},
}


class LearnedLexicon(ReviewClassifier):
    """A readable lexicon of words and phrases, learned from rated reviews.

    Each term has a *polarity*, and a *mixed* weight for how much it signals three stars. A
    text's two scores are the sums over its distinct terms, divided by ``sqrt(tokens + 2)``.
    The logits of negative, neutral and positive are ``-polarity``, ``mixed`` and ``polarity``,
    each plus a bias.

    Parameters
    ----------
    prior : "pretrained", None, path or fitted LearnedLexicon, default="pretrained"
        The lexicon to start from. `fit` leans on it as far as validation supports, on
        reviews that the prior was not trained on. None uses the given reviews alone.
    max_terms : int, default=60_000
        The most terms to keep.
    balanced : bool, default=True
        Calibrate for equally common classes. False calibrates for their shares in training.
    five_stars : bool, default=True
        Learn from the difference between 1 and 2 stars, and between 4 and 5.
    negation : bool, default=True
        Give the words after "not", "no" and "never" terms of their own.
    skip_identity : bool, default=True
        Skip the English words for nationality, ethnicity, religion, gender, sexuality and
        disability, so that they change no score.
    stems : bool or None, default=None
        Make terms of words' first letters too. None keeps them for reviews that are not in
        English. For a few English ones with no prior, it adds their weights to whole words.
    contrast : float, default=1.25
        How much faster a term learns when its counts differ between the classes (an exponent).
    random_state : int, RandomState or None, default=0
    n_jobs : int or None, default=None
        Threads for cleaning and scoring; None or -1 for all cores. No result depends on it.

    Attributes
    ----------
    lexicon_ : pandas.DataFrame
        Each term's `polarity`, `mixed` and `frequency`, and whether it carries an `opinion`
        alone, most negative first. It is a copy: to change a lexicon, edit its file.
    prior_weight_ : float
        How far `fit` leaned on the prior: 0, 0.5 or 1.
    notice_ : str
        The terms of use that come with the lexicon, if any.

    Examples
    --------
    >>> model = LearnedLexicon.pretrained()
    >>> model.predict(["It isn't sturdy and broke in a week.", "Love it!"]).tolist()
    ['negative', 'positive']
    """

    def __init__(
        self,
        *,
        prior: str | PathLike[str] | LearnedLexicon | None = "pretrained",
        max_terms: int = MAX_TERMS,
        balanced: bool = True,
        five_stars: bool = True,
        negation: bool = True,
        skip_identity: bool = True,
        stems: bool | None = None,
        contrast: float = 1.25,
        random_state: int | np.random.RandomState | None = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.prior = prior
        self.max_terms = max_terms
        self.balanced = balanced
        self.five_stars = five_stars
        self.negation = negation
        self.skip_identity = skip_identity
        self.stems = stems
        self.contrast = contrast
        self.random_state = random_state
        self.n_jobs = n_jobs

    def _recipe(self) -> Recipe:
        if not isinstance(self.max_terms, Integral) or self.max_terms < 1:
            raise InputError(
                f"max_terms must be a whole number, 1 or more; got {self.max_terms!r}."
            )
        if not isinstance(self.contrast, Real) or not 0 <= self.contrast <= 3:
            raise InputError(f"contrast must be from 0 to 3; got {self.contrast!r}.")
        return Recipe(
            int(self.max_terms),
            bool(self.balanced),
            bool(self.five_stars),
            bool(self.negation),
            bool(self.skip_identity),
            None if self.stems is None else bool(self.stems),
            float(self.contrast),
            int(check_random_state(self.random_state).randint(2**31)),
        )

    def read_prior(self) -> Lexicon | None:
        """Return the lexicon that `prior` names."""
        if self.prior is None:
            return None
        if isinstance(self.prior, str | PathLike):
            pretrained = self.prior == "pretrained"
            return read_pretrained() if pretrained else read_lexicon(Path(self.prior).expanduser())
        if not hasattr(self.prior, "model_"):
            raise InputError(
                'prior must be "pretrained", None, a path or a fitted LearnedLexicon. '
                "In a parameter grid, which unfits estimators, give its path."
            )
        return self.prior.model_

    def sources(self) -> list[Path]:
        """Return the prior's file, if it has one."""
        if not isinstance(self.prior, str | PathLike):
            return []
        return [PRETRAINED if self.prior == "pretrained" else Path(self.prior).expanduser()]

    def _adopt(self, lexicon: Lexicon) -> Self:
        self.model_, self._known = lexicon, lexicon.bias > NEVER / 2
        self.classes_ = self._names[self._known]
        return self

    @property
    def _model(self) -> Lexicon:
        try:  # check_is_fitted would take longer than scoring a short text
            return self.model_
        except AttributeError:
            raise NotFittedError("Call fit first, or use LearnedLexicon.pretrained().") from None

    def fit(self, X: Texts, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Learn from texts, and their stars or their labels (taken as 1, 3 and 5 stars).

        A review whose `sample_weight` is 0 is left out.
        """
        recipe, column, jobs = self._recipe(), as_column(X), count_jobs(self.n_jobs)
        weights = self._weights(sample_weight, len(column))
        stars = self._training_stars(y, len(column), weights)
        if not (kept := weights > 0).all():
            column, stars, weights = as_arrow(column).filter(kept), stars[kept], weights[kept]
        lexicon = learn(column, stars, weights, self.read_prior(), recipe, jobs)
        # The file names no path. Where the prior was one, a loaded lexicon is its own prior.
        named = self.prior is None or self.prior == "pretrained"
        lexicon.about["parameters"] = (
            self.get_params(deep=False)
            | asdict(recipe)
            | {
                "prior": self.prior if named else "file",
                "random_state": int(self.random_state)
                if isinstance(self.random_state, Integral)
                else None,
            }
        )
        del lexicon.about["parameters"]["seed"], lexicon.about["parameters"]["n_jobs"]
        return self._adopt(lexicon)

    def _scores(self, X: Texts) -> tuple[np.ndarray, np.ndarray]:
        parts = map_batches(self._model.scores, as_column(X), self.n_jobs)
        if len(parts) == 1:
            return parts[0]
        scores, matches = zip(*parts, strict=True)
        return np.concatenate(scores), np.concatenate(matches)

    def predict(self, X: Texts) -> np.ndarray:
        """Return "negative", "neutral" or "positive" for each text, even an empty one."""
        if isinstance(X, list) and len(X) == 1 and isinstance(X[0], str):
            best = self._model.classify(X[0])
            return self._names[best : best + 1].copy()
        parts = map_batches(self._model.classify_batch, as_column(X), self.n_jobs)
        return self._names.take(np.concatenate(parts))

    def predict_proba(self, X: Texts) -> np.ndarray:
        """Return each text's probability of each of `classes_`: negative, neutral, positive."""
        return self._model.probabilities(self._scores(X)[0])[:, self._known]

    def annotate(self, X: Texts, *, explain: bool = False) -> pd.DataFrame:
        """Return each text's `sentiment`, `score` (its polarity) and number of `matches`.

        The sentiment is missing where no term matches. In a language that the lexicon does not
        know, none does, and the score is missing too. `explain` adds the verdict's probability,
        as `confidence`, and the text's chief `phrases`.
        """
        return annotate(self._model, X, explain, self.n_jobs)[0]

    def explain(self, text: str) -> Explanation:
        """Return one text's verdict, and what its phrases and terms add to its scores."""
        return explain(self._model, text)

    def has_seen(self, X: Texts) -> np.ndarray:
        """Tell which texts this lexicon or its prior was trained on, to keep them out of a test."""
        return self._model.has_seen(fingerprint_column(as_column(X)))

    @property
    def lexicon_(self) -> pd.DataFrame:
        model = self._model
        table = pd.DataFrame(
            model.weights, pd.Index(model.terms, name="term"), ["polarity", "mixed"]
        )
        return table.assign(frequency=model.frequencies, opinion=model.opinion)

    @property
    def prior_weight_(self) -> float:
        return self._model.about.get("prior_weight", 0.0)

    @property
    def notice_(self) -> str:
        return self._model.notice

    def save(self, path: str | PathLike[str], *, seen: bool = False) -> None:
        """Write the lexicon as one JSON file, which can be edited.

        With `seen`, it keeps a hash of each of your reviews, so that `has_seen` works after
        loading. Anyone with the file can then test whether a guessed text was among them.
        """
        write_lexicon(self._model, Path(path).expanduser(), private=seen)

    def to_csv(self, path: str | PathLike[str]) -> None:
        """Export `lexicon_` for a spreadsheet."""
        with atomic(Path(path).expanduser()) as scratch:
            scratch.write_bytes(frame_to_csv(self.lexicon_.reset_index()).encode("utf-8-sig"))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Read and check a file that `save` wrote, and restore the parameters that made it.

        If its prior was another file, or is not recorded, its own file becomes the prior.
        """
        lexicon = read_lexicon(Path(path).expanduser())
        about, defaults = lexicon.about, cls().get_params()
        # A file of format 1 records only these facts.
        ready_made = "research use" in lexicon.notice
        parameters: dict[str, Any] = {
            "prior": None
            if about.get("prior_weight") == 0
            else "pretrained"
            if ready_made
            else "file",
            "balanced": about.get("calibrated_for") != "the classes as observed",
        }
        if isinstance(recorded := about.get("parameters"), dict):
            parameters |= {name: recorded[name] for name in recorded.keys() & defaults.keys()}
        if parameters["prior"] not in (None, "pretrained"):
            parameters["prior"] = path
        parameters["negation"] = bool(lexicon.rules & NEGATION)
        return cls(**parameters)._adopt(lexicon)

    @classmethod
    def pretrained(cls) -> Self:
        """Return the ready-made lexicon of English. Read its `notice_`."""
        return cls()._adopt(copy(read_pretrained()))

    def __sklearn_clone__(self) -> Self:
        # The usual clone would unfit a prior that is an estimator.
        twin = BaseEstimator.__sklearn_clone__(copy(self).set_params(prior=None))
        return twin.set_params(prior=self.prior)
