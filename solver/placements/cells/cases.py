"""A puzzle on a grid of cells as its one case."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tilefolio.catalog.model import Catalog
from tilefolio.common.limits import FIRST_PLACEMENTS, PLACEMENTS
from tilefolio.solver.grids.grid import Shape
from tilefolio.solver.grids.marks import NO_MARKS
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.cases import Case, CaseResult, Cases, Coarse, counts_of
from tilefolio.solver.placements.cells.arrays import TableArrays, is_big_set, without_holes
from tilefolio.solver.placements.cells.catalog import catalog_of
from tilefolio.solver.placements.cells.coarse import Coarsening
from tilefolio.solver.placements.cells.numbering import numbered
from tilefolio.solver.placements.cover import stacked

MOST_BY_BEAM = 1000  # solutions
_MOST_COARSENED = 20_000  # placements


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
    def most_repeats(self) -> int:
        return 1 + len(self.table.partial_views) // self.views

    @property
    def identity(self) -> bytes:
        table = self.table
        arrays = table.items, table.piece, table.spare, *(view.placements for view in table.views)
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
            coarse=self._coarse,
        )

    def _coarse(self) -> Coarse | None:
        table = self.table
        if not table.marks.count or len(table.rows) > _MOST_COARSENED or table.puzzle.spare:
            return None
        coarsening = Coarsening(table.puzzle)
        if not (puzzle := coarsening.puzzle()):
            return None
        coarse = TableArrays(puzzle)
        every = map(coarse.laid, range(len(coarse.rows)))
        number = {(each.shape, each.marks): row for row, each in enumerate(every)}
        fine = map(table.laid, range(len(table.rows)))
        rows = [number[each.shape, coarsening.renamed(each.marks or NO_MARKS)] for each in fine]
        return Coarse(coarse.scanned_cover, np.array(rows, np.int32))

    def _laid(self, row: int) -> Fixed[Shape]:
        table = self.table
        if (hole := row - len(table.rows)) >= 0:
            return Fixed(len(table.copies), frozenset({table.cells[table.spare[hole]]}))
        return table.laid(row)

    def catalog(
        self, results: Sequence[CaseResult], complete: bool, all_views: bool = False
    ) -> Catalog:
        return self._catalog(results, complete, all_views, drawn=True)

    def undrawn(self, results: Sequence[CaseResult], complete: bool) -> Catalog:
        return self._catalog(results, complete, False, drawn=False)

    def _catalog(
        self, results: Sequence[CaseResult], complete: bool, all_views: bool, drawn: bool
    ) -> Catalog:
        found = results[0].solutions if results else stacked([])
        if self.table.puzzle.spare:
            found = without_holes(self.table, found)
        solutions = numbered(self.table, found, all_views)
        return catalog_of(self.table, solutions, counts_of(results), complete, all_views, drawn)
