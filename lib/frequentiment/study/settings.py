"""The parameters of a run, checked before any work starts."""

from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from frequentiment.errors import InputError
from frequentiment.files import ReadOptions
from frequentiment.study.draws import TEST_SIZE, TRAIN_SIZE, UNIT
from frequentiment.workers import count_jobs

MAX_FOLDS = 100


@dataclass
class Settings:
    """What to study and how. These are also the notebooks' parameters."""

    data: str | Path | None = None  #: a file, or a folder of them; None for the bundled reviews
    domains: list[str] | str | None = None  #: None for all
    methods: list[str] | str | None = None  #: methods or families; None for all
    folds: int = 10
    train_size: int = TRAIN_SIZE
    test_size: int = TEST_SIZE
    seed: int = 0
    keep_duplicates: bool = False
    lexicons: str | Path | None = None
    text_column: str | None = None
    rating_column: str | None = None
    label_column: str | None = None
    scale: str | None = None
    domain_column: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    out: str | Path = "out"
    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        limits = {
            "folds": range(1, MAX_FOLDS + 1),
            "train_size": range(10 * UNIT, 1_000_001),
            "test_size": range(UNIT, 1_000_001),
            "seed": range(2**32),
        }
        for name, allowed in limits.items():
            value = getattr(self, name)
            if type(value) is not int or value not in allowed:
                raise InputError(
                    f"{name} must be a whole number from {allowed[0]} to {allowed[-1]:,}; "
                    f"got {value!r}."
                )
        if not isinstance(self.keep_duplicates, bool):
            raise InputError(f"keep_duplicates must be True or False: {self.keep_duplicates!r}.")
        count_jobs(self.jobs)
        for name in ("data", "lexicons", "out"):
            if (path := getattr(self, name)) is not None:
                setattr(self, name, str(Path(path).expanduser().absolute()))
        if self.lexicons is not None and not Path(self.lexicons).is_dir():
            raise InputError(f"No such lexicon folder: {self.lexicons}")
        for name in ("domains", "methods"):
            given = getattr(self, name) or []  # papermill's -p can only pass a single value
            names = given if isinstance(given, list | tuple) else [given]
            setattr(self, name, list(dict.fromkeys(map(str, names))))

    @property
    def reading(self) -> ReadOptions:
        return ReadOptions(**{each.name: getattr(self, each.name) for each in fields(ReadOptions)})

    @property
    def drawing(self) -> dict[str, Any]:
        """The parameters that decide a fold's reviews."""
        names = ("seed", "train_size", "test_size", "keep_duplicates")
        return {name: getattr(self, name) for name in names}

    def recorded(self) -> dict[str, Any]:
        """Return the parameters that shape results: no paths, and nothing about the machine."""
        local = ("data", "lexicons", "out", "jobs", "scheduler")
        return {name: value for name, value in asdict(self).items() if name not in local}
