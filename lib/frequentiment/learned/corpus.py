"""Training reviews as a sparse matrix of the terms that they hold."""

import re
from typing import Any

import numpy as np
import pandas as pd

from frequentiment.learned.lexicon import Lexicon
from frequentiment.learned.matching import all_keys, build_index, list_terms, locate
from frequentiment.learned.terms import NEGATED
from frequentiment.learned.texts import fingerprint_column, map_batches, strings_of
from frequentiment.learned.tokeniser import code_of, spell

#: A new term must occur in this many different reviews, so that no one's details become terms.
MIN_REVIEWS = 3

_REVIEWS_PER_MINIMUM = 40_000  # in a large corpus, the minimum is one review in this many
_STOCK_PHRASE = 25  # equal texts this short are taken to come from different people,
_DIGITS = re.compile(r"\d\d")  # unless they hold a number, which may be a telephone's
_EMOJI = [code_of(chr(point)) for point in (*range(0x2600, 0x27C0), *range(0x1F300, 0x1FB00))]
_SURVEY_BYTES = 120_000_000  # candidate terms are sought in about this much text


def _repeated(keys: np.ndarray, times: int) -> np.ndarray:
    """Return the keys that occur at least so many times. Sorts `keys` in place."""
    keys.sort()
    later = keys[times - 1 :]
    return pd.unique(later[later == keys[: len(later)]])


class Corpus:
    """Reviews and their candidate terms: those of the prior first, then the new ones.

    Review i holds the terms ``terms[offsets[i] : offsets[i + 1]]``, each once.
    """

    def __init__(self, column: Any, scope: int, prior: Lexicon | None, jobs: int) -> None:
        self._batches = map_batches(lambda batch: batch, column, jobs)
        self._scope, self._known = scope, prior.terms if prior else []

        sizes = np.concatenate([np.diff(batch.offsets) for batch in self._batches])
        stock = []
        for texts in map(strings_of, self._batches):
            stock += [len(text) <= _STOCK_PHRASE and not _DIGITS.search(text) for text in texts]
        self.fingerprints = fingerprint_column(column)
        #: Whether each review counts towards `min_reviews`: a later copy does not.
        self.original = ~pd.Index(self.fingerprints).duplicated() | np.array(stock, bool)
        self.min_reviews = max(MIN_REVIEWS, int(self.original.sum()) // _REVIEWS_PER_MINIMUM)

        keys = self._survey(1 + int(sizes[self.original].sum()) // _SURVEY_BYTES)
        self._keys = pd.unique(np.concatenate([prior.keys, keys])) if prior else keys
        self.width = len(self._keys)
        self.emoji = pd.Index(self._keys).isin(_EMOJI)
        self._list_terms()

    def _survey(self, stride: int) -> np.ndarray:
        """Return the keys that may reach `min_reviews`, from one review in every `stride`."""
        rows, first = np.flatnonzero(self.original)[::stride], 0
        keys = bytearray()  # grows in place, where joining arrays would hold everything twice
        for batch in self._batches:
            stop = first + len(batch.offsets) - 1
            inside = rows[(first <= rows) & (rows < stop)] - first
            keys += all_keys(*batch, self._scope, inside).data
            first = stop
        times = max(MIN_REVIEWS, self.min_reviews // stride)
        return _repeated(np.frombuffer(keys, np.uint64), times)

    def _list_terms(self) -> None:
        index, terms = build_index(self._keys), bytearray()
        counts, factors = [np.zeros(1, np.int64)], []
        for batch in self._batches:
            found, sizes, scales = list_terms(*batch, self._scope, index)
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
            found, negated, codes, ranges = locate(*batch, self._scope, index, done)
            distinct, first, inverse = np.unique(codes, return_index=True, return_inverse=True)
            places = zip(distinct, ranges.reshape(-1, 2)[first].tolist(), strict=True)
            words = [
                spell(code, batch.data[start:stop].tobytes()) for code, (start, stop) in places
            ]
            parts = np.column_stack(
                [np.where(negated, NEGATED, ""), np.array(words, object)[inverse]]
            )
            phrases = (" ".join(term).strip() for term in parts.tolist())
            written.update(zip(new[found].tolist(), phrases, strict=True))
        return [written[term] for term in terms.tolist()]
