"""JSON: one record a line, an array of records, or a table as pandas writes it."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import pyarrow as pa

from frequentiment.errors import InputError
from frequentiment.files import limits
from frequentiment.files.columns import TEXT, count_roles
from frequentiment.files.options import ReadOptions
from frequentiment.files.streams import CHUNK_CHARACTERS, TextFile, check_record_length
from frequentiment.files.table import Table, in_batches, infer_schema

TOO_DEEP = f"its JSON is nested past the limit of {limits.JSON_DEPTH} levels."
_GAP = re.compile(r"\s*(?:(?:#|//|```)[^\n]*(?:\n\s*|\Z))*")  # comments and code fences too
_START = re.compile(rf"""{_GAP.pattern}(?:\{{\s*["'}}]|\[\s*[\[{{\]])""")
_DECODER = json.JSONDecoder(strict=False)

Sized = tuple[Any, int]  #: a value, and the length of its JSON
Keys = tuple[str, ...]  #: the way to a value, through objects


def is_json(head: str) -> bool:
    """Tell whether a file starts as JSON does."""
    return _START.match(head) is not None


def _skip_gap(text: str, start: int = 0) -> int:
    return gap.end() if (gap := _GAP.match(text, start)) else start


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
    raise InputError(TOO_DEEP)


def _parse_line(line: str, number: int) -> Any:
    try:
        return _DECODER.decode(line)
    except ValueError as error:
        fault = InputError(f"line {number:,} is not valid JSON ({str(error).split(':')[0]}).")
    if len(line) > limits.REVIEW_CHARACTERS:  # a syntax tree takes far more memory than its text
        raise fault
    try:  # some of the 2014 files hold Python literals
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(line.strip())
    except ValueError, TypeError, SyntaxError, MemoryError, RecursionError:
        raise fault from None


def _from_lines(file: TextFile) -> Iterator[Sized]:
    for number, line in enumerate(file.lines(), start=1):
        if _skip_gap(line) < len(line):
            yield _parse_line(line, number), len(line)


class _Document:
    """Steps through a document of any size, and hands each record to Python's own parser."""

    def __init__(self, file: TextFile) -> None:
        self.chunks, self.text, self.at, self.line = file.chunks(), "", 0, 1

    def _read_on(self) -> bool:
        rest = self.text[self.at :]
        if more := "".join(islice(self.chunks, len(rest) // CHUNK_CHARACTERS + 1)):
            self.line += self.text.count("\n", 0, self.at)
            self.text, self.at = rest + more, 0
        return bool(more)

    def _fault(self, cause: str, at: int) -> InputError:
        line = self.line + self.text.count("\n", 0, at)
        return InputError(f"is cut off or damaged: line {line:,} is not valid JSON ({cause}).")

    def peek(self) -> str:
        """Return the next character that counts, or nothing at the end."""
        while (at := _skip_gap(self.text, self.at)) + 3 > len(self.text) and self._read_on():
            check_record_length(at - self.at - CHUNK_CHARACTERS)
        self.at = at
        return self.text[at : at + 1]

    def _take(self, *allowed: str) -> str:
        if (mark := self.peek()) not in allowed:
            raise self._fault(f"Expecting {' or '.join(map(repr, allowed))}", self.at)
        self.at += 1
        return mark

    def value(self, whole_table: bool = False) -> Sized:
        """Parse the next value."""
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self.text, self.at)
                fault = None
            except ValueError as error:
                end = getattr(error, "pos", self.at)
                fault = self._fault(cause := str(error).split(":")[0], end)
                end = len(self.text) if cause.startswith("Unterminated") else end
            if not whole_table:
                check_record_length(end - self.at)
            elif end - self.at > limits.WHOLE_BYTES:
                raise InputError(
                    f"is one JSON object, past the limit of {limits.WHOLE_BYTES // 10**6} MB. "
                    "Save it with one record a line."
                )
            if end + 20 < len(self.text) or not self._read_on():  # it may go on in the next chunk
                if fault:
                    raise fault
                size, self.at = end - self.at, end
                return value, size

    def leaves(self, keys: Keys = ()) -> Iterator[tuple[Keys, Sized]]:
        """Go down through objects, and yield other values: those of an array, one at a time."""
        if (close := {"{": "}", "[": "]"}.get(self.peek())) is None:
            yield keys, self.value()
            return
        self.at += 1
        mark = self._take(close) if self.peek() == close else ","
        while mark == ",":
            if close == "]":
                yield keys, self.value()
            else:
                key = str(self.value()[0])
                self._take(":")
                yield from self.leaves((*keys, key))
            mark = self._take(",", close)


def _from_document(file: TextFile, array: Keys | None) -> Iterator[Sized]:
    """Yield the items of an array or, with none, the rows of the objects at the top."""
    document = _Document(file)
    while document.peek():
        if array is not None:
            yield from (item for keys, item in document.leaves() if keys == array)
        else:
            value, size = document.value(whole_table=True)
            rows = _rows(value)
            yield from ((row, size // len(rows)) for row in rows)


def _rows(table: Any) -> list[Any]:
    """Return the records of a table that is laid out as one object, or else that object."""
    if type(table) is not dict:
        return [table]
    parts, kinds = list(table.values()), set(map(type, table.values()))
    if (
        kinds == {list}
        and "columns" in table
        and all(type(it) is list for it in table.get("data", [0]))
    ):
        return [dict(zip(table["columns"], row, strict=False)) for row in table["data"]]
    if kinds == {list} and len(set(map(len, parts))) == 1 < len(parts):
        return [dict(zip(table, row, strict=True)) for row in zip(*parts, strict=True)]
    if kinds != {dict}:
        return [table]
    if all(re.search(r"\d", key) for key in table):  # each record under its number or id
        return parts
    if all(part.keys() == parts[0].keys() for part in parts):  # each column under its name
        return [{name: part[key] for name, part in table.items()} for key in parts[0]]
    return [table]


def _flatten(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Name nested values by their paths, as in `attributes.body`."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        is_object = type(value) is dict and value
        flat |= _flatten(value, f"{prefix}{key}.") if is_object else {f"{prefix}{key}": value}
    return flat


def _plain_keys(record: dict[str, Any]) -> list[str]:
    return [key for key, value in record.items() if not isinstance(value, dict | list)]


def _find_array(file: TextFile, options: ReadOptions) -> Keys | None:
    """Return the way to the array of reviews inside the file's one object, if there is one."""
    document = _Document(file)
    arrays: dict[Keys, bool] = {}  # whether each has texts
    total = 0
    for keys, (item, size) in document.leaves():
        if type(item) is dict and not arrays.get(keys):
            arrays[keys] = bool(TEXT.matches(_plain_keys(_flatten(item)), options.text_columns[0]))
        if (total := total + size + 1) > CHUNK_CHARACTERS:
            break
    else:
        if document.peek():  # another object follows the first
            return None
    found = [keys for keys, has_texts in arrays.items() if has_texts]
    if len(found) > 1:
        first, second, *_ = map(".".join, found)
        raise InputError(f"has reviews in both {first!r} and {second!r}. Save one array.")
    return next(iter(found or arrays), None)


class JsonTable(Table):
    """A JSON file. Its columns are the keys of its first records; `batches` adds later ones."""

    def __init__(self, file: TextFile, options: ReadOptions) -> None:
        self.file, self.encoding, self.flat = file, file.encoding, False
        head = file.head()
        first, _, rest = head[_skip_gap(head) :].partition("\n")
        several = first.rstrip().endswith("}") and _skip_gap(rest) < len(rest)
        self.by_line = first.startswith("{'") or (first.startswith("{") and several)
        self.array: Keys | None = ()
        if first.startswith("{") and not self.by_line:
            self.array = _find_array(file, options)

        records, total = [], 0
        for record, size in self._records():
            records.append(record)
            if (total := total + size) >= CHUNK_CHARACTERS:
                break
        # Nested values become columns only if one of them is needed.
        flattened = list(map(_flatten, records))
        top, deep = ([*{*chain(*map(_plain_keys, each))}] for each in (records, flattened))
        chosen = {*options.text_columns, options.domain_column} - {*top}
        named = count_roles(top, options)
        if not named or named < count_roles(deep, options) or chosen & {*deep}:
            self.flat, records = True, flattened
        self.columns = list(dict.fromkeys(chain(*records)))
        self.nested = {key for it in records for key in it.keys() - _plain_keys(it)}

    def _records(self) -> Iterator[tuple[dict[str, Any], int]]:
        parsed = _from_lines(self.file) if self.by_line else _from_document(self.file, self.array)
        for number, (record, size) in enumerate(parsed, start=1):
            if not isinstance(record, dict) or set(map(type, record)) - {str}:
                raise InputError(f"record {number:,} is not a JSON object.")
            if not {dict, list}.isdisjoint(map(type, record.values())):
                _check_depth(record)
            yield _flatten(record) if self.flat else record, size

    def _read(self, schema: pa.Schema) -> Iterator[pa.RecordBatch]:
        keys = schema.names
        rows = ((list(map(record.get, keys)), size) for record, size in self._records())
        return in_batches(rows, schema)

    def select(self, positions: Sequence[int]) -> Iterator[pa.RecordBatch]:
        return self._read(self.text_schema(positions))

    def batches(self) -> Iterator[pa.RecordBatch]:
        # A first pass, since any record may bring a new key or another type.
        return self._read(pa.schema(infer_schema(record.items() for record, _ in self._records())))
