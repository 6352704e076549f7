"""Excel workbooks."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import IO, Any
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile

import pyarrow as pa
from python_calamine import CalamineWorkbook

from frequentiment.errors import InputError, unknown
from frequentiment.files import limits
from frequentiment.files.columns import TEXT, check_title, count_filled, find_header, repeats_header
from frequentiment.files.options import ReadOptions
from frequentiment.files.streams import open_seekable
from frequentiment.files.table import Table, as_text, in_batches, infer_schema

# The address of a cell that is not an empty element.
_CELL = re.compile(
    rb"""[<:]c\s(?:[^<>]*?\s)?r=["']([A-Z]{1,3})([0-9]{1,9})["'][^<>]*(?<!/)>\s*<[^/]"""
)


def _check_area(sheet: IO[bytes], name: str) -> None:
    """Limit the area from A1 to the last cell: calamine allocates all of it, however empty."""
    height, letters, tail = 0, b"A", b""
    while chunk := sheet.read(1 << 20):
        if cells := _CELL.findall(tail + chunk):
            columns, rows = map(set, zip(*cells, strict=True))
            height = max(height, *map(int, rows))
            letters = max(letters, *columns, key=lambda it: (len(it), it))
        width = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
        if height * width > limits.WORKBOOK_CELLS:
            raise InputError(
                f"sheet {name!r} reaches {letters.decode()}{height}, past the limit of "
                f"{limits.WORKBOOK_CELLS:,} cells. Delete any stray cell, save the sheet as CSV, "
                "or choose another with --sheet."
            )
        tail = chunk[-200:]


def _choose_sheets(archive: ZipFile, chosen: str | None) -> list[str]:
    """Return the chosen sheet, or else the visible ones, once they are known to be safe to load."""
    if "xl/workbook.xml" not in archive.namelist():
        raise InputError("is not an .xlsx workbook. Save it as one, or as CSV.")
    if sum(member.file_size for member in archive.infolist()) > limits.WHOLE_BYTES:
        raise InputError(
            f"expands past the limit of {limits.WHOLE_BYTES // 10**6} MB. Save it as CSV."
        )
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    parts = {
        it.get("Id"): it.get("Target", "")
        for it in links
        if it.get("Type", "").endswith("/worksheet")
    }
    sheets, visible = {}, []
    for sheet in fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if part := next((parts.get(it) for key, it in sheet.items() if key.endswith("}id")), None):
            sheets[name := sheet.get("name", "")] = posixpath.join("/xl", part)[1:]
            visible += [name] * (sheet.get("state", "visible") == "visible")
    if chosen is not None and chosen not in sheets:
        raise unknown("sheet", chosen, sheets)
    for name in (names := visible if chosen is None else [chosen]):
        with archive.open(sheets[name]) as member:
            _check_area(member, name)
    return names


def _value(cell: Any) -> Any:
    """Undo what Excel's storage does: a blank is missing, and 4 is not 4.0."""
    if type(cell) is float and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)
    return None if cell == "" else cell


def _texts(cells: Sequence[Any]) -> list[str]:
    return [as_text(_value(cell)) or "" for cell in cells]


def _load(book: CalamineWorkbook, name: str) -> Iterator[list[Any]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    return sheet.iter_rows() if sheet.height else iter([[]])


class WorkbookTable(Table):
    """The chosen sheet of a workbook, or its one visible sheet that has a text column."""

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path = path
        with open_seekable(path) as stream, ZipFile(stream) as archive:
            names = _choose_sheets(archive, options.sheet)
        with self._open() as book:
            rows = {it: [*map(_texts, islice(_load(book, it), limits.HEADER_ROWS))] for it in names}
        starts = {name: find_header(rows[name], options) for name in names}
        headers = {name: rows[name][starts[name]] for name in names}
        filled = [name for name in names if count_filled(headers[name])]
        found = [name for name in names if TEXT.matches(headers[name], options.text_columns[0])]
        if not (found := found or [name for name in filled if len(headers[name]) > 1] or filled):
            raise InputError("is empty.")
        if len(found) > 1:
            listed = " and ".join(map(repr, found))
            raise InputError(f"sheets {listed} could each be meant. Choose one with --sheet.")
        self.sheet = name = found[0]
        self.title, self.columns = rows[name][: starts[name]], headers[name]
        check_title(self.title, starts[name] + 1)

    def _open(self) -> CalamineWorkbook:
        with open_seekable(self.path) as stream:
            return CalamineWorkbook.from_filelike(stream)

    def _rows(self) -> Iterator[list[Any]]:
        with self._open() as book:
            sheet = _load(book, self.sheet)
        for line, cells in islice(enumerate(sheet, 1), len(self.title) + 1, None):
            if len(cells) > 1 and set(map(type, cells)) == {str}:
                row = _texts(cells)
                if not count_filled(row) or repeats_header(row, self.columns, line):
                    continue
            yield list(map(_value, cells))

    def select(self, positions: Sequence[int]) -> Iterator[pa.RecordBatch]:
        rows = ([row[position] for position in positions] for row in self._rows())
        return in_batches(rows, self.text_schema(positions))

    def batches(self) -> Iterator[pa.RecordBatch]:
        types = infer_schema(map(enumerate, self._rows()))
        fields = [(name, types.get(at, pa.string())) for at, name in enumerate(self.columns)]
        return in_batches(self._rows(), pa.schema(fields))
