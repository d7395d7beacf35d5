"""The kite-ring method: the dodecagon, the dom cases, and a slice of the census."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.common import check, known_counts, timed
from tilefolio.catalog.verification import verify
from tilefolio.solver import load_puzzle, solve
from tilefolio.solver.analysis.census import census


def measure() -> Iterator[tuple[str, str, str]]:
    seconds, catalog = timed(3, partial(solve, load_puzzle("didom-dodecagon"), 2))
    check("didom-dodecagon", (catalog.counts.distinct, catalog.counts.total), (98, 784))
    yield "didom-dodecagon, solved on two threads", f"{seconds:.2f} s", "3 s"
    for path, known in known_counts().items():
        if (name := Path(path).stem).startswith("dom-"):
            seconds, catalog = timed(1, partial(solve, load_puzzle(path), 2))
            check(name, (catalog.counts.distinct, catalog.counts.total), known)
            check(f"faults in {name}", verify(catalog).faults, ())
            yield f"{name}, solved on two threads", f"{seconds:.2f} s", ""
    seconds, pentagons = timed(1, partial(census, 2, corners=5))
    check("solvable pentagons", pentagons.by_corners(), {5: (94, 38)})
    yield "census of the 94 pentagons, on two threads", f"{seconds:.1f} s", ""
