"""An exact key for an arrangement of shapes, which turning, mirroring and sliding don't change."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from tilefolio.solver.grids.free.regions import edges_of
from tilefolio.solver.grids.grid import Grid, Shape, minus
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.free_puzzle import FreePuzzle
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.polygons import standard_polygon

Groups = Sequence[Sequence[Any]]  # lists of shapes, in each of which the order doesn't matter


def congruence_key(puzzle: Puzzle, groups: Groups) -> Hashable:
    """Equal for two puzzles exactly if one motion maps the board, and each group, onto the other's.

    Polygons must be in their table's standard form.
    """
    if isinstance(puzzle, CellPuzzle):
        return puzzle.grid.name, min(_cell_views(puzzle.grid, [[puzzle.board], *groups]))
    if isinstance(puzzle, FreePuzzle):
        loops = [[shape[0] for shape in group] for group in groups]
        return frozenset(_polygon_views([puzzle.board, *loops]))
    return frozenset(_polygon_views([[standard_polygon(puzzle.board)], *groups]))


def _cell_views(grid: Grid, groups: Sequence[Sequence[Shape]]) -> Iterator[tuple[Any, ...]]:
    """The groups under each motion, with the board's first cell slid to the origin."""
    for motion in grid.motions:
        images = {cell: motion.move(cell) for cell in groups[0][0]}
        first = min(images.values())
        slid = {cell: minus(image, first) for cell, image in images.items()}
        shapes = (sorted(tuple(sorted(map(slid.__getitem__, own))) for own in g) for g in groups)
        yield grid.kind(first), *map(tuple, shapes)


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
