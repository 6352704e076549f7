"""Training reviews as a sparse matrix of the terms that they hold."""

import re
from typing import Any

import numpy as np
import pandas as pd

from frequentiment.learned.compiling import compiled
from frequentiment.learned.descent import tally
from frequentiment.learned.lexicon import Lexicon
from frequentiment.learned.matching import build_index, impersonal_keys, list_terms, locate
from frequentiment.learned.terms import NEGATED
from frequentiment.learned.texts import map_batches, strings_of
from frequentiment.learned.tokeniser import spell

#: A new term must occur in this many different reviews, so that no one's details become terms.
MIN_REVIEWS, MIN_REVIEWS_OF_FEW = 5, 3
FEW_REVIEWS = 500

_REVIEWS_PER_MINIMUM = 40_000  # in a large corpus, the minimum is one review in this many
_STOCK_PHRASE = 25  # equal texts this short are taken to come from different people,
_DIGITS = re.compile(r"\d\d")  # unless they hold a number, which may be a telephone's
_IMPERSONAL_SHARE = 0.3  # of a term's uses, this many must not be written as names are
_SURVEY_BYTES = 120_000_000  # candidate terms are sought in about this much text


def _repeated(keys: np.ndarray, times: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the keys that occur at least so many times, and how often. Sorts `keys` in place."""
    keys.sort()
    later = keys[times - 1 :]
    repeated, counts = np.unique(later[later == keys[: len(later)]], return_counts=True)
    return repeated, counts + times - 1


@compiled()
def _renumber(terms: np.ndarray, offsets: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Give terms new numbers and drop those with -1. Changes `terms` and `offsets` in place."""
    size = start = 0
    for row in range(1, len(offsets)):
        for term in terms[start : offsets[row]]:
            terms[size] = numbers[term]
            size += numbers[term] >= 0
        start, offsets[row] = offsets[row], size
    return terms[:size]


class Corpus:
    """Reviews and their candidate terms: those of the prior first, then the new ones.

    Review i holds the terms ``terms[offsets[i] : offsets[i + 1]]``, each once.
    """

    terms: np.ndarray
    offsets: np.ndarray

    def __init__(
        self, column: Any, fingerprints: np.ndarray, rules: int, prior: Lexicon | None, jobs: int
    ) -> None:
        self._batches = map_batches(lambda batch: batch, column, jobs)
        self.fingerprints, self.rules = fingerprints, rules
        self._known = prior.terms if prior else []

        stock = []
        for texts in map(strings_of, self._batches):
            stock += [len(text) <= _STOCK_PHRASE and not _DIGITS.search(text) for text in texts]
        #: The reviews that count towards `min_reviews`: a later copy does not.
        self.originals = np.flatnonzero(
            ~pd.Index(fingerprints).duplicated() | np.array(stock, bool)
        )
        least = MIN_REVIEWS if len(self.originals) >= FEW_REVIEWS else MIN_REVIEWS_OF_FEW
        self.min_reviews = max(least, len(self.originals) // _REVIEWS_PER_MINIMUM)

        keys, impersonal = self._survey()
        self._keys = pd.unique(np.concatenate([prior.keys, keys])) if prior else keys
        self.width = len(self._keys)
        self._list_terms()

        #: How many of the `originals` hold each term.
        self.holders = self.count(self.originals, np.zeros(len(fingerprints), np.int8))[:, 0]
        impersonal = pd.Series(impersonal, keys).reindex(self._keys, fill_value=0).to_numpy()
        #: Whether each term may get weights of its own: it is common, and no name or number.
        self.learnable = (self.holders >= self.min_reviews) & (
            impersonal >= _IMPERSONAL_SHARE * self.holders
        )
        self._keep(self.learnable | (np.arange(self.width) < len(self._known)))

    def count(
        self,
        rows: np.ndarray,
        groups: np.ndarray,
        amounts: np.ndarray | None = None,
        width: int = 1,
    ) -> np.ndarray:
        """Sum, for each term and each of `width` groups, the amounts of the rows that hold it."""
        amounts = np.ones(len(rows)) if amounts is None else amounts[rows]
        totals = np.zeros((self.width, width))
        return tally(self.terms, self.offsets, rows, groups[rows], amounts, totals)

    def _keep(self, kept: np.ndarray) -> None:
        """Drop the terms that are not marked, which must be new ones, and renumber the rest."""
        self._keys, self.holders, self.learnable = (
            self._keys[kept],
            self.holders[kept],
            self.learnable[kept],
        )
        self.width = len(self._keys)
        self.terms = _renumber(self.terms, self.offsets, np.where(kept, kept.cumsum() - 1, -1))

    def _survey(self) -> tuple[np.ndarray, np.ndarray]:
        """Return the keys that may reach `min_reviews`, and how often they are not in a name."""
        sizes = np.concatenate([np.diff(batch.offsets) for batch in self._batches])
        stride = 1 + int(sizes[self.originals].sum()) // _SURVEY_BYTES
        rows, first = self.originals[::stride], 0
        keys = bytearray()  # grows in place, where joining arrays would hold everything twice
        for batch in self._batches:
            stop = first + len(batch.offsets) - 1
            inside = rows[(first <= rows) & (rows < stop)] - first
            keys += impersonal_keys(*batch, self.rules, inside).data
            first = stop
        times = max(MIN_REVIEWS_OF_FEW, self.min_reviews // stride)
        repeated, counts = _repeated(np.frombuffer(keys, np.uint64), times)
        return repeated, counts * stride

    def _list_terms(self) -> None:
        index, terms = build_index(self._keys), bytearray()
        counts, factors = [np.zeros(1, np.int64)], []
        for batch in self._batches:
            found, sizes, scales = list_terms(*batch, self.rules, index)
            terms += found.data
            counts.append(sizes)
            factors.append(scales)
        self.terms = np.frombuffer(terms, np.uint32)
        self.offsets, self.factors = np.concatenate(counts).cumsum(), np.concatenate(factors)

    def spell(self, terms: np.ndarray) -> list[str]:
        """Write out some terms, from the first place where each is found."""
        new = terms[terms >= len(self._known)]
        index, done = build_index(self._keys[new]), np.zeros(len(new), bool)
        written = dict(enumerate(self._known))
        for batch in self._batches:
            if done.all():
                break
            found, negated, codes, ranges, stems = locate(*batch, self.rules, index, done)
            distinct, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
            places = zip(distinct, ranges.reshape(-1, 2)[first].tolist(), strict=True)
            words = [
                spell(code, batch.data[start:stop].tobytes()) for code, (start, stop) in places
            ]
            tokens = np.array(words, object)[inverse]
            for at in np.flatnonzero(stems):
                start, stop = ranges[at, 0]
                tokens[at, 0] = (
                    spell(np.uint64(0), batch.data[start:stop].tobytes())[: stems[at]] + "*"
                )
            parts = np.column_stack([np.where(negated, NEGATED, ""), tokens])
            phrases = (" ".join(term).strip() for term in parts.tolist())
            written.update(zip(new[found].tolist(), phrases, strict=True))
        return [written[term] for term in terms.tolist()]
