"""An exact key for an arrangement of shapes, which turning, mirroring and sliding don't change."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from tilefolio.solver.grids.free.regions import edges_of
from tilefolio.solver.grids.grid import Cell, CellMap, Grid, minus
from tilefolio.solver.grids.marks import MarkedShape
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.polygons import standard_polygon

Groups = Sequence[Sequence[Any]]  # lists of shapes, in each of which the order doesn't matter


def congruence_key(puzzle: Puzzle, groups: Groups) -> Hashable:
    """Equal for two puzzles exactly if one motion maps the board, and each group, onto the other's.

    Polygons must be in their table's standard form. A shape of cells may be a `MarkedShape`.
    """
    if isinstance(puzzle, CellPuzzle):
        board = MarkedShape(
            puzzle.board, frozenset(m for m in puzzle.marks if m.cell in puzzle.board)
        )
        faces = [
            [own if isinstance(own, MarkedShape) else MarkedShape(own) for own in group]
            for group in groups
        ]
        return puzzle.grid.name, min(_cell_views(puzzle.grid, [[board], *faces]))
    if isinstance(puzzle, FreePuzzle):
        loops = [[shape[0] for shape in group] for group in groups]
        return frozenset(_polygon_views([puzzle.board, *loops]))
    return frozenset(_polygon_views([[standard_polygon(puzzle.board)], *groups]))


def _cell_views(grid: Grid, groups: Sequence[Sequence[MarkedShape]]) -> Iterator[tuple[Any, ...]]:
    """The groups under each motion, with the board's first cell slid to the origin."""
    for motion in grid.motions:
        first = min(map(motion.move, groups[0][0].shape))

        def move(cell: Cell, turn: CellMap = motion.move, first: Cell = first) -> Cell:
            return minus(turn(cell), first)

        moved = (
            [tuple(tuple(sorted(part)) for part in own.moved(move)) for own in g] for g in groups
        )
        yield grid.kind(first), *(tuple(sorted(group)) for group in moved)


def _polygon_views(groups: Groups) -> Iterator[Hashable]:
    """The groups in coordinates along and across each side of the board, from each of its ends."""
    for start, end in edges_of(groups[0]):
        for frame in (start, end, 1), (end, start, -1):
            yield tuple(frozenset(_sides(own, *frame) for own in group) for group in groups)


def _sides(polygon: Any, start: Any, end: Any, hand: int) -> Hashable:
    """Lengths come out times that of the side, so that no square root is taken."""
    right, up = end[0] - start[0], end[1] - start[1]
    arms = [(x - start[0], y - start[1]) for x, y in polygon]
    corners = [(right * x + up * y, hand * (right * y - up * x)) for x, y in arms]
    return frozenset(map(frozenset, zip(corners, corners[1:] + corners[:1], strict=True)))
