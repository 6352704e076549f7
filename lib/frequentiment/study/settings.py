"""The parameters of a run, checked before any work starts."""

from dataclasses import asdict, dataclass, fields
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

from frequentiment.article.thresholds import threshold_grid
from frequentiment.errors import InputError
from frequentiment.files import ReadOptions
from frequentiment.study.draws import TEST_SIZE, TRAIN_SIZE, UNIT
from frequentiment.workers import count_jobs

MAX_FOLDS = 100

READING = tuple(each.name for each in fields(ReadOptions))
DRAWING = ("seed", "train_size", "test_size", "keep_duplicates")
#: Results that differ in one of these never share a table.
DESIGN = (
    *(*READING, *DRAWING, "folds"),
    *("min_share", "min_length", "max_threshold", "threshold_step", "fuse"),
)
#: These choose what to run, and an empty one chooses all.
CHOICES = ("domains", "fusion", "classifiers")
#: These may name the user's files, so they stay out of `run.json`.
PRIVATE = ("data", "lexicons", "wordlists", "methods")

_WHOLE_NUMBERS = {
    "folds": range(1, MAX_FOLDS + 1),
    "train_size": range(10 * UNIT, 1_000_001),
    "test_size": range(UNIT, 1_000_001),
    "seed": range(2**32),
    "min_length": range(1, 101),
}

Names = list[str] | str | None


def _absolute(path: object) -> str:
    return str(Path(str(path)).expanduser().absolute())


@dataclass
class Settings:
    """What to study and how: the keywords of `Study`, and the notebooks' parameters.

    Parameters
    ----------
    data : path or None
        A file, or a folder with one for each domain. None is the bundled reviews.
    domains, methods : name, list of names or None
        What to run; None is all. A method is a name, a family, "family/name" or "module:name".
    folds, train_size, test_size, seed, keep_duplicates
        The number of draws, the most reviews in one, their seed, and whether copies stay.
    lexicons : path or None
        The folder of optional lexicons.
    wordlists : path, list of paths or None
        Word lists of your own. Each is a method, named after its file.
    min_share, min_length
        The least share of the reviews, and the fewest letters, of a frequentiment term.
    max_threshold, threshold_step
        The thresholds that frequentiment tries.
    fuse : name, list of names or None
        The ensembles' lexicons. None, or "article" among them, is the article's fourteen.
    fusion, classifiers : name, list of names or None
        The classifiers to try on the lexicons' verdicts, and on words. None is all.
    alpha : float
        The level of the tests of significance.
    article_domains : bool
        Declare that domains with the article's names are Amazon's, to compare with its figures.
    quotes : bool
        Let a book quote your reviews.
    text_column, rating_column, label_column, scale, domain_column, encoding, sheet
        How to read a file. None finds it from the file.
    out : path
        The run folder.
    jobs, scheduler
        The number of processes (None for all cores), or the address of a Dask scheduler.
    """

    data: str | Path | None = None
    domains: Names = None
    methods: Names = None
    folds: int = 10
    train_size: int = TRAIN_SIZE
    test_size: int = TEST_SIZE
    seed: int = 0
    keep_duplicates: bool = False
    lexicons: str | Path | None = None
    text_column: Names = None
    rating_column: str | None = None
    scale: str | None = None
    domain_column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    out: str | Path = "out"
    jobs: int | None = None
    scheduler: str | None = None
    label_column: str | None = None
    wordlists: Names = None
    min_share: float = 0.01
    min_length: int = 5
    max_threshold: float = 10.0
    threshold_step: float = 0.1
    fuse: Names = None
    fusion: Names = None
    classifiers: Names = None
    alpha: float = 0.01
    article_domains: bool = False
    quotes: bool = False

    def __post_init__(self) -> None:
        self._check_numbers()
        for name in ("keep_duplicates", "article_domains", "quotes"):
            if not isinstance(value := getattr(self, name), bool):
                raise InputError(f"{name} must be True or False; got {value!r}.")
        # papermill's -p passes one value, and makes a number of whatever looks like one.
        for name in (*CHOICES, "methods", "wordlists", "fuse", "text_column"):
            given = getattr(self, name)
            names = given if isinstance(given, list | tuple) else [] if given is None else [given]
            setattr(self, name, list(dict.fromkeys(map(str, names))))
        for name in READING:
            if not isinstance(value := getattr(self, name), list | None):
                setattr(self, name, str(value))
        for name in ("data", "lexicons", "out"):
            if (path := getattr(self, name)) is not None:
                if not isinstance(path, str | PathLike | Real):
                    raise InputError(f"{name} must be a path; got a {type(path).__name__}.")
                setattr(self, name, _absolute(path))
        self.text_column = self.text_column or None
        self.wordlists = [_absolute(path) for path in self.wordlists or ()]
        if self.lexicons is not None and not Path(self.lexicons).is_dir():
            raise InputError(f"No such lexicon folder: {self.lexicons}")

    def _check_numbers(self) -> None:
        for name, allowed in _WHOLE_NUMBERS.items():
            value = getattr(self, name)
            if not isinstance(value, Integral) or int(value) not in allowed:
                raise InputError(
                    f"{name} must be a whole number from {allowed[0]} to {allowed[-1]:,}; "
                    f"got {value!r}."
                )
            setattr(self, name, int(value))
        for name in ("min_share", "alpha", "max_threshold", "threshold_step"):
            if not isinstance(value := getattr(self, name), Real):
                raise InputError(f"{name} must be a number; got {value!r}.")
            setattr(self, name, float(value))
        if not 0 <= self.min_share <= 1:
            raise InputError(f"min_share must be from 0 to 1; got {self.min_share}.")
        if not 0 < self.alpha < 1:
            raise InputError(f"alpha must be above 0 and below 1; got {self.alpha}.")
        threshold_grid(self.max_threshold, self.threshold_step)
        count_jobs(self.jobs)

    def pick(self, names: tuple[str, ...]) -> dict[str, Any]:
        """Return some of the parameters, by name."""
        return {name: getattr(self, name) for name in names}

    def recorded(self) -> dict[str, Any]:
        """Return the parameters that `run.json` holds: no paths, and nothing about the machine."""
        local = (*PRIVATE, "out", "jobs", "scheduler")
        return {name: value for name, value in asdict(self).items() if name not in local}
