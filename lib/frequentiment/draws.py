"""Seeded, balanced draws of training and test reviews, in one pass over any number of rows.

Each fold orders the reviews by its own hash of their text, and takes the first of each star.
That is a uniform draw, it does not depend on the order of the file, and a stream needs to
keep only the rows that are first so far.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from frequentiment.errors import InputError
from frequentiment.fingerprints import fingerprints
from frequentiment.labels import STARS

RATIO = np.array([1, 1, 2, 1, 1])
UNIT = 6  # the smallest set of reviews in that ratio
SMALLEST_DRAW = 120
NOISY_DRAW = 1_000
TRAIN_SIZE = 12_000
TEST_SIZE = 30_000


class Split(NamedTuple):
    """One fold, as row numbers."""

    train: np.ndarray
    test: np.ndarray


def draw_sizes(counts: np.ndarray, train_size: int, test_size: int) -> tuple[int, int]:
    """Return the training and test sizes that these counts of 1 to 5 stars allow."""
    units = int((counts // RATIO).min())
    if units * UNIT < SMALLEST_DRAW:
        needed = RATIO * SMALLEST_DRAW // UNIT
        short = zip(STARS, needed - counts, strict=True)
        raise InputError(
            f"Too few reviews for a balanced draw: 1 to 5 stars have "
            f"{' / '.join(map(str, counts))} and need {' / '.join(map(str, needed))}. Add "
            + ", ".join(
                f"{more} with {star} star{'s' * (star > 1)}" for star, more in short if more > 0
            )
            + ", or use `frequentiment fit`, which takes any balance."
        )
    train = min(units * 7 // 10, train_size // UNIT)
    return train * UNIT, min(units - train, test_size // UNIT) * UNIT


def _mix(values: np.ndarray) -> np.ndarray:
    """Scramble 64-bit integers, one to one (the SplitMix64 finaliser)."""
    values = (values ^ (values >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> 27)) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> 31)


class _Seen:
    """A set of hashes at 8 bytes each: sorted runs, merged when they reach a like size."""

    def __init__(self) -> None:
        self._runs: list[np.ndarray] = []

    def add(self, hashes: np.ndarray) -> np.ndarray:
        """Add hashes, and return the positions of those met for the first time."""
        run, first = np.unique(hashes, return_index=True)
        for old in self._runs:
            new = old.take(np.searchsorted(old, run), mode="clip") != run
            run, first = run[new], first[new]
        while self._runs and len(self._runs[-1]) <= 2 * len(run):
            run = np.sort(np.concatenate([self._runs.pop(), run]), kind="stable")
        if len(run):
            self._runs.append(run)
        return np.sort(first)


class Sampler:
    """Takes batches of one domain's reviews, and keeps those that some fold may draw."""

    def __init__(
        self,
        folds: int = 10,
        seed: int = 0,
        train_size: int = TRAIN_SIZE,
        test_size: int = TEST_SIZE,
        keep_duplicates: bool = False,
    ) -> None:
        self.rows = 0
        self.duplicates = 0
        self.counts = np.zeros(len(STARS), np.int64)  #: the reviews to draw from, by star
        self._sizes = train_size, test_size
        self._keep_duplicates = keep_duplicates
        self._salts = np.random.SeedSequence(seed).generate_state(folds, np.uint64)
        self._quota = RATIO * (train_size // UNIT + test_size // UNIT)
        self._last = np.full((folds, len(STARS)), np.iinfo(np.uint64).max, np.uint64)
        self._seen = _Seen()
        self._kept: list[pd.DataFrame] = []

    def add(self, reviews: pd.DataFrame) -> None:
        """Take the next rows, with the columns `text` and `stars`."""
        keys = fingerprints(reviews.text.tolist())
        rows = self._seen.add(keys)
        self.duplicates += len(reviews) - len(rows)
        if self._keep_duplicates:
            rows = np.arange(len(reviews))
            keys = keys ^ _mix((self.rows + rows).astype(np.uint64))
        self.rows += len(reviews)
        keys, stars = keys[rows], reviews.stars.to_numpy()[rows] - 1
        self.counts += np.bincount(stars, minlength=len(STARS))
        wanted = (_mix(keys ^ self._salts[:, None]) <= self._last[:, stars]).any(axis=0)
        self._kept.append(reviews[["text", "stars"]].iloc[rows[wanted]].assign(key=keys[wanted]))
        if sum(map(len, self._kept[1:])) > len(self._kept[0]) // 4 + self._quota.sum():
            self._prune()

    def _queues(self, reviews: pd.DataFrame) -> list[list[np.ndarray]]:
        """Return the rows first in line, for each fold and star."""
        keys = reviews.key.to_numpy()
        groups = [np.flatnonzero(reviews.stars == star) for star in STARS]
        return [
            [
                rows[np.argsort(_mix(keys[rows] ^ salt))[:quota]]
                for rows, quota in zip(groups, self._quota, strict=True)
            ]
            for salt in self._salts
        ]

    def _prune(self) -> None:
        reviews = pd.concat(self._kept, ignore_index=True)
        wanted = np.zeros(len(reviews), bool)
        for fold, queues in enumerate(self._queues(reviews)):
            for star, rows in enumerate(queues):
                wanted[rows] = True
                if len(rows) == self._quota[star]:
                    last = reviews.key.to_numpy()[rows[-1:]]
                    self._last[fold, star] = _mix(last ^ self._salts[fold])[0]
        self._kept = [reviews[wanted]]

    def draw(self) -> tuple[pd.DataFrame, list[Split]]:
        """Return the reviews that the folds use, and each fold's rows among them."""
        train, test = (size // UNIT * RATIO for size in draw_sizes(self.counts, *self._sizes))
        reviews = pd.concat(self._kept, ignore_index=True)
        drawn = [
            Split(
                np.concatenate([queue[:n] for queue, n in zip(queues, train, strict=True)]),
                np.concatenate([q[n : n + m] for q, n, m in zip(queues, train, test, strict=True)]),
            )
            for queues in self._queues(reviews)
        ]
        used = np.unique(np.concatenate([rows for split in drawn for rows in split]))
        splits = [Split(*(np.searchsorted(used, rows) for rows in split)) for split in drawn]
        return reviews.iloc[used][["text", "stars"]].reset_index(drop=True), splits

    def sample(self) -> pd.DataFrame:
        """Return as many reviews of each star as a full-size draw takes, or all there are."""
        reviews = pd.concat(self._kept, ignore_index=True)
        rows = np.concatenate(self._queues(reviews)[0])
        return reviews.iloc[rows][["text", "stars"]].reset_index(drop=True)


def draw_folds(
    reviews: pd.DataFrame, folds: int = 10, seed: int = 0
) -> tuple[pd.DataFrame, list[Split]]:
    """Draw the article's folds from reviews in memory. See `Sampler.draw`."""
    sampler = Sampler(folds, seed)
    sampler.add(reviews)
    return sampler.draw()
