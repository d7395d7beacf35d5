"""Each call is a job on a thread. It streams lines of JSON, and ends when its request does."""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from tilefolio.common.context import Cancelled, Context, Progress, cores
from tilefolio.common.errors import InputError, InputWarning
from tilefolio.web.library import Library
from tilefolio.web.shelf import Shelf
from tilefolio.web.wording import Problem, problem_of

THREADS = 4  # for searches, and as many for the quick calls, which searches must not hold up
MOST_JOBS = 64  # running or waiting
_PROGRESS_SECONDS = 0.1
_FAILED = "Tilefolio failed at this, which is a bug. The terminal that runs it has the details."


class JobProgress(msgspec.Struct):
    done: float  # from 0 to 1
    found: int


class CallJob:
    """What a call may use: a context, the library, the shelf, and a way to send something ahead."""

    def __init__(self, jobs: "Jobs", send: Callable[[bytes], object]) -> None:
        self.library, self.shelf, self.first = jobs.library, jobs.shelf, jobs.first
        self._send = send
        self.context = Context(cores(), progress=self._progress, warning=self._warning)
        self._reported, self._warned = time.monotonic(), set[str]()

    def early(self, value: object) -> None:
        self._line("early", value)

    def _line(self, kind: str, value: object) -> None:
        self._send(msgspec.json.encode([kind, value]) + b"\n")

    def _progress(self, progress: Progress) -> None:
        if (now := time.monotonic()) - self._reported > _PROGRESS_SECONDS:
            self._reported = now
            self._line("progress", JobProgress(progress.done, progress.found))

    def _warning(self, warning: InputWarning) -> None:
        if str(warning) not in self._warned:
            self._warned.add(str(warning))
            self._line("warning", self._problem(warning))

    def _problem(self, fault: InputError | InputWarning) -> Problem:
        problem = problem_of(fault)
        message = self.shelf.without_paths(problem.message)
        problem.message = message.replace(f"{self.library.folder}{os.sep}", "")
        return problem

    def run(self, work: "Work") -> None:
        try:
            self.context.check()
            with self.context:
                self._line("result", work(self))
        except Cancelled:
            pass
        except InputError as error:
            self._line("error", self._problem(error))
        except MemoryError:
            self._line("error", Problem("Out of memory. Try a smaller puzzle."))
        except Exception:
            logging.getLogger("tilefolio").exception("A job failed.")
            self._line("error", Problem(_FAILED))


Work = Callable[[CallJob], Any]


class Jobs:
    """The jobs of one server. `first` is the library's file that the command line named."""

    def __init__(self, library: Library, first: str | None) -> None:
        self.library, self.shelf, self.first = library, Shelf(), first
        self.active: set[CallJob] = set()
        self.pools = {quick: ThreadPoolExecutor(THREADS) for quick in (False, True)}

    def response(self, work: Work, quick: bool) -> Response:
        if len(self.active) >= MOST_JOBS:
            return PlainTextResponse("Tilefolio is busy. Try again in a moment.", 503)
        return StreamingResponse(self._lines(work, quick), media_type="application/x-ndjson")

    def cancel_all(self) -> None:
        for job in list(self.active):
            job.context.cancel()

    async def _lines(self, work: Work, quick: bool) -> AsyncIterator[bytes]:
        """Starlette cancels this when the request is closed, and that cancels the job."""
        loop, lines = asyncio.get_running_loop(), asyncio.Queue[bytes]()

        def post(line: bytes) -> None:
            if not job.context.cancelled.is_set():
                loop.call_soon_threadsafe(lines.put_nowait, line)

        self.active.add(job := CallJob(self, post))
        running = self.pools[quick].submit(job.run, work)
        running.add_done_callback(lambda _: self.active.discard(job))
        asyncio.wrap_future(running).add_done_callback(lambda _: lines.put_nowait(b""))
        try:
            while line := await lines.get():
                yield line
        finally:
            job.context.cancel()
            running.cancel()  # if it is still waiting for a thread
