"""The placement table of a puzzle on a grid of cells."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import format_path, rounded
from tilefolio.solver.grids.grid import Cell, CellMap, Shape
from tilefolio.solver.grids.shapes import Pattern, orientations, pattern
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.cases import Case, Cases
from tilefolio.solver.placements.cells.arrays import TableArrays
from tilefolio.solver.placements.cells.cases import CellCases
from tilefolio.solver.placements.cells.layers import Layers
from tilefolio.solver.placements.cells.obstacles import obstacles
from tilefolio.solver.placements.table import (
    Listing,
    Orientation,
    PlacementTable,
    Row,
    pieces_placed,
)


@dataclass(frozen=True)
class CellTable(PlacementTable):
    """A piece may lie wherever the board has all its cells. The items are those cells."""

    puzzle: CellPuzzle

    def standard(self, shape: Iterable[Cell]) -> Shape:
        return frozenset(shape)

    def has_shape(self, laid: Fixed[Shape]) -> bool:
        grid, piece = self.puzzle.grid, self.puzzle.pieces[laid.piece]
        allowed = orientations(grid, piece.shape, piece.flip)
        return bool(laid.shape) and pattern(grid, laid.shape) in allowed

    def inside(self, laid: Fixed[Shape]) -> bool:
        return laid.shape <= self.puzzle.board

    def clash(self, one: Fixed[Shape], other: Fixed[Shape]) -> bool:
        return not one.shape.isdisjoint(other.shape)

    def listing(self, known: Iterable[Fixed[Shape]] = ()) -> Listing:
        puzzle = self.puzzle
        table, layers = TableArrays(replace(puzzle, fixed=())), Layers(puzzle.grid, puzzle.tray)
        shapes = self._shapes(table)
        number = {key: index for index, key in enumerate(shapes)}
        drawn = [
            self._orientation(piece, shape, number, layers) for piece, shape in shapes.values()
        ]
        anchors = [layers.centre(min(each.shape)) for each in drawn]
        centres = list(map(layers.centre, table.cells))
        own = np.array([number[key] for key in table.glyphs])[table.glyph]
        order, rows = np.argsort(own, kind="stable"), []
        for index, padded in zip(own[order].tolist(), table.rows[order].tolist(), strict=True):
            cells = [cell for cell in padded if cell >= 0]
            (x, y), (u, v) = centres[cells[0]], anchors[index]
            laid = Fixed(drawn[index].piece, frozenset(map(table.cells.__getitem__, cells)))
            rows.append(Row(laid, index, (rounded(x - u), rounded(y - v)), cells))
        fixed = set(puzzle.fixed)
        taken = [index for index, row in enumerate(rows) if row.laid in fixed]
        return Listing(drawn, rows, taken, len(table.cells))

    def _shapes(self, table: TableArrays) -> dict[Pattern, tuple[int, Shape]]:
        """Each orientation's piece and cells. A piece comes first as the file gives it."""
        shapes: dict[Pattern, tuple[int, Shape]] = {}
        for (key, shape), piece in zip(
            table.glyphs.items(), table.glyph_piece.tolist(), strict=True
        ):
            typed = self.puzzle.pieces[piece].shape
            shapes.setdefault(pattern(self.puzzle.grid, typed), (piece, typed))
            shapes.setdefault(key, (piece, shape))
        return shapes

    def _orientation(
        self, piece: int, shape: Shape, number: dict[Pattern, int], layers: Layers
    ) -> Orientation:
        grid = self.puzzle.grid

        def after(move: CellMap) -> int:
            return number[pattern(grid, frozenset(map(move, shape)))]

        mirror = grid.mirror if self.puzzle.pieces[piece].flip else None
        flip = mirror if grid.flips else grid.turns[-1]
        flipped = after(flip) if flip else None
        return Orientation(piece, shape, layers.outline(shape), after(grid.turns[0]), flipped)

    def laid_in(self, catalog: Catalog, indices: Iterable[int] | None = None) -> list[Fixed[Shape]]:
        cells = sorted(self.puzzle.board)
        return [
            Fixed(piece, frozenset(cells[cell] for cell in placed.cells))
            for piece, placed in pieces_placed(catalog, indices)
        ]

    def cases(self, limit: int | None = None, explain: bool = False) -> Iterator[Cases]:
        yield CellCases(self.puzzle, limit=limit)

    def case(self, name: str = "") -> Case:
        return CellCases(self.puzzle)[0]

    def obstacles(self) -> Iterator[str]:
        return obstacles(self.puzzle)

    def describe(self) -> Catalog:
        return CellCases(self.puzzle, for_search=False).catalog([], complete=False)

    def outline(self) -> str:
        grid = self.puzzle.grid
        return format_path(Layers(grid, self.puzzle.tray).drawn(grid.footprint, self.puzzle.board))
