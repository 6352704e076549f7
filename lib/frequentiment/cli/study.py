"""The `book` and `study` commands, whose options are the keywords of `Study`."""

import inspect
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from rich.text import Text
lazy from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TextColumn,
    TimeElapsedColumn,
)

from frequentiment.cli import options
from frequentiment.cli.options import console
from frequentiment.errors import InputError
lazy from frequentiment.report.editions import write_labs
lazy from frequentiment.report.site import build_site, run_chapters
lazy from frequentiment.study.results import Results
lazy from frequentiment.study.run import Study


def _option(kind: Any, text: str, panel: str | None = None, *flags: str) -> Any:
    return Annotated[kind, typer.Option(*flags, help=text, rich_help_panel=panel)]


_NAMES, _DRAWS, _METHODS = list[str] | None, "Draws", "The article's methods"
_DATA = typer.Argument(help="A file, or a folder with one per domain.", show_default="bundled")
# fmt: off
_SHARED: dict[str, tuple[Any, Any]] = {
    "data": (None, Annotated[Path | None, _DATA]),
    "domains": (None, _option(_NAMES, "Run only this domain. Repeatable.", None, "--domain")),
    "wordlists": (None, _option(_NAMES, "Add this word list. Repeatable.", None, "--wordlist")),
    "lexicons": (None, _option(Path | None, "The folder of optional lexicons.")),
    "article_domains": (False, _option(
        bool, "These are Amazon's reviews: compare with the article.", None, "--article-domains")),
    "out": (Path("out"), _option(Path, "The run folder.")),
    "jobs": (None, options.Jobs),
    "folds": (10, _option(int, "Seeded draws per domain.", _DRAWS)),
    "seed": (0, _option(int, "Seeds the draws and the classifiers.", _DRAWS)),
    "train_size": (12_000, _option(int, "The most training reviews in a fold.", _DRAWS)),
    "test_size": (30_000, _option(int, "The most test reviews in a fold.", _DRAWS)),
    "keep_duplicates": (False, _option(
        bool, "Keep repeated texts, which inflates scores.", _DRAWS, "--keep-duplicates")),
    "min_share": (0.01, _option(float, "The least share of reviews with a term.", _METHODS)),
    "min_length": (5, _option(int, "The fewest letters in a unigram.", _METHODS)),
    "max_threshold": (10.0, _option(float, "The largest threshold to try.", _METHODS)),
    "threshold_step": (0.1, _option(float, "The step between thresholds.", _METHODS)),
    "fuse": (None, _option(
        _NAMES, "Fuse this lexicon or word list; 'article' is its 14. Repeatable.", _METHODS)),
    "fusion": (None, _option(_NAMES, "Fuse only with this classifier. Repeatable.", _METHODS)),
    "classifiers": (None, _option(
        _NAMES, "Try only this classifier on words. Repeatable.", _METHODS, "--classifier")),
    "alpha": (0.01, _option(float, "The level of the tests of significance.", _METHODS)),
    "text_column": (None, options.TextColumn),
    "rating_column": (None, options.RatingColumn),
    "label_column": (None, options.LabelColumn),
    "scale": (None, options.Scale),
    "domain_column": (None, options.DomainColumn),
    "encoding": (None, options.Encoding),
    "sheet": (None, options.Sheet),
}
# fmt: on


def _takes_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Put the shared options in place of a command's ``**settings``, where Typer will see them."""
    *own, _ = inspect.signature(command).parameters.values()
    shared = (
        inspect.Parameter(name, own[0].kind, default=default, annotation=kind)
        for name, (default, kind) in _SHARED.items()
    )
    vars(command)["__signature__"] = inspect.Signature([*own, *shared])
    return command


def _progress(items: Iterable[Any], description: str, total: int | None) -> Iterable[Any]:
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
    with Progress(*columns, TimeElapsedColumn(), console=console) as bar:
        task, done = bar.add_task(description, total=total), 0
        for done, item in enumerate(items, 1):
            bar.update(task, completed=done)
            yield item
        bar.update(task, total=done)


def _describe(study: Study) -> None:
    for line in study.describe():
        console.print(line)


def _summarise(study: Study, results: Results) -> None:
    if missing := results.manifest["missing_lexicons"]:
        console.print(
            f"Missing lexicons, left out: {', '.join(missing)}. "
            "Get them with `frequentiment fetch`, and name their folder with --lexicons."
        )
    scores = results["scores"][results["scores"].domain.isin(study.domains)]
    means = scores.groupby(["family", "method"]).f_measure.agg(["mean", "size"])
    means = means[means["size"] == len(study.domains) * study.settings.folds]["mean"]
    console.print("The best of each family, and all your own, by mean macro F:")
    shown = set()
    for (family, method), f_measure in means.sort_values(ascending=False).items():
        if family == "own" or family not in shown:
            console.print(f"  {f_measure:.3f}  {family}/{method}")
        shown.add(family)
    console.print(f"Scores: {study.folder.path / 'scores.csv'}")


@_takes_settings
def study(
    methods: Annotated[
        list[str] | None,
        typer.Option("--method", help="Run only this method, family or module:name. Repeatable."),
    ] = None,
    scheduler: options.Scheduler = None,
    **settings: Any,
) -> None:
    """Run the study and write its tables, with no notebooks."""
    opened = Study(methods=methods, scheduler=scheduler, progress=_progress, **settings)
    _describe(opened)
    _summarise(opened, opened.run())


class _Relay:
    """Shows what a chapter writes to stderr: its progress bar in place, and each line once."""

    def __init__(self, show: Callable[[Text], None]) -> None:
        self._show, self._seen, self._rest = show, {""}, ""

    def write(self, text: str) -> None:
        parts = (self._rest + text).replace("\r\n", "\n").split("\n")
        *lines, self._rest = (part.rpartition("\r")[2] for part in parts)
        for line in map(str.rstrip, lines):
            if line not in self._seen:
                console.print(line)
            self._seen.add(line)
        self._show(Text(self._rest))

    def flush(self) -> None:
        pass


@_takes_settings
def book(
    methods: Annotated[
        list[str] | None,
        typer.Option("--method", help="Add this classifier, as module:name. Repeatable."),
    ] = None,
    quotes: Annotated[
        bool, typer.Option("--quotes", help="Let the site quote your reviews.")
    ] = False,
    edition: Annotated[
        Literal["teacher", "student"],
        typer.Option(help="A student's has no solutions, and comes with a folder of labs."),
    ] = "teacher",
    **settings: Any,
) -> None:
    """Run the study's notebooks in turn, and build the site."""
    for name in (name for name in methods or () if ":" not in name):
        raise InputError(f"A book has every method. To run {name} alone, use `study`.")
    opened = Study(methods=methods, quotes=quotes, progress=_progress, **settings)
    opened.folder.check(["html/index.html"])
    _describe(opened)
    if student := edition == "student":
        with opened.folder.scratch() as scratch:
            opened.folder.swap(write_labs(scratch / "labs"))
    with console.status("") as status:
        chapters = run_chapters(opened, _Relay(status.update))
    page = build_site(opened, chapters, student, _progress)
    _summarise(opened, opened.results())
    if student:
        console.print(f"Labs: {opened.folder.path / 'labs'}")
    console.print(f"Book: {page}")
