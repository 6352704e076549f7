"""One domain's drawn reviews, kept in the run folder, where workers map them into memory."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import feather

from frequentiment.errors import InputError
from frequentiment.files.atomic import atomic
from frequentiment.labels import STARS
from frequentiment.study import keys
from frequentiment.study.draws import Sampler, Split
from frequentiment.study.settings import DRAWING, Settings
from frequentiment.text.sharing import clock

MAX_DOMAINS = 100
CHUNK = 2_000

#: A step from texts to an array with an entry for each. See `ReviewClassifier.preparation`.
Preparation = Callable[[list[str]], pa.Array]


@dataclass(frozen=True)
class Domain:
    """The address of a domain's reviews, folds and results. It is small enough to send."""

    name: str
    folder: Path  #: of its drawn reviews
    results: Path  #: named for the reviews and how they are drawn, whatever the number of folds

    @classmethod
    def of(cls, row: dict[str, Any], index: Path) -> Self:
        """Return the domain that a row of a file's index describes."""
        return cls(row["domain"], index.with_name(row["folder"]), index.with_name(row["results"]))

    def path(self, part: str) -> Path:
        return self.folder / f"{part}.arrow"

    def write(self, part: str, table: pa.Table | pd.DataFrame) -> None:
        with atomic(self.path(part)) as scratch:
            feather.write_feather(table, scratch, "uncompressed", chunksize=max(len(table), 1))

    def read(self, part: str = "drawn") -> pa.Table:
        """Return the folds' reviews, the unbalanced "sample", or the result of a preparation."""
        return feather.read_table(self.path(part), memory_map=True)

    def split(self, fold: int) -> Split:
        """Return the positions of a fold's reviews among those drawn. The first fold is 1."""
        return Split(*(self.read(side)[str(fold)].to_numpy() for side in Split._fields))

    def stars(self, rows: np.ndarray) -> np.ndarray:
        return self.read()["stars"].to_numpy()[rows]

    def inputs(self, rows: np.ndarray, preparation: Preparation | None = None) -> Any:
        """Return some reviews as a list of texts, or as they were prepared."""
        if preparation is None:
            return self.read()["text"].take(rows).to_pylist()
        return self.read(keys.estimator_key(preparation))["prepared"].chunk(0).take(rows)

    def seconds_per_review(self, preparation: Preparation) -> float:
        """Return the processor time that a preparation took, or NaN if it has not been done."""
        if not self.path(part := keys.estimator_key(preparation)).exists():
            return np.nan
        return float(self.read(part).schema.metadata[b"seconds"]) / len(self.read())

    def chunks(self) -> list[tuple[Domain, int]]:
        return [(self, start) for start in range(0, len(self.read()), CHUNK)]

    def store(self, preparation: Preparation, chunks: Iterable[tuple[pa.Array, float]]) -> None:
        """Store what `prepare_chunk` gave for each of `chunks`."""
        parts, seconds = zip(*chunks, strict=True)
        table = pa.table(
            {"prepared": pa.concat_arrays(parts)}, metadata={"seconds": str(sum(seconds))}
        )
        self.write(keys.estimator_key(preparation), table)


def prepare_chunk(preparation: Preparation, chunk: tuple[Domain, int]) -> tuple[pa.Array, float]:
    """Prepare the texts of a chunk, and return the result and its processor time."""
    domain, start = chunk
    texts, began = domain.read()["text"].slice(start, CHUNK).to_pylist(), clock()
    return preparation(texts), clock() - began


def _by_domain(batches: Iterable[pd.DataFrame], name: str) -> Iterator[tuple[str, pd.DataFrame]]:
    for batch in batches:
        yield from batch.groupby("domain") if "domain" in batch else [(name, batch)]


def _draw(sampler: Sampler, domain: Domain) -> dict[str, Any]:
    """Draw a domain's folds and store them. Return its row of the table of domains."""
    row = {"domain": domain.name, "reviews": sampler.rows, "duplicates": sampler.duplicates}
    row |= {f"stars_{star}": int(n) for star, n in zip(STARS, sampler.counts, strict=True)}
    row |= {"labels": sampler.labels}
    try:
        reviews, splits = sampler.draw()
    except InputError as error:
        return row | {"train": 0, "test": 0, "left_out": str(error)}
    for side, folds in zip(Split._fields, zip(*splits, strict=True), strict=True):
        domain.write(side, pa.table({str(fold): rows for fold, rows in enumerate(folds, 1)}))
    domain.write("sample", sampler.sample())
    domain.write("drawn", reviews)
    return row | {"train": len(splits[0].train), "test": len(splits[0].test), "left_out": ""}


def draw_file(
    batches: Iterable[pd.DataFrame], name: str, labels: bool, settings: Settings, index: Path
) -> list[dict[str, Any]]:
    """Read a file once, and store each of its domains' folds beside the path of its `index`.

    Return a row about each domain, with the names of its `folder` and of its `results`.
    """
    drawing = settings.pick(DRAWING) | {"labels": labels}
    samplers: dict[str, Sampler] = defaultdict(lambda: Sampler(settings.folds, **drawing))
    digests: dict[str, Any] = defaultdict(hashlib.sha256)
    for domain, reviews in _by_domain(batches, name):
        samplers[domain].add(reviews)
        for stars, text in zip(reviews.stars.tolist(), reviews.text.tolist(), strict=True):
            digests[domain].update(f"{stars},{len(text)},{text}".encode())
        if len(samplers) > MAX_DOMAINS:
            raise InputError(
                f"The column {settings.domain_column!r} has more than {MAX_DOMAINS} values, "
                "the most domains that a study takes."
            )
    rows = []
    for domain in sorted(samplers) or [name]:
        # Keyed by its own reviews, a domain keeps its results when others in the file change.
        names = {"domain": domain, "folder": keys.key(index.name, domain)}
        names["results"] = keys.key(digests[domain].hexdigest(), domain, drawing)
        rows.append(_draw(samplers[domain], Domain.of(names, index)) | names)
        del samplers[domain]
    return rows
