"""Running the same functions on one core, on all cores, or on a Dask cluster."""

import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass

from joblib import cpu_count
from joblib.externals.loky import ProcessPoolExecutor, process_executor

from frequentiment.errors import InputError

# Workers already fill the cores. This also binds a library that a method loads only as it runs.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Workers:
    """Workers that apply a function to items. With no executor, this process does the work."""

    executor: Executor | None = None
    workers: int = 1

    def map[Item, Result](
        self, function: Callable[[Item], Result], items: Iterable[Item], ahead: int = 2
    ) -> Iterator[Result]:
        """Yield results in order, drawing at most `ahead` items per worker beyond them."""
        if self.executor is None:
            yield from map(function, items)
            return
        running: deque[Future[Result]] = deque()
        for item in items:
            # A short queue lets a failure or an interruption stop the workers at once.
            unfinished = [future for future in running if not future.done()]
            if len(unfinished) >= 2 * self.workers:
                wait(unfinished, return_when=FIRST_COMPLETED)
            running.append(self.executor.submit(function, item))
            while running and (running[0].done() or len(running) >= ahead * self.workers):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def count_jobs(jobs: int | None) -> int:
    """Return the number of local workers: all cores for None or -1."""
    if jobs is None or jobs == -1:
        return cpu_count()
    if jobs < 1:
        raise InputError(f"jobs must be 1 or more, or -1 for all cores; got {jobs}.")
    return jobs


def _allow_growth() -> None:
    """Keep a worker that has loaded word lists: loky takes 300 MB more memory for a leak."""
    process_executor._MAX_MEMORY_LEAK_SIZE = 2_000_000_000


@contextmanager
def start_workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Workers]:
    """Start `jobs` local processes, or connect to the Dask scheduler at an address."""
    if scheduler is not None:
        with _cluster(scheduler) as cluster:
            yield cluster
    elif (workers := count_jobs(jobs)) == 1:
        yield Workers()
    else:
        # loky still renews a worker that grows far more. The timeout ends any that a kill leaves.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs were given")
        executor = ProcessPoolExecutor(
            workers, timeout=120, initializer=_allow_growth, env=_ONE_THREAD
        )
        try:
            yield Workers(executor, workers)
        except BaseException:
            executor.shutdown(kill_workers=True)
            raise
        executor.shutdown()


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    try:
        from distributed import Client
        from distributed.comm import get_address_host_port
    except ImportError:
        raise InputError('--scheduler needs Dask: pip install ".[cluster]"') from None
    try:
        get_address_host_port(address)  # Client hangs on an address that it cannot parse
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise InputError(f"The scheduler at {address} has no workers.") from None
        yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()))
