"""How a user's own word list is matched: with stems, and the longest phrase first."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

import numpy as np
import pandas as pd
from scipy import sparse

from frequentiment.article.wordlists import as_terms, one_value_each
from frequentiment.errors import InputError
from frequentiment.text.tokens import Terms, Tokens

MOST_PHRASES = 1_000_000  #: that one entry's stems may stand for

_STEM = "qstemq"  # letters that stand in for the star, which cleaning would drop


def tidy_phrases(entries: pd.DataFrame) -> tuple[pd.Series, list[str]]:
    """Return one value for each cleaned term, and the entries that hold more than letters."""
    readable = entries.term.str.fullmatch(r"(?:\p{L}\*(?: |$)|[\p{L}\p{M} '’_-])+")
    unread, entries = entries.term[~readable].tolist(), entries[readable]
    terms = as_terms(entries.term.str.replace("*", _STEM)).str.replace(
        f" ?{_STEM}", "*", regex=True
    )
    return one_value_each(entries, terms), unread


class Phrases:
    """Counts terms as `Terms` does, but no word is counted for two of them."""

    def __init__(self, terms: Sequence[str]) -> None:
        self._terms = terms
        self._plain = None if any("*" in term for term in terms) else Terms(terms)

    def _spellings(self, tokens: Tokens) -> Iterator[tuple[str, int]]:
        """Yield what each term stands for among these reviews' words, the most exact last."""
        words = sorted(tokens.words.to_pylist())

        def starting(stem: str) -> list[str]:
            return words[bisect_left(words, stem) : bisect_left(words, stem + "{")]  # "z" < "{"

        order = sorted(enumerate(self._terms), key=lambda it: ("*" not in it[1], len(it[1])))
        for number, term in order:
            choices = [starting(it[:-1]) if it.endswith("*") else [it] for it in term.split()]
            if prod(map(len, choices)) > MOST_PHRASES:
                raise InputError(f"{term!r} stands for too many phrases. Give it longer stems.")
            yield from ((" ".join(phrase), number) for phrase in product(*choices))

    def count(self, tokens: Tokens) -> sparse.csr_array:
        """Return a reviews-by-terms matrix of counts. Of two equal lengths, the first wins."""
        if self._plain is None:
            spellings = dict(self._spellings(tokens))
            terms, numbers = Terms(list(spellings)), np.fromiter(spellings.values(), np.int64)
        else:
            terms, numbers = self._plain, np.arange(len(self._terms))
        taken, term_at = np.zeros(len(tokens.ids), bool), np.full(len(tokens.ids), -1)
        for length, (starts, found) in reversed(list(enumerate(terms.find(tokens), 1))):
            spans = starts[:, None] + np.arange(length)
            free = ~taken[spans].any(axis=1)
            starts, found, spans = starts[free], found[free], spans[free]
            kept = np.ones(len(starts), bool)
            for at in np.flatnonzero(np.diff(starts) < length) + 1:  # the few that overlap
                before = slice(max(at - length, 0), at)
                kept[at] = not (kept[before] & (starts[at] - starts[before] < length)).any()
            taken[spans[kept]], term_at[starts[kept]] = True, numbers[found[kept]]
        positions = np.flatnonzero(term_at >= 0)
        return tokens.tally(positions, term_at[positions], len(self._terms))
