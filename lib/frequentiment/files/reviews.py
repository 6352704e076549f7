"""Rated reviews from a file, with an account of what was left out."""

import logging
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from frequentiment.errors import InputError
from frequentiment.files.columns import DOMAIN, RATING, TEXT
from frequentiment.files.containers import check_lengths, naming, open_table
from frequentiment.files.options import ReadOptions
from frequentiment.files.ratings import OFF_SCALE, ZERO, Scale
from frequentiment.files.streams import describe_encoding

logger = logging.getLogger(__name__)

# More than this share of ratings off the scale means another scale, and not some bad rows.
STRAY_SHARE = 0.05


@dataclass
class ReadReport:
    """The columns that were read, the rows seen, and those left out, by reason."""

    text_column: str
    rating_column: str
    rows: int = 0
    left_out: dict[str, int] = field(default_factory=dict)
    encoding: str | None = None

    @property
    def kept(self) -> int:
        """The number of usable reviews."""
        return self.rows - sum(self.left_out.values())

    def __str__(self) -> str:
        text = (
            f"Read {self.kept:,} of {self.rows:,} rows: text from {self.text_column!r}, "
            f"rating from {self.rating_column!r}{describe_encoding(self.encoding)}"
        )
        if self.left_out:
            reasons = (f"{count:,} with {reason}" for reason, count in self.left_out.items())
            text += f".\nLeft out {', '.join(reasons)}"
        return text + "."


class ReviewFile:
    """A file of rated reviews. Iterating over it yields DataFrames of bounded size.

    Their columns are `text`, `stars`, and `domain` if the options name a column for it.
    None is empty, so a file with no usable row yields nothing. `report` is complete once the
    iteration is.
    """

    def __init__(self, path: str | PathLike[str], options: ReadOptions = ReadOptions()) -> None:  # noqa: B008
        self.path, self.options = Path(path).expanduser(), options
        self._scale = Scale.parse(options.scale)
        with naming(self.path):
            self._table = open_table(self.path, options)
            columns = self._table.columns
            text = self._table.find(TEXT, options.text_column)
            rating = self._table.find(RATING, options.rating_column)
            self._positions = [text, rating]
            if options.domain_column is not None:
                self._positions.append(self._table.find(DOMAIN, options.domain_column))
        self.report = ReadReport(columns[text], columns[rating], encoding=self._table.encoding)

    def __iter__(self) -> Iterator[pd.DataFrame]:
        self.report.rows, self.report.left_out = 0, {}
        self._strays, self._stray_example, self._has_five = 0, "", False
        with naming(self.path):
            for batch in self._table.select(self._positions):
                reviews = self._keep_usable(batch)
                if self.report.kept + self._strays >= 1000:
                    self._check_scale()
                if len(reviews):
                    yield reviews
            self._check_scale()

    def _keep_usable(self, batch: pa.RecordBatch) -> pd.DataFrame:
        check_lengths(batch[0], self.report.rows)
        self.report.rows += len(batch)
        keep = np.ones(len(batch), dtype=bool)

        def leave_out(reason: str, rows: np.ndarray) -> int:
            if count := int(np.count_nonzero(keep & rows)):
                self.report.left_out[reason] = self.report.left_out.get(reason, 0) + count
                keep[rows] = False
            return count

        texts, ratings, *domains = (
            pc.utf8_trim_whitespace(it.fill_null("")) for it in batch.columns
        )
        if pc.any(pc.match_substring(texts, "\r")).as_py():
            texts = pc.replace_substring_regex(texts, "\r\n?", "\n")
        leave_out("no text", pc.binary_length(texts).to_numpy() == 0)

        ratings = ratings.dictionary_encode()
        spellings, codes = ratings.dictionary.to_pylist(), ratings.indices.to_numpy()
        stars = np.zeros(len(batch), dtype=np.int8)
        for code, spelling in enumerate(spellings):
            if isinstance(outcome := self._scale.stars(spelling), int):
                stars[codes == code] = outcome
            elif (count := leave_out(outcome, codes == code)) and outcome == OFF_SCALE:
                self._strays += count
                self._stray_example = spelling

        self._has_five |= bool((stars == 5).any())
        columns = {"text": texts, "stars": stars}
        if domains:
            columns["domain"] = domains[0]
            leave_out("no domain", pc.binary_length(domains[0]).to_numpy() == 0)
        return pa.table(columns).filter(keep).to_pandas()

    def _check_scale(self) -> None:
        rated = self.report.kept + self._strays
        zeros = self.report.left_out.get(ZERO, 0)
        if zeros > max(1, STRAY_SHARE * rated) and not (self._has_five or self.options.scale):
            raise InputError(
                f"{zeros:,} ratings in {self.report.rating_column!r} are 0, and none is 5. "
                "Declare the scale, as in --scale 0-4, or --scale 1-5 if 0 means no rating."
            )
        if self._strays > max(1, STRAY_SHARE * rated):
            expected = self.options.scale or "whole stars from 1 to 5"
            raise InputError(
                f"{self._strays:,} of {rated:,} ratings in {self.report.rating_column!r}, such as "
                f"{self._stray_example!r}, are off the scale ({expected}). Declare the scale, "
                "as in --scale 1-10, or --scale 1-5 for half stars."
            )


def read_reviews(
    path: str | PathLike[str],
    *,
    text_column: str | None = None,
    rating_column: str | None = None,
    scale: str | None = None,
    domain_column: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a file of rated reviews: SNAP blocks, CSV, TSV, JSON, xlsx or Parquet.

    The keywords are those of `ReadOptions`. Rows with no text or no certain rating are left
    out and counted. The counts are logged, as a warning if there are any.

    Returns
    -------
    DataFrame
        The columns `text` and `stars`, and `domain` if `domain_column` is given. Its `attrs`
        hold `text_column`, `rating_column`, `rows`, `left_out` and `encoding`.
    """
    options = ReadOptions(text_column, rating_column, scale, domain_column, encoding, sheet)
    file = ReviewFile(path, options)
    if not (batches := list(file)):
        raise InputError(f"{file.path}: has no usable reviews. {file.report}")
    reviews = pd.concat(batches, ignore_index=True)
    reviews.attrs.update(asdict(file.report))
    level = logging.WARNING if file.report.left_out else logging.INFO
    logger.log(level, "%s: %s", file.path, file.report)
    return reviews
