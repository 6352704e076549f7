"""A learned lexicon: its terms, their numbers, and how they score a text."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from frequentiment.errors import InputError
from frequentiment.learned.cleaning import clean
from frequentiment.learned.matching import (
    OPINION,
    WORDED,
    build_index,
    length_factor,
    locate,
    sum_weights,
    sum_weights_once,
)
from frequentiment.learned.terms import read_terms
from frequentiment.learned.texts import Batch
from frequentiment.learned.tokeniser import make_room, scan
from frequentiment.text.arrays import encode

MAX_TERMS = 60_000  #: by default, and in the ready-made lexicon
#: What a text's polarity (first row) and mixed score add to each class's logit.
LOADINGS = np.array([[-1.0, 0.0, 1.0], [0.0, 1.0, 0.0]])
#: The bias of a class that had no training review. No score can make up for it.
NEVER = -1000.0


def short_hashes(fingerprints: np.ndarray) -> np.ndarray:
    """Cut fingerprints to the 32 bits that a lexicon keeps of each training review."""
    return fingerprints.astype(np.uint32)


def among(fingerprints: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    """Tell which fingerprints are among some sorted `short_hashes`."""
    if not len(hashes):
        return np.zeros(len(fingerprints), bool)
    wanted = short_hashes(fingerprints)
    return hashes.take(np.searchsorted(hashes, wanted), mode="clip") == wanted


def _no_hashes() -> np.ndarray:
    return np.empty(0, np.uint32)


@dataclass(eq=False)
class Lexicon:
    """Everything that a lexicon file holds."""

    terms: list[str]
    weights: np.ndarray  #: each term's polarity and mixed weight
    frequencies: np.ndarray  #: the share of reviews that hold each term
    opinion: np.ndarray  #: False for a term that counts only in a text with an opinion term
    bias: np.ndarray  #: each class's logit before any term is added
    no_opinion: np.ndarray  #: each class's logit for a text that scores 0
    rules: int  #: how texts are read; see `grammar`
    seen: np.ndarray = field(default_factory=_no_hashes)  #: of public training reviews, sorted
    private: np.ndarray = field(default_factory=_no_hashes)  #: of the other training reviews
    remembers: bool = False  #: whether those hashes cover every training review
    about: dict[str, Any] = field(default_factory=dict)
    notice: str = ""  #: terms of use, which pass to any lexicon built on this one

    def __post_init__(self) -> None:
        self.keys, worded, skipped = read_terms(self.terms, self.rules)
        for at in np.flatnonzero(skipped):
            raise InputError(
                f"The term {self.terms[at]!r} holds a word for who someone is, which this lexicon "
                'skips. Remove the term, or set "skip_identity" to false.'
            )
        self.index = build_index(self.keys)
        self.evidence = (worded * (WORDED + OPINION * self.opinion)).astype(np.uint8)
        # For scoring, the commonest terms lie together, so that they stay in the processor's cache.
        order = np.argsort(-self.frequencies, kind="stable")
        self._tables = build_index(self.keys[order]), self.weights[order], self.evidence[order]

    def scores(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """Return each text's polarity and mixed score, and its number of distinct terms."""
        return sum_weights(batch.data, batch.offsets, self.rules, *self._tables)

    def contributions(self, batch: Batch) -> tuple[np.ndarray, np.ndarray, float]:
        """Return the terms that count in one text, their tokens' byte ranges, and its factor."""
        done = np.zeros(len(self.terms), bool)
        found, _, _, ranges, _ = locate(*batch, self.rules, self.index, done)
        counted = len(found) if np.any(self.evidence[found] & OPINION) else 0
        tokens = scan(batch.data[slice(*batch.offsets)], self.rules, make_room(batch.offsets))
        return found[:counted], ranges[:counted], length_factor(tokens)

    def classify_batch(self, batch: Batch) -> np.ndarray:
        """Return the likeliest class (0 to 2) of each text."""
        return self.logits(self.scores(batch)[0]).argmax(axis=1)

    def classify(self, text: str) -> int:
        """Return the likeliest class of one text, faster than a batch of one would."""
        polarity, mixed = sum_weights_once(encode(clean(text)), self.rules, *self._tables)
        negative, neutral, positive = (self.bias if polarity or mixed else self.no_opinion).tolist()
        logits = [negative - polarity, neutral + mixed, positive + polarity]
        return logits.index(max(logits))

    def biases(self, scores: np.ndarray) -> np.ndarray:
        """Return the three biases that apply to each text."""
        return np.where((scores[:, :1] != 0) | (scores[:, 1:] != 0), self.bias, self.no_opinion)

    def logits(self, scores: np.ndarray) -> np.ndarray:
        """Turn scores into the logits of negative, neutral and positive."""
        return scores.dot(LOADINGS) + self.biases(scores)

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Turn scores into the probabilities of the three classes."""
        logits = self.logits(scores)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def has_seen(self, fingerprints: np.ndarray) -> np.ndarray:
        """Tell which of these texts the lexicon, or a prior of it, is known to have seen."""
        return among(fingerprints, self.seen) | among(fingerprints, self.private)
