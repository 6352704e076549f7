"""What a user can say about a file."""

from collections.abc import Sequence
from dataclasses import dataclass

from frequentiment.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    """Choices that settle an ambiguous file. Whatever is None is found from the file.

    Parameters
    ----------
    text_column : str or sequence of str, optional
        The column that holds the review, or several, such as a title and a body, to be joined.
    rating_column : str, optional
        The column that holds the rating.
    scale : str, optional
        The lowest and highest rating, such as ``"1-10"``. By default, whole stars from 1 to 5.
    domain_column : str, optional
        A column whose values split the file into domains.
    encoding : str, optional
        The encoding of a text file.
    sheet : str, optional
        The sheet to read, in a workbook that has reviews on several.
    label_column : str, optional
        A column of two or three labels, as words or numbers, to read in place of ratings.
    """

    text_column: str | Sequence[str] | None = None
    rating_column: str | None = None
    scale: str | None = None
    domain_column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    label_column: str | None = None

    def __post_init__(self) -> None:
        if self.label_column is not None and (self.rating_column or self.scale):
            raise InputError("--label-column cannot go with --rating-column or --scale.")

    @property
    def text_columns(self) -> Sequence[str | None]:
        """The name of each part of the text, or a single None if it is to be found."""
        names = [self.text_column] if isinstance(self.text_column, str) else self.text_column
        return list(dict.fromkeys(names or ())) or [None]
