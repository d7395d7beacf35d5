"""The context of a job: where it runs, what it reports, and how it is cancelled."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self

from tilefolio.common import scope
from tilefolio.common.errors import InputWarning


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def cache_folder() -> Path:
    """macOS gets Unix's folder, not ~/Library/Caches, since release 1.0 left checkpoints there."""
    from platformdirs import PlatformDirs, unix

    folders = PlatformDirs if os.name == "nt" else unix.Unix
    return folders("tilefolio", appauthor=False, opinion=False).user_cache_path


def checkpoint_folder() -> Path | None:
    """Where commands keep their checkpoints."""
    if (chosen := os.environ.get("TILEFOLIO_CHECKPOINTS")) is not None:
        return Path(chosen) if chosen else None
    with suppress(RuntimeError):  # an account without a home
        return cache_folder() / "checkpoints"
    return None


class Cancelled(Exception):
    """Ends work whose result is no longer wanted."""


@dataclass(frozen=True)
class Progress:
    """How far a search has come."""

    done: float  # from 0 to 1
    found: int
    resumed: float = 0.0  # the part of `done` that came from a checkpoint
    stage: str = ""  # in work of unlike steps, the one that has begun: "product 3 of 50"


@dataclass
class Context:
    """Threads or a cluster, checkpoints, progress, warnings and cancelling for one job.

    None of it changes a result. Inside `with context:`, this thread's warnings go to `warning`.
    When the outermost `with context:` block ends without an error, its checkpoints are deleted.
    So put the writing of the results inside the block too.
    """

    jobs: int = 1  # threads
    scheduler: str | None = None  # the address of a Dask scheduler
    checkpoints: str | os.PathLike[str] | None = None  # the folder that holds them
    progress: Callable[[Progress], None] | None = None
    warning: Callable[[InputWarning], None] | None = None  # None leaves them Python warnings
    used: list[Path] = field(default_factory=list)  # the checkpoints of its searches so far
    cancelled: threading.Event = field(default_factory=threading.Event)
    _depth: int = 0

    def cancel(self) -> None:
        """Make the job raise `Cancelled` within a moment. Any thread may call this."""
        self.cancelled.set()

    def check(self) -> None:
        """Long work calls this every few tenths of a second."""
        if self.cancelled.is_set():
            raise Cancelled

    def report(self, progress: Progress) -> None:
        self.check()
        if self.progress:
            self.progress(progress)

    def __enter__(self) -> Self:
        self._depth += 1
        scope.enter(warning=self.warning or scope.current().warning)
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._depth -= 1
        scope.leave()
        if error is None and not self._depth:
            self.forget()

    def forget(self) -> None:
        """Delete the checkpoints, once what was made from their results is safely written."""
        while self.used:
            with suppress(OSError):
                self.used.pop().unlink()


def quietly(context: Context) -> Context:
    """The context for one of many small searches."""
    return replace(context, scheduler=None, checkpoints=None, progress=None)


def usual_context(jobs: int | None = None) -> Context:
    """A product's context if it is given none: every core, and the usual checkpoint folder."""
    return Context(jobs or cores(), checkpoints=checkpoint_folder())
