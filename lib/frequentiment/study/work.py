"""Sharing a study's work out among an engine's workers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from frequentiment.article import wordlists
from frequentiment.article.tokeniser import tokenise
from frequentiment.files.atomic import atomic, write_json
from frequentiment.study import beyond
from frequentiment.study.corpus import Corpus, on_chunk
from frequentiment.study.evaluation import Task, evaluate
from frequentiment.text.tokens import Tokens
from frequentiment.workers import Workers

#: Wraps the items of a long step, given its description and their number, as tqdm does.
Progress = Callable[[Iterable[Any], str, int | None], Iterable[Any]]


def quietly(items: Iterable[Any], description: str, total: int | None) -> Iterable[Any]:
    return items


def _clean_wordlist(lexicons: Path | None, job: tuple[str, Path]) -> None:
    name, path = job
    entries = wordlists.read_entries(name, lexicons)
    table = wordlists.tidy(entries).to_frame()
    signs = np.sign(entries.value)
    counts = {"positive": int((signs > 0).sum()), "negative": int((signs < 0).sum())}
    write_json(path.with_suffix(".json"), {"method": name, **counts, "terms": len(table)})
    with atomic(path) as scratch:
        table.to_parquet(scratch)


@dataclass(frozen=True)
class Work:
    engine: Workers
    progress: Progress

    def _each(self, step: str, function: Callable[[Any], Any], jobs: list[Any]) -> list[Any]:
        if not jobs:
            return []
        return list(self.progress(self.engine.map(function, jobs, len(jobs)), step, len(jobs)))

    def _over_reviews(self, step: str, function: Callable[[Any], Any], corpus: Corpus) -> Any:
        """Return a function's results on the chunks of a corpus, and the seconds that each took."""
        parts = self._each(f"{step} {corpus.name}", partial(on_chunk, function), corpus.chunks())
        return zip(*parts, strict=True)

    def _tokenise(self, corpus: Corpus) -> None:
        parts, seconds = self._over_reviews("Tokenising", tokenise, corpus)
        corpus.save("tokens", **vars(Tokens.concatenate(parts)), seconds=seconds)

    def do(self, corpora: list[Corpus], lexicons: Path | None, tasks: list[Task]) -> None:
        """Do tasks, after what their folds share: lexicons, tokens, VADER's scores and priors."""
        lists = {name: path for task in tasks for name, path in task.fold.wordlists.items()}
        new = [(name, path) for name, path in lists.items() if not path.exists()]
        self._each("Loading lexicons", partial(_clean_wordlist, lexicons), new)

        for corpus in corpora:
            if not corpus.has("tokens"):
                self._tokenise(corpus)
                pa.default_memory_pool().release_unused()
        for corpus in dict.fromkeys(t.fold.corpus for t in tasks if "beyond/vader" in t.methods):
            if not corpus.has("vader"):
                parts, seconds = self._over_reviews("VADER on", beyond.vader_scores, corpus)
                corpus.save("vader", scores=np.concatenate(parts), seconds=seconds)

        priors = {t.fold.prior: t.fold for t in tasks if t.fold.prior and not t.fold.prior.exists()}
        self._each("Pooling priors", beyond.pool_prior, list(priors.values()))

        # Later stages and first folds take longest, and go first so that no core idles.
        ordered = tasks[::-1]
        ordered.sort(key=lambda task: task.fold.number > 1)
        self._each("Training and testing", evaluate, ordered)
