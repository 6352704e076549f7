"""A study: it works out what is missing from the run folder, has that done, and collects it."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from frequentiment.article import wordlists
from frequentiment.errors import InputError, unknown
from frequentiment.files import ReviewFile, find_files
from frequentiment.files.atomic import write_json
from frequentiment.resources import DATA
from frequentiment.study import keys, methods
from frequentiment.study.corpus import Corpus, draw_file
from frequentiment.study.evaluation import Task
from frequentiment.study.fold import Fold
from frequentiment.study.folder import RunFolder
from frequentiment.study.results import COLUMNS, FILES, FORMAT_VERSION, Results
from frequentiment.study.settings import Settings
from frequentiment.study.work import Progress, Work, quietly
from frequentiment.workers import start_workers

STAGES = tuple(dict.fromkeys(method.stage for method in methods.METHODS.values()))
_LITTLE_WORK = 100_000  # reviews, counted once for each method and fold


class Study:
    """The article's experiment on some reviews. Creating one checks the input, and does no work.

    Every piece of work is stored under a key of its inputs, so `run` does only what is new.
    """

    def __init__(self, settings: Settings, progress: Progress = quietly) -> None:
        self.settings, self._progress = settings, progress
        self.folder = RunFolder(Path(settings.out))
        self.folder.check(FILES)
        self._lexicons = Path(settings.lexicons) if settings.lexicons else None
        self._methods = methods.select(settings.methods or ())
        data = Path(settings.data or DATA / "reviews")
        if data.resolve() == self.folder.path.resolve():
            raise InputError("The run folder's tables would be read as reviews. Change --out.")
        paths = find_files(data)
        if settings.domain_column is None:
            paths = {name: paths[name] for name in self._chosen(paths)}
        elif len(paths) > 1:
            raise InputError("--domain-column splits one file, but DATA is a folder of several.")
        self._files = {name: ReviewFile(path, settings.reading) for name, path in paths.items()}

    def _chosen(self, domains: Iterable[str]) -> list[str]:
        asked = self.settings.domains or ()
        if misspelt := [name for name in asked if name not in domains]:
            raise unknown("domain", misspelt[0], domains)
        return sorted(asked or domains)

    @cached_property
    def _hashes(self) -> dict[str, str]:
        return {name: keys.file_hash(file.path) for name, file in self._files.items()}

    def _read(self, name: str) -> dict[str, Any]:
        """Return a file's report and domains, reading it only if that is new."""
        settings, file = self.settings, self._files[name]
        how = asdict(settings.reading), settings.drawing, settings.folds
        index = self.folder.cache / f"{keys.key(name, self._hashes[name], how)}.json"
        if not index.exists():
            rows = draw_file(
                self._progress(file, f"Reading {file.path.name}", None), name, settings
            )
            pa.default_memory_pool().release_unused()
            write_json(index, {"report": str(file.report), "domains": rows})
        return json.loads(index.read_text())

    @cached_property
    def _drawn(self) -> tuple[dict[str, str], list[tuple[dict[str, Any], Corpus]]]:
        reports, domains = {}, {}
        for name, file in self._files.items():
            stored = self._read(name)
            reports[name] = f"{file.path.name}: {stored['report']}"
            for row in stored["domains"]:
                domains[row["domain"]] = row, Corpus.of(row["domain"], row["key"], self.settings)
        drawn = [domains[name] for name in self._chosen(domains)]
        if all(row["left_out"] for row, _ in drawn):
            reasons = [f"{row['domain']}: {row['left_out']}" for row, _ in drawn]
            raise InputError("\n".join([*reasons, *reports.values()]))
        return reports, drawn

    def draw(self) -> list[str]:
        """Read the files and draw the folds. Return what the user should know about them."""
        reports, drawn = self._drawn
        lines = list(reports.values())
        for row, _ in drawn:
            sizes = "{train:,} training and {test:,} test reviews in each fold".format(**row)
            copies = f"{row['duplicates']:,} duplicates "
            copies += "kept" if self.settings.keep_duplicates else "removed"
            state = f"LEFT OUT. {row['left_out']}" if row["left_out"] else f"{sizes}; {copies}."
            lines.append(f"{row['domain']}: {state}")
        return lines

    @property
    def corpora(self) -> list[Corpus]:
        """The domains that are large enough."""
        return [corpus for row, corpus in self._drawn[1] if not row["left_out"]]

    @cached_property
    def _wordlists(self) -> dict[str, tuple[Path, list[str]]]:
        """The lexicons that are needed and present: where each is kept, and its files' hashes."""
        found = {}
        for name in dict.fromkeys(name for each in self._methods for name in each.wordlists):
            if (files := wordlists.locate(name, self._lexicons)) is not None:
                hashes = [keys.file_hash(path) for path, _ in files]
                found[name] = self.folder.cache / f"{keys.key(name, hashes)}.parquet", hashes
        return found

    @cached_property
    def missing(self) -> list[str]:
        """The lexicons that the chosen methods would read, but the user lacks."""
        needed = dict.fromkeys(name for each in self._methods for name in each.wordlists)
        return [name for name in needed if name not in self._wordlists]

    def tasks(self, stage: str) -> Iterator[Task]:
        """Yield a stage's task for each domain and fold, whether done or not."""
        chosen = [m for m in self._methods if m.stage == stage and m.name not in self.missing]
        used = {name for method in chosen for name in method.wordlists}
        lists = {name: path for name, (path, _) in self._wordlists.items() if name in used}
        names, seed = tuple(method.key for method in chosen), self.settings.seed
        if not chosen or (stage == "pooled" and len(self.corpora) < 2):
            return
        for corpus in self.corpora:
            inputs = [corpus.key, names, [path.name for path in lists.values()]]
            prior, others = None, tuple[Corpus, ...]()
            if stage == "pooled":
                others = tuple(other for other in self.corpora if other != corpus)
                inputs.append([corpus.folder.name, *(other.key for other in others)])
                prior = self.folder.cache / f"{keys.key('prior', inputs)}.json"
            for number in range(1, self.settings.folds + 1):
                timed = number > 1 or self.settings.folds == 1
                path = self.folder.cache / f"{keys.key(number, timed, inputs)}.json"
                yield Task(Fold(corpus, number, seed, lists, prior, others), names, path, timed)

    def _jobs(self, tasks: list[Task]) -> int | None:
        """Unless told otherwise, start no workers for less work than starting them is."""
        sizes = {corpus: row["train"] + row["test"] for row, corpus in self._drawn[1]}
        work = sum(sizes[task.fold.corpus] * len(task.methods) for task in tasks)
        work += sum(len(c.reviews()) for c in self.corpora if not c.has("tokens"))
        return self.settings.jobs or (1 if work < _LITTLE_WORK else None)

    def run(self, *stages: str) -> Results:
        """Prepare the data, finish these `STAGES`, and write the tables of all that is finished."""
        if misspelt := [stage for stage in stages if stage not in STAGES]:
            raise unknown("stage", misspelt[0], STAGES)
        if not any(task for stage in STAGES for task in self.tasks(stage)):
            cause = f"missing {', '.join(self.missing)}" if self.missing else "only one domain"
            raise InputError(f"None of the chosen methods can run: {cause}.")
        tasks = [task for stage in stages for task in self.tasks(stage) if not task.path.exists()]
        if tasks or not all(corpus.has("tokens") for corpus in self.corpora):
            with start_workers(self._jobs(tasks), self.settings.scheduler) as engine:
                Work(engine, self._progress).do(self.corpora, self._lexicons, tasks)
        self.folder.write(self._collect().files())
        return Results.load(self.folder.path)

    def _collect(self) -> Results:
        rows = defaultdict(list)
        for row, corpus in self._drawn[1]:
            drawn = row["train"] + row["test"]
            seconds = corpus.seconds_per_review("tokens") * drawn if drawn else None
            rows["domains"].append(row | {"tokenising_seconds": seconds})
        for path, _ in self._wordlists.values():
            if path.exists():
                rows["wordlists"].append(json.loads(path.with_suffix(".json").read_text()))
        tasks = [(stage, task) for stage in STAGES for task in self.tasks(stage)]
        done = [task for _, task in tasks if task.path.exists()]
        for task in sorted(done, key=lambda task: (task.fold.corpus.name, task.fold.number)):
            for name, more in json.loads(task.path.read_text()).items():
                rows[name] += more
        manifest = {
            "format_version": FORMAT_VERSION,
            "parameters": self.settings.recorded(),
            "bundled_reviews": self.settings.data is None,
            "unfinished_stages": sorted({stage for stage, t in tasks if not t.path.exists()}),
            "data": {
                self._files[name].path.name: {"sha256": digest, "report": self._drawn[0][name]}
                for name, digest in self._hashes.items()
            },
            "lexicons": {name: hashes for name, (_, hashes) in self._wordlists.items()},
            "missing_lexicons": self.missing,
            "code": keys.code_hash(),
            "versions": keys.versions(),
        }
        tables = {name: pd.DataFrame(rows[name], columns=names) for name, names in COLUMNS.items()}
        return Results(manifest, tables)
