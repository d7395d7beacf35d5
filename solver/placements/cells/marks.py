"""The rules of marks, for single placements and as rows and items of the table.

A mark on a cell or on the border only strikes out placements. An inner edge becomes one item for
each mark. The earlier of its two cells covers the item of the mark that it shows there, and the
later one those of all marks that its own doesn't meet. So two placements share an item just if
their edges don't match, and the kernels need to know nothing of marks.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.grids.grid import Cell, Shape, minus, plus
from tilefolio.solver.grids.marks import FaceKey, MarkedShape, Marking, Marks, faces
from tilefolio.solver.grids.shapes import pattern
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.cover import Rows, in_order


def faces_of(puzzle: CellPuzzle, piece: int) -> dict[FaceKey, MarkedShape]:
    own = puzzle.pieces[piece]
    return faces(puzzle.grid, own.shape, own.flip, own.turn, own.marking)


def ways_of(puzzle: CellPuzzle, laid: Fixed[Shape]) -> list[MarkedShape]:
    """The faces of its piece that have its cells, and its marks unless those are open."""
    if not laid.shape:
        return []
    own, first = pattern(puzzle.grid, laid.shape), min(laid.shape)
    fitting = (face for key, face in faces_of(puzzle, laid.piece).items() if key[0] == own)
    found = (MarkedShape(laid.shape, face.marks_at(first)) for face in fitting)
    return [face for face in found if laid.marks in (None, face.marks)]


def turned_over(puzzle: CellPuzzle, piece: int, face: MarkedShape) -> FaceKey:
    """The face that a flat piece shows after a flip from left to right."""
    grid, every = puzzle.grid, faces_of(puzzle, piece)
    assert grid.mirror
    key = face.moved(grid.mirror).key(grid)
    if puzzle.pieces[piece].marking.back is None:
        return key
    same_side = faces(grid, face.shape, False, True, Marking(face.marks))
    return min((own for own in every if own[0] == key[0]), key=same_side.__contains__)


def suits_board(puzzle: CellPuzzle, face: MarkedShape) -> bool:
    """Whether the board's marks allow the face where it lies."""
    shown = {(cell, beyond): name for cell, beyond, name in face.marks}
    return all(
        shown.get(mark[:2]) == mark.name
        if mark.on_edge
        else puzzle.rules.lies_on(shown.get(mark[:2], ""), mark.name)
        for mark in puzzle.marks
        if mark.cell in face.shape
    )


def edges_meet(puzzle: CellPuzzle, one: Marks, other: Marks) -> bool:
    """Whether the marks of two pieces that don't overlap agree wherever they touch."""
    facing = {(beyond, cell): name for cell, beyond, name in other}
    return all(puzzle.rules.meet(mark.name, facing.get(mark[:2], "")) for mark in one)


class MarkArrays:
    """The marks of a board whose `cells` are numbered. `rows` are one face's placements."""

    def __init__(self, puzzle: CellPuzzle, cells: Sequence[Cell]) -> None:
        self._puzzle, self._cells = puzzle, cells
        shown = (mark for piece in puzzle.pieces for mark in piece.marking.every)
        self.names = sorted({mark.name for mark in shown if mark.on_edge})
        self._allowed: dict[tuple[Cell, str], NDArray[np.bool_]] = {}

    @cached_property
    def _number(self) -> dict[Cell, int]:
        return {cell: index for index, cell in enumerate(self._cells)}

    @cached_property
    def _board(self) -> dict[Cell, NDArray[np.object_]]:
        """By the step from a cell to its side, or no step, each cell's mark there."""
        found: dict[Cell, NDArray[np.object_]] = {}
        for cell, beyond, name in self._puzzle.marks:
            if (step := minus(beyond, cell)) not in found:
                found[step] = np.full(len(self._cells), "", object)
            if cell in self._number:
                found[step][self._number[cell]] = name
        return found

    def _allowing(self, step: Cell, name: str) -> NDArray[np.bool_]:
        """Flags the cells that may have this mark on that side, or with no step on themselves."""
        if (step, name) not in self._allowed:
            grounds = (name,) if any(step) else self._puzzle.rules.grounds(name)
            self._allowed[step, name] = np.isin(self._board[step], ["", *grounds])
        return self._allowed[step, name]

    def suiting(self, face: MarkedShape, rows: Rows) -> Rows:
        """The placements that the board's marks allow."""
        if not self._puzzle.marks:
            return rows
        shown = {(cell, minus(beyond, cell)): name for cell, beyond, name in face.marks}
        for column, cell in enumerate(sorted(face.shape)):
            for step in self._board:
                own = shown.get((cell, step), "")
                if len(rows) and (own or any(step)):
                    rows = rows[self._allowing(step, own)[rows[:, column]]]
        return rows

    @cached_property
    def edges(self) -> dict[tuple[int, int], int]:
        """The number of each inner edge, by its two cells in order. Empty if no edge has a mark."""
        number, grid = self._number if self.names else {}, self._puzzle.grid
        pairs = (
            (index, number[other])
            for cell, index in number.items()
            for other in grid.neighbours(cell)
            if number.get(other, -1) > index
        )
        return {pair: edge for edge, pair in enumerate(pairs)}

    @property
    def count(self) -> int:
        """The number of the edges' items."""
        return len(self.edges) * len(self.names)

    def items(self, face: MarkedShape, rows: Rows) -> Rows:
        """The edges' items that each placement covers. They come after the cells."""
        columns, cells = list[Rows](), sorted(face.shape)
        for cell, beyond, name in sorted(mark for mark in face.marks if mark.on_edge):
            step, own = minus(beyond, cell), rows[:, cells.index(cell)].tolist()
            others = (self._number.get(plus(self._cells[index], step), -1) for index in own)
            pairs = ((min(pair), max(pair)) for pair in zip(own, others, strict=True))
            edge = np.array([self.edges.get(pair, -1) for pair in pairs], np.int32)
            first = len(self._cells) + edge * len(self.names)
            for index, other in enumerate(self.names):
                if other == name if cell < beyond else not self._puzzle.rules.meet(name, other):
                    columns.append(np.where(edge < 0, -1, first + index).astype(np.int32))
        return in_order(np.stack(columns, axis=1)) if columns else rows[:, :0]
