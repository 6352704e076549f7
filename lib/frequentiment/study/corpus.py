"""One domain's drawn reviews, kept in the run folder, where workers map them into memory."""

import hashlib
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import feather

from frequentiment.errors import InputError
from frequentiment.files.atomic import atomic
from frequentiment.labels import STARS
from frequentiment.study import keys
from frequentiment.study.draws import Sampler, Split
from frequentiment.study.folder import RunFolder
from frequentiment.study.settings import Settings
from frequentiment.text.tokens import Tokens

MAX_DOMAINS = 100
CHUNK = 500
Result = TypeVar("Result")


def _write(path: Path, table: pa.Table | pd.DataFrame) -> None:
    with atomic(path) as scratch:
        feather.write_feather(table, scratch, compression="uncompressed")


def _read(path: Path) -> pa.Table:
    return feather.read_table(path, memory_map=True)


@dataclass(frozen=True)
class Corpus:
    """The address of a domain's reviews, folds and tokens. It is small enough to send."""

    name: str
    folder: Path
    key: str  #: of the reviews and how they are drawn, whatever the number of folds

    @classmethod
    def of(cls, name: str, key: str, settings: Settings) -> Self:
        return cls(name, RunFolder(Path(settings.out)).cache / f"{key}-{settings.folds}", key)

    def has(self, part: str) -> bool:
        return (self.folder / f"{part}.arrow").exists()

    def save(self, part: str, **arrays: Any) -> None:
        """Store arrays of any lengths under one name."""
        columns = {
            name: pa.LargeListArray.from_arrays([0, len(array)], pa.array(array))
            for name, array in arrays.items()
        }
        _write(self.folder / f"{part}.arrow", pa.table(columns))

    def load(self, part: str, name: str) -> pa.Array:
        return _read(self.folder / f"{part}.arrow")[name].chunk(0).values

    def reviews(self, part: str = "drawn") -> pa.Table:
        """Return the text and stars of the folds' reviews, or of the unbalanced "sample"."""
        return _read(self.folder / f"{part}.arrow")

    def stars(self, rows: np.ndarray) -> np.ndarray:
        return self.reviews()["stars"].to_numpy()[rows]

    def texts(self, rows: np.ndarray) -> list[str]:
        texts = self.reviews()["text"]
        return [texts[row].as_py() for row in rows]

    def split(self, fold: int) -> Split:
        """Return the rows of a fold. The first is 1."""
        return Split(*(self.load("folds", f"{side}{fold}").to_numpy() for side in Split._fields))

    def tokens(self) -> Tokens:
        words, *arrays = (self.load("tokens", field.name) for field in fields(Tokens))
        return Tokens(words, *(array.to_numpy() for array in arrays))

    def seconds_per_review(self, part: str) -> float:
        """Return the processor time that a step over all the drawn reviews took for each."""
        return self.load(part, "seconds").to_numpy().sum() / len(self.reviews())

    def chunks(self) -> list[tuple["Corpus", int]]:
        return [(self, start) for start in range(0, len(self.reviews()), CHUNK)]


def on_chunk(
    function: Callable[[list[str]], Result], chunk: tuple[Corpus, int]
) -> tuple[Result, float]:
    """Apply a function to the texts of a chunk, and return its result and processor time."""
    corpus, start = chunk
    texts = corpus.reviews()["text"].slice(start, CHUNK).to_pylist()
    began = time.thread_time()
    return function(texts), time.thread_time() - began


def _by_domain(batches: Iterable[pd.DataFrame], name: str) -> Iterator[tuple[str, pd.DataFrame]]:
    for batch in batches:
        yield from batch.groupby("domain") if "domain" in batch else [(name, batch)]


def _store(sampler: Sampler, corpus: Corpus) -> dict[str, Any]:
    """Draw a domain's folds and store them. Return its row of the table of domains."""
    row = {"domain": corpus.name, "reviews": sampler.rows, "duplicates": sampler.duplicates}
    row |= {f"stars_{star}": int(n) for star, n in zip(STARS, sampler.counts, strict=True)}
    try:
        reviews, splits = sampler.draw()
    except InputError as error:
        return row | {"train": 0, "test": 0, "left_out": str(error)}
    _write(corpus.folder / "drawn.arrow", reviews)
    _write(corpus.folder / "sample.arrow", sampler.sample())
    corpus.save(
        "folds",
        **{
            f"{side}{fold}": rows
            for fold, split in enumerate(splits, 1)
            for side, rows in split._asdict().items()
        },
    )
    return row | {"train": len(splits[0].train), "test": len(splits[0].test), "left_out": ""}


def draw_file(
    batches: Iterable[pd.DataFrame], name: str, settings: Settings
) -> list[dict[str, Any]]:
    """Read a file once and store each of its domains' folds. Return a row about each domain."""
    samplers: dict[str, Sampler] = defaultdict(lambda: Sampler(settings.folds, **settings.drawing))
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
        # Keyed by its own reviews, a domain keeps its work when others in the file change.
        key = keys.key(digests[domain].hexdigest(), domain, settings.drawing)
        rows.append(_store(samplers[domain], Corpus.of(domain, key, settings)) | {"key": key})
        del samplers[domain]
    return rows
