"""The grid of equilateral triangles cut into three kites each, whose pieces are polykites.

Corners are typed as [u, v]: steps along two sides of a triangle of side 6, which are 60° apart.
"""

import math
from collections.abc import Sequence
from fractions import Fraction

from tilefolio.catalog.path import Point
from tilefolio.solver.grids.borders import Vertex
from tilefolio.solver.grids.cornergrid import CornerGrid
from tilefolio.solver.grids.grid import PieceSet
from tilefolio.solver.grids.polygons import Corner

_KITE = "0,0 3,0 2,2 0,3"
# After Smith, Myers, Kaplan and Goodman-Strauss, "An aperiodic monotile" (2023).
_HAT = "6,6 6,3 8,2 10,4 9,6 12,6 12,9 10,10 9,9 6,12 3,12 4,10 3,9"

_SETS = {
    "monokites": PieceSet(1, {"kite": _KITE}),
    "dikites": PieceSet(2),
    "trikites": PieceSet(3),
    "tetrakites": PieceSet(4),
    "pentakites": PieceSet(5),
    "hexakites": PieceSet(6),
    "hat": PieceSet(None, {"hat": _HAT}),
}

_STARTER = """\
# The corners [u, v] in order round the outline: u steps to the right, and v steps at 60° to that.
# The grid's triangles have sides of 6, and each is three kites that meet at its centre.
board: [[0, 0], [12, 0], [6, 6], [0, 6]]

# A piece set by name, part of one, or your own pieces by their corners.
pieces:
  - {set: dikites, copies: any}
  - {name: kite, corners: [[0, 0], [3, 0], [2, 2], [0, 3]]}
"""


class KiteGrid(CornerGrid):
    """A vertex is (-v, 2u + v). The catalog's unit is half a triangle's side."""

    name = "kite"
    cell_name = "kite"
    turns = (lambda cell: ((cell[1] + cell[0]) // 2, (cell[1] - 3 * cell[0]) // 2),)
    tile: Sequence[Vertex] = ((0, 0), (0, 6), (-2, 6), (-3, 3))
    unit = _KITE
    period = 12
    side = 6
    slides = ((0, 0), (6, 6))
    other_angle = 30
    oblique = True
    rule = (
        "Edges run along the sides of triangles of side 6, "
        "or from the middle of a side to the centre, as from [3, 0] to [2, 2]."
    )
    sets = _SETS
    starter = _STARTER

    def vertex(self, corner: Corner) -> Corner:
        return -corner[1], 2 * corner[0] + corner[1]

    def corner(self, vertex: Sequence[int | Fraction]) -> Corner:
        return Fraction(vertex[1] + vertex[0], 2), Fraction(-vertex[0])

    def point(self, vertex: Vertex) -> Point:
        return vertex[1] / 6, vertex[0] * math.sqrt(3) / 6


GRID = KiteGrid()
