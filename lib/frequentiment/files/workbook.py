"""Excel workbooks."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

import pyarrow as pa
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

from frequentiment.errors import InputError, unknown
from frequentiment.files import limits
from frequentiment.files.columns import TEXT, count_filled, find_header
from frequentiment.files.options import ReadOptions
from frequentiment.files.streams import open_seekable
from frequentiment.files.table import Table, as_text, in_batches, infer_schema

# The address of a cell that is not an empty element.
_CELL = re.compile(
    rb"""[<:]c\s(?:[^<>]*?\s)?r=["']([A-Z]{1,3})([0-9]{1,9})["'][^<>]*(?<!/)>\s*<[^/]"""
)


def _check_area(sheet: IO[bytes]) -> None:
    """Limit the area from A1 to the last cell: calamine allocates all of it, however empty."""
    height = width = 0
    tail = b""
    while chunk := sheet.read(1 << 20):
        if cells := _CELL.findall(tail + chunk):
            columns, rows = map(set, zip(*cells, strict=True))
            height = max(height, *map(int, rows))
            width = max(width, *(xl_cell_to_rowcol(f"{c.decode()}1")[1] + 1 for c in columns))
        if height * width > limits.WORKBOOK_CELLS:
            limit = f"{limits.WORKBOOK_CELLS:,} cells"
            raise InputError(f"has a sheet past the limit of {limit}. Save it as CSV.")
        tail = chunk[-200:]


def _check_size(stream: IO[bytes]) -> None:
    with ZipFile(stream) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError("is a zip archive, but not an .xlsx workbook. Unpack or convert it.")
        if sum(member.file_size for member in archive.infolist()) > limits.WORKBOOK_BYTES:
            limit = f"{limits.WORKBOOK_BYTES // 10**6} MB"
            raise InputError(f"expands past the limit of {limit}. Save it as CSV.")
        for name in archive.namelist():
            if name.endswith(".xml"):
                with archive.open(name) as member:
                    _check_area(member)
    stream.seek(0)


def _value(cell: Any) -> Any:
    """Undo what Excel's storage does: a blank is missing, and 4 is not 4.0."""
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)
    return None if cell == "" else cell


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _header(sheet: CalamineSheet, options: ReadOptions) -> tuple[int, list[str]]:
    rows = [
        [as_text(_value(cell)) or "" for cell in row]
        for row in islice(sheet.iter_rows() if sheet.height else [], limits.HEADER_ROWS)
    ]
    position = find_header(rows, options)
    return position, rows[position] if rows else []


class WorkbookTable(Table):
    """The chosen sheet of a workbook, or its one visible sheet that has a text column."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path = path
        with self._open(check=True) as book:
            sheets = [it for it in book.sheets_metadata if it.typ == SheetTypeEnum.WorkSheet]
            names = [it.name for it in sheets if it.visible == SheetVisibleEnum.Visible]
            if options.sheet is not None:
                names = [it.name for it in sheets if it.name == options.sheet]
                if not names:
                    raise unknown("sheet", options.sheet, [it.name for it in sheets])
            headers = {name: _header(_load(book, name), options) for name in names}
        found = [name for name in names if TEXT.matches(headers[name][1], options.text_columns[0])]
        if len(found) > 1:
            listed = " and ".join(map(repr, found))
            raise InputError(f"sheets {listed} each have reviews. Choose one with --sheet.")
        if not (found := found or [name for name in names if count_filled(headers[name][1])]):
            raise InputError("is empty.")
        self.sheet = found[0]
        self.header_row, self.columns = headers[self.sheet]

    def _open(self, check: bool = False) -> CalamineWorkbook:
        with open_seekable(self.path) as stream:
            if check:
                _check_size(stream)
            return CalamineWorkbook.from_filelike(stream)

    def _rows(self) -> Iterator[list[Any]]:
        with self._open() as book:
            sheet = _load(book, self.sheet)
        for cells in islice(sheet.iter_rows(), self.header_row + 1, None):
            if len(cells) == 1 or any(str(cell).strip() for cell in cells):
                yield list(map(_value, cells))

    def _read(self, positions: Sequence[int], schema: pa.Schema) -> Iterator[pa.RecordBatch]:
        rows = ([row[position] for position in positions] for row in self._rows())
        return in_batches(((row, sum(len(str(it)) for it in row)) for row in rows), schema)

    def select(self, positions: Sequence[int]) -> Iterator[pa.RecordBatch]:
        return self._read(positions, self.text_schema(positions))

    def batches(self) -> Iterator[pa.RecordBatch]:
        types = infer_schema(map(enumerate, self._rows()))
        fields = [(name, types.get(at, pa.string())) for at, name in enumerate(self.columns)]
        return self._read(range(len(fields)), pa.schema(fields))
