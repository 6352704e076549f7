"""Writing a stream of Arrow batches as CSV, xlsx or Parquet, so that text stays text."""

import codecs
from collections.abc import Iterator, Mapping
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet
lazy import pandas as pd

from frequentiment.errors import InputError
from frequentiment.files.atomic import atomic
from frequentiment.files.excel import write_xlsx
from frequentiment.files.table import as_text_array, distinct_names

_FORMULA = r"^\s*[=+\-@][\s\S]"
_NUMBER = r"^\s*[+\-]?[0-9]*[.,]?[0-9]+([eE][+\-]?[0-9]+)?%?\s*$"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_PIECES = rf"(?:[\d ./,:%$€£()+-]|e|[ap]m?|{_MONTH})*"
_NOT_TEXT = rf"(?i)^'*\s*[=+\-@]|^'*(?:true|false|{_PIECES}\d{_PIECES})$"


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


def restore(texts: pd.Series) -> pd.Series:
    """Take away the apostrophes that `defuse` added."""
    bare = texts.str.removeprefix("'")
    return texts.mask(bare.str.contains(_NOT_TEXT, na=False), bare)


def frame_to_csv(frame: pd.DataFrame) -> str:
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


def _write_parquet(batches: Iterator[pa.RecordBatch], path: Path) -> None:
    first = next(batches)
    names = distinct_names(first.schema.names)
    with pyarrow.parquet.ParquetWriter(path, first.rename_columns(names).schema) as writer:
        for batch in chain([first], batches):
            writer.write_batch(batch.rename_columns(names))


def _as_batch(frame: pd.DataFrame) -> pa.RecordBatch:
    table = pa.Table.from_pandas(frame, preserve_index=False)
    return pa.record_batch([it.combine_chunks() for it in table.columns], names=table.column_names)


def frames_to_xlsx(frames: Mapping[str, pd.DataFrame]) -> bytes:
    """Return a workbook with a named sheet for each table, without its index."""
    tables = {name: [_as_batch(it)] for name, it in frames.items()}
    write_xlsx(tables, stream := BytesIO())
    return stream.getvalue()


def save_table(batches: Iterator[pa.RecordBatch], path: Path) -> None:
    """Write one or more batches in the format of the path's suffix: all of them, or nothing."""
    if (suffix := path.suffix.lower()) not in (".csv", ".xlsx", ".parquet"):
        raise InputError(f"{path}: the output's name must end in .csv, .xlsx or .parquet.")
    with atomic(path) as scratch:
        if suffix == ".xlsx":
            write_xlsx({"Scored": batches}, scratch)
        elif suffix == ".parquet":
            _write_parquet(batches, scratch)
        else:
            with scratch.open("wb") as stream:
                stream.write(codecs.BOM_UTF8)  # without it Excel takes the file for Windows-1252
                write_csv(batches, stream)
