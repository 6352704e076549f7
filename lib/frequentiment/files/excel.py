"""Writing Excel workbooks, in which numbers are numbers, dates are dates, and text stays text."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import IO, Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
from rustpy_xlsxwriter import Format, write_worksheets

from frequentiment.errors import InputError
from frequentiment.files.table import UNTYPED, as_text, as_text_array, distinct_names

ROWS = 1_048_575  # below the header
COLUMNS = 16_384
CHARACTERS = 32_767

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+|,[0-9]{1,2})?")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:.*)?")
_CODE_NAME = re.compile(r"(?i:\bid\b|_id\b|version|code|zip|phone|sku|isbn|asin)|[a-z]I[dD]\b")
_FORMATS = {
    date: "yyyy-mm-dd",
    datetime: "yyyy-mm-dd hh:mm:ss",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def _as_number(text: str) -> float | str:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else text


def _as_date(text: str) -> date | str:
    if written := _DATE.fullmatch(text):
        with suppress(ValueError):  # there is no 30 February
            value = (datetime if written[1] else date).fromisoformat(text)
            return value if value.year > 1900 else text
    return text


def _parser(field: pa.Field, column: pa.Array) -> Callable[[str], Any] | None:
    """Return what reads a column of a text file, if most of its cells are numbers or dates."""
    if field.metadata != UNTYPED or _CODE_NAME.search(field.name):
        return None
    cells = list(filter(None, column.to_pylist()))
    dotted = [cell for cell in cells if "." in cell]
    has_codes = any(re.fullmatch("0[0-9]+", cell) for cell in cells)
    could_be_thousands = dotted and all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", it) for it in dotted)
    for parse in [_as_date] if has_codes or could_be_thousands else [_as_date, _as_number]:
        if 2 * sum(parse(cell) != cell for cell in cells) >= len(cells):
            return parse
    return None


def _values(column: pa.Array, parse: Callable[[str], Any] | None) -> list[Any]:
    if pa.types.is_timestamp(column.type):  # nanoseconds would come as pandas objects
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    values = column.to_pylist()
    return [value and parse(value) for value in values] if parse else values


def _cell(value: Any) -> Any:
    """Return a value that Excel can hold. It has 15 digits, no time zones, and no 1800s."""
    kind = type(value)
    if kind in (str, bool) or (kind is int and abs(value) < 10**15):
        return value
    if kind is float and math.isfinite(value):
        return value
    if kind is time:
        return _cell(datetime.combine(date.min, value) - datetime.min)
    if kind is timedelta:
        return value / timedelta(days=1)
    if kind in (date, datetime) and 1900 < value.year < 9999:
        return value.astimezone(UTC).replace(tzinfo=None) if _has_zone(value) else value
    return as_text(value)


def _has_zone(value: Any) -> bool:
    return getattr(value, "tzinfo", None) is not None


def _format(values: list[Any]) -> Format | None:
    """Return how to show a column of dates or times."""
    if kinds := [kind for kind in _FORMATS if kind in set(map(type, values))]:
        zone = ' "UTC"' if any(map(_has_zone, values)) else ""
        return Format().set_num_format(_FORMATS[kinds[-1]] + zone)
    return None


def _check_fit(batch: pa.RecordBatch, rows_before: int) -> None:
    if batch.num_columns > COLUMNS:
        raise InputError(f"Excel holds {COLUMNS:,} columns. Write .csv or .parquet.")
    for name, texts in zip(batch.schema.names, map(as_text_array, batch.columns), strict=True):
        for row in pc.indices_nonzero(pc.greater(pc.binary_length(texts), CHARACTERS)).to_pylist():
            if len(texts[row].as_py().encode("utf-16-le")) > 2 * CHARACTERS:
                raise InputError(
                    f"Row {rows_before + row + 1:,} of {name[:40]!r} is longer than the "
                    f"{CHARACTERS:,} characters of an Excel cell. Write .csv or .parquet."
                )


def _spool(batches: Iterator[pa.RecordBatch], spool: IO[bytes]) -> int:
    """Set the rows aside and count them: the sheets must be named before any is written."""
    first, rows = next(batches), 0
    with pa.ipc.new_stream(spool, first.schema) as writer:
        for batch in chain([first], batches):
            _check_fit(batch, rows)
            writer.write_batch(batch)
            rows += len(batch)
    spool.seek(0)
    return rows


def _records(batches: Iterator[pa.RecordBatch]) -> tuple[Iterator[dict], dict[str, Format]]:
    """Return the rows, and the formats of some columns. The first batch decides their kinds."""
    first = next(batches)
    names = distinct_names(first.schema.names)
    parsers = list(map(_parser, first.schema, first.columns, strict=True))
    columns = (list(map(_values, it.columns, parsers, strict=True)) for it in batches)
    values = list(map(_values, first.columns, parsers, strict=True))
    formats = {name: it for name, it in zip(names, map(_format, values), strict=True) if it}
    values = [it or [None] for it in values]  # with no row there would be no header
    rows = (*zip(*each, strict=True) for each in chain([values], columns))
    return (dict(zip(names, map(_cell, row), strict=True)) for row in rows), formats


@contextmanager
def _panic_as_error() -> Iterator[None]:
    """The writer panics if its temporary file fills the disk, with a class that has no module."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ != "PanicException":
            raise
        raise OSError(f"{error}. Check that {gettempdir()} has room") from None


def write_xlsx(tables: Mapping[str, Iterable[pa.RecordBatch]], to: Path | BinaryIO) -> None:
    """Write each table on a sheet of its name. The rows of a full sheet go on in the next."""
    sheets: list[Any] = []
    formats: dict[str, Any] = {}
    with _panic_as_error(), ExitStack() as stack:
        for name, batches in tables.items():
            rows = _spool(iter(batches), spool := stack.enter_context(TemporaryFile()))
            records, shown = _records(iter(pa.ipc.open_stream(spool)))
            for number, _ in enumerate(range(0, rows or 1, ROWS), 1):
                title = name if number == 1 else f"{name} {number}"
                sheets.append((title, islice(records, ROWS)))
                formats[title] = shown
        write_worksheets(
            sheets,
            to,
            freeze_panes={"general": {"row": 1}},
            column_width={"general": 23},  # a narrower column hides its dates
            column_formats=formats,
            datetime_format=_FORMATS[datetime],
        )
