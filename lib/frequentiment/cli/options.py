"""Options that several commands share, and the console on which they report."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

# File names, column names and reviews are shown as they are, never read as markup.
console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def _reading(flag: str, metavar: str, text: str) -> typer.models.OptionInfo:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel="Reading files")


TextColumn = Annotated[
    str | None, _reading("--text-column", "NAME", "The column that holds the review.")
]
RatingColumn = Annotated[
    str | None, _reading("--rating-column", "NAME", "The column that holds the rating.")
]
Scale = Annotated[
    str | None,
    _reading("--scale", "LOW-HIGH", "The rating scale, such as 1-10, or 1-5 for half stars."),
]
DomainColumn = Annotated[
    str | None, _reading("--domain-column", "NAME", "Split the file into domains by this column.")
]
Encoding = Annotated[
    str | None, _reading("--encoding", "NAME", "The encoding, if not Unicode or Windows-1252.")
]
Sheet = Annotated[
    str | None, _reading("--sheet", "NAME", "The sheet to read, if several have reviews.")
]
LexiconFile = Annotated[
    Path | None,
    typer.Option(
        metavar="LEXICON.json", help="A lexicon from `fit`; by default, the ready-made one."
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", help="Processes to use; by default, one for each core."),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."),
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the output if it exists.")]
