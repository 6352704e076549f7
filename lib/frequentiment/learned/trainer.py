"""Fitting term weights to any rows of one corpus: descend, prune, descend again."""

from dataclasses import dataclass

import numpy as np

from frequentiment.labels import polarity
from frequentiment.learned.corpus import Corpus
from frequentiment.learned.descent import descend
from frequentiment.learned.lexicon import Lexicon

_PRIOR_REVIEWS = 5_000  # the prior's term frequencies count as this many reviews
_EPOCHS, _EPOCHS_AFTER_PRUNING = 5, 2
_RATE = 4.0  # for one review; it falls with the fifth root of their number
_RARE, _SLOWING = 20, 0.25  # steps shrink as this power of the count, once a term is not rare
_SMOOTHING, _BAYES_SMOOTHING = 0.3, 2.0  # reviews added to each count
# With stems, a term starts from this share of its naive Bayes weights, and learns this much slower.
_HEAD_START, _PACE_AFTER_IT = 0.3, 0.5
# The directions of polarity and of mixedness among the three classes, of length 1.
_DIRECTIONS = np.array([[-1, -1], [0, 2], [1, -1]]) / np.sqrt([2, 6])


@dataclass(frozen=True)
class Recipe:
    """The estimator's parameters that shape training. See `LearnedLexicon`."""

    max_terms: int
    balanced: bool = True
    five_stars: bool = True
    negation: bool = True
    skip_identity: bool = True
    stems: bool | None = None
    contrast: float = 1.25
    seed: int = 0


def balancing_weights(stars: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Scale reviews' weights, to a mean of 1, so that the classes count equally.

    Within a class the two stars count equally too, as far as the rarer has reviews enough.
    """
    classes, weights = polarity(stars) + 1, weights / weights.mean()
    weights = weights / (np.bincount(stars, weights)[stars] + 10.0)
    weights /= np.bincount(classes, weights)[classes]
    return weights / weights.mean()


def largest(values: np.ndarray, count: int) -> np.ndarray:
    """Mark the `count` largest values, and of equal ones the first."""
    least = np.partition(values, -count)[-count]
    marked = values > least
    marked[np.flatnonzero(values == least)[: count - marked.sum()]] = True
    return marked


class Trainer:
    """Holds what every fit to one corpus shares.

    `balance` is how much each review counts. Reviews from different `sources` get biases of
    their own.
    """

    def __init__(
        self,
        corpus: Corpus,
        stars: np.ndarray,
        balance: np.ndarray,
        prior: Lexicon | None,
        recipe: Recipe,
        sources: np.ndarray | None = None,
    ) -> None:
        self.corpus, self.stars, self.balance, self.recipe = corpus, stars, balance, recipe
        self.classes = polarity(stars) + 1
        self.sources = np.zeros(len(stars), np.int8) if sources is None else sources
        self.prior_weights = np.zeros((corpus.width, 2), np.float32)
        self.prior_frequencies = np.zeros(corpus.width)
        #: The prior's terms that carry an opinion, where it tells them from the others.
        self.vocabulary = np.zeros(corpus.width, bool)
        if prior is not None:
            known = slice(len(prior.terms))
            self.prior_weights[known], self.prior_frequencies[known] = (
                prior.weights,
                prior.frequencies,
            )
            self.vocabulary[known] = prior.opinion & ~prior.opinion.all()

    def _contrasts(self, counts: np.ndarray, smoothing: float) -> np.ndarray:
        """Return how each term's log counts differ between the classes, along `_DIRECTIONS`."""
        totals = counts[self.corpus.learnable].sum(axis=0)
        present = totals > 0
        logs = np.log(counts * (totals.mean() / np.where(present, totals, 1)) + smoothing)
        if 0 < present.sum() < 3:  # a class with no reviews tells nothing about a term
            logs[:, ~present] = logs[:, present].mean(axis=1, keepdims=True)
        return logs @ _DIRECTIONS

    def step_sizes(self, counts: np.ndarray) -> np.ndarray:
        """Let a term's weights move faster, the more its counts differ between the classes."""
        along = np.abs(self._contrasts(counts, _SMOOTHING))
        telling = ((2 * along + np.hypot(*along.T)[:, None]) / 3) ** self.recipe.contrast
        return telling * (1 + counts.sum(axis=1, keepdims=True) / _RARE) ** -_SLOWING

    def first_biases(self) -> np.ndarray:
        """Return each source's bias for each star, which rules out a star that it never gives."""
        biases = np.full((self.sources.max() + 1, 5), -np.inf)
        biases[self.sources, self.stars - 1] = 0
        return biases

    def descend(
        self,
        rows: np.ndarray,
        table: np.ndarray,
        biases: np.ndarray,
        epochs: int,
        rate: float,
        turn: int = 0,
    ) -> None:
        """Visit weighty reviews more often, and weigh the visits to make up the rest.

        A row of `table` is a term's two weights and their two step sizes. Each `turn` visits
        the rows in another order.
        """
        often = np.sqrt(self.balance)
        mean = often[rows].mean()
        ticks = (np.arange(epochs * len(rows)) + 0.5) * mean / epochs
        visits = rows[np.searchsorted(often[rows].cumsum(), ticks)]
        np.random.default_rng(self.recipe.seed + turn).shuffle(visits)
        reviews = self.corpus.terms, self.corpus.offsets, self.corpus.factors, self.stars
        descend(*reviews, self.sources, visits, often * mean, table, biases, rate)

    def fit(
        self, rows: np.ndarray, counts: np.ndarray, steps: np.ndarray, leaning: float, pace: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return each term's two weights and its frequency, starting from a share of the prior."""
        start = leaning * self.prior_weights
        allowed = self.corpus.learnable | (start[:, 0] != 0) | (start[:, 1] != 0)
        if self.recipe.stems and not leaning:
            bayes = self._contrasts(counts, _BAYES_SMOOTHING) * np.sqrt([1 / 2, 3 / 2])
            start, pace = _HEAD_START * bayes * allowed[:, None], _PACE_AFTER_IT * pace
        table = np.empty((self.corpus.width, 4), np.float32)
        table[:, :2], table[:, 2:] = start, steps * allowed[:, None]
        biases, rate = self.first_biases(), pace * _RATE * max(len(rows), 500) ** -0.2
        self.descend(rows, table, biases, _EPOCHS, rate)

        borrowed = leaning * _PRIOR_REVIEWS
        frequency = (counts.sum(axis=1) + borrowed * self.prior_frequencies) / (
            len(rows) + borrowed
        )
        if (kept := self._worth_keeping(table, frequency, leaning > 0)) is not None:
            table *= kept[:, None]
            self.descend(rows, table, biases, _EPOCHS_AFTER_PRUNING, rate)
        return table[:, :2], frequency

    def _worth_keeping(
        self, table: np.ndarray, frequency: np.ndarray, leans: bool
    ) -> np.ndarray | None:
        """Mark the `max_terms` terms that move scores most, or return None if all fit.

        The prior's opinion terms stay, however rare, if they leave room for others.
        """
        effect = (table[:, 0] ** 2 + table[:, 1] ** 2) * (frequency + 1e-9)
        if np.count_nonzero(effect) <= self.recipe.max_terms:
            return None
        if leans and self.vocabulary.sum() <= 0.75 * self.recipe.max_terms:
            effect[self.vocabulary] = np.inf
        return largest(effect, self.recipe.max_terms)
