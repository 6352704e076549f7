"""The month of each date in a column, however the dates were saved."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache

import numpy as np
import pandas as pd
from babel.dates import get_month_names

from frequentiment.errors import InputError

_LANGUAGES = ("tr", "sv", "ru", "pl", "nl", "pt", "it", "es", "fr", "de", "en")  # the last prevails
_YEARS = range(1980, 2100)
_CLOCK = re.compile(r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[+-]\d\d:?\d\d)?")
_YEAR_FIRST = re.compile(
    r"(?<!\d)(\d{4}) ?[-/.年년] ?(\d\d?)(?!\d)|^((?:19|20)\d\d)(\d\d)(?:\d\d|\d{8})?$"
)
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-/. ]+(\d\d?)[-/., ]+(\d{4}|\d\d)(?!\d)")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_NAMED_YEAR = re.compile(r"(?<!\d)(\d{4})(?!\d)|(?:[-/']|\d\D+)(\d\d)\W*$")


@cache
def _month_names() -> dict[str, int]:
    return {"sept": 9} | {
        name.casefold().rstrip("."): month
        for language in _LANGUAGES
        for width in ("abbreviated", "wide")
        for context in ("format", "stand-alone")
        for month, name in get_month_names(width, context, language).items()
    }


def _counted(number: float) -> tuple[int, int]:
    """Read a spreadsheet's count of days, or Unix time in seconds or any thousandth of them."""
    if 30_000 <= number < 70_000:
        moment = datetime(1899, 12, 30) + timedelta(number)
    elif 5e8 <= (seconds := number / 1000 ** sum(number >= 10**n for n in (11, 14, 17))) < 4e9:
        moment = datetime.fromtimestamp(seconds, UTC)
    else:
        return 0, 0
    return moment.year, moment.month


def _year(digits: int) -> int:
    return digits if digits > 99 else 1980 + (digits - 80) % 100


def _plain(cell: str) -> tuple[int, int]:
    """Return the year and month of a date that can be read in only one way, or zeros."""
    if found := _YEAR_FIRST.search(cell):
        return int(found[1] or found[3]), int(found[2] or found[4])
    if found := _MONTH_YEAR.fullmatch(cell):
        return int(found[2]), int(found[1])
    if re.fullmatch(r"\d+(\.\d+)?(e\+?\d+)?", cell):
        return _counted(float(cell))
    months = [_month_names()[it] for it in re.findall(r"[^\W\d]+", cell) if it in _month_names()]
    if months and (found := _NAMED_YEAR.search(cell)):
        return _year(int(found[1] or found[2])), months[-1]  # "mar." may be a Tuesday before it
    return 0, 0


def _month_place(numbers: np.ndarray, example: str, day_first: bool | None) -> int:
    """Tell from all dates such as 03/04/2024 whether the month comes first (0) or second (1)."""
    if day_first is not None:
        return int(day_first)
    first, second = (numbers[:, :2] > 12).sum(axis=0)
    if min(first, second) > max(first, second) / 20:
        raise InputError("some dates put the day first, and others the month. Save them alike.")
    if not first + second and (numbers[:, 0] != numbers[:, 1]).any():
        raise InputError(
            f"day and month cannot be told apart in dates such as {example!r}. "
            "Pass --day-first or --month-first."
        )
    return int(first > second)


def read_months(cells: pd.Series, day_first: bool | None = None) -> pd.Series:
    """Return the month of each date, missing where it cannot be read. No time zone is applied.

    >>> read_months(pd.Series(["2024-03-09", "31/01/24", "May 5, 2023", "soon"])).tolist()
    ['2024-03', '2024-01', '2023-05', nan]
    """
    codes, written = cells.fillna("").factorize()
    bare = [_CLOCK.sub("", cell[:200].casefold()).strip() for cell in written.tolist()]
    read = [_plain(cell) for cell in bare]
    doubtful = {
        at: [int(number) for number in found.groups()]
        for at, cell in enumerate(bare)
        if not read[at][0] and (found := _YEAR_LAST.search(cell))
    }
    if doubtful:
        numbers = np.array(list(doubtful.values()))
        if numbers.max() < 100 and np.ptp(numbers[:, 0]) < 6 and np.ptp(numbers[:, 2]) > 20:
            numbers, day_first = numbers[:, ::-1], True  # 24-03-09: days vary more than years
        place = _month_place(numbers, written[next(iter(doubtful))][:40], day_first)
        for at, date in zip(doubtful, numbers.tolist(), strict=True):
            read[at] = _year(date[2]), date[place]
    months = [f"{y}-{m:02}" if y in _YEARS and 1 <= m <= 12 else None for y, m in read]
    return pd.Series(pd.array(months, "str").take(codes), cells.index)
