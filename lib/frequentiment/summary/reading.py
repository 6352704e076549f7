"""The reviews to summarise, from a file or a table: only the columns that the report needs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike

import numpy as np
import pandas as pd
import pyarrow as pa

from frequentiment.errors import InputError, unknown
from frequentiment.files import ReadOptions, ReviewFile
from frequentiment.files.columns import DATE, LABEL, RATING, TEXT, Role
from frequentiment.labels import as_stars
from frequentiment.learned.sampling import sample_reviews
from frequentiment.summary.clauses import tidy
from frequentiment.text.arrays import as_arrow

MOST_REVIEWS, MOST_BYTES = 200_000, 250_000_000  #: past either, a seeded sample is summarised

# A plain "name" or "location" may be the reviewer's, and so is not among them.
GROUP = Role(
    "group",
    "product name, product title, product, app name, app, item name, hotel name, hotel, "
    "restaurant name, restaurant, business name, store, branch, product handle, product id, "
    "product productId, asin, sku, app id, package name, clothing id, item id, business id, "
    "group, category, department",
)


@dataclass(frozen=True, eq=False)
class Reading:
    """Reviews, and where they came from."""

    #: `row`, tidy `text`, `stars` (0 for none), and any `group` and `date`. Where contacts were
    #: masked, `unmasked` is the text by which a lexicon would know the review.
    reviews: pd.DataFrame
    columns: dict[str, str]  #: the source's name for each of those that it has
    left_out: dict[str, int]  #: the number of other rows, by reason
    labelled: bool  #: whether the stars only stand for labels


def _choose(role: Role, header: Sequence[str], chosen: str | None) -> str | None:
    """Return the chosen column or else, of those with a usual name, the most usual."""
    for name in f"{role.usual_names},{role.rarer_names}".split(",") if chosen is None else [chosen]:
        if name and (found := role.matches(header, name)):
            return header[found[0]]
    if chosen is not None:
        raise unknown(f"{role.name} column", chosen, header)
    return None


def _finish(batches: Iterable[pd.DataFrame], left_out: dict[str, int]) -> pd.DataFrame:
    """Tidy and join batches, or a sample of them. Counts in `left_out` what that loses."""
    blank = usable = 0

    def tidied() -> Iterable[pd.DataFrame]:
        nonlocal blank, usable
        for batch in batches:
            texts = tidy(batch.text)
            masked = texts.str.contains(r"\[(?:number|e-mail)\]")
            kept = batch.assign(text=texts, unmasked=batch.text.where(masked))[texts != ""]
            blank, usable = blank + len(batch) - len(kept), usable + len(kept)
            yield kept
        if not usable:
            raise InputError("There is no review with any text.")

    reviews = sample_reviews(tidied(), 0, MOST_REVIEWS, MOST_BYTES)
    left_out |= {"no text": blank, "not in the sample": usable - len(reviews)}
    # In one piece: Arrow copies the whole of a column in chunks, to take any few of its rows.
    reviews["text"] = pd.array(as_arrow(pa.array(reviews.text)), "str")
    return reviews


def read_file(
    path: str | PathLike[str],
    options: ReadOptions,
    group_column: str | None = None,
    date_column: str | None = None,
    domain: str | None = None,
) -> Reading:
    """Read a file's reviews or, if the options name a column of domains, those of one `domain`."""
    if options.domain_column and domain is None:
        raise InputError("With domain_column, choose one domain. group_column compares them all.")
    header = ReviewFile(path, options, rated=False).header
    extra = {
        "group": _choose(GROUP, header, group_column),
        "date": _choose(DATE, header, date_column),
    }
    file, lost = ReviewFile(path, options, rated=False, extra=extra), dict[str, int]()
    batches = (it[it.domain == domain] if options.domain_column else it for it in file)
    reviews = _finish(batches, lost)
    if not options.domain_column:  # or the file's losses are of all its domains
        for reason, count in file.report.left_out.items():
            lost[reason] = lost.get(reason, 0) + count
    return Reading(reviews, {"text": file.report.text_column, **file.columns}, lost, file.labelled)


def read_table(
    table: pd.DataFrame, group_column: str | None = None, date_column: str | None = None
) -> Reading:
    """Take the reviews from a DataFrame. Its rows are numbered from 1, as a file's are."""
    table = table.rename(columns=str).reset_index(drop=True)
    header = table.columns.tolist()
    found = {
        "text": _choose(TEXT, header, None),
        "stars": _choose(RATING, header, None) or _choose(LABEL, header, None),
        "group": _choose(GROUP, header, group_column),
        "date": _choose(DATE, header, date_column),
    }
    columns = {name: column for name, column in found.items() if column is not None}
    if "text" not in columns:
        raise InputError(f"The reviews need a column named 'text', but have {header}.")
    texts = {name: table[it].astype("str").fillna("").str.strip() for name, it in columns.items()}
    stars, labelled = np.zeros(len(table), np.int8), False
    if "stars" in columns:
        ratings = table[columns["stars"]]
        rated = ratings.notna() & ~((ratings == 0) & ratings.isin([4, 5]).any())
        stars[rated] = as_stars(ratings[rated])
        labelled = bool((ratings[rated] != stars[rated]).any())
    lost = dict[str, int]()
    reviews = _finish([pd.DataFrame(texts).assign(stars=stars, row=table.index + 1)], lost)
    return Reading(reviews, columns, lost, labelled)
