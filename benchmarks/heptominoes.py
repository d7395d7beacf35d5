"""One solution of the heptominoes on one thread, with the board turned and the pieces shuffled."""

import threading
from collections.abc import Iterator
from contextlib import suppress

from benchmarks.common import CASES, check
from benchmarks.first import turned
from tilefolio.catalog import verify
from tilefolio.common import Cancelled, Context
from tilefolio.solver import load_puzzle, solve

SECONDS, TRIES = 20, 10


def measure() -> Iterator[tuple[str, str, str]]:
    solve(load_puzzle(CASES / "first/tenyo-600.yaml"), limit=1)  # compiles the kernel
    puzzle, solved = load_puzzle(CASES / "huge/heptominoes-3x11x23.yaml"), 0
    for seed in range(TRIES):
        context = Context()
        (clock := threading.Timer(SECONDS, context.cancel)).start()
        with suppress(Cancelled):
            catalog = solve(turned(puzzle, seed), limit=1, context=context)
            check("heptominoes", (len(catalog.solutions), list(verify(catalog).faults)), (1, []))
            solved += 1
        clock.cancel()
    yield f"a solution of the heptominoes within {SECONDS} s", f"{solved} of {TRIES}", "9 of 10"
