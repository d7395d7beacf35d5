"""Each call is a job on a thread. It streams lines of JSON, and ends when its request does."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from tilefolio.common.context import Cancelled, Context, Progress, cores
from tilefolio.common.errors import InputError, InputWarning
from tilefolio.web.shelf import Shelf
from tilefolio.web.wording import Problem, problem_of

THREADS = 4  # for searches, and as many for the quick calls, which searches must not hold up
MOST_JOBS = 64  # running or waiting
_PROGRESS_SECONDS = 0.1
_FAILED = "Tilefolio failed at this, which is a bug. The terminal that runs it has the details."


class JobProgress(msgspec.Struct):
    done: float  # from 0 to 1
    found: int


class Job:
    """What a call may use: a context, the shelf, and a way to send something ahead."""

    def __init__(self, shelf: Shelf, first: str | None, send: Callable[[bytes], object]) -> None:
        self.shelf, self.first, self._send = shelf, first, send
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
        return Problem(self.shelf.without_paths(problem.message), problem.line)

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


Work = Callable[[Job], Any]


class Jobs:
    """The jobs of one server. `first` is the puzzle that the command line named."""

    def __init__(self, shelf: Shelf, first: str | None) -> None:
        self.shelf, self.first = shelf, first
        self.active: set[Job] = set()
        self.pools = {quick: ThreadPoolExecutor(THREADS) for quick in (False, True)}

    def response(self, work: Work, quick: bool) -> Response:
        if len(self.active) >= MOST_JOBS:
            return PlainTextResponse("Tilefolio is busy. Try again in a moment.", 503)
        return _Lines(self, work, quick)

    def cancel_all(self) -> None:
        for job in list(self.active):
            job.context.cancel()


class _Lines(Response):
    def __init__(self, jobs: Jobs, work: Work, quick: bool) -> None:
        super().__init__()
        self._jobs, self._work, self._quick = jobs, work, quick

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        jobs, loop, lines = self._jobs, asyncio.get_running_loop(), asyncio.Queue[bytes]()

        def post(line: bytes) -> None:
            if not job.context.cancelled.is_set():
                loop.call_soon_threadsafe(lines.put_nowait, line)

        def finish(_: object) -> None:
            jobs.active.discard(job)
            lines.put_nowait(b"")

        async def until_aborted() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            lines.put_nowait(b"")

        jobs.active.add(job := Job(jobs.shelf, jobs.first, post))
        running = jobs.pools[self._quick].submit(job.run, self._work)
        asyncio.wrap_future(running).add_done_callback(finish)
        watching = asyncio.create_task(until_aborted())
        try:
            headers = [(b"content-type", b"application/x-ndjson")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while line := await lines.get():
                await send({"type": "http.response.body", "body": line, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            job.context.cancel()
            running.cancel()  # if it is still waiting for a thread
            watching.cancel()
