"""Working out which results are missing, and sharing that work out among workers."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

import pyarrow as pa

from frequentiment.study import keys, pooling
from frequentiment.study.data import Progress
from frequentiment.study.domains import Domain, prepare_chunk
from frequentiment.study.evaluation import Task, evaluate, preparation_of
from frequentiment.study.methods import Method
from frequentiment.study.settings import Settings
from frequentiment.workers import start_workers

_LITTLE_WORK = 100_000  # reviews, counted once for each method and fold
_RAW_TEXT = 3  # times that, for a method that starts from raw text in every fold

Keyed = tuple[str, Method]  #: a method, after its `method_key`


def method_key(method: Method) -> str:
    return keys.key(keys.estimator_key(method.estimator), repr(method.variants), method.pooled)


def plan(
    keyed: list[Keyed], chosen: list[Domain], domains: list[Domain], settings: Settings
) -> Iterator[Task]:
    """Yield a task for each family, chosen domain and fold."""
    for domain in chosen:
        others = tuple(other for other in domains if other != domain)
        priors = {
            it.key: pooling.prior_path(it, domain, others).name for _, it in keyed if it.pooled
        }
        for fold in range(1, settings.folds + 1):
            timed = fold > 1 or settings.folds == 1
            for _, family in groupby(keyed, lambda it: it[1].family):
                slots = {}
                for key, method in family:
                    # One file for a method and fold, so a changed method leaves nothing behind.
                    path = domain.results / f"{keys.key(method.key)}-{fold}.json"
                    slots[keys.key(key, method.key, timed, priors.get(method.key))] = method, path
                yield Task(domain, fold, slots, settings.seed, timed, others)


def _is_stored(key: str, path: Path) -> bool:
    if not path.exists():
        return False
    with path.open() as file:
        return key in file.read(100)  # it is the file's first field


def complete(tasks: list[Task], settings: Settings, progress: Progress) -> None:
    """Do what is left of some tasks, after what their folds share: preparations and priors."""
    left = (
        replace(task, methods={k: it for k, it in task.methods.items() if not _is_stored(k, it[1])})
        for task in tasks
    )
    tasks = [task for task in left if task.methods]
    jobs = [(task, method) for task in tasks for method, _ in task.methods.values()]
    steps = dict.fromkeys((task.domain, preparation_of(it.estimator)) for task, it in jobs)
    pools = {task.domain: (it, task.domain, task.others) for task, it in jobs if it.pooled}
    if not tasks:
        return
    # Unless told otherwise, start no workers for less work than starting them is.
    reviews = {domain: sum(map(len, domain.split(1))) for domain, _ in steps}
    work = sum(
        reviews[task.domain] * (1 if preparation_of(it.estimator) else _RAW_TEXT)
        for task, it in jobs
    )
    cores = settings.jobs or (1 if work < _LITTLE_WORK else None)
    with start_workers(cores, settings.scheduler) as workers:

        def each(step: str, function: Callable[[Any], Any], items: list[Any]) -> list[Any]:
            results = workers.map(function, items, len(items))
            return list(progress(results, step, len(items))) if items else []

        for domain, step in steps:
            if step is not None and not domain.path(keys.estimator_key(step)).exists():
                chunks = each(
                    f"Preparing {domain.name}", partial(prepare_chunk, step), domain.chunks()
                )
                domain.store(step, chunks)
                pa.default_memory_pool().release_unused()
        new = [job for job in pools.values() if not pooling.prior_path(*job).exists()]
        each("Pooling priors", pooling.pool_prior, new)
        # Later families and first folds take longest, and go first so that no core idles.
        tasks.reverse()
        each("Training and testing", evaluate, sorted(tasks, key=lambda task: task.fold > 1))
