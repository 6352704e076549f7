"""Finding the header row, and what each column is for."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from frequentiment.errors import InputError
from frequentiment.files.options import ReadOptions
from frequentiment.files.ratings import Scale, holds_labels, parse_rating

_LONGEST_NAME = 200
_WORD = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]{2}|(?<!\S)\W?[^\W\d_]+")  # Chinese has no spaces
_TEXT_HINT = re.compile("text|body|content|comment|feedback|review|tweet|sentence", re.I)
_DECOY = re.compile(
    "reply|replies|respon[sd]|answer|average|avg|mean|title|summary|name|address|mail|product|"
    "owner|seller|business|author|helpful|likes|vote|thumb|count|number|quantity|qty|version|"
    "month|day|id$"
)


@lru_cache(4096)
def _plain(name: str) -> str:
    """Drop case, spacing and punctuation: `Review Text` and `review/text` are one name."""
    return "".join(filter(str.isalnum, name.casefold())) or name


def is_decoy(name: str) -> bool:
    """Tell whether a column's name says that it is neither the review nor its rating."""
    return _DECOY.search(_plain(name)) is not None and "?" not in name


def _last_part(name: str) -> str:
    """Shorten a nested name: `attributes.body` is `body`, and `content.label` is `content`."""
    parents, _, last = re.sub(r"\.(label|value)$", "", name).rpartition(".")
    return name if is_decoy(parents) else last


def _is_prose(cells: Sequence[str]) -> bool:
    """Tell whether cells mostly differ, and run to several words."""
    words = _WORD.findall(" ".join(cell[:200] for cell in cells))
    return len(words) >= 4 * len(cells) and 2 * len(set(cells)) > len(cells)


def _is_rating(cells: Sequence[str]) -> bool:
    """Tell whether cells are labels, or stars that are not simply the rows' numbers."""
    stars = [it for it in map(Scale().stars, cells) if isinstance(it, int)]
    counts_up = stars == list(range(1, len(stars) + 1))
    is_stars = len(stars) + 1 >= 0.9 * len(cells) and max(stars, default=0) > 3 and not counts_up
    return is_stars or holds_labels(cells)


@dataclass(frozen=True)
class Role:
    """What a column is for, and how it is found without a flag."""

    name: str
    usual_names: str = ""  #: with commas between them
    #: Recognises the filled cells of a column whose name is not a usual one.
    fits: Callable[[Sequence[str]], bool] | None = None
    #: Names that count only if no column has a usual one.
    rarer_names: str = ""

    def matches(self, columns: Sequence[str], chosen: str | None) -> list[int]:
        """Return the positions of the columns that the user chose, or that have a known name."""
        if chosen in columns:
            return [at for at, column in enumerate(columns) if column == chosen]
        short = {at: name for at, name in enumerate(columns) if 0 < len(name) <= _LONGEST_NAME}
        nested = {at: _last_part(name) for at, name in short.items() if "." in name}
        known = [_split(self.usual_names), _split(self.rarer_names)]
        for candidates in (short, nested):
            for names in known if chosen is None else [frozenset([_plain(chosen)])]:
                if found := [at for at, name in candidates.items() if _plain(name) in names]:
                    return found
        return []


@lru_cache
def _split(names: str) -> frozenset[str]:
    return frozenset(map(_plain, names.split(",")))


TEXT = Role(
    "text",
    "text, body, content, comment, comments, feedback, review, reviews, review text, "
    "reviews text, review body, review content, review comment, comment content",
    _is_prose,
    "review description, review message, review detail, review full, full review, my review, "
    "customer review, user review, product review, verified reviews, comment text, comment body, "
    "feedback text, full text, tweet, tweet text, sentence",
)
RATING = Role(
    "rating",
    "stars, star, rating, ratings, score, overall, overall rating, star rating, review stars, "
    "review score, review rating, reviews rating, reviewer score",
    _is_rating,
    "rating score, rating value, rating stars, rating overall, my rating, user rating, "
    "customer rating, reviewer rating, review star, review star rating, review overall, "
    "overall score, number of stars, im rating",
)
LABEL = Role(
    "label", "label, labels, sentiment, polarity", None, "sentiment label, airline sentiment"
)
DATE = Role(
    "date",
    "date, review date, reviews date, review time, review submit date and time",
    None,
    "time, timestamp, datetime, at, created, created at, date created, published, published at, "
    "published date, date published, submitted at",
)
_OTHER = Role("other", "id, review id, name, title, date")


