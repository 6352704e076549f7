"""Semantic orientation from seed words (section 4.1; Turney and Littman, 2003)."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

POSITIVE_SEEDS = ("good", "nice", "excellent", "positive", "fortunate", "correct", "superior")
NEGATIVE_SEEDS = ("bad", "nasty", "poor", "negative", "unfortunate", "wrong", "inferior")
PMI_THRESHOLD = 1.1
LSA_THRESHOLD = 0.1
LSA_DIMENSIONS = 150


def seed_signs(words: Iterable[str]) -> np.ndarray:
    """Return 1 for each positive seed among the words, -1 for each negative one, else 0."""
    signs = dict.fromkeys(POSITIVE_SEEDS, 1) | dict.fromkeys(NEGATIVE_SEEDS, -1)
    return np.array([signs.get(word, 0) for word in words])


def so_pmi(counts: sparse.csr_array, signs: np.ndarray) -> np.ndarray:
    """Return each word's SO-PMI (Eq. 10 and 11), from a reviews-by-words matrix.

    Two words co-occur when one review holds both, and count as co-occurring at least once.
    """
    presence, seeds = counts.sign(), np.flatnonzero(signs)
    reviews = presence.sum(axis=0).astype(float)
    together = np.maximum((presence.T @ presence[:, seeds]).toarray(), 1.0)
    return np.log2(together * counts.shape[0] / np.outer(reviews, reviews[seeds])) @ signs[seeds]


def so_lsa(
    counts: sparse.csr_array, signs: np.ndarray, dimensions: int = LSA_DIMENSIONS, seed: int = 0
) -> np.ndarray:
    """Return each word's SO-LSA (Eq. 12): its cosines with the seeds in a reduced TF-IDF space."""
    tfidf = TfidfTransformer().fit_transform(counts)
    _, weights, axes = randomized_svd(tfidf, dimensions, n_iter=5, random_state=seed)
    vectors = normalize(axes.T * weights)
    return vectors @ (signs @ vectors)
