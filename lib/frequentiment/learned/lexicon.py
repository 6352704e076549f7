"""A learned lexicon: its terms, their numbers, and how they score a text."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from frequentiment.learned.matching import build_index, sum_weights, sum_weights_once
from frequentiment.learned.terms import parse_terms, unmarked
from frequentiment.learned.texts import Batch, clean
from frequentiment.learned.tokeniser import NEGATION_SCOPE, PUNCTUATION
from frequentiment.text.arrays import encode

#: What a text's polarity (first row) and mixed score add to each class's logit.
LOADINGS = np.array([[-1.0, 0.0, 1.0], [0.0, 1.0, 0.0]])
#: The bias of a class that had no training review. No score can make up for it.
NEVER = -1000.0


def short_hashes(fingerprints: np.ndarray) -> np.ndarray:
    """Cut fingerprints to the 32 bits that a lexicon keeps of each training review."""
    return fingerprints.astype(np.uint32)


@dataclass(eq=False)
class Lexicon:
    """Everything that a lexicon file holds."""

    terms: list[str]
    weights: np.ndarray  #: each term's polarity and mixed weight
    frequencies: np.ndarray  #: the share of reviews that hold each term
    bias: np.ndarray  #: each class's logit before any term is found
    negation: bool = True
    seen: np.ndarray = field(default_factory=lambda: np.empty(0, np.uint32))  #: sorted hashes
    about: dict[str, Any] = field(default_factory=dict)
    notice: str = ""  #: terms of use, which pass to any lexicon built on this one

    def __post_init__(self) -> None:
        self.keys = parse_terms(self.terms)
        self.index = build_index(self.keys, np.argsort(-self.frequencies))
        self.scope = NEGATION_SCOPE if self.negation else 0
        bodies = pa.array([unmarked(term) for term in self.terms], pa.string())
        bare = pc.match_substring_regex(bodies, f"^ *([{PUNCTUATION}]( +|$))+$")
        self.worded = ~bare.to_numpy(zero_copy_only=False)  # more than punctuation

    def scores(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """Return each text's polarity and mixed score, and its number of distinct terms."""
        return sum_weights(*batch, self.scope, self.index, self.weights, self.worded)

    def classify_batch(self, batch: Batch) -> np.ndarray:
        """Return the likeliest class (0 to 2) of each text."""
        return self.logits(self.scores(batch)[0]).argmax(axis=1)

    def classify(self, text: str) -> int:
        """Return the likeliest class of one text, sooner than a batch of one would."""
        polarity, mixed = sum_weights_once(
            encode(clean(text)), self.scope, self.index, self.weights, self.worded
        )
        negative, neutral, positive = self.bias.tolist()
        logits = [negative - polarity, neutral + mixed, positive + polarity]
        return logits.index(max(logits))

    def logits(self, scores: np.ndarray) -> np.ndarray:
        """Turn scores into the logits of negative, neutral and positive."""
        return scores.dot(LOADINGS) + self.bias

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        """Turn scores into the probabilities of the three classes."""
        logits = self.logits(scores)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def has_seen(self, fingerprints: np.ndarray) -> np.ndarray:
        """Tell which of these texts the lexicon, or a prior of it, was trained on."""
        if not len(self.seen):
            return np.zeros(len(fingerprints), bool)
        hashes = short_hashes(fingerprints)
        return self.seen.take(np.searchsorted(self.seen, hashes), mode="clip") == hashes
