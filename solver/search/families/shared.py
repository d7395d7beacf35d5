"""One case for all the members that share a board, whose solutions the enumerator groups.

Each list of open cells becomes a piece, a hole, that covers one of them. A solution's *key* is a
hash of its holes or, in a family of pieces, of the pieces that it uses.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tilefolio.common.limits import MEMBERS
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.placements.cases import Case
from tilefolio.solver.placements.cells.arrays import with_holes
from tilefolio.solver.placements.cells.cases import CellCases
from tilefolio.solver.search.classes import row_keys
from tilefolio.solver.search.groups import KeyGrouping


class SharedCases(CellCases):
    """The whole board as one case. `keep` is the most solutions to hold of each key.

    `sweep` picks one of the table's scans, in place of the one that suits the whole board.
    A `classed` search of pieces also tells how many solutions of each key are distinct.
    """

    def __init__(
        self,
        puzzle: CellPuzzle,
        lists: Sequence[Sequence[Cell]],
        keep: int,
        sweep: int | None = None,
        classed: bool = False,
    ) -> None:
        super().__init__(puzzle)
        self._sweep, self._classed = sweep, classed
        if sweep is not None:
            self.table.scan = self.table.scans[sweep]
        table, self.lists, self.keep, self.views = self.table, lists, keep, 1
        cover, self.holes = table.cover, dict[tuple[int, Cell], int]()
        for index, cells in enumerate(lists):
            self.holes |= {(index, cell): len(cover.rows) + n for n, cell in enumerate(cells)}
            cover = with_holes(cover, table.numbers(cells), (1, 1))
        self.cover = table.scanned(cover)
        noise = row_keys(len(cover.rows))
        keys = (noise if lists else noise[np.append(cover.pieces, -1)]).copy()
        keys[slice(len(table.rows)) if lists else slice(len(table.rows), None)] = 0
        images = None
        if classed:
            # A hole's image is padding, since the pieces say where the holes are.
            views = [view.placements for view in (*table.views, *table.partial_views)]
            images = np.pad(views, [(0, 0), (0, len(keys) - len(table.rows))], constant_values=-1)
        self.grouping = KeyGrouping(keys, keep, puzzle.origin, None if lists else MEMBERS, images)

    def __reduce__(self) -> tuple[Any, ...]:
        return SharedCases, (self.table.puzzle, self.lists, self.keep, self._sweep, self._classed)

    @property
    def identity(self) -> bytes:
        sweep = () if self._sweep is None else (self._sweep,)
        name = "classed" if self._classed else "shared"
        return super().identity + repr((name, self.lists, self.keep, *sweep)).encode()

    def __getitem__(self, number: int) -> Case:
        return Case("", self.cover, self._laid)

    def hole_rows(self, cells: Sequence[Cell]) -> list[int]:
        """The rows that leave open one cell of each list."""
        return [self.holes[choice] for choice in enumerate(cells)]
