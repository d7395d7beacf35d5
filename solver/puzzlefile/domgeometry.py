"""Boards and pieces on the dom grid, which are polygons."""

import functools
import math
from collections.abc import Hashable, Sequence
from fractions import Fraction

from tilefolio.common.yamlnode import Node
from tilefolio.solver.grids import polygons
from tilefolio.solver.grids.corners import read_polygon, write_polygon
from tilefolio.solver.grids.picture import size_of
from tilefolio.solver.grids.piecesets import ONE_SIDED, NamedShape, didoms
from tilefolio.solver.grids.polygons import Polygon
from tilefolio.solver.placements.dom.convex import convex_forms
from tilefolio.solver.puzzlefile.geometry import Geometry

_STARTER = """\
# The corners [x, y] in order round the outline, with y up. A dom is the right triangle with legs
# of 1 and 2. Numbers are read exactly, so 2.4 is 12/5.
board: [[0, 0], [6, 0], [2.4, 4.8], [0, 3]]

# The didoms by name, or your own pieces, made of doms, by their corners.
pieces:
  - {set: didoms, only: [dart, domino, hook, kite, slant, spire]}
  - {set: didoms, only: [plank], copies: 2}
  - {name: gable, corners: [[0, 0], [4, 0], [2, 1]]}
"""


class DomGeometry(Geometry[Polygon]):
    name = "dom"
    piece_key = "corners"
    sets = ("didoms",)
    starter = _STARTER
    faces = staticmethod(functools.lru_cache(1024)(polygons.outlines))
    area = staticmethod(polygons.area)
    read_piece = staticmethod(read_polygon)
    write_board = write_piece = staticmethod(write_polygon)
    parts = staticmethod(lambda shape: [shape])

    def rim(self, shape: Polygon) -> frozenset[Hashable]:
        """The middle of each unit of each side. A hypotenuse counts as two."""
        middles = set()
        for (x, y), (u, v) in zip(shape, shape[1:] + shape[:1], strict=True):
            units = max(1, int(math.hypot(u - x, v - y) + 0.01))
            for share in (Fraction(2 * unit + 1, 2 * units) for unit in range(units)):
                middles.add((x + (u - x) * share, y + (v - y) * share))
        return frozenset(middles)

    @staticmethod
    def convex_boards(area: Fraction) -> list[Polygon]:
        forms = convex_forms(int(area)) if area.denominator == 1 else []
        return [tuple((Fraction(x), Fraction(y)) for x, y in corners) for corners in forms]

    def members(self, set_name: str) -> Sequence[NamedShape[Polygon]]:
        return didoms(set_name.startswith(ONE_SIDED))

    def read_board(self, node: Node) -> Polygon:
        if size := size_of(node):
            zero, (height, width) = Fraction(0), map(Fraction, size)
            return (zero, zero), (width, zero), (width, height), (zero, height)
        return read_polygon(node)
