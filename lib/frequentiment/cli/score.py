"""The `score` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from frequentiment.cli.options import (
    Encoding,
    LexiconFile,
    Overwrite,
    Scheduler,
    Sheet,
    TextColumn,
    console,
)
from frequentiment.files.atomic import check_output


def score(
    file: Annotated[Path, typer.Argument(help="A file with a column of text.", metavar="FILE")],
    lexicon: LexiconFile = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="SCORED.csv",
            help="A .csv, .xlsx or .parquet file; by default, CSV on standard output.",
        ),
    ] = None,
    overwrite: Overwrite = False,
    text_column: TextColumn = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    scheduler: Scheduler = None,
) -> None:
    """Add sentiment, score and matches to every row of a file."""
    from frequentiment.files import ReadOptions
    from frequentiment.files.export import check_suffix, save_table, write_csv
    from frequentiment.files.scoring import ScoredFile
    from frequentiment.workers import start_workers

    scored = ScoredFile(file, ReadOptions(text_column, encoding=encoding, sheet=sheet))
    if output is not None:
        check_output(output, [file], overwrite)
        check_suffix(output)

    from frequentiment.learned import LearnedLexicon

    model = LearnedLexicon.pretrained() if lexicon is None else LearnedLexicon.load(lexicon)
    # One local process: sending a text to another costs about as much as scoring it.
    with start_workers(jobs=1, scheduler=scheduler) as workers:
        batches = scored.batches(model, workers)
        if output is None:
            write_csv(batches, sys.stdout.buffer)
        else:
            with console.status("Scoring"):
                save_table(batches, output)
    console.print(scored.summary())
    if output is not None:
        console.print(f"Wrote {output}")
