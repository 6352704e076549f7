"""Some methods on one fold: clone, fit, predict and record. This is what workers are sent."""

import math
import threading
import tracemalloc
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

from frequentiment.article.base import LexiconClassifier, tokenise_column
from frequentiment.article.thresholds import best_cuts, between
from frequentiment.classifier import ReviewClassifier
from frequentiment.errors import InputError
from frequentiment.files.atomic import write_json
from frequentiment.labels import label_polarity, measures, polarity, stars_to_labels
from frequentiment.study import pooling
from frequentiment.study.domains import Domain, Preparation
from frequentiment.study.methods import Method, seeded
from frequentiment.text.sharing import Cost, Shared, sharing

# liblinear's random numbers and the memory tracer belong to the process, not to a thread.
_ONE_AT_A_TIME = threading.Lock()
_WARM: set[str] = set()

Rows = dict[str, list[dict[str, Any]]]  #: by table


def preparation_of(estimator: Any) -> Preparation | None:
    """Ours may take prepared texts. A user's estimator, even a subclass, is given raw ones."""
    ours = type(estimator).__module__.startswith("frequentiment.")
    return estimator.preparation() if ours and isinstance(estimator, ReviewClassifier) else None


@dataclass(frozen=True)
class Task:
    domain: Domain
    fold: int
    methods: dict[str, tuple[Method, Path]]  #: by the key of its result, with the file for that
    seed: int
    timed: bool  #: the first fold measures memory, and time too only if it is the only fold
    others: tuple[Domain, ...] = ()

    # cloudpickle can send the code of a method that the workers cannot import.
    def __getstate__(self) -> bytes:
        return cloudpickle.dumps(vars(self))

    def __setstate__(self, state: bytes) -> None:
        vars(self).update(cloudpickle.loads(state))


