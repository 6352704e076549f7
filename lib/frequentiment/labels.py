"""Stars, the three classes (Table 1), and the measures of a prediction.

Inside the library a class is its *polarity*: -1, 0 or 1.
"""

import numpy as np
from numpy.typing import ArrayLike

from frequentiment.errors import InputError

CLASSES = np.array(["negative", "neutral", "positive"])
STARS = (1, 2, 3, 4, 5)
MEASURES = ("accuracy", "precision", "recall", "f_measure")

_STARS_OF = {"negative": 1, "neutral": 3, "positive": 5} | {star: star for star in STARS}


def as_stars(ratings: ArrayLike) -> np.ndarray:
    """Check what `fit` was given, and return stars. The labels count as 1, 3 and 5 stars."""
    values = np.asarray(ratings, dtype=object)
    if values.ndim != 1:
        raise InputError(f"Expected one rating per review, but got shape {values.shape}.")
    try:
        return np.array([_STARS_OF[value] for value in values], dtype=np.int8)
    except KeyError as error:
        raise InputError(
            f"A rating must be 1 to 5 stars, or one of {', '.join(CLASSES)}; got {error}."
        ) from None


def polarity(stars: np.ndarray) -> np.ndarray:
    """Map 1 and 2 stars to -1, 3 stars to 0, and 4 and 5 stars to 1."""
    return np.sign(np.asarray(stars, dtype=np.int8) - 3)


def label_polarity(labels: np.ndarray) -> np.ndarray:
    """Map "negative", "neutral" and "positive" to -1, 0 and 1."""
    return np.searchsorted(CLASSES, labels) - 1


def confusion(truth: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Count pairs of polarities: true classes in rows, predicted ones in columns."""
    cells = 3 * (truth.astype(np.intp) + 1) + predicted.astype(np.intp) + 1
    return np.bincount(cells, minlength=9).reshape(3, 3)


def class_f(counts: np.ndarray) -> np.ndarray:
    """Return each class's F-measure from a confusion matrix, or from a stack of them."""
    hits = np.diagonal(counts, axis1=-2, axis2=-1)
    return 2 * hits / np.maximum(counts.sum(axis=-1) + counts.sum(axis=-2), 1)


def measures(truth: np.ndarray, predicted: np.ndarray) -> dict[str, float]:
    """Return accuracy, and the macro averages of precision, recall and F-measure."""
    counts = confusion(truth, predicted)
    hits = np.diag(counts)
    return {
        "accuracy": float(hits.sum() / counts.sum()),
        "precision": float(np.mean(hits / np.maximum(counts.sum(axis=0), 1))),
        "recall": float(np.mean(hits / np.maximum(counts.sum(axis=1), 1))),
        "f_measure": float(class_f(counts).mean()),
    }
