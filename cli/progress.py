"""The context that commands run in: on every core, resumably, and with a line of progress."""

import bisect
import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any, TextIO

from tilefolio.common.context import Context, Progress, checkpoint_folder, cores

FIRST_LINE_SECONDS = 5.0  # when standard error is redirected; later lines come ever less often
_FIRST_BAR_SECONDS = 0.5  # a quicker command shows no bar, and doesn't wait for tqdm to load
_REDRAW_SECONDS = 0.2
_FIRST_ESTIMATE_SECONDS = 3.0
_UNEVEN = 1.5  # the ratio of two paces beyond which neither says much about the time left


@contextmanager
def running(
    label: object, jobs: int | None = None, scheduler: str | None = None
) -> Iterator[Context]:
    """Write the results inside this block, since its end deletes the checkpoints."""
    meter = _Meter(str(label))
    context = Context(jobs or cores(), scheduler, checkpoint_folder(), meter.update)
    meter.start()
    try:
        with context:
            yield context
    except KeyboardInterrupt:
        if any(map(os.path.exists, context.used)):
            say("Stopped. Run the same command again to resume.", sys.stderr)
        raise
    finally:
        meter.stopped.set()
        meter.join()


def say(line: object, stream: TextIO | None = None) -> None:
    """Print a line while progress may be showing."""
    with _Meter.lock:
        if _Meter.bar is not None:
            _Meter.bar.clear()
        print(line, file=stream, flush=True)


def time_left(progress: Progress, seconds: float) -> str:
    if progress.done - progress.resumed <= 0 or seconds < 1:
        return ""
    left = seconds * (1 - progress.done) / (progress.done - progress.resumed)
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if left >= 2 * size:
            return f"about {left / size:,.0f} {unit} left"
    return f"about {max(left, 1):.0f} s left"


def is_steady(shares: Sequence[tuple[float, float]], seconds: float) -> bool:
    """Whether a search has done about as much in each third of its `seconds` so far.

    `shares` are its reports, each as the seconds since the first and the share that was done.
    """
    if seconds < _FIRST_ESTIMATE_SECONDS:
        return False
    done = [shares[bisect.bisect(shares, (seconds * n / 3, 1)) - 1][1] for n in range(4)]
    gains = [after - before for before, after in pairwise(done)]
    return 0 < max(gains) <= _UNEVEN * min(gains)


class _Meter(threading.Thread):
    """Shows the latest progress by the clock, so that a step that reports none isn't silent."""

    lock = threading.RLock()  # held while anything is printed
    bar: Any = None  # tqdm's, while one shows

    def __init__(self, label: str) -> None:
        super().__init__(daemon=True)
        self.label = " ".join(label.split())[:40]
        self.latest: Progress | None = None
        self.began = self.search_began = time.monotonic()
        self.shares: list[tuple[float, float]] = []  # of this search, as `is_steady` takes them
        self.searches = 0  # that have come some way
        self.stopped = threading.Event()

    def update(self, progress: Progress) -> None:
        now, before = time.monotonic(), self.latest
        if before is None or not before.done or progress.done < before.done:
            self.search_began, self.shares = now, [(0, progress.done)]  # another search begins
            self.searches += bool(progress.done)
        elif (seconds := now - self.search_began) > 1.01 * self.shares[-1][0]:
            self.shares.append((seconds, progress.done))
        self.latest = progress

    def status(self) -> tuple[float | None, str]:
        """The share that is done, if that is known, and the words that follow it."""
        now, progress = time.monotonic(), self.latest
        so_far, seconds = f"{now - self.began:.0f} s so far", now - self.search_began
        if progress and progress.stage:
            return progress.done, f"{progress.stage}, {so_far}"
        if progress is None or progress.done >= 1 or not (progress.done or progress.found):
            return None, f"{'getting ready' if progress is None else 'working'}, {so_far}"
        left = time_left(progress, seconds) if is_steady(self.shares, seconds) else ""
        notes = (
            f"{progress.done:.0%}",
            "resumed" if progress.resumed else "",
            f"{progress.found:,} found",
            left + " in this search" * (self.searches > 1) if left else so_far,
        )
        return progress.done, ", ".join(filter(None, notes))

    def run(self) -> None:
        if os.environ.get("TILEFOLIO_PROGRESS") == "0":
            return
        if not sys.stderr.isatty():
            pause = FIRST_LINE_SECONDS
            while not self.stopped.wait(pause):
                say(f"{self.label}: {self.status()[1]}", sys.stderr)
                pause = min(2 * pause, 60)
        elif not self.stopped.wait(_FIRST_BAR_SECONDS):
            self._show_bar()

    def _show_bar(self) -> None:
        from tqdm import tqdm

        tqdm.set_lock(self.lock)  # its own is a semaphore, which an abrupt exit would leak
        with self.lock:
            bar = _Meter.bar = tqdm(
                desc=self.label, total=1, bar_format="{desc}", leave=False, dynamic_ncols=True
            )
        try:
            while not self.stopped.is_set():
                done, words = self.status()
                bar.n = done or 0
                bar.bar_format = "{desc}: " + "|{bar:20}| " * (done is not None) + words
                bar.refresh()
                self.stopped.wait(_REDRAW_SECONDS)
        finally:
            with self.lock:
                _Meter.bar = None
                bar.close()
