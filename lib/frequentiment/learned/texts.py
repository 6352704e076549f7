"""Texts as UTF-8 buffers, ready for the tokeniser.

Most reviews need no cleaning, and are read where they lie. The few that hold markup, an
e-mail address or letters outside ASCII pass through `clean`.
"""

from array import array
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from frequentiment.learned.compiling import compiled
from frequentiment.text.arrays import as_arrow, as_string, encode
from frequentiment.text.contacts import EMAIL
from frequentiment.text.copies import fingerprints, fold_case
from frequentiment.text.markup import strip_html
from frequentiment.workers import count_jobs

Result = TypeVar("Result")

_FEW = 16  # up to this many texts, Python encodes them sooner than Arrow starts
_FEWEST_ROWS, _MOST_ROWS = 1_024, 16_384  # in a batch


class Batch(NamedTuple):
    """Cleaned texts. Text i is ``data[offsets[i] : offsets[i + 1]]``."""

    data: np.ndarray
    offsets: np.ndarray


def clean(text: str) -> str:
    """Drop markup and e-mail addresses, and give each letter outside ASCII one spelling."""
    if "<" in text or "&" in text:
        text = strip_html(text.replace("<br />", " "))
    if "@" in text:
        text = EMAIL.sub(" ", text)
    return text if text.isascii() else fold_case(text)


@compiled()
def _needs_cleaning(data: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Mark every text whose tokens `clean` might change. The loop compiles to vector code."""
    marked = np.zeros(len(offsets) - 1, np.bool_)
    for row in range(len(marked)):
        text = data[offsets[row] : offsets[row + 1]]
        found = False
        for at in range(len(text) - 1):
            byte, after = text[at], text[at + 1]
            markup = ((byte == 38) | (byte == 60) | (byte == 64)) & (after != 32)  # & < @
            punctuation = (byte == 0xE2) & (after == 0x80)
            emoji = (byte == 0xF0) & (after == 0x9F)
            found |= markup | ((byte > 0xC1) & ~(punctuation | emoji))
        marked[row] = found
    return marked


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
