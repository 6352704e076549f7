"""Finding the header row, and the text and rating columns, by their names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from frequentiment.files.options import ReadOptions
from frequentiment.files.ratings import Scale, holds_labels


def _plain(name: str) -> str:
    """Drop case, spacing and punctuation: `Review Text` and `review/text` are one name."""
    return "".join(filter(str.isalnum, name.casefold())) or name


def _is_prose(cells: Sequence[str]) -> bool:
    """Tell whether cells mostly differ, and run to several words. Chinese needs no spaces."""
    words = re.findall(
        r"[\u0e00-\u0e7f\u3040-\u9fff]{2}|\S*?[^\W\d_]\S*", " ".join(it[:200] for it in cells)
    )
    return len(words) >= 4 * len(cells) and 2 * len(set(cells)) > len(cells)


def _is_rating(cells: Sequence[str]) -> bool:
    """Tell whether cells are labels, or stars that are not simply the rows' numbers."""
    stars = [it for it in map(Scale().stars, cells) if isinstance(it, int)]
    counts_up = stars == list(range(1, len(stars) + 1))
    is_stars = len(stars) >= 0.9 * len(cells) and max(stars) > 3 and not counts_up
    return is_stars or holds_labels(cells)


@dataclass(frozen=True)
class Role:
    """What a column is for, and the names under which it is found without a flag."""

    name: str
    usual_names: tuple[str, ...] = ()
    #: Recognises the filled cells of a column whose name is not a usual one.
    fits: Callable[[Sequence[str]], bool] | None = None

    def matches(self, columns: Sequence[str], chosen: str | None) -> list[int]:
        """Return the positions of the columns that the user chose, or that have a usual name."""
        if chosen in columns:
            return [position for position, column in enumerate(columns) if column == chosen]
        names = set(map(_plain, self.usual_names if chosen is None else [chosen]))
        return [position for position, column in enumerate(columns) if _plain(column) in names]


TEXT = Role(
    "text",
    (
        *("text", "body", "content", "comment", "comments", "feedback", "review", "reviews"),
        *("review text", "reviews text", "review body", "review content", "review comment"),
        "comment content",
    ),
    _is_prose,
)
RATING = Role(
    "rating",
    (
        *("stars", "star", "rating", "ratings", "score", "overall", "overall rating"),
        *("star rating", "review stars", "review score", "review rating", "reviews rating"),
        "reviewer score",
    ),
    _is_rating,
)
LABEL = Role("label", ("label", "labels", "sentiment", "sentiment label", "polarity"))
DATE = Role(
    "date",
    (
        *("date", "time", "timestamp", "datetime", "at", "created", "created at", "date created"),
        *("published", "published at", "published date", "date published", "submitted at"),
        *("review date", "reviews date", "review time", "review submit date and time"),
    ),
)


def is_decoy(name: str) -> bool:
    """Tell whether a column's name says that it is neither the review nor its rating."""
    decoys = "reply|respon[sd]|answer|average|avg|mean|title|summary|name|address|mail|product"
    counts = "helpful|like|vote|thumb|count|number|quantity|qty|version|month|day|id$"
    return re.search(f"{decoys}|{counts}", _plain(name)) is not None and "?" not in name


def is_header(row: Sequence[str]) -> bool:
    """Tell whether a row could be a header: it has no rating, and no prose but for questions."""
    return not any(
        isinstance(Scale().stars(cell), int) or (_is_prose([cell]) and "?" not in cell)
        for cell in row
    ) and not holds_labels(row)


def count_roles(row: Sequence[str], options: ReadOptions) -> int:
    """Count how many of the text and the rating a row names."""
    rating = RATING.matches(row, options.rating_column) or LABEL.matches(row, options.label_column)
    return bool(TEXT.matches(row, options.text_columns[0])) + bool(rating)


def count_filled(row: Sequence[str]) -> int:
    """Count the cells that are not blank."""
    return sum(bool(cell.strip()) for cell in row)


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> int:
    """Return the position of the header among a table's first rows, which may start with a title.

    It is the last row to name both text and rating, since a summary above it may name them too;
    if that row repeats, its first time. Failing that, it is a row wider than all above it, so
    that a review which reads "comment" is not taken for a header.
    """
    if both := [row for row in rows if count_roles(row, options) == 2]:
        return rows.index(both[-1])
    header, named, widest = 0, False, 0
    for position, row in enumerate(rows):
        roles, width = count_roles(row, options), count_filled(row)
        if width > widest and (roles or (widest < 2 and not named)):
            is_title = width == 1 < len(row) and bool(row[0].strip())  # such as "Reviews,,,"
            header, named = position, bool(roles) and not is_title
        widest = max(widest, width)
    return header
