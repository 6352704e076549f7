"""A run's tidy tables and manifest, as they are stored and opened."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd
import pyarrow as pa

from frequentiment.errors import InputError
from frequentiment.files.export import defuse
from frequentiment.labels import MEASURES, STARS

FORMAT_VERSION = 1
MANIFEST = "run.json"

_WHERE = ["domain", "fold", "family", "method"]
COLUMNS = {
    "domains": [
        *("domain", "reviews", "duplicates", *(f"stars_{star}" for star in STARS)),
        *("train", "test", "tokenising_seconds", "left_out"),
    ],
    "wordlists": ["method", "positive", "negative", "terms"],
    "scores": [*_WHERE, *MEASURES],
    "costs": [*_WHERE, "seconds", "megabytes", "features"],
    "thresholds": ["domain", "fold", "method", "threshold"],
    "curves": ["domain", "fold", "method", "threshold", "f_measure"],
    "terms": ["domain", "method", "term", "frequentiment"],
    "orientations": ["domain", "method", "low", "high", "reviews"],
    "experiments": [*_WHERE, "experiment", "variant", "f_measure"],
}
FILES = [*(f"{name}.csv" for name in COLUMNS), MANIFEST]

_TEXT = ["domain", "family", "method", "term", "experiment", "variant", "left_out"]


def to_csv(table: pd.DataFrame) -> str:
    """Return a table as CSV in which the user's names stay text."""
    texts = {
        column: defuse(pa.array(table[column].tolist(), pa.string())).to_pylist()
        for column in table.columns.intersection(_TEXT)
    }
    return table.assign(**texts).round(6).to_csv(index=False, lineterminator="\n")


def _from_csv(path: Path, columns: list[str]) -> pd.DataFrame:
    texts = [column for column in columns if column in _TEXT]
    numbers = {column: [""] for column in columns if column not in texts}
    table = pd.read_csv(
        path, dtype=dict.fromkeys(texts, str), keep_default_na=False, na_values=numbers
    )
    return table.replace(dict.fromkeys(texts, r"^'(\s*[=+\-@])"), r"\1", regex=True)


@dataclass(frozen=True)
class Results:
    """What a run found. `results["scores"]` is a table; `COLUMNS` lists them all."""

    manifest: dict[str, Any]
    tables: dict[str, pd.DataFrame]

    def __getitem__(self, name: str) -> pd.DataFrame:
        return self.tables[name]

    @property
    def domains(self) -> list[str]:
        """The domains that ran."""
        return self["domains"].domain[self["domains"].left_out == ""].tolist()

    @property
    def article_domains(self) -> list[str]:
        """The domains whose reviews are known, or declared, to be the article's domains."""
        return self.manifest.get("article_domains", [])

    def label(self, key: str) -> str:
        """Return the name shown for a method, given as "family/name"."""
        from frequentiment.study.methods import METHODS

        return METHODS[key].label

    def files(self) -> dict[str, str]:
        """Return the text of each file that holds these results, the manifest last."""
        texts = {f"{name}.csv": to_csv(table) for name, table in self.tables.items()}
        return texts | {MANIFEST: json.dumps(self.manifest, indent=1) + "\n"}

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        """Open a run folder."""
        path = Path(folder) / MANIFEST
        if not path.is_file():
            raise InputError(f"{folder} is not a run folder: it has no {MANIFEST}.")
        manifest = json.loads(path.read_text(encoding="utf-8"))
        if (version := manifest.get("format_version")) != FORMAT_VERSION:
            raise InputError(f"{path} has format version {version}. Upgrade frequentiment.")
        tables = {
            name: _from_csv(path.with_name(f"{name}.csv"), columns)
            for name, columns in COLUMNS.items()
        }
        return cls(manifest, tables)
