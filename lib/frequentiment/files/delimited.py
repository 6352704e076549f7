"""CSV and TSV, with any title rows above the header."""

import csv
import io
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import filterfalse, islice

import pyarrow as pa

from frequentiment.errors import InputError
from frequentiment.files import limits
from frequentiment.files.columns import (
    check_title,
    count_filled,
    count_roles,
    find_header,
    repeats_header,
)
from frequentiment.files.options import ReadOptions
from frequentiment.files.streams import TextFile
from frequentiment.files.table import Table, in_batches

DELIMITERS = "\t;|,"  # on a tie the first wins, since a comma may be a decimal mark

# The module's own limit, 131,072 characters, holds for the whole process. It is only ever raised.
csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_CHARACTERS))


def _is_well_quoted(line: str) -> bool:
    try:
        next(csv.reader([line], delimiter="\t", strict=True))
    except csv.Error:
        return False
    return True


class DelimitedTable(Table):
    """A text table, split at one delimiter. `merit` says how good a header that gives."""

    def __init__(self, file: TextFile, head: str, delimiter: str, options: ReadOptions) -> None:
        self.file, self.encoding, self.delimiter = file, file.encoding, delimiter
        reader = csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True)
        numbered = ((row, reader.line_num) for row in islice(reader, limits.HEADER_ROWS))
        rows, last_lines = zip(*numbered, strict=True)
        at = find_header(rows, options)
        self.title, self.columns, self.header_lines = rows[:at], rows[at], last_lines[at]
        roles, width = count_roles(self.columns, options), len(self.columns)
        fits = all(len(row) <= width for row in rows[at:])
        alike = sum(len(row) == width > 1 for row in rows[at:])
        self.merit = (count_filled(self.columns) > 1 and bool(roles or fits), roles, fits, alike)
        # Spaces after delimiters are part of the values, unless the header is written that way.
        header = head.split("\n", self.header_lines)[self.header_lines - 1]
        self.spaced = header.count(delimiter + " ") >= max(width - 1, 1)

    @classmethod
    def open(cls, file: TextFile, options: ReadOptions) -> DelimitedTable:
        """Open a file with the delimiter that suits it best."""
        head = file.head()
        best = max((cls(file, head, it, options) for it in DELIMITERS), key=lambda it: it.merit)
        check_title(best.title, best.header_lines)
        return best

    def _lines(self) -> Iterator[str]:
        return islice(self.file.lines(), self.header_lines, None)

    @cached_property
    def _quotes_are_text(self) -> bool:
        """Recognise TSV with no quoting, as Amazon's: each line is a row, and quotes don't pair."""
        if self.delimiter != "\t" or len(self.columns) == 1:
            return False
        unpaired = is_open = False
        for line in filterfalse(str.isspace, self._lines()):
            # A line of another width points to a quoted cell only if it is near a quote.
            if line.count("\t") != len(self.columns) - 1 and (is_open or '"' in line):
                return False
            is_open = '"' in line and not _is_well_quoted(line)
            unpaired |= is_open
        return unpaired

    def _rows(self) -> Iterator[list[str]]:
        reader = csv.reader(
            self._lines(),
            delimiter=self.delimiter,
            quoting=csv.QUOTE_NONE if self._quotes_are_text else csv.QUOTE_MINIMAL,
            skipinitialspace=self.spaced,
            strict=True,
        )
        width, line = len(self.columns), self.header_lines + 1
        try:
            for row in reader:
                if row == ["```"] or repeats_header(row, self.columns, line):
                    row = []
                if len(row) > width and count_filled(row[width:]):
                    raise InputError(
                        f"line {line:,} has {len(row)} cells, and the header has {width}. "
                        f"Put double quotes around any text that holds {self.delimiter!r}."
                    )
                if any(map(str.strip, row)) or len(row) == width == 1:
                    yield row if len(row) >= width else row + [""] * (width - len(row))
                line = self.header_lines + reader.line_num + 1
        except csv.Error as error:
            raise InputError(
                f"the row at line {line:,} has a stray or unclosed double quote ({error})."
            ) from None

    def select(self, positions: Sequence[int]) -> Iterator[pa.RecordBatch]:
        rows = ([row[position] for position in positions] for row in self._rows())
        return in_batches(rows, self.text_schema(positions))
