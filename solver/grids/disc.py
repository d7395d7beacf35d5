"""The grid of touching discs, on which a piece is a disc with some of the gaps round it.

Discs and gaps are both cells, named by the positions of their centres (see sixfold.py). Their
corners are the points where two discs touch, at twice that scale.
"""

import itertools
import re
from collections.abc import Collection, Iterable, Sequence

from tilefolio.catalog.path import Contour, Edge, Point
from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids import borders, sixfold
from tilefolio.solver.grids.borders import Side, Vertex
from tilefolio.solver.grids.grid import Cell, Shape
from tilefolio.solver.grids.hex import HexGrid
from tilefolio.solver.grids.picture import Picture, Spot
from tilefolio.solver.grids.picturegrid import PictureGrid

_RADIUS = 0.5
_CORNERS = (
    ((-3, 1), (0, 2), (3, 1), (3, -1), (0, -2), (-3, -1)),  # a disc
    ((-2, 0), (1, 1), (1, -1)),  # a gap that points up
    ((-1, -1), (-1, 1), (2, 0)),  # a gap that points down
)

_STARTER = """\
# A picture with an o for each disc, in every second column, and alternate rows shifted by one.
# The six gaps round each disc belong to the board, those at the rim too.
board: |
  .o.o.
  o.o.o
  .o.o.

# Each piece is a disc and some of its six gaps: a 1 for each point, clockwise from the top.
pieces:
  - {name: A, points: "000011"}
  - {name: B, points: "000101"}
  - {name: C, points: "000111"}
  - {name: D, points: "001011"}
  - {name: E, points: "001111"}
  - {name: F, points: "010111"}
  - {name: G, points: "111111"}
"""


def _around(cell: Cell) -> list[Cell]:
    return [(cell[0] + y, cell[1] + x) for y, x in sixfold.AROUND]


class DiscGrid(PictureGrid):
    name = "disc"
    has_plain_cells = False
    turns = (sixfold.turned,)
    plain_cell = frozenset({(0, 0)})
    piece_key = "points"
    starter = _STARTER
    straight = False
    marks = "o"
    staggered = True

    def kind(self, cell: Cell) -> int:
        return cell[0] % 3

    def _discs(self, cells: Iterable[Cell]) -> list[Cell]:
        return sorted(cell for cell in cells if not self.kind(cell))

    def neighbours(self, cell: Cell) -> Iterable[Cell]:
        around = _around(cell)
        return [other for other in around if not other[0] % 3] if self.kind(cell) else around

    def corners(self, cell: Cell) -> Sequence[Vertex]:
        return [(2 * cell[0] + y, 2 * cell[1] + x) for y, x in _CORNERS[self.kind(cell)]]

    def point(self, vertex: Vertex) -> Point:
        return sixfold.to_point(vertex[0] / 2 + 3, vertex[1] / 2 + 1.5)

    def _arc(self, side: Side) -> Edge:
        """A side as a sixth of a disc's rim. It is clockwise if it follows that disc's corners."""
        (y, x), end = side
        clockwise = any(
            (y - start[0]) % 6 == 0
            and ((y - start[0]) // 3 + x - start[1]) % 4 == 0
            and end == (y - start[0] + to[0], x - start[1] + to[1])
            for start, to in borders.sides(_CORNERS[0])
        )
        return Edge(self.point(side[0]), self.point(end), _RADIUS, clockwise)

    def outline(self, cells: Collection[Cell]) -> tuple[Contour, ...]:
        return tuple(
            Contour(tuple(map(self._arc, borders.sides(loop))), closed=True)
            for loop in borders.loops(map(self.corners, cells))
        )

    def inner_lines(self, cells: Collection[Cell]) -> tuple[Contour, ...]:
        shared = borders.shared_sides(map(self.corners, cells))
        return tuple(Contour((self._arc(side),), closed=False) for side in shared)

    def label_spot(self, cells: Collection[Cell]) -> Point:
        discs = self._discs(cells) or sorted(cells)
        return self.centre(discs[len(discs) // 2])

    def measures(self, cells: Collection[Cell]) -> dict[str, int]:
        discs = len(self._discs(cells))
        return {"disc": discs, "point": len(cells) - discs}

    def text_position(self, cell: Cell) -> None:
        return None

    def spots(self, board: Shape) -> dict[Spot, Cell]:
        rows = frozenset((down // 3, across) for down, across in self._discs(board))
        return {spot: (3 * y, x) for spot, (y, x) in super().spots(rows).items()}

    def addresses(self, board: Shape) -> dict[Spot, Cell]:
        """A disc's row, and its place among the discs of that row."""
        rows = itertools.groupby(self._discs(board), key=lambda disc: disc[0])
        return {
            (row, place): disc
            for row, (_, discs) in enumerate(rows)
            for place, disc in enumerate(discs)
        }

    def _with_gaps(self, spots: Shape) -> Shape:
        discs = [(3 * row, column) for row, column in spots]
        return frozenset(discs).union(*map(_around, discs))

    def parallelogram(self, rows: int, columns: int) -> Shape:
        return self._with_gaps(HexGrid().parallelogram(rows, columns))

    def read_picture(self, picture: Picture) -> Shape:
        return self._with_gaps(HexGrid().read_picture(picture))

    def read_piece(self, node: Node) -> Shape:
        what = 'six digits, 1 for a point and 0 for none, clockwise from the top ("001011")'
        digits = re.sub(r"[\s,]", "", "".join(item.word(what) for item in node.items()))
        if not re.fullmatch("[01]{6}", digits):
            raise node.expected(what)
        points = [gap for gap, digit in zip(sixfold.AROUND, digits, strict=True) if digit == "1"]
        return frozenset([(0, 0), *points])

    def write_piece(self, cells: Shape) -> str:
        (disc,) = self._discs(cells)
        return "".join("01"[gap in cells] for gap in _around(disc))


GRID = DiscGrid()
