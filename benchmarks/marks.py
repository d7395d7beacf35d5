"""Puzzles with marks, counted on one thread, from the file to the counts."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.common import check, timed
from tilefolio.solver import count, load_puzzle

# Each puzzle's counts, the runs to time, and the target.
PUZZLES = {
    "macmahon-squares": ((26_656, 106_624), 5, "3 s"),
    "macmahon-triangles": ((987_816, 11_853_792), 1, ""),
    "chequerboard": ((1, 2), 5, ""),
    "nine-cards": ((1, 4), 5, ""),
}


def counted(name: str) -> tuple[int, int]:
    tally = count(load_puzzle(name))
    return tally.distinct, tally.total


def measure() -> Iterator[tuple[str, str, str]]:
    counted("macmahon-squares")  # compiles the kernels
    for name, (known, runs, target) in PUZZLES.items():
        seconds, counts = timed(runs, partial(counted, name), time.process_time)
        check(name, counts, known)
        yield f"{name}, counted on one thread", f"{seconds:.2f} s", target
