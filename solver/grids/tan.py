"""The grid of squares cut by both diagonals. Two cells make a tan, the tangram's small triangle."""

from collections.abc import Sequence
from fractions import Fraction

from tilefolio.catalog.path import Point
from tilefolio.solver.grids.borders import Vertex
from tilefolio.solver.grids.cornergrid import CornerGrid
from tilefolio.solver.grids.grid import PieceSet
from tilefolio.solver.grids.polygons import Corner

_TANGRAM = {
    "large": "0,0 2,0 0,2",
    "medium": "0,0 2,0 1,1",
    "parallelogram": "0,0 1,0 2,1 1,1",
    "small": "0,0 1,0 0,1",
    "square": "0,0 1,0 1,1 0,1",
}

_SETS = {
    "tangram": PieceSet(None, _TANGRAM, twice=("large", "small")),
    "monotans": PieceSet(1, {"tan": _TANGRAM["small"]}),
    "ditans": PieceSet(2, {name: _TANGRAM[name] for name in ("medium", "parallelogram", "square")}),
    "tritans": PieceSet(3),
    "tetratans": PieceSet(4),
    "pentatans": PieceSet(5),
    "hexatans": PieceSet(6),
}

_STARTER = """\
# The corners [x, y] in order round the outline, with y up. A tan, the tangram's small triangle,
# has legs of 1. Edges run along the sides and diagonals of the unit squares.
board: [[0, 0], [3, 0], [3, 1], [2, 2], [1, 2], [0, 1]]

# A piece set by name, part of one, or your own pieces by their corners.
pieces:
  - {set: tangram, only: [parallelogram, small, small, square]}
  - {name: roof, corners: [[0, 0], [2, 0], [1, 1]], copies: 2}
"""


class TanGrid(CornerGrid):
    """Vertices are counted in half units."""

    name = "tan"
    loose = True
    cell_name = "quarter square"
    turns = (lambda cell: (cell[1], -cell[0]),)
    tile = ((0, 0), (0, 2), (1, 1))
    unit = _TANGRAM["small"]
    period = 2
    side = 1
    other_angle = 45
    rule = "Edges run along the sides and diagonals of unit squares."
    sets = _SETS
    starter = _STARTER

    def vertex(self, corner: Corner) -> Corner:
        return -2 * corner[1], 2 * corner[0]

    def corner(self, vertex: Sequence[int | Fraction]) -> Corner:
        return Fraction(vertex[1], 2), Fraction(-vertex[0], 2)

    def point(self, vertex: Vertex) -> Point:
        return vertex[1] / 2, vertex[0] / 2


GRID = TanGrid()
