"""Rated reviews from a file, with an account of what was left out."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from frequentiment.errors import InputError
from frequentiment.files.columns import LABEL, RATING, TEXT, Role
from frequentiment.files.containers import naming, open_table
from frequentiment.files.options import ReadOptions
from frequentiment.files.ratings import Labels, Scale, Tally, holds_labels
from frequentiment.files.table import join_texts
from frequentiment.labels import stars_to_labels

logger = logging.getLogger(__name__)


@dataclass
class ReadReport:
    """The columns that were read, the rows seen, and those left out, by reason."""

    text_column: str
    rating_column: str | None
    rows: int = 0
    left_out: dict[str, int] = field(default_factory=dict)
    encoding: str | None = None
    labels: str | None = None  #: how labels were read, if the file has them in place of ratings
    remarks: str = ""

    @property
    def kept(self) -> int:
        """The number of usable reviews."""
        return self.rows - sum(self.left_out.values())

    def __str__(self) -> str:
        text = f"Read {self.kept:,} of {self.rows:,} rows: text from {self.text_column!r}"
        if self.rating_column is not None:
            text += f", {self.labels or 'rating'} from {self.rating_column!r}"
        text += self.remarks
        if self.left_out:
            reasons = (f"{count:,} with {reason}" for reason, count in self.left_out.items())
            text += f".\nLeft out {', '.join(reasons)}"
        return text + "."


class ReviewFile:
    """A file of reviews. Iterating over it yields DataFrames of bounded size, none empty.

    Their columns are `text`, `stars`, `domain` if the options name a column for it, any of
    `extra`, and `row`: the review's place in the file, and in what `score` writes. The first
    row below the header is 1. A wholly blank row has no place, unless the file has one column.

    Parameters
    ----------
    rated : bool
        If False, ratings are optional: a review with none is kept, and its `stars` are 0.
    extra : mapping
        More columns to yield, as text: each one's new name, and its name in the file or None.

    Attributes
    ----------
    labelled : bool
        Whether the file has labels. They come as 1, 3 and 5 `stars`.
    header : list of str
        The names of all the file's columns.
    columns : dict
        The file's name for `stars`, `domain` and each extra column, as far as it has them.
    report : ReadReport
        Complete once the iteration is.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        options: ReadOptions = ReadOptions(),  # noqa: B008
        *,
        rated: bool = True,
        extra: Mapping[str, str | None] | None = None,
    ) -> None:
        self.path, self.options, self._rated = Path(path).expanduser(), options, rated
        self._scale: Scale | Labels = Scale.parse(options.scale)
        with naming(self.path):
            self._table = table = open_table(self.path, options)
            self._texts = table.find_texts(options)
            self._others = self._find_rating()
            for name, chosen in {"domain": options.domain_column, **(extra or {})}.items():
                if chosen is not None:
                    self._others[name] = table.find(Role(name), chosen)
        self.labelled = isinstance(self._scale, Labels)
        self.header = table.columns
        self.columns = {name: table.columns[at] for name, at in self._others.items()}
        self.report = ReadReport(
            table.name(self._texts),
            self.columns.get("stars"),
            encoding=table.encoding,
            labels=str(self._scale) if self.labelled else None,
            remarks=table.remarks(),
        )

    def _find_rating(self) -> dict[str, int]:
        """Find the ratings, or else the labels, and settle which they are."""
        table, options = self._table, self.options
        if options.label_column is not None:
            at = table.find(LABEL, options.label_column)
            batches = table.select([at])  # all of them: what 1 means depends on there being a 2
            self._scale = Labels.of(it for b in batches for it in b[0].unique().to_pylist())
            return {"stars": at}
        if options.rating_column is not None or table.matches(RATING):
            at = table.find(RATING, options.rating_column)
        elif table.matches(LABEL):
            at = table.find(LABEL, None)
        elif self._rated or (not table.matches(TEXT) and len(table.guess(RATING)) == 1):
            at = table.find(RATING, None)
        else:
            return {}
        if options.scale is None and holds_labels(table.sample([at])[0]):
            self._scale = Labels()
        return {"stars": at}

    def __iter__(self) -> Iterator[pd.DataFrame]:
        self.report.rows, self.report.left_out = 0, {}
        tally = Tally(self._scale, self.report.rating_column or "")
        with naming(self.path):
            for batch in self._table.select([*self._texts, *self._others.values()]):
                reviews = self._keep_usable(batch, tally)
                tally.check(complete=False)
                if len(reviews):
                    yield reviews
            tally.check(complete=True)

    def usable(self) -> Iterator[pd.DataFrame]:
        """Iterate, and refuse a file that turns out to have no review."""
        yield from self
        if not self.report.kept:
            raise InputError(f"{self.path}: has no usable reviews. {self.report}")

    def _keep_usable(self, batch: pa.RecordBatch, tally: Tally) -> pd.DataFrame:
        parts, before = len(self._texts), self.report.rows
        texts = join_texts(batch.columns[:parts], before)
        self.report.rows += len(batch)
        if pc.any(pc.match_substring(texts, "\r")).as_py():
            texts = pc.replace_substring_regex(texts, "\r\n?", "\n")
        cells = {"text": texts, "stars": pa.nulls(len(batch), pa.string())}
        cells |= zip(self._others, batch.columns[parts:], strict=True)
        columns = {name: pc.utf8_trim_whitespace(it.fill_null("")) for name, it in cells.items()}
        keep = np.ones(len(batch), dtype=bool)

        def leave_out(reason: str, rows: np.ndarray) -> None:
            if count := int(np.count_nonzero(keep & rows)):
                self.report.left_out[reason] = self.report.left_out.get(reason, 0) + count
                keep[rows] = False

        leave_out("no text", pc.binary_length(columns["text"]).to_numpy() == 0)
        ratings = columns["stars"].dictionary_encode()
        codes = ratings.indices.to_numpy()
        outcomes = tally.add(ratings.dictionary.to_pylist(), np.bincount(codes).tolist())
        columns["stars"] = np.array([it if type(it) is int else 0 for it in outcomes], "i1")[codes]
        for reason in dict.fromkeys(outcomes):
            if self._rated and isinstance(reason, str):
                leave_out(reason, np.array([it == reason for it in outcomes])[codes])
        if "domain" in columns:
            leave_out("no domain", pc.binary_length(columns["domain"]).to_numpy() == 0)
        columns["row"] = np.arange(before, self.report.rows, dtype=np.int64) + 1
        return pa.table(columns).filter(keep).to_pandas()


def read_reviews(
    path: str | PathLike[str],
    *,
    text_column: str | Sequence[str] | None = None,
    rating_column: str | None = None,
    label_column: str | None = None,
    scale: str | None = None,
    domain_column: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """Read a file of rated or labelled reviews: SNAP blocks, CSV, TSV, JSON, xlsx or Parquet.

    The keywords are those of `ReadOptions`. Rows with no text or no certain rating are left
    out and counted. The counts are logged, as a warning if there are any.

    Returns
    -------
    DataFrame
        The columns `text` and either `stars` or `label`, and `domain` if `domain_column` is
        given. Its `attrs` hold `text_column`, `rating_column`, `rows`, `left_out` and `encoding`.
    """
    file = ReviewFile(
        path,
        ReadOptions(
            text_column, rating_column, scale, domain_column, encoding, sheet, label_column
        ),
    )
    reviews = pd.concat(file.usable(), ignore_index=True).drop(columns="row")
    if file.labelled:
        reviews.insert(1, "label", stars_to_labels(reviews.pop("stars")))
    reviews.attrs.update(asdict(file.report))
    level = logging.WARNING if file.report.left_out else logging.INFO
    logger.log(level, "%s: %s", file.path, file.report)
    return reviews
