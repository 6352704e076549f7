"""Finding the header row, and the text and rating columns, by their names."""

from collections.abc import Sequence
from dataclasses import dataclass

from frequentiment.errors import InputError
from frequentiment.files.options import ReadOptions


def _plain(name: str) -> str:
    """Drop case, spacing and punctuation: `Review Text` and `review/text` are one name."""
    return "".join(filter(str.isalnum, name.casefold())) or name


@dataclass(frozen=True)
class Role:
    """What a column is for, and the names under which it is found without a flag."""

    name: str
    usual_names: tuple[str, ...] = ()

    def matches(self, columns: Sequence[str], chosen: str | None) -> list[int]:
        """Return the positions of the columns that the user chose, or that have a usual name."""
        if chosen in columns:
            return [position for position, column in enumerate(columns) if column == chosen]
        names = set(map(_plain, self.usual_names if chosen is None else [chosen]))
        return [position for position, column in enumerate(columns) if _plain(column) in names]

    def find(self, columns: Sequence[str], chosen: str | None) -> int:
        """Return the position of the one matching column."""
        found = self.matches(columns, chosen)
        if len(found) == 1:
            return found[0]
        flag = f"--{self.name}-column"
        if found:
            names = [repr(columns[position]) for position in found]
            remedy = f"Choose one with {flag}" if len(set(names)) > 1 else "Rename all but one"
            raise InputError(f"{' and '.join(names)} could each be the {self.name}. {remedy}.")
        if not columns:
            raise InputError("has no plain columns. Save it with one flat record for each review.")
        missing = f"no {self.name} column" if chosen is None else f"no column {chosen!r}"
        listed = ", ".join(repr(column[:40]) for column in columns[:30])
        raise InputError(f"found {missing} among {listed}. Name it with {flag}.")


TEXT = Role(
    "text",
    (
        *("text", "body", "content", "comment", "comments", "feedback", "review", "reviews"),
        *("review text", "reviews text", "review body", "review content", "review comment"),
        "comment content",
    ),
)
RATING = Role(
    "rating",
    (
        *("stars", "star", "rating", "ratings", "score", "overall", "overall rating"),
        *("star rating", "review stars", "review score", "review rating", "reviews rating"),
        "reviewer score",
    ),
)
DOMAIN = Role("domain")


def count_roles(row: Sequence[str], options: ReadOptions) -> int:
    """Count how many of the text and the rating a row names."""
    text, rating = options.text_column, options.rating_column
    return bool(TEXT.matches(row, text)) + bool(RATING.matches(row, rating))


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
