"""A study's files of reviews, each read once into the draws of its domains."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from frequentiment.errors import InputError, unknown
from frequentiment.files import ReadOptions, ReviewFile, find_files
from frequentiment.files.atomic import write_json
from frequentiment.resources import DATA
from frequentiment.study import keys
from frequentiment.study.domains import Domain, draw_file
from frequentiment.study.folder import RunFolder
from frequentiment.study.settings import DRAWING, READING, Settings

BUNDLED = DATA / "reviews"

#: Wraps the items of a long step, given its description and their number, as tqdm does.
Progress = Callable[[Iterable[Any], str, int | None], Iterable[Any]]


class Drawn(NamedTuple):
    """A domain as it was read and drawn."""

    domain: Domain
    row: dict[str, Any]  #: of the table of domains
    path: Path  #: its file
    record: Path  #: where all this is kept
    report: str  #: what was read from that file

    @property
    def cached(self) -> list[Path]:
        return [self.record, self.domain.folder, self.domain.results]


def _as_number(name: str) -> object:
    try:
        return float(name)
    except ValueError:
        return name


def choose(asked: Iterable[str], names: Iterable[str]) -> list[str]:
    """Return the domains asked for, or all. papermill hands "007" over as 7, which still fits."""
    names, chosen = list(names), set()
    for name in asked:
        alike = [it for it in names if _as_number(it) == _as_number(name)]
        if name not in names and len(alike) != 1:
            raise unknown("domain", name, names)
        chosen.add(name if name in names else alike[0])
    return sorted(chosen or names)


class Data:
    """The files that some settings name. Creating it checks their names and their columns."""

    def __init__(self, settings: Settings, folder: RunFolder, progress: Progress) -> None:
        self._settings, self._folder, self._progress = settings, folder, progress
        path = Path(settings.data or BUNDLED)
        if path.resolve() == folder.path.resolve():
            raise InputError("The run folder's tables would be read as reviews. Change --out.")
        self.bundled = BUNDLED.resolve() in (path.resolve(), path.resolve().parent)
        self.paths = find_files(path)
        self._split = settings.domain_column is not None
        if self._split and len(self.paths) > 1:
            raise InputError("--domain-column splits one file, but DATA is a folder of several.")
        self._chosen = choose([] if self._split else settings.domains or (), self.paths)
        for name in self._chosen:
            self.open(self.paths[name])

    def open(self, path: Path) -> ReviewFile:
        return ReviewFile(path, ReadOptions(**self._settings.pick(READING)))

    def _read(self, name: str) -> list[Drawn]:
        """Return a file's domains, reading it only if that is new."""
        path, how = self.paths[name], self._settings.pick((*READING, *DRAWING, "folds"))
        index = self._folder.cache / f"{keys.key(name, keys.file_hash(path), how)}.json"
        stored = json.loads(index.read_bytes()) if index.exists() else None
        drawn = [row for row in stored["domains"] if not row["left_out"]] if stored else []
        if not stored or not all(index.with_name(row["folder"]).exists() for row in drawn):
            file = self.open(path)
            batches = self._progress(file, f"Reading {path.name}", None)
            rows = draw_file(batches, name, file.labelled, self._settings, index)
            pa.default_memory_pool().release_unused()
            write_json(index, stored := {"report": str(file.report), "domains": rows})
        report = f"{path.name}: {stored['report']}"
        return [Drawn(Domain.of(row, index), row, path, index, report) for row in stored["domains"]]

    def draw(self, also: Iterable[str] = ()) -> tuple[dict[str, Drawn], list[str]]:
        """Return the domains of the chosen files and of those `also` named, and the chosen ones."""
        names = sorted({*self._chosen, *(name for name in also if name in self.paths)})
        with self._folder.locked():
            drawn = {each.domain.name: each for name in names for each in self._read(name)}
        chosen = choose(self._settings.domains or (), drawn) if self._split else self._chosen
        if all(drawn[name].row["left_out"] for name in chosen):
            reasons = [f"{name}: {drawn[name].row['left_out']}" for name in chosen]
            reports = dict.fromkeys(drawn[name].report for name in chosen)
            raise InputError("\n".join([*reasons, *reports]))
        return drawn, chosen
