"""Writing a stream of Arrow batches as CSV, xlsx or Parquet, so that text stays text."""

import codecs
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, datetime, time, timedelta
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, TYPE_CHECKING, Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet
import xlsxwriter

from frequentiment.errors import InputError
from frequentiment.files.atomic import atomic
from frequentiment.files.table import as_text, as_text_array

if TYPE_CHECKING:
    import pandas as pd

EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
EXCEL_CHARACTERS = 32_767

_FORMULA = r"^\s*[=+\-@][\s\S]"
_NUMBER = r"^\s*[+\-]?[0-9]*[.,]?[0-9]+([eE][+\-]?[0-9]+)?%?\s*$"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_PIECES = rf"(?:[\d ./,:%$€£()+-]|e|[ap]m?|{_MONTH})*"
_NOT_TEXT = rf"(?i)^\s*[=+\-@]|^(?:true|false|{_PIECES}\d{_PIECES})$"
_TIME_FORMATS = {
    date: "yyyy-mm-dd",
    datetime: "yyyy-mm-dd hh:mm:ss",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def defuse(texts: pa.Array, literal: bool = False) -> pa.Array:
    """Put an apostrophe before each text that a spreadsheet would run as a formula.

    If `literal`, do so too where it would see a number, a date or a truth value.

    >>> defuse(pa.array(["=1+1", "- too small", "-1.5", "fine"])).to_pylist()
    ["'=1+1", "'- too small", '-1.5', 'fine']
    >>> defuse(pa.array(["5/5", "may 2", "true", "may"]), literal=True).to_pylist()
    ["'5/5", "'may 2", "'true", 'may']
    """
    risky = pc.match_substring_regex(texts, _NOT_TEXT if literal else _FORMULA)
    if not pc.any(risky).as_py():
        return texts
    if not literal:
        risky = pc.and_not(risky, pc.match_substring_regex(texts, _NUMBER))
    return pc.if_else(risky, pc.binary_replace_slice(texts, 0, 0, "'"), texts)


def restore(texts: "pd.Series") -> "pd.Series":
    """Take away the apostrophes that `defuse` added."""
    bare = texts.str.removeprefix("'")
    return texts.mask(bare.str.contains(_NOT_TEXT, na=False), bare)


def frame_to_csv(frame: "pd.DataFrame") -> str:
    """Return a table of ours as CSV, without its index. Its text stays text in a spreadsheet."""
    texts = frame.select_dtypes(["str", "object", "category"])
    safe = {name: defuse(as_text_array(pa.array(texts[name])), True).to_pylist() for name in texts}
    header = defuse(pa.array(map(str, frame.columns), pa.string())).to_pylist()
    return frame.assign(**safe).to_csv(index=False, header=header, lineterminator="\n")


def write_csv(batches: Iterator[pa.RecordBatch], stream: IO[bytes]) -> None:
    """Write CSV in UTF-8 to an open stream."""
    for number, batch in enumerate(batches):
        columns = [
            column
            if pa.types.is_integer(column.type) or pa.types.is_floating(column.type)
            else defuse(as_text_array(column))
            for column in batch.columns
        ]
        names = defuse(pa.array(batch.schema.names)).to_pylist()
        options = pyarrow.csv.WriteOptions(include_header=number == 0)
        pyarrow.csv.write_csv(pa.record_batch(columns, names=names), stream, options)


def _save_csv(batches: Iterator[pa.RecordBatch], path: Path) -> None:
    with path.open("wb") as stream:
        stream.write(codecs.BOM_UTF8)  # without it Excel takes the file for Windows-1252
        write_csv(batches, stream)


def _save_parquet(batches: Iterator[pa.RecordBatch], path: Path) -> None:
    first = next(batches)
    with pyarrow.parquet.ParquetWriter(path, first.schema) as writer:
        writer.write_batch(first)
        for batch in batches:
            writer.write_batch(batch)


class _Sheets:
    """Rows of a workbook. When a sheet is full they go on in the next, under the same header."""

    def __init__(self, book: xlsxwriter.Workbook, name: str, header: list[str]) -> None:
        if len(header) > EXCEL_COLUMNS:
            raise InputError(f"Excel holds {EXCEL_COLUMNS:,} columns. Write .csv or .parquet.")
        self.book, self.name, self.header, self.total = book, name, header, 0
        self.times = {
            kind: book.add_format({"num_format": it}) for kind, it in _TIME_FORMATS.items()
        }
        self._start_sheet()

    def _start_sheet(self) -> None:
        number = self.total // (EXCEL_ROWS - 1) + 1
        self.sheet = self.book.add_worksheet(self.name if number == 1 else f"{self.name} {number}")
        self.sheet.freeze_panes(1, 0)
        self.sheet.set_column(0, len(self.header) - 1, 20)  # a narrower column hides its dates
        self.row = 0
        for column, name in enumerate(self.header):
            self._write_text(column, name)

    def append(self, values: tuple[Any, ...]) -> None:
        if self.row + 1 == EXCEL_ROWS:
            self._start_sheet()
        self.row += 1
        self.total += 1
        for column, value in enumerate(values):
            kind = type(value)
            if kind is bool:
                self.sheet.write_boolean(self.row, column, value)
            elif (kind is int and abs(value) < 10**15) or (kind is float and math.isfinite(value)):
                self.sheet.write_number(self.row, column, value)
            elif kind in self.times and _is_excel_time(value):
                self.sheet.write_datetime(self.row, column, value, self.times[kind])
            elif text := as_text(value):
                self._write_text(column, text)

    def _write_text(self, column: int, text: str) -> None:
        if len(text.encode("utf-16-le")) > 2 * EXCEL_CHARACTERS:
            raise InputError(
                f"Row {self.total:,} of {self.header[column][:40]!r} is longer than the "
                f"{EXCEL_CHARACTERS:,} characters of an Excel cell. Write .csv or .parquet."
            )
        self.sheet.write_string(self.row, column, text)


def _is_excel_time(value: Any) -> bool:
    """Excel has no time zones, and no dates before 1900."""
    return getattr(value, "tzinfo", None) is None and getattr(value, "year", 1900) >= 1900


def _python_values(column: pa.Array) -> list[Any]:
    if pa.types.is_timestamp(column.type):  # nanoseconds would come as pandas objects
        column = column.cast(pa.timestamp("us", column.type.tz), safe=False)
    return column.to_pylist()


def _write_sheets(tables: Mapping[str, Iterable[pa.RecordBatch]], to: Path | IO[bytes]) -> None:
    with TemporaryDirectory() as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        with xlsxwriter.Workbook(to, options) as book:
            for name, batches in tables.items():
                sheets = None
                for batch in batches:
                    sheets = sheets or _Sheets(book, name, batch.schema.names)
                    for values in zip(*map(_python_values, batch.columns), strict=True):
                        sheets.append(values)


def _save_xlsx(batches: Iterator[pa.RecordBatch], path: Path) -> None:
    _write_sheets({"Scored": batches}, path)


def frames_to_xlsx(frames: Mapping[str, "pd.DataFrame"]) -> bytes:
    """Return a workbook with a named sheet for each table, without its index."""
    tables = {name: pa.Table.from_pandas(it, preserve_index=False) for name, it in frames.items()}
    _write_sheets({name: [table] for name, table in tables.items()}, stream := BytesIO())
    return stream.getvalue()


_SAVERS: dict[str, Callable[[Iterator[pa.RecordBatch], Path], None]] = {
    ".csv": _save_csv,
    ".xlsx": _save_xlsx,
    ".parquet": _save_parquet,
}


def check_suffix(path: Path) -> None:
    """Refuse a path whose suffix names no format that `save_table` writes."""
    if path.suffix.lower() not in _SAVERS:
        raise InputError(f"{path}: the output's name must end in one of {', '.join(_SAVERS)}.")


def save_table(batches: Iterator[pa.RecordBatch], path: Path) -> None:
    """Write one or more batches in the format of the path's suffix: all of them, or nothing."""
    check_suffix(path)
    with atomic(path) as scratch:
        _SAVERS[path.suffix.lower()](batches, scratch)
