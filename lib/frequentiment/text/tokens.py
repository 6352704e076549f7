"""Tokenised reviews as flat arrays, and the sparse matrices built from them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

_FEW_WORDS = 200


def _offsets(lengths: np.ndarray) -> np.ndarray:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


@dataclass(frozen=True)
class Tokens:
    """Reviews made of sentences made of words. An n-gram never spans two sentences."""

    words: pa.Array  #: the vocabulary
    ids: np.ndarray  #: each token's position in `words`
    sentences: np.ndarray  #: sentence i is ids[sentences[i] : sentences[i + 1]]
    reviews: np.ndarray  #: review i is sentences reviews[i] to reviews[i + 1]

    def __len__(self) -> int:
        return len(self.reviews) - 1

    @classmethod
    def from_lists(cls, reviews: Sequence[Sequence[Sequence[str]]]) -> Self:
        """Flatten nested lists: reviews, then sentences, then words."""
        return cls.from_arrow(pa.array(reviews, pa.large_list(pa.large_list(pa.string()))))

    @classmethod
    def from_arrow(cls, reviews: pa.Array) -> Self:
        """Flatten an Arrow array of reviews, each a list of sentences, each a list of words."""
        sentences = reviews.flatten()
        encoded = sentences.flatten().dictionary_encode()
        starts = (_offsets(lists.value_lengths().to_numpy()) for lists in (sentences, reviews))
        return cls(encoded.dictionary, encoded.indices.to_numpy(), *starts)

    def to_arrow(self) -> pa.Array:
        """Return one entry for each review, which Arrow can store, join and take from."""
        words = pa.DictionaryArray.from_arrays(self.ids, self.words)
        sentences = pa.LargeListArray.from_arrays(self.sentences, words)
        return pa.LargeListArray.from_arrays(self.reviews, sentences)

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        """Join parts under one sorted vocabulary, so that no result depends on the split."""
        words = pa.chunked_array([part.words for part in parts]).unique().sort()
        starts = _offsets(np.array([len(part.ids) for part in parts]))
        ids = np.empty(starts[-1], np.int32)
        for start, part in zip(starts[:-1], parts, strict=True):
            ids[start : start + len(part.ids)] = pc.index_in(part.words, words).to_numpy()[part.ids]
        return cls(
            words,
            ids,
            _offsets(np.concatenate([np.diff(part.sentences) for part in parts])),
            _offsets(np.concatenate([np.diff(part.reviews) for part in parts])),
        )

    @cached_property
    def continues(self) -> np.ndarray:
        """Of each token, and of the place after the last, whether it continues a sentence."""
        inside = np.ones(len(self.ids) + 1, bool)
        inside[self.sentences] = False
        return inside

    def tally(self, positions: np.ndarray, columns: np.ndarray, width: int) -> sparse.csr_array:
        """Count by review the terms (`columns`) found at ascending token `positions`."""
        rows = np.searchsorted(positions, self.sentences[self.reviews]).astype(np.int32)
        counts = sparse.csr_array(
            (np.ones(len(columns), np.int32), np.array(columns, np.int32), rows), (len(self), width)
        )
        counts.sum_duplicates()
        return counts


def count_ngrams(
    tokens: Tokens, n: int, min_reviews: int = 1, openers: np.ndarray | None = None
) -> tuple[sparse.csr_array, pa.Array]:
    """Count the n-grams that occur in at least `min_reviews` reviews.

    Returns a reviews-by-terms matrix and its terms (words joined by spaces), in order of
    first appearance. `openers` marks the words that may begin a term; by default, all.
    """
    if openers is None:
        starts = np.arange(len(tokens.ids), dtype=np.int32)
    else:
        starts = np.flatnonzero(openers[tokens.ids]).astype(np.int32)
    codes = tokens.ids[starts]
    for step in range(n):
        if step:
            fits = tokens.continues[starts + step]
            starts, codes = starts[fits], codes[fits].astype(np.int64)
            codes = pd.factorize(codes * len(tokens.words) + tokens.ids[starts + step])[0]
        # An n-gram is no commoner than its beginning, so rare beginnings can go at once.
        common = (np.bincount(codes) >= min_reviews)[codes]
        starts, codes = starts[common], codes[common]
    first = np.full(codes.max(initial=-1) + 1, len(tokens.ids), np.int32)
    np.minimum.at(first, codes, starts)
    order = np.argsort(first).astype(np.int32)
    codes = np.argsort(order).astype(np.int32)[codes]
    counts = tokens.tally(starts, codes, len(first))
    del starts, codes
    kept = np.flatnonzero(np.bincount(counts.indices) >= max(min_reviews, 1))
    words = [tokens.words.take(tokens.ids[first[order[kept]] + step]) for step in range(n)]
    return counts[:, kept], pc.binary_join_element_wise(*words, pa.scalar(" ", tokens.words.type))


class Terms:
    """Distinct words and phrases of any length, indexed for finding them in reviews.

    The index is a trie with one hash table per depth, which is walked from all
    positions at once.
    """

    def __init__(self, terms: pa.Array | Sequence[str]) -> None:
        split = pc.split_pattern(pa.array(terms, pa.string()), " ")
        encoded = split.values.dictionary_encode()
        ids, offsets = encoded.indices.to_numpy(), split.offsets.to_numpy()
        lengths = np.diff(offsets)
        self._words, self._size = encoded.dictionary, len(split)
        self._levels: list[tuple[pd.Index, np.ndarray]] = []
        alive, nodes = np.arange(self._size), np.zeros(self._size, np.int64)
        for depth in range(lengths.max(initial=1)):
            nodes, edges = pd.factorize(self._edge(nodes, ids[offsets[alive] + depth]))
            ends = lengths[alive] == depth + 1
            term_at = np.full(len(edges), -1)
            term_at[nodes[ends]] = alive[ends]
            self._levels.append((pd.Index(edges), term_at))
            alive, nodes = alive[~ends], nodes[~ends]

    def __len__(self) -> int:
        return self._size

    @cached_property
    def _place_of(self) -> dict[str, int]:
        return {word: at for at, word in enumerate(self._words.to_pylist())}

    def _places(self, words: pa.Array) -> np.ndarray:
        """Return each word's place among those of the terms, or -1."""
        if len(words) < _FEW_WORDS:  # Arrow would index all the terms' words again for each text
            return np.array([self._place_of.get(word, -1) for word in words.to_pylist()], np.int32)
        return pc.index_in(words, self._words).fill_null(-1).to_numpy()

    def _edge(self, nodes: np.ndarray | np.int64, ids: np.ndarray) -> np.ndarray:
        return nodes * (len(self._words) + 1) + ids + 1  # an unknown word, -1, has no edge

    def find(self, tokens: Tokens) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield the positions and numbers of the terms found: of one word, then of two..."""
        known = self._places(tokens.words)
        roots = self._levels[0][0].get_indexer(self._edge(np.int64(0), known))
        starts = np.flatnonzero((roots >= 0)[tokens.ids])
        nodes = roots[tokens.ids[starts]]
        for depth, (edges, term_at) in enumerate(self._levels):
            if depth:
                fits = tokens.continues[starts + depth]
                starts, nodes = starts[fits], nodes[fits]
                nodes = edges.get_indexer(self._edge(nodes, known[tokens.ids[starts + depth]]))
                starts, nodes = starts[nodes >= 0], nodes[nodes >= 0]
            terms = term_at[nodes]
            yield starts[terms >= 0], terms[terms >= 0]

    def count(self, tokens: Tokens) -> sparse.csr_array:
        """Return a reviews-by-terms matrix of counts."""
        found = [tokens.tally(starts, terms, self._size) for starts, terms in self.find(tokens)]
        return sum(found[1:], found[0])
