"""Telling a file's container from its content, and naming the file in every fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyarrow as pa
from python_calamine import CalamineError

from frequentiment.errors import InputError
from frequentiment.files.delimited import DelimitedTable
from frequentiment.files.encodings import detect_encoding, named_encoding
from frequentiment.files.options import ReadOptions
from frequentiment.files.parquet import ParquetTable
from frequentiment.files.records import TOO_DEEP, JsonTable, is_json
from frequentiment.files.snap import SnapTable, is_snap
from frequentiment.files.streams import CHUNK, SNAP_ERRORS, ZIP, TextFile, open_bytes
from frequentiment.files.table import Table
from frequentiment.files.workbook import WorkbookTable


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong in reading a file into an InputError that starts with its path."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except UnicodeError as error:
        raise InputError(f"{path}: {error}. Name its encoding with --encoding.") from None
    except PermissionError:
        raise InputError(f"{path}: permission denied.") from None
    except RecursionError:
        raise InputError(f"{path}: {TOO_DEEP}") from None
    except (OSError, CalamineError, pa.ArrowInvalid) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{path}: is cut off or damaged ({cause}).") from None


def open_table(path: Path, options: ReadOptions) -> Table:
    """Open a file of reviews in any container."""
    if not path.is_file():
        raise InputError("is not a regular file." if path.exists() else "no such file.")
    with open_bytes(path) as stream:
        head = stream.read(CHUNK)
    if head.startswith(b"PAR1"):
        return ParquetTable(path)
    if head.startswith(ZIP):
        return WorkbookTable(path, options)
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("is an old or password-protected workbook. Save it as plain .xlsx.")
    start = head.decode("utf-8-sig", "replace")[:-1]  # the last character may be cut
    fits_utf_8 = "\ufffd" not in start and "\0" not in start
    if options.encoding is not None:
        encoding = named_encoding(options.encoding)
    elif is_snap(start) or (fits_utf_8 and (is_json(start) or not start.isascii())):
        encoding = "utf-8"  # by rule or by its start, so a huge file needs no search
    else:
        encoding = detect_encoding(path, head)
    if is_snap(head.decode(encoding, "replace").removeprefix("\ufeff")):
        return SnapTable(TextFile(path, encoding, SNAP_ERRORS if "utf-8" in encoding else "strict"))
    file = TextFile(path, encoding)
    if not (text := file.head()).strip():
        raise InputError("is empty.")
    return JsonTable(file, options) if is_json(text) else DelimitedTable.open(file, options)
