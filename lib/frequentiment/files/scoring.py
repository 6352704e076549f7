"""Scoring every row of a file, in order and in bounded memory."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from frequentiment.files import ReadOptions
from frequentiment.files.containers import check_lengths, naming, open_table
from frequentiment.files.streams import describe_encoding
from frequentiment.files.table import join_texts
from frequentiment.labels import CLASSES
from frequentiment.workers import Workers

if TYPE_CHECKING:
    from frequentiment.learned import LearnedLexicon

ADDED = pa.schema({"sentiment": pa.string(), "score": pa.float64(), "matches": pa.int64()})


def _annotate(model: "LearnedLexicon", texts: pa.Array) -> list[pa.Array]:
    scores = model.annotate(texts)
    return [pa.array(scores[it.name].to_numpy(), it.type, from_pandas=True) for it in ADDED]


def _free_name(name: str, taken: list[str]) -> str:
    while name in taken:
        name = f"frequentiment_{name}"
    return name


class ScoredFile:
    """A file's rows and columns, plus `sentiment`, `score` and `matches`.

    If the file has a column of one of those names, it keeps it, and the new one is prefixed.
    """

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path = path
        with naming(path):
            self._table = open_table(path, options)
            self._text = self._table.find_texts(options)
        self.names = ADDED.names
        self.counts: Counter[str | None] = Counter()

    def batches(self, model: "LearnedLexicon", workers: Workers) -> Iterator[pa.RecordBatch]:
        """Yield the scored rows. Only their texts travel to the workers."""
        waiting: deque[pa.RecordBatch] = deque()
        self.counts.clear()
        for added in workers.map(partial(_annotate, model), self._texts(waiting)):
            batch = waiting.popleft()
            self.names = [_free_name(name, batch.schema.names) for name in ADDED.names]
            for name, column in zip(self.names, added, strict=True):
                batch = batch.append_column(name, column)
            for tally in pc.value_counts(added[0]).to_pylist():
                self.counts[tally["values"]] += tally["counts"]
            yield batch

    def _texts(self, waiting: deque[pa.RecordBatch]) -> Iterator[pa.Array]:
        rows = 0
        with naming(self.path):
            for batch in self._table.batches():
                texts = join_texts([batch[at] for at in self._text])
                check_lengths(texts, rows)
                rows += len(batch)
                waiting.append(batch)
                yield texts

    def summary(self) -> str:
        """Describe what has been scored."""
        classes = ", ".join(f"{self.counts[name]:,} {name}" for name in CLASSES)
        lines = [
            f"Scored {self.counts.total():,} rows from {self._table.name(self._text)!r}"
            f"{describe_encoding(self._table.encoding)}: "
            f"{classes}, {self.counts[None]:,} with no known term."
        ]
        lines += [
            f"The file has its own column {usual!r}, so the new one is {name!r}."
            for usual, name in zip(ADDED.names, self.names, strict=True)
            if name != usual
        ]
        return "\n".join(lines)
