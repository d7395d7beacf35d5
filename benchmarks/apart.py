"""Counting and taking apart, from the puzzle's file to its level, on one thread.

The targets are the CPU seconds of BurrTools' whole command, on a machine where xcover takes 2.8 s
for 6x10. Its own examples are other people's designs, so they are not in this repository: set
BURRTOOLS_EXAMPLES to a folder that holds them.
"""

import csv
import os
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.common import CASES, check, timed
from tilefolio.solver import count, load_puzzle

# Assemblies, those that come apart, the moves to the first split, and the target
EXAMPLES = {
    "PelikanBurr": (12, 1, 98, "0.67 s"),
    "CubeInCage": (96, 1, 4, "0.05 s"),
    "lohe.key-trap": (68, 1, 26, ""),
}


def analysed(source: str) -> tuple[int, int | None, int]:
    tally = count(load_puzzle(source), apart=True)
    return tally.distinct, tally.apart, int((tally.level or "0").split(".")[0])


def measure() -> Iterator[tuple[str, str, str]]:
    known = {"burr-notchable": (588, 179, 1, "15.7 s")}
    with (CASES / "apart/expected.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            figures = int(row["distinct"]), int(row["apart"]), int(row["level"])
            known[str(CASES / "apart" / row["file"])] = (*figures, "")
    folder = os.environ.get("BURRTOOLS_EXAMPLES")
    for name, expected in EXAMPLES.items():
        if folder and (path := Path(folder, f"{name}.xmpuzzle")).exists():
            known[str(path)] = expected
        else:
            yield f"{name}, taken apart", "not run: set BURRTOOLS_EXAMPLES", expected[3]
    analysed("burr-level-5")  # compiles the kernels
    for source, (*figures_known, target) in known.items():
        seconds, found = timed(3, partial(analysed, source), time.process_time)
        check(source, list(found), figures_known)
        work = f"{Path(source).stem}: {found[1]} of {found[0]} come apart, level {found[2]}"
        yield work, f"{seconds:.3f} s", target
