"""A user's word list: a table of terms, each with a score or a sign."""

import logging
import re
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pandas as pd

from frequentiment.errors import InputError
from frequentiment.files.columns import Role, count_filled
from frequentiment.files.containers import naming, open_table
from frequentiment.files.export import restore
from frequentiment.files.options import ReadOptions
from frequentiment.files.ratings import parse_label

logger = logging.getLogger(__name__)

_TERM = Role("term", "term, terms, word, words, token, phrase, entry, text")
_VALUE = Role("score", "score, value, valence, weight, polarity, sentiment, sign")
_COMMENT = re.compile(r"```|(#|;|//)(?!\w)")  # but #happy is a term
_NAME = re.compile(r"(?!(nan?|inf|null|none)$)[^\d#/]+", re.I)  # and not a missing score
_TOTAL = re.compile(
    r"(grand |sub-?)?(tota(l|ls|le|al)|sum(a|me|ma)?|somme|gesamt|razem|итого):?", re.I
)
_NUMBER = re.compile(r"[+-]?([0-9]{1,9}([.,][0-9]*)?|[.,][0-9]+)(e[+-]?[0-9]{1,2})?", re.I)


def _value(cell: str) -> float:
    """Read a score or a sign. Anything else is NaN."""
    if _NUMBER.fullmatch(number := normalize("NFKC", cell).removeprefix("'").replace("−", "-")):
        return float(number.replace(",", "."))
    return np.nan if (stars := parse_label(cell)) is None else (stars - 3) / 2


def _cells(path: Path, options: ReadOptions) -> pd.DataFrame:
    """Return every row, header or not, below any title that a blank row sets apart."""
    table = open_table(path, options)
    blanks = [at for at, row in enumerate(table.title, 1) if not count_filled(row)]
    rows = [*table.title[max(blanks, default=0) :], table.columns]
    for batch in table.select(range(len(table.columns))):
        rows += zip(*(column.to_pylist() for column in batch.columns), strict=True)
    if len(table.columns) == 1:  # a space before the score
        rows = [(row[0] or "").rsplit(maxsplit=1) for row in rows if row]
    columns = zip_longest(*filter(any, rows))
    return pd.DataFrame(
        {at: [(it or "").strip() for it in cells] for at, cells in enumerate(columns)}
    )


def _find_header(above: list[list[str]], scored: list[int], path: Path) -> int | None:
    """Find the header among the rows above the first score. It may be in any language."""
    for at, row in enumerate(above):
        if count_filled(row) > 1 and (_TERM.matches(row, None) or _VALUE.matches(row, None)):
            return at
    for at, row in enumerate(above):
        if any(_NAME.fullmatch(row[it]) for it in scored) and not _COMMENT.match(row[0]):
            logger.warning("%s: took the row %r for the header.", path, ",".join(row)[:60])
            return at
    return None


def _check(entries: pd.DataFrame, scores: pd.Series) -> None:
    """Refuse rows that are not each a term with its own score."""
    for row in entries.index[entries.value.isna() | (entries.term == "")]:
        raise InputError(
            f"has the term {entries.term[row][:60]!r} with the score {scores[row][:60]!r}. "
            "Each row needs a term, and a number such as -1.5 or a sign such as positive. "
            "Start a title or a comment with '# '."
        )
    adds_up = np.isclose(entries.value, entries.value.cumsum().shift(), atol=0.005)
    for term in filter(_TOTAL.fullmatch, entries.term[2:][adds_up[2:]]):
        raise InputError(
            f"has a row {term!r} that adds up the scores above it. Delete it or, if it is a term, "
            "move it to the top."
        )
    if len(entries) > 2 * entries.term.nunique():
        raise InputError(
            f"has several rows for each term, such as {entries.term.mode()[0][:60]!r}. "
            "Keep one score for each."
        )


def _entries(cells: pd.DataFrame, path: Path) -> pd.DataFrame:
    if cells.empty:
        raise InputError("is empty.")
    values = cells.map({cell: _value(cell) for cell in pd.unique(cells.to_numpy().ravel())}.get)
    numbers, filled = values.notna().sum(), (cells != "").sum()
    scored = [at for at in cells if numbers[at] and 2 * numbers[at] + 1 >= filled[at]]
    scored = scored or [at for at in cells if at and numbers[at]]  # `_check` names a faulty one
    worded = [at for at in cells if filled[at] and at not in scored]
    if not scored or not worded:
        raise InputError(
            f"is not a word list: it has no column of {'terms' if scored else 'scores'}, and ends "
            f"with {','.join(cells.iloc[-1])[:60]!r}. Each row needs a term and then its score or "
            "sign, as in `sturdy,2` or `flimsy,negative`."
        )
    above = cells[: values[scored].notna().any(axis=1).argmax()].to_numpy().tolist()
    at = _find_header(above, scored, path)
    start, header = (0, []) if at is None else (at + 1, above[at])
    term = next((at for at in _TERM.matches(header, None) if at in worded), worded[0])
    named = [at for at in _VALUE.matches(header, None) if at in scored]
    value = (named or [at for at in scored if at > term] or scored)[0]

    entries = pd.DataFrame({"term": cells[term], "value": values[value]})[start:]
    entries = entries[~(cells[0][start:].str.match(_COMMENT.pattern) & entries.value.isna())]
    _check(entries, cells[value])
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
        return _entries(_cells(path, ReadOptions(encoding=encoding, sheet=sheet)), path)