class _Fold:
    """Training reviews with their stars, and test reviews without, in any prepared form."""

    def __init__(self, task: Task) -> None:
        self.task, self.rows = task, (sides := task.domain.split(task.fold))
        self.stars = task.domain.stars(self.rows.train)
        # It does not refer to `self`, so the reviews are freed as soon as the task ends.
        self.inputs = cache(lambda step: [task.domain.inputs(rows, step) for rows in sides])

    def estimator(self, method: Method, **changes: Any) -> Any:
        if method.pooled:
            changes["prior"] = pooling.prior_path(method, self.task.domain, self.task.others)
        return seeded(method.estimator, self.task.seed).set_params(**changes)

    def fit_and_predict(self, estimator: Any) -> np.ndarray:
        train, test = self.inputs(preparation_of(estimator))
        if preparation_of(estimator) is None:
            train, test = list(train), list(test)  # which it is then free to change
        if isinstance(estimator, ReviewClassifier):
            estimator.fit(train, self.stars)
        else:  # it may learn in order, or split its own folds
            order = np.random.RandomState(self.task.seed).permutation(len(train))
            estimator.fit([train[at] for at in order], stars_to_labels(self.stars[order]))
        return np.asarray(estimator.predict(test))

    def warm_up(self, method: Method) -> None:
        """Read the reviews, word lists and compiled loops, so that no cost includes the disk's."""
        train, _ = self.inputs(preparation_of(method.estimator))
        if isinstance(method.estimator, ReviewClassifier) and method.key not in _WARM:
            step = max(len(train) // 30, 1)
            with suppress(Exception):  # these may be too few, and `run` reports any other fault
                few = train[::step]
                self.estimator(method).fit(few, self.stars[::step]).predict(few)
            _WARM.add(method.key)

    def run(self, method: Method, block: Shared) -> tuple[Any, np.ndarray, Cost]:
        """Return a method as fitted, its polarities on the test reviews, and its cost."""
        model = self.estimator(method)
        try:
            labels, cost = block.measure(partial(self.fit_and_predict, model))
            if labels.shape != self.rows.test.shape or labels.dtype.kind not in "OUT":
                raise ValueError("predict must return one of the labels for each text")
            return model, label_polarity(labels), cost
        except Exception as error:
            where = f"{method.key} cannot run on {self.task.domain.name}"
            raise InputError(f"{where}: {type(error).__name__}: {error}") from error


def _features(model: Any) -> float:
    """Return the number of a fitted model's terms, words or input lexicons, if it tells."""
    last = model[-1] if isinstance(model, Pipeline) else model
    if hasattr(last, "lexicon_"):
        return len(last.lexicon_)
    return getattr(last, "n_features_", getattr(last, "n_features_in_", math.nan))


def _lexicon_rows(model: LexiconClassifier, fold: _Fold, truth: np.ndarray) -> Rows:
    """Return what a lexicon has to show, going by its fitted attributes."""
    train, test = map(model.score_samples, fold.inputs(preparation_of(model)))
    tuned = measures(truth, between(test, *best_cuts(train, polarity(fold.stars))))["f_measure"]
    rows: Rows = {"experiments": [{"experiment": "cuts", "variant": "tuned", "f_measure": tuned}]}
    tables, first = {}, fold.task.fold == 1
    if hasattr(model, "threshold_curve_"):
        rows["thresholds"] = [{"threshold": model.threshold_}]
        tables["curves"] = model.threshold_curve_.reset_index(name="f_measure")
        if first:
            tables["terms"] = model.lexicon_.reset_index()
    if first and hasattr(model, "signs_"):
        rows["wordlists"] = [model.signs_ | {"terms": len(model.lexicon_)}]
    if first and hasattr(model, "seeds_"):
        reviews, edges = np.histogram(test.clip(*np.percentile(test, [1, 99])), bins=30)
        bins = {"low": edges[:-1], "high": edges[1:], "reviews": reviews}
        tables["orientations"] = pd.DataFrame(bins)
    return rows | {name: table.to_dict("records") for name, table in tables.items()}


def _experiments(method: Method, fold: _Fold, truth: np.ndarray) -> Iterator[dict[str, Any]]:
    scores = {}
    for name, changes in method.variants.items():
        predicted = label_polarity(fold.fit_and_predict(fold.estimator(method, **changes)))
        scores[name] = measures(truth, predicted)["f_measure"]
    if method.pooled:
        moved = pooling.transfer(method, fold.task.domain, fold.task.others)
        scores |= {("transfer", name): f_measure for name, f_measure in moved}
    for (experiment, variant), f_measure in scores.items():
        yield {"experiment": experiment, "variant": variant, "f_measure": f_measure}


def _record(method: Method, model: Any, predicted: np.ndarray, cost: Cost, fold: _Fold) -> Any:
    """Return a fitted method's rows for each of the run's tables, and its verdicts."""
    task, step = fold.task, preparation_of(model)
    truth = polarity(task.domain.stars(fold.rows.test))
    fair = ~pooling.seen_by_priors(method.estimator, task.domain, fold.rows.test)
    seconds = cost.seconds
    if step not in (None, tokenise_column):  # tokenising is timed apart
        seconds += task.domain.seconds_per_review(step) * len(truth)
    costs = {"seconds": seconds, "megabytes": cost.peak / 1e6 if task.fold == 1 else math.nan}
    rows: Rows = {
        "scores": [measures(truth[fair], predicted[fair])],
        "costs": [costs | {"features": _features(model), "tokenised": step is tokenise_column}],
    }
    if isinstance(model, LexiconClassifier):
        rows |= _lexicon_rows(model, fold, truth)
    if task.fold == 1:
        rows.setdefault("experiments", []).extend(_experiments(method, fold, truth))
    return {"rows": rows, "verdicts": np.where(fair, predicted + 1, -1).tolist()}


def _traced(fold: _Fold, method: Method, block: Shared) -> tuple[Any, np.ndarray, Cost]:
    tracemalloc.start()
    try:
        return fold.run(method, block)
    finally:
        tracemalloc.stop()


def evaluate(task: Task) -> None:
    """Run a task's methods on one core, and store what each gave."""
    with _ONE_AT_A_TIME, threadpool_limits(1):
        fold, seconds = _Fold(task), dict.fromkeys(task.methods, math.nan)
        for method, _ in task.methods.values():
            fold.warm_up(method)
        if task.fold == 1 and task.timed:  # the memory tracer distorts times
            with sharing() as block:
                seconds = {k: fold.run(it, block)[2].seconds for k, (it, _) in task.methods.items()}
        with sharing() as block:
            for key, (method, path) in task.methods.items():
                if task.fold == 1:
                    model, predicted, cost = _traced(fold, method, block)
                    cost = cost._replace(seconds=seconds[key])
                else:
                    model, predicted, cost = fold.run(method, block)
                write_json(path, {"key": key} | _record(method, model, predicted, cost, fold))
