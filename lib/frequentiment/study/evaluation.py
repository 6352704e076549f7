"""One stage on one fold: the unit of work that is shared out, and kept between runs."""

import math
import threading
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from frequentiment.article.thresholds import best_cuts, between
from frequentiment.errors import InputError
from frequentiment.files.atomic import write_json
from frequentiment.labels import measures, polarity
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
    timed: bool  #: the first fold measures memory, and time too only if it is the only fold


class _Measured(NamedTuple):
    value: Any
    seconds: float = 0.0
    peak: int = 0  #: bytes, if the tracer is on
    kept: int = 0  #: bytes still held at the end


def _measure(function: Callable[[Any], Any], given: Any) -> _Measured:
    tracemalloc.clear_traces()
    began = time.thread_time()
    value = function(given)
    kept, peak = tracemalloc.get_traced_memory()
    return _Measured(value, time.thread_time() - began, peak, kept)


def outcomes(methods: list[Method], fold: Fold) -> Iterator[Outcome]:
    """Run methods in turn. Each one's cost includes that of the features that it shares."""
    shared: dict[Callable[[Fold], Any] | None, _Measured] = {None: _Measured(fold)}
    for method in methods:
        if method.features and method.features not in shared:
            shared[method.features] = _measure(method.features, fold)
        first = shared[method.features]
        try:
            own = _measure(method.run, first.value)
        except ValueError as error:  # as when the reviews have no words in common
            raise InputError(f"{method.key} cannot run on {fold.corpus.name}: {error}") from error
        own.value.seconds += first.seconds + own.seconds
        own.value.megabytes = max(first.peak, first.kept + own.peak) / 1e6
        yield own.value


def _costed(task: Task, methods: list[Method], fold: Fold) -> list[Outcome]:
    """Run the methods, measuring time or memory or both. The memory tracer distorts times."""
    timed = list(outcomes(methods, fold)) if task.timed else []
    if fold.number > 1:
        return [replace(outcome, megabytes=math.nan) for outcome in timed]
    tracemalloc.start()
    try:
        traced = list(outcomes(methods, fold))
    finally:
        tracemalloc.stop()
    seconds = [outcome.seconds for outcome in timed] or [math.nan] * len(traced)
    return [replace(each, seconds=s) for each, s in zip(traced, seconds, strict=True)]


def _rows(method: Method, outcome: Outcome, fold: Fold) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each row that an outcome adds to the run's tables, after the table's name."""
    truth = polarity(fold.corpus.stars(fold.rows.test))
    yield "scores", measures(truth, outcome.predicted)
    yield "costs", {name: getattr(outcome, name) for name in ("seconds", "megabytes", "features")}
    for name, table in outcome.tables.items():
        yield from ((name, row) for row in table.to_dict("records"))
    experiments = []
    if outcome.scorer and outcome.scores is not None:
        cuts = best_cuts(outcome.scorer(fold.train), polarity(fold.stars))
        tuned = measures(truth, between(outcome.scores, *cuts))
        experiments.append(("cuts", "tuned", tuned["f_measure"]))
    if fold.number == 1 and method.name in EXPERIMENTS:
        experiments += EXPERIMENTS[method.name](fold)
    for experiment, variant, f_measure in experiments:
        yield "experiments", {"experiment": experiment, "variant": variant, "f_measure": f_measure}


def evaluate(task: Task) -> None:
    """Run a task's methods on one core, and store their rows by table."""
    methods = [METHODS[key] for key in task.methods]
    tables = defaultdict(list)
    with _ONE_AT_A_TIME, threadpool_limits(1):
        # A copy, so that its reviews go when the task ends.
        fold = replace(task.fold).loaded(raw=methods[0].family == "beyond")
        for method, outcome in zip(methods, _costed(task, methods, fold), strict=True):
            where = {"domain": fold.corpus.name, "fold": fold.number}
            where |= {"family": method.family, "method": method.name}
            for name, row in _rows(method, outcome, fold):
                tables[name].append(where | row)
    write_json(task.path, tables)
