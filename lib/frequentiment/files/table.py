"""What every container becomes: named columns, read in Arrow batches of bounded size."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from datetime import date, datetime, time, timedelta
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from frequentiment.files.columns import Role

BATCH_ROWS = 10_000
BATCH_BYTES = 8 << 20

_ARROW_TYPES = {
    frozenset({bool}): pa.bool_(),
    frozenset({int}): pa.int64(),
    frozenset({float}): pa.float64(),
    frozenset({int, float}): pa.float64(),
    frozenset({date}): pa.date32(),
    frozenset({datetime}): pa.timestamp("us"),
    frozenset({date, datetime}): pa.timestamp("us"),  # calamine gives midnight as a date
    frozenset({time}): pa.time64("us"),
    frozenset({timedelta}): pa.duration("us"),
}


class Table(ABC):
    """The rows of one file. Making one reads little more than the names of its columns."""

    columns: list[str]
    nested: AbstractSet[str] = frozenset()  # the columns that hold lists or objects
    encoding: str | None = None

    @abstractmethod
    def select(self, positions: Sequence[int]) -> Iterator[pa.RecordBatch]:
        """Yield the columns at these positions, as text."""

    def batches(self) -> Iterator[pa.RecordBatch]:
        """Yield every column, with its own type. Those in `columns` come first."""
        return self.select(range(len(self.columns)))

    def find(self, role: Role, chosen: str | None) -> int:
        """Return the position of the column for a role. A nested one is never a candidate."""
        plain = [at for at, name in enumerate(self.columns) if name not in self.nested]
        return plain[role.find([self.columns[at] for at in plain], chosen)]

    def text_schema(self, positions: Sequence[int]) -> pa.Schema:
        """Return the schema of `select`."""
        return pa.schema([(self.columns[position], pa.string()) for position in positions])


def as_text(value: Any) -> str | None:
    """Spell out a value. A missing one stays missing, and a nested one becomes JSON."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool | list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(value) if value == value else None


def as_text_array(column: pa.Array) -> pa.Array:
    """Spell out a column of any type."""
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_nan(column), None, column)
    if pa.types.is_duration(column.type) or pa.types.is_nested(column.type):
        return pa.array(map(as_text, column.to_pylist()), pa.string())
    try:
        texts = column.cast(pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # bytes that are not text
        return pa.array(map(as_text, column.to_pylist()), pa.string())
    if pa.types.is_temporal(column.type):
        return pc.replace_substring_regex(texts, r"\.0+$", "")
    return texts


def infer_schema(records: Iterable[Iterable[tuple[Any, Any]]]) -> dict[Any, pa.DataType]:
    """Return for each key the type that holds all its values unchanged: text, if no other does."""
    kinds: dict[Any, set[type]] = {}
    for record in records:
        for key, value in record:
            seen = kinds.setdefault(key, set())
            if value is not None:
                seen.add(str if type(value) is int and abs(value) > 2**53 else type(value))
    return {key: _ARROW_TYPES.get(frozenset(seen), pa.string()) for key, seen in kinds.items()}


def _array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    if pa.types.is_timestamp(kind):
        return pa.array(np.array(values, "datetime64[us]"))
    try:
        return pa.array(values, kind, from_pandas=True)
    except (pa.ArrowTypeError, UnicodeEncodeError):  # not all text, or half an emoji from JSON
        texts = map(as_text, values)
        return pa.array([text and text.encode(errors="replace") for text in texts], kind)


def in_batches(
    rows: Iterable[tuple[Sequence[Any], int]], schema: pa.Schema
) -> Iterator[pa.RecordBatch]:
    """Gather rows, each given with its rough size. There is always at least one batch."""

    def batch() -> pa.RecordBatch:
        columns = zip(*held, strict=True) if held else [()] * len(schema)
        return pa.record_batch(list(map(_array, columns, schema.types)), schema=schema)

    held: list[Sequence[Any]] = []
    total = 0
    for row, size in rows:
        if len(held) == BATCH_ROWS or total >= BATCH_BYTES:
            yield batch()
            held, total = [], 0
        held.append(row)
        total += size + 8 * len(row)
    yield batch()
