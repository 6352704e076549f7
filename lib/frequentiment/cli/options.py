"""Options that several commands share, and the console on which they report."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.segment import Segment

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class PlainConsole(Console):
    """Shows names and reviews as text: never as markup, nor as commands to the terminal."""

    def __init__(self, **options: Any) -> None:
        super().__init__(markup=False, emoji=False, highlight=False, **options)

    def render(self, *arguments: Any, **options: Any) -> Iterable[Segment]:
        encoding = self.encoding
        for text, style, control in super().render(*arguments, **options):
            if not control:
                text = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
                text = text.encode(encoding, "backslashreplace").decode(encoding)
            yield Segment(text, style, control)


console = PlainConsole(stderr=True, soft_wrap=True)  # progress, notices and errors
stdout = PlainConsole()  # a command's result


def _reading(flag: str, metavar: str, text: str) -> typer.models.OptionInfo:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel="Reading files")


TextColumn = Annotated[
    list[str] | None,
    _reading("--text-column", "NAME", "The column that holds the review. Repeat it to join parts."),
]
RatingColumn = Annotated[
    str | None, _reading("--rating-column", "NAME", "The column that holds the rating.")
]
LabelColumn = Annotated[
    str | None, _reading("--label-column", "NAME", "A column of labels, in place of ratings.")
]
Scale = Annotated[
    str | None,
    _reading("--scale", "LOW-HIGH", "The rating scale, such as 1-10, or 1-5 for half stars."),
]
DomainColumn = Annotated[
    str | None, _reading("--domain-column", "NAME", "Split the file into domains by this column.")
]
Encoding = Annotated[str | None, _reading("--encoding", "NAME", "The encoding, such as cp1251.")]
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
