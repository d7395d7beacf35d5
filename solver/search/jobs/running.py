"""Runs a search's jobs, here or on a cluster, and hands their results back in order."""

import itertools
import threading
import time
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from contextvars import copy_context
from typing import Protocol, TypeVar

from tilefolio.common.context import Context, Progress
from tilefolio.solver.search.jobs.checkpoint import Checkpoint
from tilefolio.solver.search.jobs.work import Result, Work
from tilefolio.solver.search.kernels.watch import Watch

T = TypeVar("T")

TICK = 0.1  # seconds between reports of progress, and between looks at Ctrl-C
_GRACE = 0.3  # seconds for which stopped jobs are waited for
_MOST_WAITING_BYTES = 200_000_000  # of results that wait for an earlier job to end


class Pool(Protocol):
    """Runs jobs, on threads or on a cluster."""

    @property
    def room(self) -> int:
        """How many more jobs it takes now."""

    @property
    def watches(self) -> list[Watch]: ...

    def start(self, job: int) -> None: ...

    def finished(self, timeout: float) -> Iterator[tuple[int, Result]]: ...

    def close(self) -> None: ...


class _Threads:
    def __init__(self, work: Work, threads: int) -> None:
        self._work, self._threads = work, threads
        self._executor = ThreadPoolExecutor(threads, "tilefolio")
        self._running: dict[Future[Result], tuple[int, Watch]] = {}

    @property
    def room(self) -> int:
        return 2 * self._threads - len(self._running)  # a queue, so that no thread waits for us

    @property
    def watches(self) -> list[Watch]:
        return [watch for _, watch in self._running.values()]

    def start(self, job: int) -> None:
        watch = Watch()
        self._running[self._executor.submit(self._work.run, job, watch)] = job, watch

    def finished(self, timeout: float) -> Iterator[tuple[int, Result]]:
        for future in wait(self._running, timeout, FIRST_COMPLETED).done:
            yield self._running.pop(future)[0], future.result()

    def close(self) -> None:
        for watch in self.watches:
            watch.stop.set()
        self._executor.shutdown(wait=False, cancel_futures=True)
        # A job that is still setting up a huge problem sees its watch only when that is done.
        wait([future for future in self._running if not future.cancelled()], _GRACE)


def _pool(work: Work, context: Context) -> Pool:
    if context.scheduler is None:
        return _Threads(work, max(1, context.jobs))
    from tilefolio.solver.search.jobs.cluster import Cluster

    return Cluster(work, context.scheduler)


def reporting(task: Callable[[], T], context: Context, watch: Watch | None = None) -> T:
    """Do a task that may be slow and can't be split, while progress shows and cancelling works."""
    future = Future[T]()

    def run() -> None:
        try:
            future.set_result(task())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=copy_context().run, args=[run], daemon=True).start()
    watch = watch or Watch()
    try:
        while not wait([future], TICK).done:
            context.report(Progress(watch.done, watch.found))
    finally:
        watch.stop.set()
    return future.result()


def run_work(
    work: Work, context: Context, carried: Mapping[int, Result] | None = None
) -> Generator[Result, None, None]:
    """Each job's result, in the order of the jobs. Closing the generator stops the search.

    `carried` are the results of jobs that are finished, though the checkpoint may lack them.
    The checkpoint stays until the context forgets it.
    """
    with ExitStack() as stack:
        checkpoint = stack.enter_context(closing(Checkpoint(work, context)))
        pool = stack.enter_context(closing(_pool(work, context)))
        jobs = len(work.split)
        waiting = {job: own for job, own in (carried or {}).items() if job not in checkpoint.saved}
        for job, result in waiting.items():
            checkpoint.add(job, result)
        pending = iter(sorted(set(range(jobs)).difference(checkpoint.saved, waiting)))
        resumed = done = len(checkpoint.saved) + len(waiting)
        found = checkpoint.found + sum(result.found for result in waiting.values())
        held, reported = 0, 0.0
        for wanted in range(jobs):
            if wanted in checkpoint.saved:
                yield checkpoint.load(wanted)
                continue
            while wanted not in waiting:
                if held < _MOST_WAITING_BYTES or not waiting:
                    for job in itertools.islice(pending, max(0, pool.room)):
                        pool.start(job)
                for job, result in pool.finished(TICK):
                    checkpoint.add(job, result)
                    waiting[job] = result
                    done, found, held = done + 1, found + result.found, held + result.rows.nbytes
                checkpoint.flush_if_due()
                context.check()
                if context.progress and time.monotonic() - reported >= TICK:
                    reported, watches = time.monotonic(), pool.watches
                    share = (done + sum(watch.done for watch in watches)) / jobs
                    so_far = found + sum(watch.found for watch in watches)
                    context.progress(Progress(share, so_far, resumed / jobs))
            held -= waiting[wanted].rows.nbytes
            yield waiting.pop(wanted)
