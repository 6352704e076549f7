"""SNAP's 2013 layout: a block of `key: value` lines for each review."""

import re
from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa

from frequentiment.files.streams import TextFile, check_record_length
from frequentiment.files.table import Table, in_batches

KEYS = [
    *("product/productId", "product/title", "product/price", "review/userId"),
    *("review/profileName", "review/helpfulness", "review/score", "review/time"),
    *("review/summary", "review/text"),
]
_KEY = re.compile(f"\n({'|'.join(KEYS)}):")


def is_snap(head: str) -> bool:
    """Tell whether a file's first line has one of SNAP's keys."""
    return _KEY.match("\n" + head.lstrip()) is not None


def _fields(chunks: Iterable[str]) -> Iterator[list[str]]:
    """Yield lists in which keys and values alternate. A line with no key continues a value."""
    rest = "\n"
    for chunk in chunks:
        parts = _KEY.split(rest + chunk)
        yield parts[1:-2]
        rest = f"\n{parts[-2]}:{parts[-1]}" if len(parts) > 1 else parts[0]
        check_record_length(len(rest))
    yield _KEY.split(rest)[1:]


def parse_snap(chunks: Iterable[str]) -> Iterator[dict[str, str]]:
    r"""Yield records from text cut anywhere. A record ends with its text, or at a blank line.

    >>> list(parse_snap(["review/score: 5.0\nreview/te", "xt: Fine\nand cheap\n\n"]))
    [{'review/score': '5.0', 'review/text': 'Fine\nand cheap'}]
    """
    record: dict[str, str] = {}
    for fields in _fields(chunks):
        for key, value in zip(fields[::2], fields[1::2], strict=True):
            record[key] = value.strip()
            if key == "review/text" or (value[-1:] == "\n" and "review/score" in record):
                yield record
                record = {}
    if record:
        yield record


class SnapTable(Table):
    """A file of SNAP blocks."""

    def __init__(self, file: TextFile) -> None:
        self.file, self.encoding, self.columns = file, file.encoding, KEYS

    def select(self, positions: Sequence[int]) -> Iterator[pa.RecordBatch]:
        keys = [KEYS[position] for position in positions]
        rows = (list(map(record.get, keys)) for record in parse_snap(self.file.chunks()))
        return in_batches(rows, self.text_schema(positions))
