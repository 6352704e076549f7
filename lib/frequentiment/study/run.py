"""The study, as a user drives it."""

import json
import logging
from collections.abc import Iterable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, Self

import pandas as pd

from frequentiment.article.base import tokenise_column
from frequentiment.article.wordlists import TABLE_2, WORD_LISTS, locate
from frequentiment.errors import InputError, unknown
from frequentiment.files import ReviewFile
from frequentiment.files.atomic import check_writable, write_json
from frequentiment.files.folders import domain_name
from frequentiment.files.sources import SNAP_NAMES
from frequentiment.labels import stars_to_labels
from frequentiment.study import collecting, keys, runner
from frequentiment.study.data import Data, Drawn, Progress
from frequentiment.study.folder import RunFolder
from frequentiment.study.methods import Method, anchored, own_method, select, table_of_methods
from frequentiment.study.results import (
    COLUMNS,
    FILES,
    FORMAT_VERSION,
    MANIFEST,
    Results,
    known_as_the_articles,
)
from frequentiment.study.settings import PRIVATE, READING, Settings

logger = logging.getLogger(__name__)

_PRIVATE_FILE = "paths.json"


def _quietly(items: Iterable[Any], description: str, total: int | None) -> Iterable[Any]:
    return items


class Study:
    """The article's experiment on some reviews. Creating one checks the input, and does no work.

    Parameters
    ----------
    data : path or None, default=None
        A file of reviews, or a folder with one for each domain. None is the bundled reviews.
    progress : callable or None, default=None
        Wraps the items of each long step, as ``tqdm`` does.
    **settings
        Any other keywords of `frequentiment.study.settings.Settings`.

    Attributes
    ----------
    methods : dict
        The table of methods, by "family/name". Each has an unfitted `estimator`.
    """

    def __init__(
        self, data: str | Path | None = None, *, progress: Progress | None = None, **settings: Any
    ) -> None:
        known = [field.name for field in fields(Settings)]
        for name in settings.keys() - known:
            raise unknown("parameter", name, known)
        self.settings, self._progress = Settings(data, **settings), progress or _quietly
        self.settings.methods = [anchored(name) for name in self.settings.methods or ()]
        self.folder = RunFolder(Path(self.settings.out))
        self.folder.check(FILES)
        check_writable(self.folder.path)
        self.methods = table_of_methods(self.settings)
        self._named = [name for name in self.settings.methods if ":" not in name]
        select(self._named, self.methods)
        self._data = Data(self.settings, self.folder, self._progress)

    @classmethod
    def resume(cls, out: str | Path = "out", **given: Any) -> Self:
        """Continue a run folder's study. A setting that is left out, or None, takes its value."""
        given = {name: value for name, value in given.items() if value is not None}
        folder = RunFolder(Path(Settings(out=out).out))
        if not (folder.path / MANIFEST).is_file():
            return cls(out=out, **given)
        manifest, private = Results.load(folder.path).manifest, folder.cache / _PRIVATE_FILE
        stored = manifest["parameters"] | {"methods": None}
        if private.exists():
            stored |= json.loads(private.read_bytes())
        elif not manifest["bundled_reviews"] and "data" not in given:
            raise InputError(f"{folder.path} no longer says where its reviews are. Give `data`.")
        path = Settings(given.get("data")).data
        if path and (path != stored["data"] if "data" in stored else manifest["bundled_reviews"]):
            of_the_data = (*READING, "domains", "article_domains", "quotes")
            stored = {name: value for name, value in stored.items() if name not in of_the_data}
        own = [name for name in stored["methods"] or () if ":" in name]
        asked = Settings(methods=given.get("methods")).methods or []
        return cls(out=out, **stored | given | {"methods": [*asked, *own]})

    @property
    def quotable(self) -> bool:
        """Whether a page may quote the reviews: they are the bundled ones, or `quotes` is on."""
        return self._data.bundled or self.settings.quotes

    @property
    def missing(self) -> list[str]:
        """The optional lexicons that are not in the lexicon folder."""
        return [name for name in WORD_LISTS if locate(name, self.settings.lexicons) is None]

    @property
    def domains(self) -> list[str]:
        """The chosen domains that are large enough to study."""
        drawn, chosen = self._data.draw()
        return [name for name in chosen if not drawn[name].row["left_out"]]

    def _drawn(self, domain: str) -> Drawn:
        drawn, _ = self._data.draw(also=[domain])
        if domain not in drawn:
            raise unknown("domain", str(domain), [*drawn, *self._data.paths])
        return drawn[domain]

    def file(self, domain: str) -> ReviewFile:
        """Return the file that holds a domain's reviews."""
        return self._data.open(self._drawn(domain).path)

    def describe(self) -> list[str]:
        """Read the files and draw the folds. Return what the user should know about them."""
        drawn, chosen = self._data.draw()
        lines = list(dict.fromkeys(drawn[name].report for name in chosen))
        for row in (drawn[name].row for name in chosen):
            sizes = "{train:,} training and {test:,} test reviews in each fold".format(**row)
            copies = f"{row['duplicates']:,} duplicates "
            copies += "kept" if self.settings.keep_duplicates else "removed"
            state = f"LEFT OUT. {row['left_out']}" if row["left_out"] else f"{sizes}; {copies}."
            lines.append(f"{row['domain']}: {state}")
        return lines

    def fold(self, domain: str, number: int = 1) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Return a fold's training and test reviews: `text`, and `stars` or `label`.

        The first fold is 1. The index is each review's place in its file, also from 1. The
        training reviews are in order of their stars, and the test reviews in a random one.
        """
        if number not in range(1, self.settings.folds + 1):
            raise InputError(f"The folds are 1 to {self.settings.folds}; got {number!r}.")
        with self.folder.locked():
            drawn = self._drawn(domain)
            if drawn.row["left_out"]:
                raise InputError(f"{domain}: {drawn.row['left_out']}")
            reviews = drawn.domain.read().to_pandas().set_index("row")
            if drawn.row["labels"]:
                reviews["label"] = stars_to_labels(reviews.pop("stars"))
            train, test = drawn.domain.split(number)
            return reviews.iloc[train], reviews.iloc[test]

    def results(self) -> Results:
        """Return all that the run folder holds."""
        with self.folder.locked():
            return Results.load(self.folder.path)

    def _wanted(self, methods: Iterable[str] | Mapping[str, Any] | None) -> list[Method]:
        """Return the methods that `run` was asked for, in the table's order."""
        if isinstance(methods, Mapping):
            own = [own_method(name, estimator) for name, estimator in methods.items()]
            self.methods |= {method.key: method for method in own}
            return own
        allowed = select([*self._named, "own"], self.methods) if self._named else [*self.methods]
        if methods is None:
            names = ["own"] if self.settings.methods and not self._named else allowed
            if self._named and not select(self._named, self.methods):
                raise InputError(f"The other settings leave out {', '.join(self._named)}.")
        else:
            listed = isinstance(methods, Iterable) and not isinstance(methods, str)
            names = list(methods) if listed else [methods]  # type: ignore[list-item]
        return [self.methods[key] for key in select(names, self.methods) if key in allowed]

    def _manifest(
        self, methods: list[Method], keyed: list[runner.Keyed], drawn: dict[str, Drawn]
    ) -> dict[str, Any]:
        hashes = {each.path: keys.file_hash(each.path) for each in drawn.values()}
        inputs = [
            name for it in methods if it.family == "ensemble" for name in it.estimator.lexicons
        ]
        fused = {name: "lexicon" if f"lexicon/{name}" in self.methods else "own" for name in inputs}
        read = {it.name for it in methods if it.family == "lexicon"} | set(fused)
        by_default = bool(fused) and "article" in (self.settings.fuse or ["article"])
        return {
            "format_version": FORMAT_VERSION,
            "parameters": self.settings.recorded(),
            "bundled_reviews": self._data.bundled,
            "article_domains": [
                name
                for name, each in drawn.items()
                if name in (SNAP_NAMES if self.settings.article_domains else ())
                or name in known_as_the_articles(hashes[each.path])
            ],
            "data": {
                it.path.name: {"sha256": hashes[it.path], "report": it.report}
                for it in drawn.values()
            },
            "methods": {method.key: key for key, method in keyed},
            "fused": [f"{family}/{name}" for name, family in fused.items()],
            "lexicons": {
                name: [keys.file_hash(path) for path, _ in files]
                for name in WORD_LISTS
                if name in read and (files := locate(name, self.settings.lexicons)) is not None
            },
            "missing_lexicons": [
                it for it in self.missing if it in read or (by_default and it in TABLE_2)
            ],
            "code": keys.code_hash(),
            "versions": keys.versions(),
        }

    def run(self, methods: Iterable[str] | Mapping[str, Any] | None = None) -> Results:
        """Run some methods on every chosen domain and fold, and return all the folder's results.

        Finished work is reused. The new rows join the folder's tables, or replace their own. If
        the data or the design differs, the earlier tables are first set aside.

        Parameters
        ----------
        methods : names, dict or None, default=None
            Names or families from the table of methods; or a dict of names to scikit-learn
            classifiers, which are given raw texts and labels. None is all that the settings name.
        """
        wanted, lacking = self._wanted(methods), {f"lexicon/{name}" for name in self.missing}
        keyed = [(runner.method_key(it), it) for it in wanted if it.key not in lacking]
        if wanted and not keyed:
            raise InputError(f"None of the chosen methods can run: missing {wanted[0].name}.")
        with self.folder.locked():
            self.folder.check(FILES)
            earlier = self.results() if (self.folder.path / MANIFEST).exists() else None
            drawn, chosen = self._data.draw()
            conflict = earlier and collecting.conflict(
                earlier, self._manifest(wanted, keyed, drawn), self._data.paths.values(), chosen
            )
            kept = None if conflict else earlier
            names = sorted({*chosen, *(kept["domains"].domain if kept else ())})
            drawn, _ = self._data.draw(names)
            used = [path for each in drawn.values() for path in each.cached]
            drawn = {name: drawn[name] for name in names}
            tables = self._compute(keyed, drawn, chosen)
            results = collecting.join(kept, self._manifest(wanted, keyed, drawn), tables)
            if conflict and earlier and len(earlier["scores"]):
                logger.warning(
                    "The run that was in %s had %s, so its tables are now in %s.",
                    *(self.folder.path, conflict, self.folder.set_aside(FILES)),
                )
            self.folder.write(results.files())
            self._note_paths(adding=kept is not None)
            self.folder.prune(used)
            return self.results()

    def _note_paths(self, adding: bool) -> None:
        """Store what `resume` needs and `run.json` must not hold."""
        file, paths = self.folder.cache / _PRIVATE_FILE, self.settings.pick(PRIVATE)
        before = json.loads(file.read_bytes()) if adding and file.exists() else {}
        lists = [it for it in before.get("wordlists", ()) if Path(it).exists()] + paths["wordlists"]
        specs = [it for it in before.get("methods", []) + paths["methods"] if ":" in it]
        paths["wordlists"] = [*{domain_name(Path(it)): it for it in lists}.values()]
        paths["methods"] = [*{it.rpartition(":")[2]: it for it in specs}.values()]
        write_json(file, paths)

    def _compute(
        self, keyed: list[runner.Keyed], drawn: dict[str, Drawn], chosen: list[str]
    ) -> collecting.Tables:
        domains = [each.domain for each in drawn.values() if not each.row["left_out"]]
        able = [(key, it) for key, it in keyed if len(domains) > 1 or not it.pooled]
        if keyed and not able:
            raise InputError("None of the chosen methods can run: only one domain.")
        running = [domain for domain in domains if domain.name in chosen]
        tasks = list(runner.plan(able, running, domains, self.settings))
        runner.complete(tasks, self.settings, self._progress)
        rows = [
            it.row | {"tokenising_seconds": (it.row["train"] + it.row["test"]) * seconds}
            for it in drawn.values()
            for seconds in [it.domain.seconds_per_review(tokenise_column)]
        ]
        tables = collecting.collect(tasks, domains, self.settings.folds)
        return tables | {"domains": pd.DataFrame(rows, columns=COLUMNS["domains"])}
