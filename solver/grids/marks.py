"""Marks on cells and on their sides, and the faces that a marked piece can show."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

from tilefolio.solver.grids import borders
from tilefolio.solver.grids.borders import Side
from tilefolio.solver.grids.grid import Cell, CellMap, Grid, Shape, minus, plus
from tilefolio.solver.grids.shapes import Pattern, allowed_motions, orientations, pattern

EDGE_GRIDS = ("square", "hex", "triangle")  # those whose sides can have marks


class Mark(NamedTuple):
    """A mark on a cell, or on its side towards a neighbour. Motions move both cells."""

    cell: Cell
    beyond: Cell  # the neighbour across the marked side; for a mark on the cell, the cell itself
    name: str

    @property
    def on_edge(self) -> bool:
        return self.cell != self.beyond


Marks = frozenset[Mark]
NO_MARKS: Marks = frozenset()
FaceKey = tuple[Pattern, tuple[Mark, ...]]  # a face regardless of where it lies


def moved_marks(marks: Iterable[Mark], move: CellMap) -> Marks:
    return frozenset(Mark(move(cell), move(beyond), name) for cell, beyond, name in marks)


class MarkedShape(NamedTuple):
    """A shape with its marks. A *face* is one that a piece can show."""

    shape: Shape
    marks: Marks = NO_MARKS

    def moved(self, move: CellMap) -> "MarkedShape":
        return MarkedShape(frozenset(map(move, self.shape)), moved_marks(self.marks, move))

    def marks_at(self, first: Cell) -> Marks:
        """Its marks, once it is slid so that its first cell lies there."""
        if not self.marks:
            return NO_MARKS
        step = minus(first, min(self.shape))
        return moved_marks(self.marks, lambda cell: plus(cell, step))

    def key(self, grid: Grid) -> FaceKey:
        zero = (0,) * len(grid.origin)
        return pattern(grid, self.shape), tuple(sorted(self.marks_at(zero)))


class Marking(NamedTuple):
    """A piece's marks, on the cells of its shape."""

    front: Marks = NO_MARKS
    back: Marks | None = None  # as if seen through the piece; None if they are the front's

    @property
    def every(self) -> Marks:
        return self.front | (self.back or NO_MARKS)


UNMARKED = Marking()


@functools.lru_cache(1024)  # the members of a family each have a table, of the same pieces
def faces(
    grid: Grid, shape: Shape, flip: bool, turn: bool = True, marking: Marking = UNMARKED
) -> dict[FaceKey, MarkedShape]:
    """A sample of each way that a piece may lie, sorted by key. A back of its own comes last."""
    if turn and marking == UNMARKED:
        return {(key, ()): MarkedShape(own) for key, own in orientations(grid, shape, flip).items()}
    sides: list[dict[FaceKey, MarkedShape]] = [{}, {}]
    for motion in allowed_motions(grid, shape, flip) if turn else grid.motions[:1]:
        back = marking.back if motion.mirrored else None
        face = MarkedShape(shape, marking.front if back is None else back).moved(motion.move)
        sides[back is not None][face.key(grid)] = face
    return {key: side[key] for side in sides for key in sorted(side)}


def side_between(grid: Grid, cell: Cell, beyond: Cell) -> Side:
    """The side that two neighbours share, running clockwise round the first."""
    others = grid.corners(beyond)
    return next(s for s in borders.sides(grid.corners(cell)) if s[0] in others and s[1] in others)


@functools.lru_cache(1024)
def outer_sides(grid: Grid, shape: Shape) -> tuple[tuple[Cell, Cell], ...]:
    """Each side of the outline as its cell and the neighbour beyond, in the order of `edges`.

    That is clockwise from the leftmost of the highest corners, and then round each hole.
    """
    owners = {
        side_between(grid, cell, beyond): (cell, beyond)
        for cell in shape
        for beyond in grid.neighbours(cell)
        if beyond not in shape
    }
    loops = borders.loops(map(grid.corners, shape))
    return tuple(owners[side] for loop in loops for side in borders.sides(loop))
