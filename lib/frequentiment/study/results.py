"""A run's tidy tables and manifest, as they are stored and opened."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd

from frequentiment.article.frequentiment import NGRAMS
from frequentiment.article.wordlists import TABLE_2
from frequentiment.errors import InputError, unknown
from frequentiment.files.export import frame_to_csv, restore
from frequentiment.files.sources import SOURCES
from frequentiment.labels import MEASURES, STARS, label_polarity
from frequentiment.study import statistics
from frequentiment.study.methods import select, standard_labels
from frequentiment.study.settings import Settings

FORMAT_VERSION = 2
MANIFEST = "run.json"

_WHERE = ["domain", "fold", "family", "method"]
COLUMNS = {
    "domains": [
        *("domain", "reviews", "duplicates", *(f"stars_{star}" for star in STARS)),
        *("train", "test", "tokenising_seconds", "left_out", "labels"),
    ],
    "wordlists": ["method", "positive", "negative", "terms", "family"],
    "scores": [*_WHERE, *MEASURES],
    "costs": [*_WHERE, "seconds", "megabytes", "features", "tokenised"],
    "thresholds": ["domain", "fold", "method", "threshold", "family"],
    "curves": ["domain", "fold", "method", "threshold", "f_measure", "family"],
    "terms": ["domain", "method", "term", "frequentiment", "family"],
    "orientations": ["domain", "method", "low", "high", "reviews", "family"],
    "experiments": [*_WHERE, "experiment", "variant", "f_measure"],
}
PLACE = ["domain", "fold", "row"]
#: These have a row for each review of each fold. "verdicts" has a column for each method.
LARGE = ("folds", "verdicts")
FILES = [MANIFEST, *(f"{name}.csv" for name in COLUMNS), *(f"{name}.parquet" for name in LARGE)]

_TEXT = ["domain", "family", "method", "term", "experiment", "variant", "left_out"]


def to_csv(table: pd.DataFrame) -> str:
    """Return a table as CSV, to six decimals."""
    return frame_to_csv(table.round(6))


def _from_csv(path: Path, columns: list[str]) -> pd.DataFrame:
    numbers = {column: [""] for column in columns if column not in _TEXT}
    table = pd.read_csv(
        path, dtype=dict.fromkeys(_TEXT, str), keep_default_na=False, na_values=numbers
    )
    return table.assign(**{name: restore(table[name]) for name in table if name in _TEXT})


def known_as_the_articles(sha256: str) -> list[str]:
    """Return the article's domain that has this checksum, if there is one."""
    return [name for name, source in SOURCES.items() if source.sha256 == sha256]


def _from_format_1(manifest: dict[str, Any], tables: dict[str, pd.DataFrame]) -> None:
    """Add what format 1 left unsaid. It kept no verdicts."""
    for table in tables.values():
        if "method" in table and "family" not in table:
            table["family"] = "lexicon"
    tables["domains"]["labels"] = False
    tables["costs"]["tokenised"] = tables["costs"].family != "beyond"
    manifest["parameters"] = Settings().recorded() | manifest["parameters"]
    fused = [*(name for name in TABLE_2 if name in manifest["lexicons"]), *NGRAMS]
    manifest["fused"] = [f"lexicon/{name}" for name in fused]
    known = (known_as_the_articles(file["sha256"]) for file in manifest["data"].values())
    manifest.setdefault("article_domains", [name for names in known for name in names])


