"""The `report` command."""

from pathlib import Path
from typing import Annotated

import typer

from frequentiment.cli.options import (
    Encoding,
    LabelColumn,
    Overwrite,
    RatingColumn,
    Scale,
    Sheet,
    TextColumn,
    console,
)
from frequentiment.errors import InputError
from frequentiment.files.atomic import atomic, check_output
lazy from frequentiment.report.domain_report import standalone_page


def report(
    file: Annotated[Path, typer.Argument(help="A file of reviews, rated or not.", metavar="FILE")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="REPORT.html", help="The page to write.")
    ],
    workbook: Annotated[
        Path | None, typer.Option(metavar="TABLES.xlsx", help="Also save the tables.")
    ] = None,
    group_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column that holds the product.")
    ] = None,
    date_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column that holds the date.")
    ] = None,
    day_first: Annotated[
        bool | None,
        typer.Option(
            "--day-first/--month-first", help="How to read 03/04/2024, if other dates do not tell."
        ),
    ] = None,
    lexicon: Annotated[
        Path | None,
        typer.Option(
            metavar="LEXICON.json",
            help="A lexicon from `fit`; by default, one fitted to the file, or the ready-made one.",
        ),
    ] = None,
    overwrite: Overwrite = False,
    text_column: TextColumn = None,
    rating_column: RatingColumn = None,
    label_column: LabelColumn = None,
    scale: Scale = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Write one page on what the reviewers praise and complain about."""
    for path, suffixes in [(output, (".html", ".htm")), (workbook, (".xlsx",))]:
        if path is not None:
            if path.suffix.lower() not in suffixes:
                raise InputError(f"{path}: the name must end in {suffixes[0]}.")
            check_output(path, [file], overwrite)

    options = {
        "lexicon": lexicon and str(lexicon),
        "group_column": group_column,
        "date_column": date_column,
        "day_first": day_first,
        "text_column": text_column,
        "rating_column": rating_column,
        "label_column": label_column,
        "scale": scale,
        "encoding": encoding,
        "sheet": sheet,
    }
    parameters = {"file": str(file), "options": options, "workbook": workbook and str(workbook)}
    with console.status("Reading the reviews"):
        page, printed = standalone_page(f"What reviewers say: {file.name}", parameters)
    with atomic(output) as scratch:
        scratch.write_text(page, encoding="utf-8")
    console.print(printed)
    console.print(f"Wrote {output}" + f" and {workbook}" * (workbook is not None))
