"""Stars, the three classes (Table 1), and the measures of a prediction.

Inside the library a class is its *polarity*: -1, 0 or 1. A label counts as 1, 3 or 5 stars.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy import pandas as pd

from frequentiment.errors import InputError

CLASSES = np.array(["negative", "neutral", "positive"])
STARS = (1, 2, 3, 4, 5)
MEASURES = ("accuracy", "precision", "recall", "f_measure")

_WORDS = {"negative": 1, "neutral": 3, "positive": 5}
# The first that holds all the numbers applies. Meta-estimators pass labels on as 0, 1 and 2.
_NUMBERS = ({star: star for star in STARS}, {0: 1, 1: 5}, {0: 1, 1: 3, 2: 5}, {-1: 1, 0: 3, 1: 5})


def _are_called_stars(ratings: ArrayLike) -> bool:
    """Tell a column with "star" in its name, or an array that `read_ratings` has returned."""
    if isinstance(ratings, np.ndarray):
        return ratings.dtype == np.int8
    return "star" in str(getattr(ratings, "name", "")).casefold()


def read_ratings(ratings: ArrayLike, sure: bool = False) -> tuple[np.ndarray, np.ndarray]:
    """Return the stars of some stars or labels, and the three classes as those spell them.

    Just 1 and 2, or 1, 2 and 3, could be either, and are refused unless the caller is `sure`.

    >>> read_ratings(["Positive", "Negative"])
    (array([5, 1], dtype=int8), array(['Negative', 'neutral', 'Positive'], dtype='<U8'))
    """
    values = np.asarray(ratings, dtype=None if hasattr(ratings, "dtype") else object)
    if values.ndim != 1:
        raise InputError(f"Expected one rating per review, but got shape {values.shape}.")
    codes, found = pd.factorize(values, use_na_sentinel=False)
    distinct = found.tolist()
    if set(distinct) in ({1, 2}, {1, 2, 3}) and not (sure or _are_called_stars(ratings)):
        raise InputError(
            f"The numbers 1 to {len(distinct)} could be stars or labels. If they are labels, "
            "lowest for negative, subtract 1. If they are stars, pass `stars_to_labels(y)`, "
            "or a column named 'stars'."
        )
    numbers = {value for value in distinct if not isinstance(value, str)}
    scale = next((each for each in _NUMBERS if numbers <= each.keys()), _NUMBERS[0])
    stars: dict[Any, int] = {}
    for value in distinct:
        star = _WORDS.get(value.strip().casefold()) if isinstance(value, str) else scale.get(value)
        if star is None:
            raise InputError(
                f"A rating must be 1 to 5 stars, one of {', '.join(CLASSES)}, or 0 and 1 for "
                f"negative and positive; got {value!r}."
            )
        stars[value] = star
    spelt, names = {star: value for value, star in stars.items()}, CLASSES
    if not numbers and len(spelt) == len(stars):
        names = np.array([spelt.get(star, word) for word, star in _WORDS.items()])
    elif scale is not _NUMBERS[0] and len(numbers) == len(stars):
        names = np.array([spelt.get(star, distinct[0]) for star in _WORDS.values()])
    return np.array(list(stars.values()), np.int8)[codes], names


def as_stars(ratings: ArrayLike) -> np.ndarray:
    """Check some stars or labels, and return stars."""
    return read_ratings(ratings)[0]


def polarity(stars: ArrayLike) -> np.ndarray:
    """Map 1 and 2 stars to -1, 3 stars to 0, and 4 and 5 stars to 1."""
    return np.sign(np.asarray(stars, dtype=np.int8) - 3)


def stars_to_labels(stars: ArrayLike) -> np.ndarray:
    """Return "negative" for 1 and 2 stars, "neutral" for 3, and "positive" for 4 and 5.

    Examples
    --------
    >>> stars_to_labels([1, 3, 4]).tolist()
    ['negative', 'neutral', 'positive']
    """
    return CLASSES[label_polarity(stars) + 1]


def label_polarity(labels: ArrayLike) -> np.ndarray:
    """Map "negative", "neutral" and "positive", or their stars, to -1, 0 and 1."""
    return polarity(read_ratings(labels, sure=True)[0])


def confusion(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Count pairs of polarities: true classes in rows, predicted ones in columns."""
    cells = 3 * (truth.astype(np.intp) + 1) + predicted.astype(np.intp) + 1
    return np.bincount(cells, minlength=9).reshape(3, 3)


def class_f(counts: np.ndarray) -> np.ndarray:
    """Return each class's F-measure from a confusion matrix, or from a stack of them."""
    hits = np.diagonal(counts, axis1=-2, axis2=-1)
    return 2 * hits / np.where(hits > 0, counts.sum(axis=-1) + counts.sum(axis=-2), 1)


def measures(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Return accuracy, and precision, recall and F-measure as means over the true classes."""
    counts = confusion(truth, predicted)
    hits, present = np.diag(counts), counts.any(axis=1)
    return {
        "accuracy": float(hits.sum() / counts.sum()),
        "precision": float(np.mean(hits / np.maximum(counts.sum(axis=0), 1), where=present)),
        "recall": float(np.mean(hits / np.maximum(counts.sum(axis=1), 1), where=present)),
        "f_measure": float(class_f(counts).mean(where=present)),
    }


def macro_f(ratings: ArrayLike, predicted: ArrayLike) -> float:
    """Return the macro F-measure of some predictions. Either side may be stars or labels.

    Examples
    --------
    >>> macro_f([1, 2, 5], ["negative", "negative", "positive"])
    1.0
    """
    sides = [np.asarray(side, dtype=object) for side in (ratings, predicted)]
    if sides[0].shape != sides[1].shape:
        raise InputError(f"Got {sides[0].size} ratings but {sides[1].size} predictions.")
    stars, _ = read_ratings(np.concatenate(sides), sure=_are_called_stars(ratings))
    return measures(*np.split(polarity(stars), 2))["f_measure"]


def macro_f_scorer(estimator: Any, X: Any, y: ArrayLike) -> float:
    """Score by `macro_f`. Give this as `scoring` to scikit-learn, whose own takes no stars."""
    return macro_f(y, estimator.predict(X))
