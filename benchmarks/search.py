"""`count` beside xcover, on one thread, both compiled beforehand.

Our time runs from the puzzle's file to the counts. xcover's is the call alone, on a finished
problem whose symmetry is broken on the same piece as ours.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import xcover

from benchmarks.common import CASES, check, known_counts, timed
from tilefolio.solver import count, load_puzzle
from tilefolio.solver.placements.cells.arrays import TableArrays
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.search.symmetry import starts

RACES = {
    "yasumi-6x10": 25,
    "kwazy-quilt": 10,
    str(CASES / "hexiamonds-6x6.yaml"): 10,
    str(CASES / "one-sided-3x30.yaml"): 10,
    str(CASES / "pentominoes-and-square-8x8.yaml"): 10,
}
PUBLISHED = {"yasumi-6x10": (2339, 9356), "kwazy-quilt": (1797, 7188)}


def ours(source: str) -> tuple[int, int]:
    tally = count(load_puzzle(source))
    return tally.distinct, tally.total


def xcover_total(source: str, runs: int) -> tuple[float, int]:
    table = TableArrays(puzzle := load_puzzle(source))
    firsts = [start.rows[0] for start in starts(table_of(puzzle).case(), counting=True)]
    weights = {row: len({view.placements[row] for view in table.views}) for row in firsts}
    broken = table.piece[next(iter(weights))]
    rows = [row for row, piece in enumerate(table.piece) if piece != broken or row in weights]
    # xcover has no copies. A piece that has some gets no item: it fills what the others leave.
    options = [
        [int(cell) for cell in table.rows[row] if cell >= 0]
        + [len(table.cells) + int(table.piece[row])] * (table.copies[table.piece[row]] == (1, 1))
        for row in rows
    ]
    seconds, found = timed(runs, lambda: [list(cover) for cover in xcover.covers(options)])
    return seconds, sum(weights.get(rows[option], 0) for cover in found for option in cover)


def measure() -> Iterator[tuple[str, str, str]]:
    known = PUBLISHED | known_counts()
    list(xcover.covers([[0], [1]]))
    ours("yasumi-6x10")  # compiles the kernel
    for source, target in RACES.items():
        seconds, counts = timed(15, partial(ours, source))
        theirs, total = xcover_total(source, 3 if source in PUBLISHED else 1)
        check(source, counts, known[source])
        check(f"xcover on {source}", total, known[source][1])
        measured = f"{seconds:.3f} s against {theirs:.2f} s: {theirs / seconds:.0f} times"
        yield f"{Path(source).stem}, one thread, against xcover", measured, f"{target} times"
