"""A user's word list: a table of terms, each with a score or a sign."""

import re
from os import PathLike
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pandas as pd

from frequentiment.errors import InputError
from frequentiment.files.columns import Role
from frequentiment.files.containers import naming, open_table
from frequentiment.files.export import restore
from frequentiment.files.options import ReadOptions
from frequentiment.files.ratings import parse_label

_TERM = Role("term", "term, terms, word, words, token, phrase, entry, text")
_VALUE = Role("score", "score, value, valence, weight, polarity, sentiment, sign")
_COMMENT = re.compile(r"(#|;|//|```)(?!\w)")  # but #happy is a term
_NUMBER = re.compile(r"[+-]?([0-9]{1,9}([.,][0-9]*)?|[.,][0-9]+)(e[+-]?[0-9]{1,2})?", re.I)


def _value(cell: str) -> float:
    """Read a score or a sign. Anything else is NaN."""
    if _NUMBER.fullmatch(number := normalize("NFKC", cell).removeprefix("'").replace("−", "-")):
        return float(number.replace(",", "."))
    return np.nan if (stars := parse_label(cell)) is None else (stars - 3) / 2


def _cells(path: Path, options: ReadOptions) -> pd.DataFrame:
    """Return every row, with the first, which may or may not be a header."""
    table = open_table(path, options)
    rows = [table.columns]
    for batch in table.select(range(len(table.columns))):
        columns = (column.fill_null("").to_pylist() for column in batch.columns)
        rows += map(list, zip(*columns, strict=True))
    if len(table.columns) == 1:  # a space before the score
        rows = [["", *cell.rsplit(maxsplit=1), "", ""][1:3] for (cell,) in rows if cell.strip()]
    return pd.DataFrame(rows, dtype=str).apply(lambda column: column.str.strip())


def _could_be_header(row: list[str], scored: list[int]) -> bool:
    """Tell a header in any language from a comment, and from a first term with a faulty score."""
    names = (re.fullmatch(r"(?!(nan?|inf|null|none)$)[^\d#/]+", row[at], re.I) for at in scored)
    return any(names) and not _COMMENT.match(row[0])


def _entries(cells: pd.DataFrame) -> pd.DataFrame:
    values = cells.map({cell: _value(cell) for cell in pd.unique(cells.to_numpy().ravel())}.get)
    numbers, filled = values.notna().sum(), (cells != "").sum()
    scored = [at for at in cells if numbers[at] and 2 * numbers[at] + 1 >= filled[at]]
    worded = [at for at in cells if filled[at] and at not in scored]
    if not scored or not worded:
        raise InputError(
            "is not a word list. Each row needs a term and then its score or sign, as in "
            "`sturdy,2` or `flimsy,negative`."
        )
    above = cells[: values[scored].notna().any(axis=1).argmax()].to_numpy().tolist()
    headers = [at for at, row in enumerate(above) if _TERM.matches(row, None)]
    headers += [at for at, row in enumerate(above) if _could_be_header(row, scored)]
    start, header = (headers[0] + 1, above[headers[0]]) if headers else (0, [])
    term = next((at for at in _TERM.matches(header, None) if at in worded), worded[0])
    named = [at for at in _VALUE.matches(header, None) if at in scored]
    value = (named or [at for at in scored if at > term] or scored)[0]

    entries = pd.DataFrame({"term": cells[term], "value": values[value]})[start:]
    is_comment = cells[0][start:].str.match(_COMMENT.pattern) & entries.value.isna()
    entries = entries[~is_comment]
    for row in entries.index[entries.value.isna() | (entries.term == "")]:
        raise InputError(
            f"has the term {cells[term][row][:60]!r} with the score {cells[value][row][:60]!r}. "
            "Each row needs a term, and a number or a sign such as positive or -."
        )
    if len(entries) > 2 * entries.term.nunique():
        raise InputError(
            f"has several rows for each term, such as {entries.term.mode()[0][:60]!r}. "
            "Keep one score for each."
        )
    return entries.assign(term=restore(entries.term)).reset_index(drop=True)


def read_wordlist(
    path: str | PathLike[str], *, encoding: str | None = None, sheet: str | None = None
) -> pd.DataFrame:
    """Read a table of terms and scores or signs, with or without a header.

    Returns
    -------
    DataFrame
        `term` as written and `value`, in the file's order. A sign is -1, 0 or 1.
        A term that the file repeats is repeated.
    """
    path = Path(path).expanduser()
    with naming(path):
        return _entries(_cells(path, ReadOptions(encoding=encoding, sheet=sheet)))
