"""Texts as UTF-8 buffers, ready for the tokeniser.

Most words need no cleaning. Only those that may hold markup, an address, a stretched letter or
one outside ASCII pass through `clean`, and each of them once.
"""

from array import array
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from frequentiment.learned.cleaning import clean
from frequentiment.learned.compiling import compiled
from frequentiment.text.arrays import as_arrow, as_string, encode
from frequentiment.text.copies import fingerprints
from frequentiment.workers import count_jobs

_FEW = 16  # up to this many texts, Python encodes them sooner than Arrow starts
_FEWEST_ROWS, _MOST_ROWS = 1_024, 16_384  # in a batch


class Batch(NamedTuple):
    """Cleaned texts. Text i is ``data[offsets[i] : offsets[i + 1]]``."""

    data: np.ndarray
    offsets: np.ndarray


@compiled()
def _oddities(text: np.ndarray) -> np.ndarray:
    """Mark where `clean` may have work, in all but the last 4 bytes. It compiles to vector code."""
    marks = np.empty(max(len(text) - 4, 0), np.bool_)
    for at in range(len(marks)):
        a, b, c, d, e = text[at], text[at + 1], text[at + 2], text[at + 3], text[at + 4]
        low_a, low_b, low_c = np.uint8(a | 32), np.uint8(b | 32), np.uint8(c | 32)
        markup = ((a == 38) | (a == 60)) & (b != 32)  # & <
        hashtag = (a == 35) & (b != 32)
        address = (b == 64) & (a != 32)
        host = (low_b == 99) | (low_b == 111) | (low_b == 103)  # .co .org .gov
        host = (host & ((low_c == 111) | (low_c == 114))) | ((low_b == 110) & (low_c == 101))
        link = ((a == 46) & (host | (d == 47) | (e == 47))) | ((a == 58) & (b == 47) & (c == 47))
        stretched = (low_a == low_b) & (low_b == low_c) & (low_a > 96) & (low_a < 123)
        invisible = ((c > 0x8A) & (c < 0x90)) | ((c > 0xA9) & (c < 0xAF))
        plain = (a == 0xE2) & (((b == 0x80) & ~invisible) | ((b > 0x97) & (b < 0x9F)))
        plain |= ((a == 0xF0) & (b == 0x9F) & (c > 0x85)) | ((a == 0xEF) & (b == 0xB8))  # emoji
        marks[at] = markup | hashtag | address | link | stretched | ((a > 0xC1) & ~plain)
    return marks


@compiled()
def _cut(
    data: np.ndarray, offsets: np.ndarray, places: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Cut the texts so that every second piece is a word, or a tag, that holds some `places`.

    Returns the pieces' offsets, and the number of each text's first piece.
    """
    cuts = np.empty(2 * (len(places) + len(offsets)), np.int64)
    firsts, size, next_place = np.empty(len(offsets), np.int64), 0, 0
    for row in range(len(offsets) - 1):
        cuts[size], firsts[row], end = offsets[row], size, offsets[row + 1]
        size += 1
        while next_place < len(places) and places[next_place] < end:
            start = stop = places[next_place]
            next_place += 1
            if data[start] == 60:  # a tag reaches no further than the next "<"
                for at in range(start + 1, end):
                    if data[at] == 60:
                        break
                    stop = at if data[at] == 62 else stop
            stop = max(stop, cuts[size - 1])
            while stop < end and data[stop] != 32:
                stop += 1
            while start > cuts[size - 1] and data[start - 1] != 32:
                start -= 1
            if start > cuts[size - 1] or size - 1 == firsts[row]:
                cuts[size], size = start, size + 2
            cuts[size - 1] = stop
        cuts[size], size = end, size + 1  # an empty piece, to keep the count even
    cuts[size], firsts[-1] = offsets[-1], size
    return cuts[: size + 1], firsts


def _buffers(strings: pa.LargeStringArray) -> Batch:
    _, offsets, data = strings.buffers()
    batch = Batch(
        np.frombuffer(data, np.uint8),
        np.frombuffer(offsets, np.int64, len(strings) + 1, 8 * strings.offset),
    )
    batch.data.flags.writeable = batch.offsets.flags.writeable = False  # one compiled signature
    return batch


def _strings(batch: Batch) -> pa.LargeStringArray:
    buffers = map(pa.py_buffer, (batch.offsets, batch.data))
    return pa.LargeStringArray.from_buffers(len(batch.offsets) - 1, *buffers)


def pack(texts: Iterable[str]) -> Batch:
    """Join strings into a batch, as they are."""
    encoded = [encode(text) for text in texts]
    offsets = array("q", accumulate(map(len, encoded), initial=0)).tobytes()
    return Batch(np.frombuffer(b"".join(encoded), np.uint8), np.frombuffer(offsets, np.int64))


def as_batch(column: Any) -> Batch:
    """Clean a column of texts."""
    if len(column) <= _FEW and isinstance(column, list):
        return pack([clean(as_string(value)) for value in column])
    data, offsets = batch = _buffers(as_arrow(column))
    first, last = offsets[0], offsets[-1]
    tail = np.arange(max(last - 4, first), last)  # taken as odd, since they are not looked at
    places = np.concatenate([np.flatnonzero(_oddities(data[first:last])) + first, tail])
    cuts, firsts = _cut(*batch, places)
    pieces = _strings(Batch(data, cuts))
    odd = np.zeros(len(pieces), bool)
    odd[1::2] = np.diff(cuts)[1::2] > 0
    distinct = pieces.filter(odd).dictionary_encode()
    cleaned = as_arrow(list(map(clean, distinct.dictionary.to_pylist()))).take(distinct.indices)
    data, cuts = _buffers(pc.replace_with_mask(pieces, odd, cleaned))
    return Batch(data, np.frombuffer(cuts[firsts].tobytes(), np.int64))


def _split(column: Any, threads: int = 1) -> list[slice]:
    """Cut a column into batches: enough to share out, but large, so that threads seldom wait."""
    rows = min(max(len(column) // (4 * threads - 3) + 1, _FEWEST_ROWS), _MOST_ROWS)
    return [slice(at, at + rows) for at in range(0, max(len(column), 1), rows)]


def map_batches[Result](
    function: Callable[[Batch], Result], column: Any, jobs: int | None
) -> list[Result]:
    """Apply a function to a column, a batch at a time and in order, on `jobs` threads."""
    if len(column) <= _FEWEST_ROWS:
        return [function(as_batch(column))]
    with ThreadPoolExecutor(threads := count_jobs(jobs)) as pool:
        batches = _split(column, threads)
        return list(pool.map(lambda rows: function(as_batch(column[rows])), batches))


def strings_of(batch: Batch) -> list[str]:
    """Return a batch's texts."""
    return _strings(batch).to_pylist()


def fingerprint_column(column: Any) -> np.ndarray:
    """Return the fingerprint of each text in a column."""
    parts = [fingerprints(as_arrow(column[rows]).to_pylist()) for rows in _split(column)]
    return np.concatenate(parts)
