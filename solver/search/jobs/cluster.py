"""Runs jobs on a Dask cluster."""

import hashlib
import logging
import pickle
import queue
import threading
import time
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from tilefolio import catalog, common
from tilefolio.common.errors import InputError, option, warn
from tilefolio.solver.search.jobs.work import Result, Work
from tilefolio.solver.search.kernels.watch import Watch

CONNECT_SECONDS = 5.0
_LOOK_SECONDS = 0.5  # between looks at the cluster, and a worker's looks at whether to go on
_UNPACKING = threading.Lock()


def _code_hash() -> str:
    """Identifies the code that jobs run. A version number can stay the same while that changes."""
    digest = hashlib.sha256()
    solver = Path(__file__).parents[2]
    for folder in (Path(catalog.__path__[0]), Path(common.__path__[0]), solver):
        for file in sorted(folder.rglob("*.py"), key=Path.as_posix):
            digest.update(file.read_text("utf-8").encode())  # the same with any line ends
    return digest.hexdigest()


CODE_HASH = _code_hash()  # now, so that an upgrade on disk doesn't vouch for a running worker


class Cluster:
    """A pool of jobs on the workers of one scheduler. Dask reruns the jobs of a lost worker."""

    def __init__(self, work: Work, address: str) -> None:
        self._address = address
        self._client: Any = _connect(address)
        self._name = f"tilefolio-{uuid.uuid4().hex}"
        # A task, not scattered data, so that Dask can make it again after losing a worker.
        self._work = self._client.submit(
            bytes, zlib.compress(pickle.dumps(work), 1), key=f"{self._name}-work"
        )
        self._task = _checked_task(CODE_HASH)
        self._running: dict[int, Any] = {}
        self._done: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._threads, self._looked, self._warned = 0, 0.0, False

    @property
    def room(self) -> int:
        if time.monotonic() - self._looked > _LOOK_SECONDS:
            self._look()
        return 4 * max(1, self._threads) - len(self._running)

    @property
    def watches(self) -> list[Watch]:
        return []

    def start(self, job: int) -> None:
        future = self._client.submit(self._task, self._work, job, key=(self._name, job))
        future.add_done_callback(lambda _: self._done.put(job))
        self._running[job] = future

    def finished(self, timeout: float) -> Iterator[tuple[int, Result]]:
        with suppress(queue.Empty):
            job = self._done.get(timeout=timeout)
            try:
                result = self._running.pop(job).result()
            except ModuleNotFoundError as error:
                raise self._failure(f"a worker lacks the package {error.name}") from error
            except InputError:
                raise
            except Exception as error:  # Dask passes on whatever went wrong, wherever it did
                raise self._failure(f"a job failed ({type(error).__name__}: {error})") from error
            if isinstance(result, str):
                raise self._failure(
                    f"the worker at {result} has another version of Tilefolio. Install this one on "
                    "every worker, and restart them"
                )
            yield job, result

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=1)

    def _look(self) -> None:
        try:
            if self._client.status != "running":
                raise OSError
            self._threads = sum(self._client.nthreads().values())
        except TypeError as error:
            raise _other_release(self._address) from error
        except (OSError, AttributeError) as error:
            raise self._failure("the scheduler is gone") from error
        self._looked = time.monotonic()
        if not self._threads and not self._warned:
            self._warned = True
            warn(
                f"waiting for a worker. Start one with: dask worker {self._address}", self._address
            )

    def _failure(self, cause: str) -> InputError:
        return InputError(f"{cause}. The same command resumes the search.", self._address)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            f"{option('scheduler')} needs Dask. "
            "In Tilefolio's folder, run: pip install '.[cluster]'"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # we report failures in one line
    if not address.strip():  # Dask would take that as a wish for a cluster of its own
        raise InputError(f"{option('scheduler')} needs an address, such as tcp://127.0.0.1:8786")
    client: Any = object.__new__(Client)
    try:
        client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
        return client
    except TypeError as error:
        client.status = "closed"  # or else it waits ten seconds for its half-made connection
        raise _other_release(address) from error
    except (OSError, ValueError) as error:
        cause = "no Dask scheduler answers there. Start one with `dask scheduler`, and pass the "
        raise InputError(cause + "address that it prints.", address) from error


def _other_release(address: str) -> InputError:
    """The error for a scheduler of another Dask release, which shows itself by a TypeError."""
    return InputError(
        f"the scheduler doesn't understand this Dask, release {version('distributed')}. Install "
        "the same release of dask and distributed here, on the scheduler and on every worker.",
        address,
    )


def _checked_task(expected: str) -> Callable[[bytes, int], Result | str]:
    """The task that runs a job, or gives the worker's address if that has other code.

    Dask sends a nested function by value, so it runs on a worker of any version. Each job checks,
    since a worker may join at any time.
    """

    def task(work: bytes, job: int) -> "Result | str":
        import importlib

        from distributed import get_worker

        importlib.import_module("tilefolio")
        try:
            own: Any = importlib.import_module("tilefolio.solver.search.jobs.cluster")
        except ImportError:
            own = None
        same = getattr(own, "CODE_HASH", None) == expected
        return own.run_on_worker(work, job) if same else str(get_worker().address)

    return task


@lru_cache(2)
def _unpack(data: bytes) -> Work:
    work: Work = pickle.loads(zlib.decompress(data))
    return work


def run_on_worker(packed: bytes, job: int) -> Result:
    """One job on a worker. Dask can't interrupt a task, so it watches for its own cancellation."""
    from distributed import get_worker

    with _UNPACKING:
        work = _unpack(packed)
    worker, watch = get_worker(), Watch()
    task = worker.state.tasks[worker.get_current_task()]

    def look() -> None:
        while not watch.stop.wait(_LOOK_SECONDS):
            if task.state == "cancelled":
                watch.stop.set()

    threading.Thread(target=look, daemon=True).start()
    try:
        return work.run(job, watch)
    finally:
        watch.stop.set()
