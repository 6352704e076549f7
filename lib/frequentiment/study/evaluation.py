"""One stage on one fold: the unit of work that is shared out, and kept between runs."""

import json
import threading
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from frequentiment.article.thresholds import best_cuts, between
from frequentiment.labels import measures, polarity
from frequentiment.outputs import atomic
from frequentiment.study.beyond import EXPERIMENTS
from frequentiment.study.fold import Fold, Outcome
from frequentiment.study.methods import METHODS, Method

# liblinear's random numbers and the memory tracer belong to the process, not to a thread.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True)
class Task:
    fold: Fold
    methods: tuple[str, ...]
    path: Path  #: where its rows go


def outcomes(methods: list[Method], fold: Fold) -> Iterator[Outcome]:
    """Run methods in turn, adding to each one's time that of the features it shares."""
    shared: dict[Callable[[Fold], Any] | None, tuple[Any, float]] = {None: (fold, 0.0)}
    for method in methods:
        if method.features and method.features not in shared:
            began = time.thread_time()
            shared[method.features] = method.features(fold), time.thread_time() - began
        given, seconds = shared[method.features]
        began = time.thread_time()
        outcome = method.run(given)
        outcome.seconds += seconds + time.thread_time() - began
        yield outcome


def _peak_megabytes(method: Method, fold: Fold) -> float:
    """Run a method again under the tracer, which would distort its time."""
    tracemalloc.start()
    try:
        next(outcomes([method], fold))
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _rows(method: Method, outcome: Outcome, fold: Fold) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each row that an outcome adds to the run's tables, after the table's name."""
    truth = polarity(fold.corpus.reviews()["stars"].to_numpy()[fold.rows.test])
    first = fold.number == 1
    yield "scores", measures(truth, outcome.predicted)
    peak = _peak_megabytes(method, fold) if first else None
    yield "costs", {"seconds": outcome.seconds, "megabytes": peak, "features": outcome.features}
    for name, table in outcome.tables.items():
        yield from ((name, row) for row in table.to_dict("records"))
    experiments = []
    if outcome.scorer:
        cuts = best_cuts(outcome.scorer(fold.train), polarity(fold.stars))
        tuned = measures(truth, between(outcome.scorer(fold.test), *cuts))
        experiments.append(("cuts", "tuned", tuned["f_measure"]))
    if first and method.name in EXPERIMENTS:
        experiments += EXPERIMENTS[method.name](fold)
    for experiment, variant, f_measure in experiments:
        yield "experiments", {"experiment": experiment, "variant": variant, "f_measure": f_measure}


def evaluate(task: Task) -> None:
    """Run a task's methods on one core, and store their rows by table."""
    methods = [METHODS[key] for key in task.methods]
    tables = defaultdict(list)
    with _ONE_AT_A_TIME, threadpool_limits(1):
        fold = replace(task.fold).loaded()  # a copy, so that its reviews go when the task ends
        for method, outcome in zip(methods, outcomes(methods, fold), strict=True):
            where = {"domain": fold.corpus.name, "fold": fold.number}
            where |= {"family": method.family, "method": method.name}
            for name, row in _rows(method, outcome, fold):
                tables[name].append(where | row)
    with atomic(task.path) as scratch:
        scratch.write_text(json.dumps(tables))
