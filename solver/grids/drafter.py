"""The grid of equilateral triangles cut by their heights. Three cells make a drafter.

A drafter is half a triangle, with angles of 30°, 60° and 90°. Corners are typed as for kites.
"""

import functools

from tilefolio.common.yamlfile import node_of
from tilefolio.solver.grids.grid import PieceSet, Shape, plus
from tilefolio.solver.grids.kite import KiteGrid
from tilefolio.solver.grids.shapes import Pattern, orientations

# Two drafters as a triangle, a kite and a rectangle.
_BLOCKS = ("0,0 6,0 0,6", "0,3 6,0 3,6 0,6", "0,3 6,0 6,3 0,6")


@functools.cache
def _blocks() -> list[Pattern]:
    shapes = [GRID.read_piece(node_of(corners, GRID.name)) for corners in _BLOCKS]
    return [key for shape in shapes for key in orientations(GRID, shape, True)]


def is_polydude(shape: Shape) -> bool:
    """Wasserman's rule (OEIS A056843): the shape is a union of blocks, which may overlap."""
    blocks = (
        {plus(first, offset) for offset in offsets}
        for first in shape
        for kind, offsets in _blocks()
        if kind == GRID.kind(first)
    )
    return shape == set().union(*filter(shape.issuperset, blocks))


_DRAFTER = "0,0 3,0 0,6"

_SETS = {
    "monodrafters": PieceSet(1, {"drafter": _DRAFTER}),
    "didrafters": PieceSet(2),
    "tridrafters": PieceSet(3),
    "tetradrafters": PieceSet(4),
    "pentadrafters": PieceSet(5),
    "pentadudes": PieceSet(5, rule=is_polydude),
}

_STARTER = """\
# The corners [u, v] in order round the outline: u steps to the right, and v steps at 60° to that.
# The grid's triangles have sides of 6. A drafter is half of one, cut along any of its heights.
board: [[6, 0], [12, 0], [12, 6], [6, 12], [0, 12], [0, 6]]

# A piece set by name, part of one, or your own pieces by their corners.
pieces:
  - {set: didrafters, copies: 0-1}
  - {name: drafter, corners: [[0, 0], [3, 0], [0, 6]], copies: 2}
"""


class DrafterGrid(KiteGrid):
    name = "drafter"
    loose = True
    cell_name = "sixth-triangle"
    tile = ((0, 0), (0, 6), (-2, 6))
    unit = _DRAFTER
    rule = "Edges run along the sides and heights of triangles of side 6, such as [0, 6] to [3, 0]."
    sets = _SETS
    starter = _STARTER


GRID = DrafterGrid()
