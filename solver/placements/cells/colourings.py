"""The colourings of a board that the classic proofs of impossibility use."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.grids.grid import Cell, Grid

_PERIODS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth"}

# Each pattern colours the cells that agree, up to the period, in these sums of their coordinates.
_PATTERNS: dict[str, dict[str, list[Cell]]] = {
    "square": {
        "every {} row": [(1, 0)],
        "every {} column": [(0, 1)],
        "every {} rising diagonal": [(1, 1)],
        "every {} falling diagonal": [(1, -1)],
        "every {0} cell of every {0} row": [(1, 0), (0, 1)],
    },
    "cube": {
        "every {} layer": [(1, 0, 0)],
        "every {} row of each layer": [(0, 1, 0)],
        "every {} column of each layer": [(0, 0, 1)],
        "every {} diagonal plane": [(1, 1, 1)],
    },
}


def chessboard(grid: Grid, cells: Sequence[Cell]) -> NDArray[np.bool_] | None:
    """Which cells are dark in a colouring in which neighbours differ, if there is one."""
    dark: dict[Cell, bool] = {}
    for part in grid.parts(frozenset(cells)):
        reached = [min(part)]
        dark[reached[0]] = True
        for cell in reached:
            for other in part.intersection(grid.neighbours(cell)):
                if other not in dark:
                    reached.append(other)
                if dark.setdefault(other, not dark[cell]) == dark[cell]:
                    return None
    return np.array([dark[cell] for cell in cells])


def stripes(
    grid: Grid, cells: Sequence[Cell], longest: int
) -> Iterator[tuple[str, NDArray[np.bool_]]]:
    """Patterns that repeat within `longest` cells: each in words, and which cells it colours."""
    for period in (period for period in _PERIODS if period <= longest):
        for words, sums in _PATTERNS.get(grid.name, {}).items():
            colours = np.array(cells) @ np.transpose(sums) % period @ period ** np.arange(len(sums))
            for colour in dict.fromkeys(colours.tolist()) if period < 4 or len(sums) == 1 else ():
                yield words.format(_PERIODS[period]), colours == colour
