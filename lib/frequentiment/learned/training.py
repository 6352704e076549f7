"""From rated reviews to a lexicon: validate, fit, prune, calibrate."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from frequentiment.errors import InputError
from frequentiment.labels import polarity
from frequentiment.learned.calibration import Calibration, calibrate, effective_size
from frequentiment.learned.corpus import Corpus
from frequentiment.learned.descent import descend, row_sums, tally
from frequentiment.learned.lexicon import Lexicon, short_hashes
from frequentiment.learned.terms import NEGATED
from frequentiment.learned.tokeniser import NEGATION_SCOPE

FOLDS = 5
PRIOR_WEIGHTS = (0.0, 0.5, 1.0)

_VALIDATION_SIZE = 2_000  # folds are run until the held-out rows are worth this many
_FEWEST_TO_JUDGE = 50  # a prior that has seen most of the reviews, and all but these, is trusted
_MARGIN = 0.002  # the log loss that a prior must save, to be used at all
_FAMILIAR = 0.7  # a prior that finds this many terms for each token knows the language
_EMOJI_SHARE = 0.01  # in pruning, emoji count as this common, as they are in newer reviews
_PRIOR_REVIEWS = 5_000  # the prior's term frequencies count as this many reviews
_EPOCHS, _EPOCHS_AFTER_PRUNING = 5, 2
_RATE = 4.0  # for one review; it falls with the fifth root of their number
_RATE_CUT = 0.6  # the share of the rate that a prior at full weight takes away
_SMOOTHING = 0.3  # reviews added to each count
# The directions of polarity and of mixedness among the three classes, of length 1.
_DIRECTIONS = np.array([[-1, -1], [0, 2], [1, -1]]) / np.sqrt([2, 6])


@dataclass(frozen=True)
class Settings:
    """The estimator's parameters that shape training. See `LearnedLexicon`."""

    max_terms: int
    balanced: bool
    five_stars: bool
    negation: bool
    contrast: float
    seed: int


def assign_folds(fingerprints: np.ndarray, seed: int) -> np.ndarray:
    """Give each review a fold by its hash, so that copies of a text stay on one side."""
    odd = np.random.SeedSequence(seed).generate_state(1, np.uint64) | np.uint64(1)
    return (fingerprints * odd >> np.uint64(32)) % FOLDS


def balancing_weights(stars: np.ndarray) -> np.ndarray:
    """Weigh reviews, to a mean of 1, so that the classes count equally.

    Within a class the two stars count equally too, as far as the rarer has reviews enough.
    """
    classes = polarity(stars) + 1
    weights = 1 / (np.bincount(stars)[stars] + 10.0)
    weights /= np.bincount(classes, weights)[classes]
    return weights / weights.mean()


def _largest(values: np.ndarray, count: int) -> np.ndarray:
    """Mark the `count` largest values, and of equal ones the first."""
    least = np.partition(values, -count)[-count]
    marked = values > least
    marked[np.flatnonzero(values == least)[: count - marked.sum()]] = True
    return marked


