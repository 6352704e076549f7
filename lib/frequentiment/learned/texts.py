"""Texts as UTF-8 buffers, ready for the tokeniser.

Most reviews need no cleaning, and are read where they lie. The few that may hold markup, an
address, a stretched word or letters outside ASCII pass through `clean`.
"""

from array import array
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numba import njit

from frequentiment.learned.cleaning import clean
from frequentiment.learned.compiling import compiled
from frequentiment.text.arrays import as_arrow, as_string, encode
from frequentiment.text.copies import fingerprints
from frequentiment.workers import count_jobs

Result = TypeVar("Result")

_FEW = 16  # up to this many texts, Python encodes them sooner than Arrow starts
_FEWEST_ROWS, _MOST_ROWS = 1_024, 16_384  # in a batch


class Batch(NamedTuple):
    """Cleaned texts. Text i is ``data[offsets[i] : offsets[i + 1]]``."""

    data: np.ndarray
    offsets: np.ndarray


@compiled()
def _needs_cleaning(data: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Mark every text whose tokens `clean` might change. The inner loop compiles to vector code."""
    marked = np.zeros(len(offsets) - 1, np.bool_)
    tail = np.zeros(8, np.uint8)
    for row in range(len(marked)):
        text = data[offsets[row] : offsets[row + 1]]
        tail[:] = 32
        tail[: min(len(text), 4)] = text[max(len(text) - 4, 0) :]
        marked[row] = _holds_oddity(text) or _holds_oddity(tail)
    return marked


@njit(forceinline=True)
def _holds_oddity(text: np.ndarray) -> bool:
    found = False
    for at in range(len(text) - 4):
        a, b, c, d, e = text[at], text[at + 1], text[at + 2], text[at + 3], text[at + 4]
        low_a, low_b, low_c = np.uint8(a | 32), np.uint8(b | 32), np.uint8(c | 32)
        markup = ((a == 38) | (a == 60) | (a == 35)) & (b != 32)  # & < #
        address = (b == 64) & (a != 32)
        host = (low_b == 99) | (low_b == 111) | (low_b == 103)  # .co .org .gov
        host = (host & ((low_c == 111) | (low_c == 114))) | ((low_b == 110) & (low_c == 101))
        link = ((a == 46) & (host | (d == 47) | (e == 47))) | ((a == 58) & (b == 47) & (c == 47))
        stretched = (low_a == low_b) & (low_b == low_c) & (low_a > 96) & (low_a < 123)
        invisible = ((c > 0x8A) & (c < 0x90)) | ((c > 0xA9) & (c < 0xAF))
        plain = (a == 0xE2) & (((b == 0x80) & ~invisible) | ((b > 0x97) & (b < 0x9F)))
        plain |= ((a == 0xF0) & (b == 0x9F) & (c > 0x85)) | ((a == 0xEF) & (b == 0xB8))  # emoji
        found |= markup | address | link | stretched | ((a > 0xC1) & ~plain)
    return found


def _buffers(strings: pa.LargeStringArray) -> Batch:
    _, offsets, data = strings.buffers()
    batch = Batch(
        np.frombuffer(data, np.uint8),
        np.frombuffer(offsets, np.int64, len(strings) + 1, 8 * strings.offset),
    )
    batch.data.flags.writeable = batch.offsets.flags.writeable = False  # one compiled signature
    return batch


def pack(texts: Iterable[str]) -> Batch:
    """Join strings into a batch, as they are."""
    encoded = [encode(text) for text in texts]
    offsets = array("q", accumulate(map(len, encoded), initial=0)).tobytes()
    return Batch(np.frombuffer(b"".join(encoded), np.uint8), np.frombuffer(offsets, np.int64))


def as_batch(column: Any) -> Batch:
    """Clean a column of texts."""
    if len(column) <= _FEW and isinstance(column, list):
        return pack([clean(as_string(value)) for value in column])
    strings = as_arrow(column)
    batch = _buffers(strings)
    marked = _needs_cleaning(*batch)
    if not marked.any():
        return batch
    cleaned = [clean(text) for text in strings.filter(marked).to_numpy(zero_copy_only=False)]
    return _buffers(pc.replace_with_mask(strings, marked, as_arrow(cleaned)))


def _split(column: Any) -> list[slice]:
    """Cut a column into batches: enough to share out, but large, so that threads seldom wait."""
    rows = min(max(len(column) // 16 + 1, _FEWEST_ROWS), _MOST_ROWS)
    return [slice(at, at + rows) for at in range(0, max(len(column), 1), rows)]


def map_batches(function: Callable[[Batch], Result], column: Any, jobs: int | None) -> list[Result]:
    """Apply a function to a column, a batch at a time and in order, on `jobs` threads."""
    if len(column) <= _FEWEST_ROWS:
        return [function(as_batch(column))]
    with ThreadPoolExecutor(count_jobs(jobs)) as pool:
        return list(pool.map(lambda rows: function(as_batch(column[rows])), _split(column)))


def strings_of(batch: Batch) -> list[str]:
    """Return a batch's texts."""
    buffers = map(pa.py_buffer, (batch.offsets, batch.data))
    return pa.LargeStringArray.from_buffers(len(batch.offsets) - 1, *buffers).to_pylist()


def fingerprint_column(column: Any) -> np.ndarray:
    """Return the fingerprint of each text in a column."""
    parts = [fingerprints(as_arrow(column[rows]).to_pylist()) for rows in _split(column)]
    return np.concatenate(parts)