def count_roles(row: Sequence[str], options: ReadOptions) -> int:
    """Count how many of the text and the rating a row names."""
    rating = RATING.matches(row, options.rating_column) or LABEL.matches(row, options.label_column)
    return bool(TEXT.matches(row, options.text_columns[0])) + bool(rating)


def count_filled(row: Sequence[str]) -> int:
    """Count the cells that are not blank."""
    return sum(bool(cell.strip()) for cell in row)


def _count_values(row: Sequence[str]) -> int:
    """Count how many of a rating and a review a row has. A survey's question is no review."""
    rated = any(map(parse_rating, row)) or holds_labels(row)
    return rated + any(_is_prose([cell]) and "?" not in cell for cell in row)


def is_header(row: Sequence[str]) -> bool:
    """Tell whether a row could be a header, whatever its names."""
    return not _count_values(row)


def _second_header(line: int) -> InputError:
    """Return the error for a file that holds two tables."""
    return InputError(
        f"line {line:,} is a header, below rows that have other columns. "
        "Save each table in a file of its own, under one header."
    )


@lru_cache
def _names_text(cell: str) -> bool:
    return bool(TEXT.matches([cell], None))


def repeats_header(row: Sequence[str], header: Sequence[str], line: int) -> bool:
    """Tell whether a row is the header again, as in files joined end to end. Refuse another."""
    for cell in row:
        if len(cell) > 40:  # the quick way out, which nearly every row takes
            return False
    if not any(map(_names_text, filter(_TEXT_HINT.search, row))) or any(map(parse_rating, row)):
        return False
    names, first = (" ".join(map(_plain, it)).rstrip() for it in (row, header))
    if (
        names != first
        and is_header(row)
        and any(it.matches(row, None) for it in (RATING, LABEL, _OTHER))
    ):
        raise _second_header(line)
    return names == first and count_filled(row) > 1


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> int:
    """Return the position of the header among a table's first rows, which may start with a title.

    It is the first row to name both text and rating with texts below it, since a summary may
    name them too. Failing that, it is a row wider than all above it, so that a review which
    reads "comment" is not taken for a header.
    """
    roles = [count_roles(row, options) for row in rows]
    if both := [at for at, count in enumerate(roles) if count == 2]:
        both = [at for at in both if not any(map(parse_rating, rows[at]))] or both[:1]
        for at, following in pairwise(both):
            text = TEXT.matches(rows[at], options.text_columns[0])[0]
            if any(_WORD.search("".join(it[text : text + 1])) for it in rows[at + 1 : following]):
                return at
        return both[-1]
    widths = list(map(count_filled, rows))
    usual = max((it for it in set(widths) if it > 1), key=widths.count, default=1)
    header, named, widest = 0, False, 0
    for at, (row, width) in enumerate(zip(rows, widths, strict=True)):
        is_wider = width > widest and not (named and at > header + 5)
        is_named = bool(roles[at]) and is_header(row)
        if is_wider and (is_named or (widest < max(2, usual - 1) and not named)):
            is_title = width == 1 < len(row) and bool(row[0].strip())  # such as "Reviews,,,"
            header, named = at, is_named and not is_title
        widest = max(widest, width)
    return header


def check_title(rows: Sequence[Sequence[str]], line: int) -> None:
    """Refuse to skip the rows above a header if they are reviews, and no title or summary."""
    is_table = any(_names_text(cell) for row in rows for cell in row)  # if only of one column
    values = [_count_values(row) for row in rows if is_table or count_filled(row) > 1]
    if values.count(2) > 1 or sum(values) > 12:
        raise _second_header(line)
