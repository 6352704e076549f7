"""The `score` command."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
lazy import numpy as np
lazy import pandas as pd
lazy import pyarrow as pa

from frequentiment.cli.options import (
    Encoding,
    Overwrite,
    Scheduler,
    Sheet,
    TextColumn,
    console,
)
from frequentiment.errors import InputError
lazy from frequentiment import FixedLexicon, LearnedLexicon
lazy from frequentiment.files import ReadOptions
lazy from frequentiment.files.atomic import check_output
lazy from frequentiment.files.export import save_table, write_csv
lazy from frequentiment.files.scoring import ScoredFile
lazy from frequentiment.learned.annotation import annotate
lazy from frequentiment.learned.storage import is_wordlist
lazy from frequentiment.summary.shares import ShareTally
lazy from frequentiment.workers import start_workers


def _by_wordlist(model: FixedLexicon, texts: pa.Array) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the new columns. A word list gives no probabilities."""
    return model.annotate(texts), np.empty((0, 3))


def _by_lexicon(
    model: LearnedLexicon, explain: bool, texts: pa.Array
) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the new columns, and the probabilities of the rows that have a verdict."""
    added, scores = annotate(model.model_, texts, explain)
    return added, model.model_.probabilities(scores[added.sentiment.notna()])


def _describe(shares: pd.DataFrame) -> str:
    parts = (
        f"{share:.0%} {name} ({low:.0%} to {high:.0%})"
        for name, share, low, high in shares.itertuples()
    )
    return f"Estimated true shares, with 95% intervals: {', '.join(parts)}."


def score(
    file: Annotated[Path, typer.Argument(help="A file with a column of text.", metavar="FILE")],
    lexicon: Annotated[
        Path | None,
        typer.Option(
            metavar="LEXICON.json|WORDLIST",
            help="A lexicon from `fit`, or a table of terms and scores; by default, the "
            "ready-made lexicon.",
        ),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Also add each row's confidence and chief phrases.")
    ] = False,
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
    scored = ScoredFile(file, ReadOptions(text_column=text_column, encoding=encoding, sheet=sheet))
    if output is not None:
        check_output(output, [file, *filter(None, [lexicon])], overwrite)

    tally = ShareTally()
    judge: partial
    if lexicon is not None and is_wordlist(lexicon):
        # Fitting reads the list, here and once, and learns only that there are three classes.
        judge = partial(_by_wordlist, FixedLexicon(str(lexicon)).fit([""] * 3, [1, 3, 5]))
        if explain:
            raise InputError("--explain needs a learned lexicon: a word list has no confidence.")
    else:
        model = LearnedLexicon.pretrained() if lexicon is None else LearnedLexicon.load(lexicon)
        tally, judge = ShareTally(model.balanced), partial(_by_lexicon, model, explain)
    # One local process: sending a text to another costs about as much as scoring it.
    with start_workers(jobs=1, scheduler=scheduler) as workers:
        batches = scored.batches(judge, tally.add, workers)
        if output is None:
            write_csv(batches, sys.stdout.buffer)
        else:
            with console.status("Scoring"):
                save_table(batches, output)
    console.print(scored.summary())
    if len(shares := tally.shares()):
        console.print(_describe(shares))
    if output is not None:
        console.print(f"Wrote {output}")
