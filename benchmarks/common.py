"""What the benchmarks share: the known counts, and clocks."""

import csv
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

CASES = Path(__file__).parent.parent / "tests" / "cases"
Value = TypeVar("Value")


def known_counts(folder: Path = CASES) -> dict[str, tuple[int, int]]:
    """(distinct, total) for the path of each case."""
    with (folder / "expected.tsv").open() as table:
        rows = csv.DictReader(table, delimiter="\t")
        return {str(folder / r["file"]): (int(r["distinct"]), int(r["total"])) for r in rows}


def check(what: str, found: object, expected: object) -> None:
    if found != expected:
        sys.exit(f"{what}: found {found}, expected {expected}")


class Median(float):
    """The median of several figures, which prints with their range: `0.42 (0.40–0.47)`."""

    def __new__(cls, figures: Sequence[float]) -> Self:
        return super().__new__(cls, statistics.median(figures))

    def __init__(self, figures: Sequence[float]) -> None:
        self.figures = figures

    def __format__(self, spec: str) -> str:
        spread = f" ({min(self.figures):{spec}}–{max(self.figures):{spec}})"
        return f"{float(self):{spec}}" + spread * (len(self.figures) > 1)


def timed(
    runs: int, work: Callable[[], Value], clock: Callable[[], float] = time.perf_counter
) -> tuple[Median, Value]:
    """The seconds and the result. For CPU seconds, pass `time.process_time`."""
    times = []
    for _ in range(runs):
        began = clock()
        result = work()
        times.append(clock() - began)
    return Median(times), result


class Ran(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float

    @property
    def usage(self) -> str:
        digits = 2 if self.seconds < 2 else 1
        return f"{self.seconds:.{digits}f} s, {self.megabytes:.0f} MB"


# A child's peak memory starts at its parent's, so a small process in between does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
status = subprocess.run(sys.argv[1:]).returncode
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - began, used.ru_maxrss, used.ru_utime + used.ru_stime)
sys.exit(status)
"""


def command(*words: str, runs: int = 1, **environment: str) -> Ran:
    """Run `tilefolio` as a user does, and measure its median times and its peak memory."""
    wall, peaks, outputs, cpu = zip(*(_once(words, environment) for _ in range(runs)), strict=True)
    return Ran(Median(wall), max(peaks), outputs[-1], Median(cpu))


def counted(case: str, jobs: int, runs: int = 1) -> Ran:
    """Run `count` on a case, such as "solids/bedlam-cube", and check its counts."""
    path = CASES / f"{case}.yaml"
    ran = command("count", str(path), "--json", f"--jobs={jobs}", runs=runs)
    known = known_counts(path.parent)[str(path)]
    check(case, tuple(json.loads(ran.output).values())[:3], (*known, True))
    return ran


def _once(words: Sequence[str], environment: dict[str, str]) -> Ran:
    ran = subprocess.run(
        [sys.executable, "-c", _MEASURE, Path(sys.executable).with_name("tilefolio"), *words],
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"TILEFOLIO_CHECKPOINTS": "", "TILEFOLIO_PROGRESS": "0"} | environment,
    )
    check(f"exit status of {' '.join(words)}", ran.returncode, 0)
    output, _, figures = ran.stdout.rstrip().rpartition("\n")
    seconds, peak, cpu = map(float, figures.split())
    return Ran(seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6, output, cpu)
