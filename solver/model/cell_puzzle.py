"""A puzzle on a grid of cells."""

from dataclasses import dataclass, field

from tilefolio.solver.grids.grid import Cell, Grid, Labels, Shape
from tilefolio.solver.grids.marks import NO_MARKS, Marks
from tilefolio.solver.model.marks import MarkRules
from tilefolio.solver.model.puzzle import Fixed, Measures, PieceType, Puzzle


@dataclass(frozen=True)
class CellPuzzle(Puzzle):
    """A puzzle whose board and pieces are sets of cells, flat or solid."""

    board: Shape
    pieces: tuple[PieceType[Shape], ...]
    fixed: tuple[Fixed[Shape], ...]
    grid: Grid
    labels: Labels = field(default_factory=dict)
    open_cells: tuple[Cell, ...] = ()  # of the tray, but not of the board: they stay uncovered
    marks: Marks = NO_MARKS  # of the tray's cells, and what its outer edges must show
    rules: MarkRules = field(default_factory=MarkRules)

    @property
    def tray(self) -> Shape:
        """The board together with its open cells."""
        return self.board.union(self.open_cells)

    @property
    def has_loose_grid(self) -> bool:
        return self.grid.loose

    def measures(self, shape: Shape) -> Measures:
        return self.grid.measures(shape)
