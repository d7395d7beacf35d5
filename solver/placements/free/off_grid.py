"""The shapes of a grid as polygons that may leave it."""

import functools
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from tilefolio.solver.grids import borders
from tilefolio.solver.grids.free.regions import Region, Spot, edges_of, piece_of, region_of
from tilefolio.solver.grids.free.surds import Surd, sqrt, surd
from tilefolio.solver.grids.grid import Grid, Shape
from tilefolio.solver.grids.polygons import Polygon
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.model.puzzle import Fixed, PieceType, Puzzle


def polygon_region(polygon: Polygon) -> Region:
    return piece_of([(surd(x), surd(y)) for x, y in polygon])


def _root(number: float) -> Surd:
    """The exact form of a number whose square is a simple fraction."""
    return sqrt(Fraction(number * number).limit_denominator(1000)) * (1 if number > 0 else -1)


@functools.cache
def _axes(grid: Grid) -> list[Spot]:
    """How far one step of each of a vertex's two numbers goes, with y up."""
    x, y = grid.point((0, 0))
    return [(_root(u - x), _root(y - v)) for u, v in map(grid.point, ((1, 0), (0, 1)))]


def cells_region(grid: Grid, cells: Shape) -> Region:
    """For a flat grid with straight edges."""
    (a, b), (c, d) = _axes(grid)
    loops = (borders.true_corners(loop)[::-1] for loop in borders.loops(map(grid.corners, cells)))
    return region_of(edges_of([(a * m + c * n, b * m + d * n) for m, n in loop] for loop in loops))


def off_grid(puzzle: Puzzle) -> FreePuzzle | None:
    """The puzzle with pieces that may lie anywhere, if it can be stated so."""
    exact: Callable[[Any], Region] = polygon_region
    if isinstance(puzzle, CellPuzzle):
        if puzzle.spare or puzzle.grid.solid or not puzzle.grid.straight:
            return None
        if puzzle.marks or any(each.marking.every or not each.turn for each in puzzle.pieces):
            return None
        exact = functools.partial(cells_region, puzzle.grid)
    pieces = tuple(
        PieceType(each.name, each.letter, exact(each.shape), each.fewest, each.most, each.flip)
        for each in puzzle.pieces
    )
    if any(piece.shape[1:] for piece in pieces):
        return None
    fixed = tuple(Fixed(each.piece, exact(each.shape)) for each in puzzle.fixed)
    common = puzzle.name, puzzle.title, puzzle.source, puzzle.origin, puzzle.definition
    return FreePuzzle(*common, exact(puzzle.board), pieces, fixed)
