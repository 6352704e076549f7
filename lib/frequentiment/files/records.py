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
from frequentiment.files.streams import CHUNK, TextFile, check_record_length
from frequentiment.files.table import BATCH_ROWS, Table, as_text, in_batches, infer_schema

TOO_DEEP = f"its JSON is nested past the limit of {limits.JSON_DEPTH} levels."
_GAP = re.compile(r"\s*(?:(?:#|//|```)[^\n]*(?:\n\s*|\Z))*")  # comments and code fences too
_START = re.compile(rf"""{_GAP.pattern}(?:\{{\s*["'}}]|\[\s*[\[{{\]"])""")
_NESTED = frozenset([dict, list])
_DECODER = json.JSONDecoder(strict=False)

type Keys = tuple[str, ...]  #: the way to a value, through objects


def is_json(head: str) -> bool:
    """Tell whether a file starts as JSON does."""
    return _START.match(head) is not None


def _skip_gap(text: str, start: int = 0) -> int:
    return gap.end() if (gap := _GAP.match(text, start)) else start


def _check_depth(value: dict | list, levels: int = limits.JSON_DEPTH) -> None:
    if not levels:
        raise InputError(TOO_DEEP)
    for child in value.values() if isinstance(value, dict) else value:
        if type(child) in _NESTED:
            _check_depth(child, levels - 1)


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


def _from_lines(file: TextFile) -> Iterator[Any]:
    for number, line in enumerate(file.lines(), start=1):
        if _skip_gap(line) < len(line):
            yield _parse_line(line, number)


class _Document:
    """Steps through a document of any size, and hands each record to Python's own parser."""

    def __init__(self, file: TextFile) -> None:
        self.chunks, self.text, self.at, self.line = file.chunks(), "", 0, 1

    def _read_on(self) -> bool:
        rest = self.text[self.at :]
        if more := "".join(islice(self.chunks, len(rest) // CHUNK + 1)):
            self.line += self.text.count("\n", 0, self.at)
            self.text, self.at = rest + more, 0
        return bool(more)

    def _fault(self, cause: str, at: int) -> InputError:
        line = self.line + self.text.count("\n", 0, at)
        return InputError(f"is cut off or damaged: line {line:,} is not valid JSON ({cause}).")

    def peek(self) -> str:
        """Return the next character that counts, or nothing at the end."""
        while (at := _skip_gap(self.text, self.at)) + 3 > len(self.text) and self._read_on():
            check_record_length(at - self.at - CHUNK)
        self.at = at
        return self.text[at : at + 1]

    def _take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._fault(f"Expecting {mark!r}", self.at)
        self.at += 1

    def value(self, whole_table: bool = False) -> Any:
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
                self.at = end
                return value

    def leaves(self, keys: Keys = ()) -> Iterator[tuple[Keys, Any]]:
        """Go down through objects, and yield other values: those of an array, one at a time."""
        if (close := {"{": "}", "[": "]"}.get(self.peek())) is None:
            yield keys, self.value()
            return
        self.at += 1
        while self.peek() != close:
            if close == "]":
                yield keys, self.value()
            else:
                key = str(self.value())
                self._take(":")
                yield from self.leaves((*keys, key))
            if self.peek() != close:
                self._take(",")
        self.at += 1


def _are_ids(keys: dict[str, Any]) -> bool:
    return bool(keys) and all(re.search(r"\d", key) for key in keys)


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
    if _are_ids(table):  # each record under its number or id
        return parts
    keys = dict.fromkeys(chain(*parts))
    if _are_ids(parts[0]) or all(len(it) == len(keys) for it in parts):  # column by column
        return [{name: part.get(key) for name, part in table.items()} for key in keys]
    return [table]


def _flatten(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Name nested values by their paths, as in `attributes.body`."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        is_object = type(value) is dict and value
        flat |= _flatten(value, f"{prefix}{key}.") if is_object else {f"{prefix}{key}": value}
    return flat


def _plain_keys(*records: dict[str, Any]) -> list[str]:
    return [*{key for it in records for key, value in it.items() if type(value) not in _NESTED}]


class JsonTable(Table):
    """A JSON file. Its columns are the keys of its first records; `batches` adds later ones."""

    def __init__(self, file: TextFile, options: ReadOptions) -> None:
        self.file, self.options, self.encoding, self.flat = file, options, file.encoding, False
        head = file.head()
        first, _, rest = head[_skip_gap(head) :].partition("\n")
        several = first.rstrip().endswith("}") and _skip_gap(rest) < len(rest)
        self.by_line = first.startswith("{'") or (first.startswith("{") and several)
        self.array = self._find_array() if first.startswith("{") and not self.by_line else ()

        records = list(islice(self._records(), head.count("{")))  # at least those in the head
        # Nested values become columns only if one of them is needed.
        flattened = list(map(_flatten, records))
        top, deep = _plain_keys(*records), _plain_keys(*flattened)
        chosen = {*options.text_columns, options.domain_column} - {*top}
        named = count_roles(top, options)
        if not named or named < count_roles(deep, options) or chosen & {*deep}:
            self.flat, records = True, flattened
        self.columns = list(dict.fromkeys(chain(*records)))
        self.nested = {*it.keys() - _plain_keys(it) for it in records}

    def _is_review(self, item: Any) -> bool:
        names = _plain_keys(_flatten(item)) if type(item) is dict else []
        return bool(TEXT.matches(names, self.options.text_columns[0]))

    def _find_array(self) -> Keys | None:
        """Return the way to the array of reviews inside the file's one object, if there is one."""
        document = _Document(self.file)
        arrays: dict[Keys, bool] = {}  # whether each has reviews
        for count, (keys, item) in enumerate(document.leaves()):
            if type(item) is dict:
                arrays[keys] = arrays.get(keys) or self._is_review(item)
            if count > BATCH_ROWS:
                break
        else:
            if document.peek():  # another object follows the first
                return None
        return max(arrays, key=arrays.__getitem__, default=None)

    def _from_document(self) -> Iterator[Any]:
        """Yield the items of the array or, with none, the rows of the objects at the top."""
        document = _Document(self.file)
        while document.peek():
            if self.array is None:
                yield from _rows(document.value(whole_table=True))
                continue
            for keys, item in document.leaves():
                if keys == self.array:
                    yield item
                elif self._is_review(item):
                    one, other = ".".join(self.array), ".".join(keys)
                    raise InputError(f"has reviews in both {one!r} and {other!r}. Save one array.")

    def _records(self) -> Iterator[dict[str, Any]]:
        parsed = _from_lines(self.file) if self.by_line else self._from_document()
        for number, record in enumerate(parsed, start=1):
            if not isinstance(record, dict) or set(map(type, record)) - {str}:
                raise InputError(f"record {number:,} is not a JSON object.")
            if not _NESTED.isdisjoint(map(type, record.values())):
                _check_depth(record)
            yield _flatten(record) if self.flat else record

    def select(self, positions: Sequence[int]) -> Iterator[pa.RecordBatch]:
        keys = [self.columns[at] for at in positions]
        rows = (list(map(record.get, keys)) for record in self._records())
        return in_batches(rows, self.text_schema(positions))

    def batches(self) -> Iterator[pa.RecordBatch]:
        # A first pass, since any record may bring a new key or another type.
        types = infer_schema(record.items() for record in self._records())
        rows = (map(record.get, types) for record in self._records())
        plain = ([as_text(it) if type(it) in _NESTED else it for it in row] for row in rows)
        names = (key.encode(errors="replace") for key in types)  # a key may hold half an emoji
        return in_batches(plain, pa.schema(zip(names, types.values(), strict=True)))
