"""The `book` and `study` commands."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from frequentiment.cli.options import (
    DomainColumn,
    Encoding,
    Jobs,
    RatingColumn,
    Scale,
    Scheduler,
    Sheet,
    TextColumn,
    console,
)

if TYPE_CHECKING:
    from frequentiment.study.run import Study

Data = Annotated[
    Path | None,
    typer.Argument(help="A file, or a folder with one per domain.", show_default="bundled reviews"),
]
Domains = Annotated[
    list[str] | None, typer.Option("--domain", help="Run only this domain. Repeatable.")
]
Methods = Annotated[
    list[str] | None, typer.Option("--method", help="Run only this method or family. Repeatable.")
]
Folds = Annotated[int, typer.Option(help="Seeded draws per domain.")]
Lexicons = Annotated[Path | None, typer.Option(help="The folder of optional lexicons.")]
Out = Annotated[Path, typer.Option(help="The run folder.")]
Seed = Annotated[int, typer.Option(help="Seeds the draws and the classifiers.")]
TrainSize = Annotated[int, typer.Option(help="The most training reviews in a fold.")]
TestSize = Annotated[int, typer.Option(help="The most test reviews in a fold.")]
KeepDuplicates = Annotated[
    bool, typer.Option("--keep-duplicates", help="Keep repeated texts, which inflates scores.")
]


def _progress(items: Iterable[Any], description: str, total: int | None) -> Iterable[Any]:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
    from rich.progress import TextColumn as Text

    columns = Text("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, TimeElapsedColumn(), console=console) as bar:
        task, done = bar.add_task(description, total=total), 0
        for done, item in enumerate(items, 1):
            bar.update(task, completed=done)
            yield item
        bar.update(task, total=done)


def _open(parameters: dict[str, Any]) -> "Study":
    from frequentiment.study.settings import Settings

    settings = Settings(**parameters)  # before the slow imports, so that a slip shows at once

    from frequentiment.study.run import Study

    return Study(settings, _progress)


def _run(study: "Study") -> None:
    from frequentiment.study.run import STAGES

    for line in study.draw():
        console.print(line)
    if study.missing:
        console.print(
            f"Missing lexicons, left out: {', '.join(study.missing)}. "
            "Get them with `frequentiment fetch`, and name their folder with --lexicons."
        )
    scores = study.run(*STAGES)["scores"]
    means = scores.groupby(["family", "method"]).f_measure.mean().sort_values(ascending=False)
    console.print("The best of each family, by mean macro F:")
    for (family, method), f_measure in means.groupby("family").head(1).items():
        console.print(f"  {f_measure:.3f}  {family}/{method}")
    console.print(f"Scores: {study.folder.path / 'scores.csv'}")


def study(
    data: Data = None,
    domains: Domains = None,
    methods: Methods = None,
    folds: Folds = 10,
    lexicons: Lexicons = None,
    jobs: Jobs = None,
    out: Out = Path("out"),
    seed: Seed = 0,
    train_size: TrainSize = 12_000,
    test_size: TestSize = 30_000,
    keep_duplicates: KeepDuplicates = False,
    text_column: TextColumn = None,
    rating_column: RatingColumn = None,
    scale: Scale = None,
    domain_column: DomainColumn = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
    scheduler: Scheduler = None,
) -> None:
    """Run the study and write its tables, with no notebooks."""
    _run(_open(locals()))


def book(
    data: Data = None,
    domains: Domains = None,
    folds: Folds = 10,
    lexicons: Lexicons = None,
    jobs: Jobs = None,
    out: Out = Path("out"),
    seed: Seed = 0,
    train_size: TrainSize = 12_000,
    test_size: TestSize = 30_000,
    keep_duplicates: KeepDuplicates = False,
    text_column: TextColumn = None,
    rating_column: RatingColumn = None,
    scale: Scale = None,
    domain_column: DomainColumn = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Run the study and its notebooks, and build the site."""
    opened = _open(locals())
    opened.folder.check(["html/index.html"])
    _run(opened)

    from frequentiment.report.site import build_site

    console.print(f"Book: {build_site(opened, _progress)}")
