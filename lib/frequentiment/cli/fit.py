"""The `fit` command."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
lazy import pandas as pd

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
lazy from frequentiment.files import ReadOptions, ReviewFile, find_files
lazy from frequentiment.files.atomic import check_output
lazy from frequentiment.learned import LearnedLexicon
lazy from frequentiment.learned.assessment import cross_validate
lazy from frequentiment.learned.sampling import MOST_BYTES, MOST_REVIEWS, sample_reviews


def _batches(files: list[ReviewFile]) -> Iterator[pd.DataFrame]:
    for file in files:
        yield from file.usable()
        console.print(f"{file.path}: {file.report}")


def fit(
    files: Annotated[
        list[Path],
        typer.Argument(
            help="Files of rated or labelled reviews, or folders of them.", metavar="FILE..."
        ),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="LEXICON.json", help="The file to write.")
    ],
    prior: Annotated[
        str,
        typer.Option(
            metavar="pretrained|none|FILE",
            help="The lexicon to start from; none learns from these reviews alone.",
        ),
    ] = "pretrained",
    max_terms: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            help="The most terms to keep; by default, as many as the ready-made lexicon may have.",
        ),
    ] = None,
    balanced: Annotated[
        bool,
        typer.Option(
            "--balanced/--as-observed",
            help="Calibrate for equally common classes, or for their shares in these files.",
        ),
    ] = True,
    csv: Annotated[
        Path | None, typer.Option(metavar="TERMS.csv", help="Also export the terms as CSV.")
    ] = None,
    keep_seen: Annotated[
        bool,
        typer.Option(
            "--keep-seen",
            help="Save a hash of each review. Anyone with the file can then test a guessed text.",
        ),
    ] = False,
    seed: Annotated[
        int, typer.Option(metavar="N", min=0, max=2**32 - 1, help="The seed of every draw.")
    ] = 0,
    overwrite: Overwrite = False,
    text_column: TextColumn = None,
    rating_column: RatingColumn = None,
    label_column: LabelColumn = None,
    scale: Scale = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Learn a lexicon from rated or labelled reviews, and report how well it predicts."""
    paths = list(dict.fromkeys(path for given in files for path in find_files(given).values()))
    if csv is not None and csv.resolve() == output.resolve():
        raise InputError("--output and --csv name the same file.")
    check_output(output, paths, overwrite)
    if csv is not None:
        check_output(csv, [*paths, Path(prior)], overwrite)
    options = ReadOptions(
        text_column=text_column,
        rating_column=rating_column,
        label_column=label_column,
        scale=scale,
        encoding=encoding,
        sheet=sheet,
    )
    sources = [ReviewFile(path, options) for path in paths]

    model = LearnedLexicon(balanced=balanced, random_state=seed)
    model.max_terms = max_terms or model.max_terms
    if prior != "pretrained":  # loaded once, since the output may take its place
        model.prior = None if prior.lower() == "none" else LearnedLexicon.load(prior)
    with console.status("Reading") as status:
        reviews = sample_reviews(_batches(sources), seed)
        if len(reviews) < (total := sum(source.report.kept for source in sources)):
            console.print(
                f"Training on a seeded sample of {len(reviews):,} of the {total:,} reviews: the "
                f"limit is {MOST_REVIEWS:,} reviews or {MOST_BYTES // 10**6} MB of text."
            )
        status.update("Fitting")
        model.fit(reviews.text, reviews.stars).save(output, seen=keep_seen)
        if csv is not None:
            model.to_csv(csv)
        status.update("Cross-validating")
        assessment = cross_validate(model, reviews, seed)

    console.print("", assessment, "", sep="\n")
    if len(model.classes_) < 3:
        known = " and ".join(model.classes_)
        console.print(f"The reviews are all {known}, so this lexicon gives no other verdict.")
    if model.prior_weight_:
        name = "the ready-made lexicon" if prior == "pretrained" else prior
        console.print(f"Started from {name}, at a weight of {model.prior_weight_:g}.")
    elif model.prior is not None:
        console.print("The prior is not used: it did not help, or was trained on these reviews.")
    if model.notice_:
        console.print(f"The new lexicon carries its notice: {model.notice_}")
    console.print(f"Wrote {len(model.lexicon_):,} terms to {output}")
