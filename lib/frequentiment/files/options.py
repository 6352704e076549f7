"""What a user can say about a file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ReadOptions:
    """Choices that settle an ambiguous file. Whatever is None is found from the file.

    Parameters
    ----------
    text_column, rating_column : str, optional
        The columns that hold the review and its rating.
    scale : str, optional
        The lowest and highest rating, such as ``"1-10"``. By default, whole stars from 1 to 5.
    domain_column : str, optional
        A column whose values split the file into domains.
    encoding : str, optional
        The encoding of a text file that is not in Unicode or Windows-1252.
    sheet : str, optional
        The sheet to read, in a workbook that has reviews on several.
    """

    text_column: str | None = None
    rating_column: str | None = None
    scale: str | None = None
    domain_column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
