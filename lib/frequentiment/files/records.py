"""JSON: one record a line, or an array of records, which may lie inside an object."""

import ast
import json
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any

import ijson
import pyarrow as pa

from frequentiment.errors import InputError
from frequentiment.files import limits
from frequentiment.files.columns import TEXT
from frequentiment.files.options import ReadOptions
from frequentiment.files.streams import CHUNK_CHARACTERS, TextFile, check_record_length
from frequentiment.files.table import Table, in_batches, infer_schema

_TOO_DEEP = f"its JSON is nested past the limit of {limits.JSON_DEPTH} levels."
_STEPS = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def _check_depth(record: Any) -> None:
    level: list[Any] = [[record]]
    for _ in range(limits.JSON_DEPTH + 1):
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) in (dict, list)
        ]
        if not level:
            return
    raise InputError(_TOO_DEEP)


def _parse_line(line: str, number: int) -> Any:
    try:
        return json.loads(line, strict=False)
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except ValueError as error:
        fault = InputError(f"line {number:,} is not valid JSON ({str(error).split(':')[0]}).")
    if len(line) > limits.REVIEW_CHARACTERS:  # a syntax tree takes far more memory than its text
        raise fault
    try:  # some of the 2014 files hold Python literals
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(line.strip())
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        raise fault from None


def _from_lines(file: TextFile) -> Iterator[tuple[Any, int]]:
    for number, line in enumerate(file.lines(), start=1):
        if not line.isspace():
            record = _parse_line(line, number)
            if line.count("[") + line.count("{") > limits.JSON_DEPTH:
                _check_depth(record)
            yield record, len(line)


def _shallow(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Pass on chunks once their depth is checked: ijson's paths cost the square of the depth."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    depths = [0]
    for chunk in chunks:
        parser.send(chunk)
        steps = (_STEPS[event] for event, _ in events if event in _STEPS)
        depths = list(accumulate(steps, initial=depths[-1]))
        if max(depths) > limits.JSON_DEPTH:
            raise InputError(_TOO_DEEP)
        events.clear()
        yield chunk


def _from_document(file: TextFile, prefix: str) -> Iterator[tuple[Any, int]]:
    parsed = ijson.sendable_list()
    parser = ijson.items_coro(parsed, prefix, use_float=True, multiple_values=True)
    size = 0
    for chunk in _shallow(map(str.encode, file.chunks())):
        parser.send(chunk)
        size += len(chunk)
        check_record_length(size)
        if parsed:
            yield from ((record, size // len(parsed)) for record in parsed)
            parsed.clear()
            size = 0
    parser.close()


def _find_records(head: str, options: ReadOptions) -> str:
    """Return ijson's path to the records: top-level objects, or the outermost array with texts."""
    if head.startswith("["):
        return "item"
    arrays = set()
    with suppress(ijson.JSONError):  # the head ends in the middle of the document
        events = ijson.parse(next(_shallow([head.encode()])), multiple_values=True)
        for (prefix, event, key), (_, following, _) in pairwise(events):
            if (prefix, event) == ("", "end_map"):  # another object follows the first
                return ""
            is_text = (event, following) == ("map_key", "string") and prefix.endswith(".item")
            if is_text and TEXT.matches([key], options.text_columns[0]):
                arrays.add(prefix)
    outermost = min(sorted(arrays), key=len, default="")
    if others := sorted(prefix for prefix in arrays if not prefix.startswith(outermost)):
        raise InputError(f"has reviews in both {outermost} and {others[0]}. Save one array.")
    return outermost


class JsonTable(Table):
    """A JSON file. Its columns are the keys of its first records; `batches` adds later ones."""

    def __init__(self, file: TextFile, options: ReadOptions) -> None:
        self.file, self.encoding = file, file.encoding
        head = file.head().strip()
        first, _, rest = head.partition("\n")
        by_line = rest and first.startswith("{") and first.rstrip().endswith("}")
        self.prefix = "" if by_line else _find_records(head, options)
        self.by_line = by_line or (not rest and not self.prefix)
        keys: dict[str, None] = {}
        self.nested = set()
        total = 0
        for record, size in self._records():
            keys |= dict.fromkeys(record)
            self.nested |= {key for key, value in record.items() if isinstance(value, dict | list)}
            if (total := total + size) >= CHUNK_CHARACTERS:
                break
        self.columns = list(keys)

    def _records(self) -> Iterator[tuple[dict[str, Any], int]]:
        parsed = _from_lines(self.file) if self.by_line else _from_document(self.file, self.prefix)
        for number, (record, size) in enumerate(parsed, start=1):
            if not isinstance(record, dict) or set(map(type, record)) - {str}:
                raise InputError(f"record {number:,} is not a JSON object.")
            yield record, size

    def _read(self, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
        keys = schema.names
        rows = ((list(map(record.get, keys)), size) for record, size in self._records())
        return in_batches(rows, schema)

    def select(self, positions: Sequence[int]) -> Iterator[pa.RecordBatch]:
        return self._read(self.text_schema(positions))

    def batches(self) -> Iterator[pa.RecordBatch]:
        # A first pass, since any record may bring a new key or another type.
        return self._read(pa.schema(infer_schema(record.items() for record, _ in self._records())))