class _Trainer:
    """Fits weights to any subset of one corpus."""

    def __init__(
        self, corpus: Corpus, stars: np.ndarray, prior: Lexicon | None, settings: Settings
    ) -> None:
        self.corpus, self.settings = corpus, settings
        self.classes = polarity(stars) + 1
        self.stars = stars if settings.five_stars else 2 * self.classes + 1
        self.present = np.bincount(self.stars, minlength=6)[1:] > 0
        self.balance = balancing_weights(self.stars)
        self.prior = np.zeros((corpus.width, 3), np.float32)  # two weights and a frequency
        self.floor = np.where(corpus.emoji, _EMOJI_SHARE, 1e-9)
        counts = self._tally(np.flatnonzero(corpus.original), np.ones(len(stars)))
        self.familiar = 0.0  #: how far the prior knows these reviews' words, from 0 to 1
        if prior is not None:
            known, terms = len(prior.terms), pd.Index(prior.terms, dtype=str)
            self.prior[:known] = np.column_stack([prior.weights, prior.frequencies])
            if not settings.negation:
                self.prior[:known][terms.str.startswith(NEGATED)] = 0
            words = terms.str.replace(r"\[\w+\]", "", regex=True).str.contains(r"\p{L}")
            tokens = np.sum(corpus.factors[corpus.original] ** -2)
            self.familiar = min(1.0, counts[:known][words].sum() / tokens / _FAMILIAR)
        #: Whether each term is in reviews enough to get weights of its own.
        self.common = counts.sum(axis=1) >= corpus.min_reviews

    def _tally(self, rows: np.ndarray, amounts: np.ndarray) -> np.ndarray:
        """Sum, for each term and class, the amounts of the rows that hold the term."""
        corpus, totals = self.corpus, np.zeros((self.corpus.width, 3))
        return tally(corpus.terms, corpus.offsets, rows, self.classes[rows], amounts[rows], totals)

    def _step_sizes(self, counts: np.ndarray) -> np.ndarray:
        """Let a term's weights move faster, the more its counts differ between the classes."""
        totals = counts[self.common].sum(axis=0)
        present = totals > 0
        logs = np.log(counts * (totals.mean() / np.where(present, totals, 1)) + _SMOOTHING)
        if 0 < present.sum() < 3:  # a class with no reviews tells nothing about a term
            logs[:, ~present] = logs[:, present].mean(axis=1, keepdims=True)
        along = np.abs(logs @ _DIRECTIONS)
        return ((2 * along + np.hypot(*along.T)[:, None]) / 3) ** self.settings.contrast

    def _descend(
        self, rows: np.ndarray, table: np.ndarray, bias: np.ndarray, epochs: int, rate: float
    ) -> None:
        """Visit rare stars more often, and weigh the visits to make up the rest of the balance."""
        often = np.sqrt(self.balance)
        mean = often[rows].mean()
        ticks = (np.arange(epochs * len(rows)) + 0.5) * mean / epochs
        visits = rows[np.searchsorted(often[rows].cumsum(), ticks)]
        np.random.default_rng(self.settings.seed).shuffle(visits)
        reviews = self.corpus.terms, self.corpus.offsets, self.corpus.factors, self.stars
        descend(*reviews, visits, often * mean, table, bias, rate)

    def fit(self, rows: np.ndarray, leanings: tuple[float, ...]) -> Iterator[np.ndarray]:
        """Yield each term's two weights and frequency, for each weight given to the prior."""
        counts = self._tally(rows, self.balance)
        steps, reviews = self._step_sizes(counts), counts.sum(axis=1)
        for leaning in leanings:
            start = leaning * self.prior[:, :2]
            allowed = self.common | (start[:, 0] != 0) | (start[:, 1] != 0)
            table = np.column_stack([start, steps * allowed[:, None]]).astype(np.float32)
            bias = np.where(self.present, 0.0, -np.inf)
            rate = _RATE * max(len(rows), 500) ** -0.2 * (1 - _RATE_CUT * leaning * self.familiar)
            self._descend(rows, table, bias, _EPOCHS, rate)

            borrowed = leaning * _PRIOR_REVIEWS
            frequency = (reviews + borrowed * self.prior[:, 2]) / (len(rows) + borrowed)
            effect = (table[:, 0] ** 2 + table[:, 1] ** 2) * (frequency + self.floor)
            if np.count_nonzero(effect) > self.settings.max_terms:
                table *= _largest(effect, self.settings.max_terms)[:, None]
                self._descend(rows, table, bias, _EPOCHS_AFTER_PRUNING, rate)
            yield np.column_stack([table[:, :2], frequency])

    def validate(self, unseen: np.ndarray, leanings: tuple[float, ...]) -> list[Calibration]:
        """Calibrate each leaning on held-out reviews, of those that the prior has not seen."""
        corpus, folds = self.corpus, assign_folds(self.corpus.fingerprints, self.settings.seed)
        weights = self.balance if self.settings.balanced else np.ones(len(unseen))
        held, scores = np.empty(0, np.int64), np.empty((len(leanings), 0, 2))
        for fold in range(FOLDS):
            train, test = np.flatnonzero(folds != fold), np.flatnonzero((folds == fold) & unseen)
            if len(train) and len(test) and effective_size(weights[held]) < _VALIDATION_SIZE:
                fits = self.fit(train, leanings)
                sums = [row_sums(corpus.terms, corpus.offsets, test, fit) for fit in fits]
                scores = np.concatenate([scores, sums * corpus.factors[test, None]], axis=1)
                held = np.concatenate([held, test])
        present = np.bincount(self.classes, minlength=3) > 0
        return [calibrate(each, self.classes[held], weights[held], present) for each in scores]


def learn(
    column: Any, stars: np.ndarray, prior: Lexicon | None, settings: Settings, jobs: int
) -> Lexicon:
    """Learn a lexicon from a column of texts, leaning on a prior as far as that helps."""
    corpus = Corpus(column, NEGATION_SCOPE if settings.negation else 0, prior, jobs)
    trainer = _Trainer(corpus, stars, prior, settings)
    unseen = ~prior.has_seen(corpus.fingerprints) if prior else np.ones(len(stars), bool)
    leanings: tuple[float, ...] = PRIOR_WEIGHTS
    if prior is None:
        leanings = PRIOR_WEIGHTS[:1]
    elif unseen.sum() < min(_FEWEST_TO_JUDGE, len(stars) / 2):
        leanings = PRIOR_WEIGHTS[-1:]  # these are the prior's own reviews
    # A prior in another language must gain more than luck in so many reviews could.
    margin = _MARGIN + (1 - trainer.familiar) / np.sqrt(effective_size(trainer.balance))
    leaning, calibration = min(
        zip(leanings, trainer.validate(unseen, leanings), strict=True),
        key=lambda choice: choice[1].loss + margin * (choice[0] > 0),
    )

    (table,) = trainer.fit(np.arange(len(stars)), (leaning,))
    weights = np.round(table[:, :2] * calibration.scales, 3) + 0.0  # no negative zeros
    kept = np.flatnonzero(weights.any(axis=1))
    if not len(kept):
        raise InputError(
            f"Too few reviews to learn from: no telling word occurs in {corpus.min_reviews} "
            "different ones."
        )
    kept = kept[np.argsort(weights[kept, 0], kind="stable")]
    base = prior if leaning else None
    seen = short_hashes(corpus.fingerprints)
    seen = np.sort(pd.unique(np.concatenate([seen, base.seen]) if base else seen))
    return Lexicon(
        corpus.spell(kept),
        weights[kept],
        table[kept, 2].round(6),
        calibration.bias.round(3),
        settings.negation,
        seen,
        {
            "reviews": len(stars),
            "prior_weight": leaning,
            "calibrated_for": "equal classes" if settings.balanced else "the classes as observed",
        },
        base.notice if base else "",
    )
