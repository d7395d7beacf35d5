"""The placement table of a puzzle on a grid of cells."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import format_path, rounded
from tilefolio.solver.grids.grid import Cell, CellMap, Shape
from tilefolio.solver.grids.marks import NO_MARKS, FaceKey, MarkedShape
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.cases import Case, Cases
from tilefolio.solver.placements.cells.arrays import TableArrays
from tilefolio.solver.placements.cells.cases import CellCases
from tilefolio.solver.placements.cells.layers import Layers
from tilefolio.solver.placements.cells.mark_records import marks_laid
from tilefolio.solver.placements.cells.marks import edges_meet, suits_board, turned_over, ways_of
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
    """A piece may lie wherever the board has all its cells, and its marks allow it."""

    puzzle: CellPuzzle

    def standard(self, shape: Iterable[Cell]) -> Shape:
        return frozenset(shape)

    def has_shape(self, laid: Fixed[Shape]) -> bool:
        return bool(ways_of(self.puzzle, laid))

    def ways(self, laid: Fixed[Shape]) -> list[Fixed[Shape]]:
        return [Fixed(laid.piece, *face) for face in ways_of(self.puzzle, laid)]

    def _faces(self, laid: Fixed[Shape]) -> list[MarkedShape]:
        """Those that the board's marks allow."""
        faces = (
            ways_of(self.puzzle, laid)
            if laid.marks is None
            else [MarkedShape(laid.shape, laid.marks)]
        )
        return [face for face in faces if suits_board(self.puzzle, face)]

    def inside(self, laid: Fixed[Shape]) -> bool:
        return laid.shape <= self.puzzle.board and bool(self._faces(laid))

    def clash(self, one: Fixed[Shape], other: Fixed[Shape]) -> bool:
        return not one.shape.isdisjoint(other.shape) or bool(self.breach(one, other))

    def breach(self, *laid: Fixed[Shape]) -> str | None:
        one, *others = laid
        if not others:
            on_board = one.shape <= self.puzzle.board
            return "doesn't match the board's marks" if on_board and not self._faces(one) else None
        [other] = others
        if NO_MARKS in (one.marks, other.marks) or not one.shape.isdisjoint(other.shape):
            return None
        pairs = itertools.product(self._faces(one), self._faces(other))
        meet = any(edges_meet(self.puzzle, this.marks, that.marks) for this, that in pairs)
        return None if meet else "has an edge that doesn't match"

    def listing(self, known: Iterable[Fixed[Shape]] = ()) -> Listing:
        puzzle = self.puzzle
        table, layers = TableArrays(replace(puzzle, fixed=())), Layers(puzzle.grid, puzzle.tray)
        shapes = self._shapes(table)
        number = {key: index for index, key in enumerate(shapes)}
        drawn = [self._orientation(piece, face, number, layers) for piece, face in shapes.values()]
        anchors = [layers.centre(min(each.shape)) for each in drawn]
        centres = list(map(layers.centre, table.cells))
        own = np.array([number[key] for key in table.glyphs])[table.glyph]
        order, rows = np.argsort(own, kind="stable"), []
        covered = table.items[order].tolist()
        for row, index, items in zip(order.tolist(), own[order].tolist(), covered, strict=True):
            (x, y), (u, v) = centres[items[0]], anchors[index]
            at = rounded(x - u), rounded(y - v)
            rows.append(Row(table.laid(row), index, at, [item for item in items if item >= 0]))
        fixed = set(puzzle.fixed)
        taken = [index for index, row in enumerate(rows) if row.laid in fixed]
        return Listing(drawn, rows, taken, len(table.cells) + table.marks.count)

    def _shapes(self, table: TableArrays) -> dict[FaceKey, tuple[int, MarkedShape]]:
        """Each orientation's piece and face. A piece comes first as the file gives it."""
        shapes: dict[FaceKey, tuple[int, MarkedShape]] = {}
        for (key, face), piece in zip(
            table.glyphs.items(), table.glyph_piece.tolist(), strict=True
        ):
            typed = MarkedShape(
                self.puzzle.pieces[piece].shape, self.puzzle.pieces[piece].marking.front
            )
            shapes.setdefault(typed.key(self.puzzle.grid), (piece, typed))
            shapes.setdefault(key, (piece, face))
        return shapes

    def _orientation(
        self, piece: int, face: MarkedShape, number: dict[FaceKey, int], layers: Layers
    ) -> Orientation:
        grid, own = self.puzzle.grid, self.puzzle.pieces[piece]

        def after(move: CellMap) -> int:
            return number[(face.moved(move) if own.turn else face).key(grid)]

        flipped = None
        if not grid.flips:
            flipped = after(grid.turns[-1])
        elif own.flip and grid.mirror:
            flipped = number[turned_over(self.puzzle, piece, face)]
        outline = layers.outline(face.shape)
        return Orientation(piece, face.shape, outline, after(grid.turns[0]), flipped, face.marks)

    def laid_in(self, catalog: Catalog, indices: Iterable[int] | None = None) -> list[Fixed[Shape]]:
        cells, grid = sorted(self.puzzle.board), self.puzzle.grid
        return [
            Fixed(
                piece,
                frozenset(cells[cell] for cell in placed.cells),
                marks_laid(grid, catalog.glyphs[placed.glyph], cells[min(placed.cells)]),
            )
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
