"""Terms: runs of one to three tokens, known by a 64-bit key and written as text.

A term that begins with a negated token is written after ``[not]``, so "never was very good"
holds the term ``[not] very good``. A term may also reach the ``[start]`` or ``[end]`` of a text.
``[end]`` alone is in every text, so its weights act as a bias that fades with length.
Under the rule `STEMS`, a word's first letters are a term too, written as in ``polec*``.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit

from frequentiment.errors import InputError
from frequentiment.learned.cleaning import plain_letters
from frequentiment.learned.compiling import compiled
from frequentiment.learned.grammar import IDENTITY, STEMS
from frequentiment.learned.texts import pack
from frequentiment.learned.tokeniser import (
    END,
    END_CODE,
    NOT_CODE,
    PUNCTUATION,
    START,
    START_CODE,
    Scanned,
    code_of,
    make_room,
    scan,
    stem_code,
)

NEGATED = "[not]"
LONGEST = 3  #: tokens in a term, `START` and `END` included
STEM_LENGTHS = (3, 4, 5, 6)  #: in letters
KEYS_PER_TOKEN = LONGEST + len(STEM_LENGTHS)

_NEGATED, _START, _END = (np.array(list(mark.encode()), np.uint8) for mark in (NEGATED, START, END))
_PUNCTUATION = tuple(map(code_of, PUNCTUATION))
_NEGATED_BITS = 0x5851F42D4C957F2D
_MULTIPLIER = 0xBF58476D1CE4E5B9


@njit(forceinline=True)
def _begin(code: np.uint64, negated: bool) -> np.uint64:
    return code ^ np.uint64(negated) * np.uint64(_NEGATED_BITS)


@njit(forceinline=True)
def _append(key: np.uint64, code: np.uint64) -> np.uint64:
    return ((key << np.uint64(23) | key >> np.uint64(41)) ^ code) * np.uint64(_MULTIPLIER)


@compiled()
def text_keys(
    text: np.ndarray, rules: int, scanned: Scanned, count: int, keys: np.ndarray
) -> np.ndarray:
    """Write the keys of a text's terms, in the order of `extent`, and return that part.

    A word that is too short for a stem has the key 0 in its place.
    """
    codes, negated = scanned.codes, scanned.negated
    before = START_CODE
    for at in range(count):
        word, slot = _begin(codes[at + 1], negated[at + 1]), LONGEST * at
        pair = _append(before, codes[at + 1])
        keys[slot], keys[slot + 1], keys[slot + 2] = pair, word, _append(pair, codes[at + 2])
        before = word
    keys[LONGEST * count] = _append(before, END_CODE)
    keys[LONGEST * count + 1] = END_CODE
    size = LONGEST * count + 2 * (count > 0)
    for at in range(1, count + 1 if rules & STEMS else 0):
        start, stop = np.int64(scanned.starts[at]), np.int64(scanned.stops[at])
        if codes[at] == NOT_CODE or (codes[at + 1] == NOT_CODE and scanned.starts[at + 1] == start):
            stop = start  # "isn't" has none
        for length in STEM_LENGTHS:
            code = stem_code(text, start, stop, length)
            keys[size], size = _begin(code, negated[at] and code != 0), size + 1
    return keys[:size]


@njit(forceinline=True)
def extent(position: int, count: int) -> tuple[int, int, int]:
    """Return the first token, the length and any stem's length of a term of `text_keys`."""
    if position > LONGEST * count + 1:
        before, stem = divmod(position - LONGEST * count - 2, len(STEM_LENGTHS))
        return before + 1, 1, STEM_LENGTHS[stem]
    before, shape = divmod(position, LONGEST)
    return before + (shape == 1), (2, 1, 3)[shape], 0


@compiled()
def _written_keys(
    data: np.ndarray, offsets: np.ndarray, rules: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the terms' keys (0 for a faulty one), which hold more than punctuation, and
    which hold a word that the rules skip."""
    scanned, size = make_room(offsets), len(offsets) - 1
    keys, worded, skipped = (
        np.zeros(size, np.uint64),
        np.zeros(size, np.bool_),
        np.zeros(size, np.bool_),
    )
    for row in range(size):
        text = data[offsets[row] : offsets[row + 1]]
        negated, at_start = (
            _same(text[: len(_NEGATED)], _NEGATED),
            _same(text[: len(_START)], _START),
        )
        at_end = _same(text[-len(_END) :], _END)
        text = text[
            negated * len(_NEGATED) + at_start * len(_START) : len(text) - at_end * len(_END)
        ]
        if rules & STEMS and len(text) and text[-1] == 42:  # *
            letters = np.sum(text[:-1] & 0xC0 != 0x80) - negated
            code = stem_code(text, np.int64(negated), len(text) - 1, letters)
            if code and letters in STEM_LENGTHS and not at_start and not at_end:
                keys[row], worded[row] = _begin(code, negated), True
            continue
        kept, count = scan(text, rules & IDENTITY, scanned), scan(text, 0, scanned)
        bare_end = at_end and not (len(text) or at_start or negated)
        if bare_end or (0 < count <= LONGEST - at_start - at_end and 91 not in text):  # [
            keys[row] = _begin(scanned.codes[0 if at_start else 1], negated)
            for code in scanned.codes[2 - at_start : count + 1 + at_end]:
                keys[row] = _append(keys[row], code)
            for code in scanned.codes[1 : count + 1]:
                worded[row] |= code not in _PUNCTUATION
            skipped[row] = kept < count
    return keys, worded, skipped


@njit(forceinline=True)
def _same(text: np.ndarray, mark: np.ndarray) -> bool:
    same = len(text) == len(mark)
    for at in range(len(text)):
        same &= text[at] == mark[at]
    return same


def unmarked(term: str) -> str:
    """Return a term's tokens, without its marks."""
    return term.removeprefix(NEGATED).removeprefix(START).removesuffix(END)


def read_terms(terms: Sequence[str], rules: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return written terms' keys, which are more than punctuation, and which `rules` skip.

    The tokeniser reads them, so "Isn't" is "is not".
    """
    keys, worded, skipped = _written_keys(*pack(map(plain_letters, terms)), rules)
    for at in np.flatnonzero(keys == 0).tolist():
        raise InputError(
            f"The term {terms[at]!r} must be 1 to {LONGEST} tokens, counting any {START} before "
            f"them or {END} after them. {NEGATED} may take the place of {START}. A stem is "
            f"{STEM_LENGTHS[0]} to {STEM_LENGTHS[-1]} letters and *."
        )
    ordered = np.sort(keys)
    for key in ordered[1:][ordered[1:] == ordered[:-1]]:
        first, second = np.flatnonzero(keys == key)[:2]
        raise InputError(f"{terms[first]!r} and {terms[second]!r} are the same term.")
    return keys, worded, skipped
