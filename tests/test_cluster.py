"""A real scheduler and two workers on loopback give the local results, though one is killed."""

import os
import random
import subprocess
import sys
import time
from contextlib import ExitStack

import pandas as pd
import pytest

from frequentiment.errors import InputError
from frequentiment.workers import start_workers

distributed = pytest.importorskip("distributed")

PATIENCE = 180  # seconds; only a hung test waits so long
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def start(tmp_path):
    """Return a function that starts a Python module, which is killed when the test ends."""
    with ExitStack() as stack:

        def start(*words):
            command = [sys.executable, "-m", *map(str, words)]
            environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
            process = stack.enter_context(subprocess.Popen(command, cwd=tmp_path, env=environment))
            stack.callback(process.kill)
            return process

        yield start


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def run_losing_a_worker(start, tmp_path):
    """Return a function that runs a command on a cluster, and kills a worker that has a task."""
    contact = ["--scheduler-file", tmp_path / "scheduler.json"]
    start("dask", "scheduler", "--port", "0", *contact, *LOOPBACK)
    doomed, _ = (
        start(
            "dask", "worker", "--nthreads", "1", "--no-nanny", "--name", name, *contact, *LOOPBACK
        )
        for name in ["doomed", "survivor"]
    )

    def occupy(dask_worker):
        dask_worker.executor.submit(time.sleep, 3600)

    with distributed.Client(scheduler_file=contact[1], set_as_default=False) as client:
        client.wait_for_workers(2, timeout=PATIENCE)
        workers = client.scheduler_info()["workers"]
        (address,) = (address for address in workers if workers[address]["name"] == "doomed")

        def run(*words):
            # With its one thread taken, the worker cannot finish a task before it is killed.
            client.run(occupy, workers=[address])
            command = start("frequentiment", *words, "--scheduler", client.scheduler.address)
            wait_until(lambda: client.processing()[address] or command.poll() is not None)
            assert command.poll() is None
            doomed.kill()
            assert command.wait(PATIENCE) == 0

        yield run


def write_reviews(path, count):
    words = {
        1: "awful broke refund waste",
        2: "poor flimsy disappointing",
        3: "okay average decent but",
        4: "good nice solid",
        5: "excellent love perfect great",
    }
    noise = random.Random(0)
    anything = " ".join([*words.values(), "the it was very not and box size colour"]).split()
    rows = [
        (" ".join(noise.choices(words[stars].split() + anything, k=12)), stars)
        for stars in noise.choices(list(words), k=count)
    ]
    pd.DataFrame(rows, columns=["text", "stars"]).to_csv(path, index=False)


def test_score(start, run_losing_a_worker, tmp_path):
    write_reviews(tmp_path / "shop.csv", 60_000)
    run_losing_a_worker("score", "shop.csv", "-o", "cluster.csv")
    assert start("frequentiment", "score", "shop.csv", "-o", "local.csv").wait(PATIENCE) == 0
    assert (tmp_path / "cluster.csv").read_bytes() == (tmp_path / "local.csv").read_bytes()


def test_study(start, run_losing_a_worker, tmp_path):
    write_reviews(tmp_path / "shop.csv", 1500)
    study = ["study", "shop.csv", "--folds", "2", "--method", "bing_liu", "--method", "unigrams"]
    run_losing_a_worker(*study, "--out", "cluster")
    assert start("frequentiment", *study, "--out", "local", "--jobs", "1").wait(PATIENCE) == 0
    cluster, local = (pd.read_csv(tmp_path / it / "scores.csv") for it in ["cluster", "local"])
    assert len(local) == 4
    pd.testing.assert_frame_equal(cluster, local, check_exact=True)


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:port", "127.0.0.1", "pigeon://127.0.0.1:1"])
def test_a_malformed_address_is_named(address):
    with pytest.raises(InputError, match=address), start_workers(scheduler=address):
        pass
