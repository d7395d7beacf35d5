"""Against a real scheduler and worker processes, which these tests start on loopback."""

import json
import logging
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tilefolio.common import InputError
from tilefolio.common.context import Context
from tilefolio.solver import design, load_puzzle, parse_puzzle
from tilefolio.solver.search.enumerator import catalogued, counted
from tilefolio.solver.search.jobs import cluster
from tilefolio.solver.search.tuning import Tuning

distributed = pytest.importorskip("distributed")
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def started(folder, stack):
    """The scheduler's address, its process, and the two workers' processes."""
    file = folder / "scheduler.json"

    def start(*words):
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *words, *LOOPBACK, "--scheduler-file", file],
            cwd=folder,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)},
        )
        stack.callback(process.wait)
        stack.callback(process.kill)
        return process

    scheduler = start("scheduler", "--port", "0")
    workers = [start("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    while not (file.exists() and file.read_text().endswith("}")):
        assert scheduler.poll() is None
        time.sleep(0.1)
    address = json.loads(file.read_text())["address"]
    with distributed.Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=120)
    return address, scheduler, workers


@pytest.fixture(scope="module")
def clusters():
    with ExitStack() as stack:
        yield [], stack


@pytest.fixture
def dask(clusters, tmp_path_factory):
    """The tests share a cluster until one kills its scheduler, so they may run in any order."""
    made, stack = clusters
    if not made or made[-1][1].poll() is not None:
        made.append(started(tmp_path_factory.mktemp("dask"), stack))
    return made[-1]


MANY_JOBS = Tuning(trial_nodes=1000, parts=30)


@pytest.mark.parametrize("name", ["yasumi-4x15", "didom-dodecagon"])
def test_a_cluster_gives_the_same_bytes_as_threads(name, dask, run, tmp_path):
    assert run("solve", name, "-o", tmp_path / "a.json", "--scheduler", dask[0]).returncode == 0
    assert run("solve", name, "-o", tmp_path / "b.json").returncode == 0
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


def test_a_cluster_designs_what_threads_do(dask):
    pool = parse_puzzle("boards: {a: 3x4, b: 2x6}\npieces: {set: tetrominoes, copies: 0-2}")
    designs = design(pool, context=Context(scheduler=dask[0]))
    assert designs.best and designs.complete
    assert designs == design(pool)


def test_a_worker_of_another_version_is_refused(dask, run):
    def swap(code_hash):
        from tilefolio.solver.search.jobs import cluster

        cluster.CODE_HASH = code_hash

    with distributed.Client(dask[0], set_as_default=False) as client:
        client.run(swap, "that of another version")
        try:
            ran = run("count", "yasumi-3x20", "--scheduler", dask[0])
        finally:
            client.run(swap, cluster.CODE_HASH)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert "has another version of Tilefolio" in ran.stderr


def killing(process):
    """A progress report that kills the process while the search is under way."""

    def report(progress):
        if 0 < progress.done < 0.9:
            process.kill()

    return report


def test_a_worker_lost_mid_run(dask, solved):
    address, _, workers = dask
    context = Context(scheduler=address, progress=killing(workers[0]))
    catalog = catalogued(load_puzzle("yasumi-6x10"), context, tuning=MANY_JOBS)
    assert workers[0].wait(10) != 0
    assert catalog.solutions == solved("yasumi-6x10").solutions


def test_a_scheduler_lost_mid_run(dask):
    address, scheduler, _ = dask
    context = Context(scheduler=address, progress=killing(scheduler))
    with pytest.raises(InputError, match="same command resumes"):
        counted(load_puzzle("yasumi-6x10"), context, tuning=MANY_JOBS)


def test_a_scheduler_that_is_not_there(run, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, so that nobody else can be listening there
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        ran = run("count", "yasumi-3x20", "--scheduler", address)
    assert ran.returncode == 2
    assert ran.stderr.startswith(f"error: {address}: no Dask scheduler")


def test_without_dask_the_message_names_the_extra(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = run("count", "yasumi-3x20", "--scheduler", "unused")
    assert (ran.returncode, "[cluster]" in ran.stderr) == (2, True)


def test_a_scheduler_of_another_release_gets_a_message(run):
    class Older(distributed.Scheduler):
        def get_ncores(self, argument_that_later_releases_leave_out):
            return {}

    options = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    scheduler = {"cls": Older, "options": options}
    with distributed.SpecCluster(scheduler=scheduler, silence_logs=logging.CRITICAL) as old:
        ran = run("count", "yasumi-3x20", "--scheduler", old.scheduler_address)
    assert ran.returncode == 2
    assert "Install the same release of dask and distributed" in ran.stderr
