"""A puzzle on a grid of cells as its one case."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tilefolio.catalog.model import Catalog
from tilefolio.common.limits import FIRST_PLACEMENTS, PLACEMENTS
from tilefolio.solver.grids.grid import Shape
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.cases import Case, CaseResult, Cases, counts_of
from tilefolio.solver.placements.cells.arrays import TableArrays, is_big_set, without_holes
from tilefolio.solver.placements.cells.catalog import catalog_of
from tilefolio.solver.placements.cells.numbering import numbered
from tilefolio.solver.placements.cover import stacked

MOST_BY_BEAM = 1000  # solutions


class CellCases(Cases):
    """The one case. Its rows are the placements, without those that clash with fixed pieces."""

    numbers, is_last = range(1), True

    def __init__(
        self, puzzle: CellPuzzle, for_search: bool = True, limit: int | None = None
    ) -> None:
        """`limit` is the most solutions that are wanted."""
        self._limit, self.by_beam = (
            limit,
            bool(limit and limit <= MOST_BY_BEAM and is_big_set(puzzle)),
        )
        self.table = TableArrays(
            puzzle, for_search, FIRST_PLACEMENTS if self.by_beam else PLACEMENTS
        )
        self.views, self.mirrorable = len(self.table.views), self.table.mirrorable

    def __reduce__(self) -> tuple[Any, ...]:
        return CellCases, (self.table.puzzle, True, self._limit)

    @property
    def identity(self) -> bytes:
        table = self.table
        arrays = table.rows, table.piece, table.spare, *(view.placements for view in table.views)
        sizes = repr((len(table.cells), table.rows.shape, table.cover.copies)).encode()
        return sizes + b"".join(array.astype("<i4").tobytes() for array in arrays)

    def __getitem__(self, number: int) -> Case:
        table, symmetries = self.table, []
        for view in table.views[1:]:
            holes = len(table.rows) + np.searchsorted(table.spare, view.cells[table.spare])
            symmetries.append(np.append(view.placements, holes).astype(np.int32))
        return Case(
            "",
            table.scanned_cover,
            self._laid,
            symmetries,
            orders=table.other_scans,
            endings=table.endings,
        )

    def _laid(self, row: int) -> Fixed[Shape]:
        table = self.table
        if (hole := row - len(table.rows)) >= 0:
            return Fixed(len(table.copies), frozenset({table.cells[table.spare[hole]]}))
        cells = frozenset(table.cells[cell] for cell in table.rows[row].tolist() if cell >= 0)
        return Fixed(int(table.piece[row]), cells)

    def catalog(
        self, results: Sequence[CaseResult], complete: bool, all_views: bool = False
    ) -> Catalog:
        found = results[0].solutions if results else stacked([])
        if self.table.puzzle.spare:
            found = without_holes(self.table, found)
        solutions = numbered(self.table, found, all_views)
        return catalog_of(self.table, solutions, counts_of(results), complete, all_views)
