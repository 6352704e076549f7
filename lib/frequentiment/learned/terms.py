"""Terms: runs of one to three tokens, known by a 64-bit key and written as text.

A term that begins with a negated token is written after ``[not]``, so "never was very good"
holds the term ``[not] very good``. A term may also reach the ``[start]`` or ``[end]`` of a text.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numba import njit

from frequentiment.errors import InputError
from frequentiment.learned.compiling import compiled
from frequentiment.learned.texts import clean, pack
from frequentiment.learned.tokeniser import (
    END,
    END_CODE,
    START,
    START_CODE,
    Scanned,
    make_room,
    scan,
)

NEGATED = "[not]"
LONGEST = 3  #: tokens in a term, `START` and `END` included

_NEGATED_BITS = 0x5851F42D4C957F2D
_MULTIPLIER = 0xBF58476D1CE4E5B9


@njit(forceinline=True)
def _begin(code: np.uint64, negated: bool) -> np.uint64:
    return code ^ np.uint64(negated) * np.uint64(_NEGATED_BITS)


@njit(forceinline=True)
def _append(key: np.uint64, code: np.uint64) -> np.uint64:
    return ((key << np.uint64(23) | key >> np.uint64(41)) ^ code) * np.uint64(_MULTIPLIER)


@compiled()
def text_keys(scanned: Scanned, count: int, keys: np.ndarray) -> np.ndarray:
    """Write the keys of a text's terms, in the order of `extent`, and return that part."""
    codes, negated = scanned.codes, scanned.negated
    before = START_CODE
    for at in range(count):
        word, slot = _begin(codes[at + 1], negated[at + 1]), LONGEST * at
        pair = _append(before, codes[at + 1])
        keys[slot], keys[slot + 1], keys[slot + 2] = pair, word, _append(pair, codes[at + 2])
        before = word
    keys[LONGEST * count] = _append(before, END_CODE)
    return keys[: LONGEST * count + (count > 0)]


@njit(forceinline=True)
def extent(position: int) -> tuple[int, int]:
    """Return the first token and the length of the term at a position of `text_keys`."""
    before, shape = divmod(position, LONGEST)
    return before + (shape == 1), (2, 1, 3)[shape]


@compiled()
def _written_keys(
    data: np.ndarray, offsets: np.ndarray, marks: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    scanned = make_room(offsets)
    keys, valid = np.empty(len(marks), np.uint64), np.empty(len(marks), np.bool_)
    for row, (negated, at_start, at_end) in enumerate(marks):
        count = scan(data[offsets[row] : offsets[row + 1]], 0, scanned)
        first = 0 if at_start else 1
        keys[row] = _begin(scanned.codes[first], negated)
        for code in scanned.codes[first + 1 : count + 1 + at_end]:
            keys[row] = _append(keys[row], code)
        valid[row] = 0 < count <= LONGEST - at_start - at_end and not (negated and at_start)
    return keys, valid


def unmarked(term: str) -> str:
    """Return a term's tokens, without its marks."""
    return term.removeprefix(NEGATED).removeprefix(START).removesuffix(END)


def parse_terms(terms: Sequence[str]) -> np.ndarray:
    """Return the keys of written terms. The tokeniser reads them, so "Isn't" is "is not"."""
    marks = [(term.startswith(NEGATED), START in term, term.endswith(END)) for term in terms]
    bodies = [unmarked(term) for term in terms]
    keys, valid = _written_keys(
        *pack(map(clean, bodies)), np.fromiter(chain.from_iterable(marks), bool).reshape(-1, 3)
    )
    for term, body, fits in zip(terms, bodies, valid.tolist(), strict=True):
        if not fits or "[" in body:
            raise InputError(
                f"The term {term!r} must be 1 to {LONGEST} tokens, counting any {START} before "
                f"them or {END} after them. {NEGATED} may take the place of {START}."
            )
    ordered = np.sort(keys)
    for key in ordered[1:][ordered[1:] == ordered[:-1]]:
        first, second = np.flatnonzero(keys == key)[:2]
        raise InputError(f"{terms[first]!r} and {terms[second]!r} are the same term.")
    return keys