@dataclass(frozen=True, repr=False)
class Results:
    """What a run found. `results["scores"]` is a table, and `results["predictions"]` another."""

    manifest: dict[str, Any]
    tables: dict[str, pd.DataFrame]

    def __repr__(self) -> str:
        tables = ", ".join([*self.tables, *["predictions"] * ("verdicts" in self.tables)])
        return f"<Results of {len(self.keys)} methods on {len(self.domains)} domains: {tables}>"

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name == "predictions":
            return self._predictions()
        if name in LARGE and name not in self.tables:
            raise InputError("This run kept no folds or verdicts. Run the study again for them.")
        if name not in self.tables:
            raise unknown("table", name, [*self.tables, "predictions"])
        return self.tables[name]

    def _predictions(self) -> pd.DataFrame:
        wide = self["verdicts"]
        parts = [
            wide[[*PLACE, "truth"]].assign(key=number, predicted=wide[key])[wide[key].notna()]
            for number, key in enumerate(self.keys)
        ]
        if not parts:
            return pd.DataFrame(columns=[*_WHERE, "row", "truth", "predicted"])
        long = pd.concat(parts, ignore_index=True)
        for place, name in enumerate(["family", "method"]):
            long[name] = pd.Categorical([key.split("/")[place] for key in self.keys]).take(long.key)
        return long[[*_WHERE, "row", "truth", "predicted"]]

    @property
    def domains(self) -> list[str]:
        """The domains that ran."""
        return self["domains"].domain[self["domains"].left_out == ""].tolist()

    @property
    def article_domains(self) -> list[str]:
        """The domains whose reviews are known, or declared, to be the article's domains."""
        return self.manifest.get("article_domains", [])

    @property
    def keys(self) -> list[str]:
        """The methods that ran, each as "family/name"."""
        return (self["scores"].family + "/" + self["scores"].method).unique().tolist()

    def label(self, key: str) -> str:
        """Return the name shown for a method, given as "family/name"."""
        return standard_labels().get(key, key.partition("/")[2])

    def _key(self, name: str) -> str:
        if len(found := select([name], self.keys)) > 1:
            raise InputError(f"{name!r} could be {' or '.join(found)}. Name one in full.")
        if not found:
            raise InputError(f"This run has no scores for {name!r}. Run that method first.")
        return found[0]

    def compare(self, a: str, b: str, domain: str | None = None) -> statistics.Comparison:
        """Return method `a`'s macro F less `b`'s, with a 95% interval and a p-value.

        With three domains or more, each is one observation in a paired t-test, which speaks of
        such domains in general. With fewer, or for one `domain`, the test reviews are paired,
        which speaks of more reviews from those domains.
        """
        if domain is not None and domain not in self.domains:
            raise unknown("domain", domain, self.domains)
        a, b = self._key(a), self._key(b)
        scores = self["scores"].assign(key=lambda rows: rows.family + "/" + rows.method)
        means = scores.pivot_table("f_measure", "domain", "key")[list({a, b})]
        means, left_out = statistics.complete(means if domain is None else means.reindex([domain]))
        if not (domains := means.index.tolist()):
            raise InputError(f"{a} and {b} have not both run on {domain or 'any domain'}.")
        if len(domains) >= statistics.MIN_DOMAINS:
            row = statistics.compare(means, [a], b).iloc[0]
            unit, found = "domain", row[["difference", "low", "high", "p_t"]]
        else:
            wide = self["verdicts"]
            wide = wide[wide.domain.isin(domains) & wide[a].notna() & wide[b].notna()]
            sides = {"truth": wide.truth, "a": wide[a], "b": wide[b]}
            tested = wide[PLACE].assign(**{name: label_polarity(it) for name, it in sides.items()})
            unit, found = "review", statistics.across_rows(tested)
        difference, low, high, p_value = map(float, found)
        return statistics.Comparison(difference, low, high, p_value, unit, domains, left_out)

    def files(self) -> dict[str, bytes]:
        """Return the content of each file that holds these results."""
        files = {MANIFEST: (json.dumps(self.manifest, indent=1) + "\n").encode()}
        for name, table in self.tables.items():
            if name in LARGE:
                files[f"{name}.parquet"] = table.to_parquet(index=False)
            else:
                files[f"{name}.csv"] = to_csv(table).encode()
        return files

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        """Open a run folder, of this release or of an earlier one."""
        folder = Path(str(folder)).expanduser()
        if not (folder / MANIFEST).is_file():
            raise InputError(f"{folder} is not a run folder: it has no {MANIFEST}.")
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if (version := manifest.get("format_version")) not in (1, FORMAT_VERSION):
            raise InputError(f"{folder} has format version {version}. Upgrade frequentiment.")
        tables = {name: _from_csv(folder / f"{name}.csv", it) for name, it in COLUMNS.items()}
        if version == 1:
            _from_format_1(manifest, tables)
        for name in LARGE:
            if (path := folder / f"{name}.parquet").exists():
                tables[name] = pd.read_parquet(path)
        return cls(manifest, tables)
