"""Seeded, balanced draws of training and test reviews, in one pass over any number of rows.

Each fold orders the reviews by its own hash of their text, and takes the first of each star.
That is a uniform draw, it does not depend on the order of the file, and a stream needs to
keep only the rows that are first so far.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from frequentiment.errors import InputError
from frequentiment.labels import STARS, stars_to_labels
from frequentiment.text.copies import fingerprints, letter_hashes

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


def label_ratio(counts: np.ndarray) -> np.ndarray:
    """Return the ratio that draws a file's two or three labels (1, 3 and 5 stars) equally."""
    present = counts > 0 if np.count_nonzero(counts) > 1 else np.isin(STARS, (1, 5))
    return present * (UNIT // present.sum())


def draw_sizes(
    counts: np.ndarray, train_size: int, test_size: int, ratio: np.ndarray = RATIO
) -> tuple[int, int]:
    """Return the training and test sizes that these counts of 1 to 5 stars allow."""
    counts, kinds, ratio = counts[ratio > 0], np.array(STARS)[ratio > 0], ratio[ratio > 0]
    units = int((counts // ratio).min())
    if units * UNIT < SMALLEST_DRAW:
        needed = ratio * SMALLEST_DRAW // UNIT
        names = [f"with {star} star{'s' * (star > 1)}" for star in STARS]
        have = "1 to 5 stars"
        if len(kinds) < len(STARS):
            names = stars_to_labels(kinds).tolist()
            have = " / ".join(names)
        short = zip(needed - counts, names, strict=True)
        raise InputError(
            f"Too few reviews for a balanced draw: {have} have "
            f"{' / '.join(map(str, counts))} and need {' / '.join(map(str, needed))}. Add "
            + ", ".join(f"{more} {name}" for more, name in short if more > 0)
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
        labels: bool = False,
    ) -> None:
        self.labels = labels  #: whether the stars stand for labels
        self.rows = 0
        self.duplicates = 0
        self.counts = np.zeros(len(STARS), np.int64)  #: the reviews to draw from, by star
        self._sizes = train_size, test_size
        self._keep_duplicates = keep_duplicates
        self._salts = np.random.SeedSequence(seed).generate_state(folds, np.uint64)
        most = UNIT // 2 * np.array([1, 0, 1, 0, 1]) if labels else RATIO
        self._quota = most * (train_size // UNIT + test_size // UNIT)
        # The place of the last row in each full queue. A row behind it can never be drawn.
        self._last = np.full((folds, len(STARS)), np.iinfo(np.uint64).max, np.uint64)
        self._seen = _Seen()
        self._kept: list[pd.DataFrame] = []
        self._fresh = 0  # rows kept since those that fell behind were last dropped

    def add(self, reviews: pd.DataFrame) -> None:
        """Take the next rows, with the columns `text`, `stars` and, if known, `row`."""
        texts = reviews.text.tolist()
        keys, rows = letter_hashes(texts), self._seen.add(fingerprints(texts))
        self.duplicates += len(reviews) - len(rows)
        if self._keep_duplicates:
            rows = np.arange(len(reviews))
            keys = keys ^ _mix((self.rows + rows).astype(np.uint64))
        self.rows += len(reviews)
        keys, stars = keys[rows], reviews.stars.to_numpy()[rows] - 1
        self.counts += np.bincount(stars, minlength=len(STARS))
        wanted = (_mix(keys ^ self._salts[:, None]) <= self._last[:, stars]).any(axis=0)
        columns = reviews.filter(["row", "text", "stars"])
        self._kept.append(columns.iloc[rows[wanted]].assign(key=keys[wanted]))
        self._fresh += int(wanted.sum())
        if self._fresh > 2 * self._quota.sum():
            self._keep(np.concatenate([rows for queues in self._queues() for rows in queues]))

    def _queues(self) -> list[list[np.ndarray]]:
        """Return the kept rows that are first in line, for each fold and star."""
        keys, stars = (np.concatenate([part[c] for part in self._kept]) for c in ("key", "stars"))
        groups = [np.flatnonzero(stars == star) for star in STARS]
        queues: list[list[np.ndarray]] = [[] for _ in self._salts]
        for fold, salt in enumerate(self._salts):
            for star, (rows, quota) in enumerate(zip(groups, self._quota, strict=True)):
                places = _mix(keys[rows] ^ salt)
                first = np.argsort(places)[:quota]
                queues[fold].append(rows[first])
                if len(first) == quota > 0:
                    self._last[fold, star] = places[first[-1]]
        return queues

    def _parts(self, rows: np.ndarray) -> Iterator[pd.DataFrame]:
        """Yield some of the kept rows, a part at a time, since joining parts copies their texts."""
        wanted, start = np.isin(np.arange(sum(map(len, self._kept))), rows), 0
        for part in self._kept:
            yield part[wanted[start : start + len(part)]]
            start += len(part)

    def _keep(self, rows: np.ndarray) -> None:
        for number, part in enumerate(self._parts(rows)):
            self._kept[number] = part
        self._fresh = 0

    def draw(self) -> tuple[pd.DataFrame, list[Split]]:
        """Return the reviews that the folds use, and each fold's rows among them."""
        ratio = label_ratio(self.counts) if self.labels else RATIO
        sizes = draw_sizes(self.counts, *self._sizes, ratio)
        train, test = (size // UNIT * ratio for size in sizes)
        drawn = []
        for salt, queues in zip(self._salts, self._queues(), strict=True):
            first = [queue[:n] for queue, n in zip(queues, train, strict=True)]
            after = [queue[n : n + m] for queue, n, m in zip(queues, train, test, strict=True)]
            # Shuffled, so that a test review's place says nothing of its stars.
            tested = np.random.default_rng(salt).permutation(np.concatenate(after))
            drawn.append(Split(np.concatenate(first), tested))
        used = np.unique(np.concatenate([rows for split in drawn for rows in split]))
        splits = [Split(*(np.searchsorted(used, rows) for rows in split)) for split in drawn]
        return pd.concat(self._parts(used), ignore_index=True).drop(columns="key"), splits

    def sample(self) -> pd.DataFrame:
        """Return as many reviews of each star as a full-size draw takes, or all there are."""
        reviews = pd.concat(self._parts(np.concatenate(self._queues()[0])))
        return reviews.sort_values("key", ignore_index=True).drop(columns="key")


def draw_folds(
    reviews: pd.DataFrame, folds: int = 10, seed: int = 0
) -> tuple[pd.DataFrame, list[Split]]:
    """Draw the article's folds from reviews in memory. See `Sampler.draw`."""
    sampler = Sampler(folds, seed)
    sampler.add(reviews)
    return sampler.draw()
