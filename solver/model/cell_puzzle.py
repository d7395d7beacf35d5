"""A puzzle on a grid of cells. Its methods import the search only when they need it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from tilefolio.catalog.path import Contour, format_path
from tilefolio.solver.grids.grid import Cell, Grid, Labels, Shape
from tilefolio.solver.model.puzzle import Fixed, Measures, PieceType, Puzzle
from tilefolio.solver.placements.cells.layers import Layers

if TYPE_CHECKING:
    from tilefolio.catalog.model import Catalog
    from tilefolio.solver.placements.cases import Case, Cases


@dataclass(frozen=True)
class CellPuzzle(Puzzle):
    """A puzzle whose board and pieces are sets of cells."""

    board: Shape
    pieces: tuple[PieceType[Shape], ...]
    fixed: tuple[Fixed[Shape], ...]
    grid: Grid
    labels: Labels = field(default_factory=dict)
    open_cells: tuple[Cell, ...] = ()  # of the tray, but not of the board: they stay uncovered

    @property
    def tray(self) -> Shape:
        return self.board.union(self.open_cells)

    def measures(self, shape: Shape) -> Measures:
        return self.grid.measures(shape)

    def obstacles(self) -> Iterator[str]:
        from tilefolio.solver.placements.cells.obstacles import obstacles

        return obstacles(self)

    def describe(self) -> "Catalog":
        from tilefolio.solver.placements.cells.cases import CellCases

        return CellCases(self, for_search=False).catalog([], complete=False)

    def cases(self, limit: int | None = None, explain: bool = False) -> Iterator["Cases"]:
        from tilefolio.solver.placements.cells.cases import CellCases

        yield CellCases(self, limit=limit)

    def case(self, name: str) -> "Case":
        return next(self.cases())[0]

    def outline(self) -> str:
        return format_path(Layers(self.grid, self.tray).drawn(self.grid.footprint, self.board))

    def refit_advice(self, area: int) -> str:
        return self.grid.refit_advice(self.board, area)

    @property
    def has_rulers(self) -> bool:
        spots = self.grid.spots(self.tray)
        return not (self.labels or self.grid.solid) and spots == self.grid.addresses(self.tray)

    def board_picture(self) -> list[str]:
        if not (self.labels and self.grid.picture(self.tray)):
            return self.grid.picture(self.board)
        shown = {cell: f"[{self.labels.get(cell, '')}]" for cell in self.open_cells}
        return [*self.grid.write_labelled(self.tray, {**self.labels, **shown})]

    def piece_picture(self, index: int) -> list[str]:
        typed = self.grid.write_piece(shape := self.pieces[index].shape)
        return typed.split("/") if isinstance(typed, str) else self.grid.picture(shape)

    def piece_outline(self, index: int) -> tuple[Contour, ...]:
        shape = self.pieces[index].shape
        shown = self.grid.solid or self.grid.text_position(min(shape))
        return () if shown else self.grid.outline(shape)
