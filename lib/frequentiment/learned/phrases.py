"""Finding the few phrases of a text that do most to decide its verdict.

Terms overlap, so each one's weights are first shared among its words. A phrase is then a short
run of words with a large sum. It crosses no punctuation, and keeps a negation whole.
"""

from typing import NamedTuple

import numpy as np

from frequentiment.learned.compiling import compiled
from frequentiment.learned.lexicon import Lexicon
from frequentiment.learned.matching import OPINION, Index, find, length_factor
from frequentiment.learned.terms import KEYS_PER_TOKEN, extent, text_keys
from frequentiment.learned.texts import Batch
from frequentiment.learned.tokeniser import Scanned, is_punctuation, make_room, scan

_LONGEST = 4  # words; a negation with its scope counts as one
_BREVITY = 0.9  # what each further word multiplies a phrase's strength by
_FAINT = 0.15  # a phrase with less than this share of the first one's strength is left out


class Phrase(NamedTuple):
    """Some words of a text, and what they add to its two scores."""

    text: str
    score: float
    mixed: float


@compiled()
def _best_run(
    scanned: Scanned, count: int, shares: np.ndarray, free: np.ndarray
) -> tuple[int, int, float]:
    """Return the strongest free run with an opinion: its first and last token, and strength."""
    negated, starts = scanned.negated, scanned.starts
    best = 0, 0, 0.0
    for first in range(1, count + 1):
        if negated[first] or (first > 1 and starts[first] == starts[first - 1]):
            continue
        polarity = mixed = opinion = 0.0
        last, words, discount = first, 0, 1.0
        while words < _LONGEST and last <= count and free[last]:
            polarity, mixed = polarity + shares[last, 0], mixed + shares[last, 1]
            opinion += shares[last, 2]
            if not negated[last + 1] and starts[last + 1] != starts[last]:
                strength = discount * np.sqrt(polarity**2 + max(mixed, 0) ** 2)
                if opinion and strength > best[2]:
                    best = first, last, strength
                words, discount = words + 1, discount * _BREVITY
            last += 1
    return best


@compiled()
def _find_phrases(
    data: np.ndarray,
    offsets: np.ndarray,
    rules: int,
    index: Index,
    weights: np.ndarray,
    evidence: np.ndarray,
    most: int,
) -> tuple[np.ndarray, np.ndarray]:
    """Return each text's phrases as byte ranges, which are empty past the last, and their sums."""
    texts, scanned = len(offsets) - 1, make_room(offsets)
    ranges, sums = np.zeros((texts, most, 2), np.int64), np.zeros((texts, most, 2))
    keys = np.empty(KEYS_PER_TOKEN * len(scanned.codes), np.uint64)
    shares, free = np.empty((len(scanned.codes), 3)), np.empty(len(scanned.codes), np.bool_)
    last_seen = np.full(len(weights), -1, np.int32)
    for row in range(texts):
        text = data[offsets[row] : offsets[row + 1]]
        count = scan(text, rules, scanned)
        for at in range(count + 2):
            shares[at, 0] = shares[at, 1] = shares[at, 2] = 0
            free[at] = 0 < at <= count and not is_punctuation(text, scanned, at)
        for position, key in enumerate(text_keys(text, rules, scanned, count, keys)):
            term = find(index, key)
            if term < 0 or last_seen[term] == row:
                continue
            last_seen[term] = row
            first, length, _ = extent(position, count)
            words = 0
            for at in range(first, first + length):
                words += free[at]
            for at in range(first, first + length):
                if free[at]:
                    shares[at, 0] += weights[term, 0] / words
                    shares[at, 1] += weights[term, 1] / words
                    shares[at, 2] += evidence[term] & OPINION
        least = 0.0
        for place in range(most):
            first, last, strength = _best_run(scanned, count, shares, free)
            if strength <= least:
                break
            least = max(least, _FAINT * strength)
            ranges[row, place, 0] = offsets[row] + scanned.starts[first]
            ranges[row, place, 1] = offsets[row] + scanned.stops[last]
            for at in range(first, last + 1):
                free[at] = False
                sums[row, place, 0] += shares[at, 0] * length_factor(count)
                sums[row, place, 1] += shares[at, 1] * length_factor(count)
    return ranges, sums


def chief_phrases(lexicon: Lexicon, batch: Batch, most: int) -> list[dict[tuple[int, int], Phrase]]:
    """Return each text's chief phrases by their ranges in the batch, the strongest first."""
    ranges, sums = _find_phrases(
        batch.data,
        batch.offsets,
        lexicon.rules,
        lexicon.index,
        lexicon.weights,
        lexicon.evidence,
        most,
    )
    data, found = batch.data.data, ranges[..., 1] > 0
    phrases: list[dict[tuple[int, int], Phrase]] = [{} for _ in range(len(ranges))]
    columns = np.nonzero(found)[0], *ranges[found].T, *sums[found].T
    for row, start, stop, score, mixed in zip(*(it.tolist() for it in columns), strict=True):
        words = " ".join(str(data[start:stop], "utf-8").split())
        phrases[row][start, stop] = Phrase(words, score, mixed)
    return phrases
