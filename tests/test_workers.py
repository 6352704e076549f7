import os

import numpy as np

from frequentiment.workers import start_workers


def test_a_worker_that_holds_large_word_lists_is_not_restarted():
    def hold(number):
        import builtins
        import time

        if number >= 4:
            builtins.held = np.ones(400_000_000, np.uint8)
            time.sleep(1.1)  # loky looks at its memory once a second
        else:
            time.sleep(0.5)  # so that each has measured itself before it grows
        return os.getpid()

    with start_workers(2) as workers:
        assert len(set(workers.map(hold, range(10)))) <= 2


def test_a_library_loaded_in_a_worker_takes_one_thread(monkeypatch):
    def threads(_):
        import sklearn.ensemble  # noqa: F401
        from threadpoolctl import threadpool_info

        return {library["num_threads"] for library in threadpool_info()}

    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    with start_workers(2) as workers:
        assert list(workers.map(threads, [0])) == [{1}]
