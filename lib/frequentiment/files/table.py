"""What every container becomes: named columns, read in Arrow batches of bounded size."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from collections.abc import Set as AbstractSet
from datetime import date, datetime, time, timedelta
from operator import length_hint
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from frequentiment.errors import InputError
from frequentiment.files import limits
from frequentiment.files.columns import TEXT, Role, count_filled, is_decoy, is_header
from frequentiment.files.options import ReadOptions

_NO_HEADER = f", or add a header: none was found in the first {limits.HEADER_ROWS:,} rows"

BATCH_ROWS = 10_000
BATCH_BYTES = 8 << 20
UNTYPED = {b"untyped": b""}  # marks a column of a text file, which may hold numbers or dates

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
    title: Sequence[Sequence[str]] = ()  # the rows above the header

    @abstractmethod
    def select(self, positions: Sequence[int]) -> Iterator[pa.RecordBatch]:
        """Yield the columns at these positions, as text."""

    def batches(self) -> Iterator[pa.RecordBatch]:
        """Yield every column, with its own type. Those in `columns` come first."""
        return self.select(range(len(self.columns)))

    def sample(self, positions: Sequence[int]) -> list[list[str]]:
        """Return the filled cells of some columns, from the first rows."""
        columns = next(self.select(positions)).columns
        return [[cell for cell in it.to_pylist() if cell and cell.strip()] for it in columns]

    def matches(self, role: Role, chosen: str | None = None) -> list[int]:
        """Return the positions of the columns named for a role. A nested one never is."""
        found = role.matches(self.columns, chosen)
        return [at for at in found if self.columns[at] not in self.nested]

    def guess(self, role: Role) -> list[int]:
        """Return the positions of the columns whose cells suit a role."""
        plain = [at for at, name in enumerate(self.columns) if name not in self.nested]
        plain = [at for at in plain if not is_decoy(self.columns[at])]
        if role.fits is None or not plain or not is_header(self.columns):
            return []
        samples = zip(plain, self.sample(plain), strict=True)
        return [at for at, cells in samples if cells and role.fits(cells[:: len(cells) // 500 + 1])]

    def find(self, role: Role, chosen: str | None) -> int:
        """Return the position of the one column for a role: by its name, or else by its cells."""
        found = self.matches(role, chosen)
        if not found and chosen is None and len(guessed := self.guess(role)) == 1:
            found = guessed
        if len(found) == 1:
            return found[0]
        flag = f"--{role.name}-column"
        if found:
            names = [repr(self.columns[at]) for at in found]
            remedy = f"Choose one with {flag}" if len(set(names)) > 1 else "Rename all but one"
            raise InputError(f"{' and '.join(names)} could each be the {role.name}. {remedy}.")
        if not (plain := [name for name in self.columns if name not in self.nested]):
            raise InputError("has no plain columns. Save it with one flat record for each review.")
        missing = f"no {role.name} column" if chosen is None else f"no column {chosen!r}"
        listed = ", ".join(repr(name[:40]) for name in plain[:30])
        remedy = "" if len(plain) > 1 and is_header(plain) else _NO_HEADER
        raise InputError(f"found {missing} among {listed}. Name it with {flag}{remedy}.")

    def find_texts(self, options: ReadOptions) -> list[int]:
        """Return the positions of the parts of a review, for `join_texts`."""
        return [self.find(TEXT, name) for name in options.text_columns]

    def name(self, positions: Sequence[int]) -> str:
        """Return the name of a text that is joined from these columns."""
        return " + ".join(self.columns[at] for at in positions)

    def remarks(self) -> str:
        """Return clauses on what was assumed: an encoding that is not Unicode, and a title."""
        is_plain = self.encoding is None or self.encoding.startswith("utf")
        skipped = sum(map(bool, map(count_filled, self.title)))
        return ("" if is_plain else f", decoded as {self.encoding}") + (
            f", skipping {skipped:,} row{'s' * (skipped > 1)} above the header" if skipped else ""
        )

    def text_schema(self, positions: Sequence[int]) -> pa.Schema:
        """Return the schema of `select`."""
        return pa.schema(
            [pa.field(self.columns[at], pa.string(), metadata=UNTYPED) for at in positions]
        )


def distinct_names(names: list[str]) -> list[str]:
    """Number the names that are blank or repeated, by their places.

    >>> distinct_names(["review", "", "note", "note", "note_4"])
    ['review', 'column_2', 'note', 'note_4_4', 'note_4']
    """
    distinct: list[str] = []
    for place, name in enumerate(names, 1):
        if not name.strip() or name in distinct:
            name = f"{name.strip() or 'column'}_{place}"
            while name in names or name in distinct:
                name += f"_{place}"
        distinct.append(name)
    return distinct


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
    except pa.ArrowNotImplementedError, pa.ArrowInvalid:  # bytes that are not text
        return pa.array(map(as_text, column.to_pylist()), pa.string())
    if pa.types.is_temporal(column.type):
        return pc.replace_substring_regex(texts, r"\.0+$", "")
    return texts


def join_texts(parts: Sequence[pa.Array], rows_before: int = 0) -> pa.Array:
    r"""Join the parts of each review. Each ends a sentence, so a title negates nothing below it.

    >>> join_texts([pa.array(["Why not", "Wow!", None]), pa.array(["Good"] * 3)]).to_pylist()
    ['Why not.\nGood', 'Wow!\nGood', 'Good']
    """
    joined, *rest = map(as_text_array, parts)
    for part in rest:
        above, below = (pc.utf8_trim_whitespace(it.fill_null("")) for it in (joined, part))
        gap = pc.if_else(pc.match_substring_regex(above, "[.!?。！？]$"), "\n", ".\n")
        gap = pc.if_else(pc.or_(pc.equal(above, ""), pc.equal(below, "")), "", gap)
        joined = pc.binary_join_element_wise(above, below, gap)
    if (pc.max(pc.binary_length(joined)).as_py() or 0) > limits.REVIEW_CHARACTERS:
        row = pc.index(pc.greater(pc.utf8_length(joined), limits.REVIEW_CHARACTERS), True).as_py()
        if row >= 0:
            raise InputError(
                f"review {rows_before + row + 1:,} is over the limit of "
                f"{limits.REVIEW_CHARACTERS:,} characters."
            )
    return joined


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
    except pa.ArrowTypeError, UnicodeEncodeError:  # not all text, or half an emoji from JSON
        texts = map(as_text, values)
        return pa.array([text and text.encode(errors="replace") for text in texts], kind)


def in_batches(rows: Iterable[Sequence[Any]], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
    """Gather rows of plain values. There is always at least one batch."""

    def batch() -> pa.RecordBatch:
        columns = zip(*held, strict=True) if held else [()] * len(schema)
        return pa.record_batch(list(map(_array, columns, schema.types, strict=True)), schema=schema)

    held: list[Sequence[Any]] = []
    total = 0
    for row in rows:
        if len(held) == BATCH_ROWS or total >= BATCH_BYTES:
            yield batch()
            held, total = [], 0
        held.append(row)
        total += sum(map(length_hint, row)) + 8 * len(row)
    yield batch()
