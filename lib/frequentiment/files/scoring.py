"""Scoring every row of a file, in order and in bounded memory."""

from collections import Counter, deque
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from frequentiment.files.containers import naming, open_table
from frequentiment.files.options import ReadOptions
from frequentiment.files.table import join_texts
from frequentiment.labels import CLASSES
from frequentiment.workers import Workers

_NO_TERM, _FOREIGN = "with no known term", "in another language"


def _free_name(name: str, taken: list[str]) -> str:
    while name in taken:
        name = f"frequentiment_{name}"
    return name


class ScoredFile:
    """A file's rows and columns, plus those of an estimator's `annotate`.

    If the file has a column of one of those names, it keeps it, and the new one is prefixed.
    """

    def __init__(self, path: Path, options: ReadOptions) -> None:
        self.path = path
        with naming(path):
            self._table = open_table(path, options)
            self._text = self._table.find_texts(options)
        self.names: dict[str, str] = {}  #: each new column's usual name, and its name here
        self.counts: Counter[str] = Counter()

    def batches(
        self,
        annotate: Callable[[pa.Array], tuple[pd.DataFrame, np.ndarray]],
        collect: Callable[[np.ndarray], object],
        workers: Workers,
    ) -> Iterator[pa.RecordBatch]:
        """Yield the scored rows. Only their texts travel to the workers.

        `annotate` gives the new columns of some texts, and probabilities, which go to `collect`.
        """
        waiting: deque[pa.RecordBatch] = deque()
        self.counts.clear()
        for added, probabilities in workers.map(annotate, self._texts(waiting)):
            batch = waiting.popleft()
            self.names = {name: _free_name(name, batch.schema.names) for name in added}
            for usual, name in self.names.items():
                kind = pa.string() if added[usual].dtype == "str" else None
                batch = batch.append_column(
                    name, pa.array(added[usual].to_numpy(), kind, from_pandas=True)
                )
            verdicts = added.sentiment.fillna(_NO_TERM).mask(added.score.isna(), _FOREIGN)
            self.counts.update(verdicts.value_counts().to_dict())
            collect(probabilities)
            yield batch

    def _texts(self, waiting: deque[pa.RecordBatch]) -> Iterator[pa.Array]:
        rows = 0
        with naming(self.path):
            for batch in self._table.batches():
                texts = join_texts([batch[at] for at in self._text], rows)
                rows += len(batch)
                waiting.append(batch)
                yield texts

    def summary(self) -> str:
        """Describe what has been scored."""
        kinds = [*CLASSES, _NO_TERM, *[_FOREIGN] * (_FOREIGN in self.counts)]
        lines = [
            f"Scored {self.counts.total():,} rows from {self._table.name(self._text)!r}"
            f"{self._table.remarks()}: "
            f"{', '.join(f'{self.counts[kind]:,} {kind}' for kind in kinds)}."
        ]
        if _FOREIGN in self.counts:
            lines.append(
                "A row in a language that the lexicon does not know gets no verdict. "
                "`frequentiment fit` can learn that language from rated reviews."
            )
        lines += [
            f"The file has its own column {usual!r}, so the new one is {name!r}."
            for usual, name in self.names.items()
            if name != usual
        ]
        return "\n".join(lines)
