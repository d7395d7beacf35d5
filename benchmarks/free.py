"""Polygons on no grid: the Stomachion, tangram figures, and the dom cases without their grid."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.common import CASES, check, known_counts, timed
from tilefolio.catalog.model import Counts
from tilefolio.solver import load_puzzle, parse_puzzle, solve
from tilefolio.solver.grids.free import regions
from tilefolio.solver.placements.free import catalog, poses

_DOM_CASES = ("one-ring", "chain", "crossing-chains", "square", "two-rings")


def _solved(text: str) -> Counts:
    """Read and solved with nothing remembered from the run before."""
    for module in (regions, poses, catalog):
        for function in vars(module).values():
            if hasattr(function, "cache_clear"):
                function.cache_clear()
    return solve(parse_puzzle(text)).counts


def measure() -> Iterator[tuple[str, str, str]]:
    solve(load_puzzle("t-puzzle"))  # start-up
    for path, known in known_counts(CASES / "free").items():
        name, work = Path(path).stem, partial(_solved, Path(path).read_text())
        seconds, counts = timed(5, work, time.process_time)
        check(name, (counts.distinct, counts.total), known)
        target = "2 s" if name == "stomachion" else "0.05 s"
        yield f"{name}, read and solved on one thread", f"{seconds:.3f} s", target
    for name in _DOM_CASES:
        path = str(CASES / f"dom-{name}.yaml")
        text = Path(path).read_text().replace("grid: dom", "grid: free")
        seconds, counts = timed(1, partial(_solved, text), time.process_time)
        check(f"dom-{name} on no grid", (counts.distinct, counts.total), known_counts()[path])
        yield f"dom-{name} on no grid, on one thread", f"{seconds:.2f} s", ""
