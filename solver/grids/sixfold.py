"""What the hex, triangle and disc grids share: the lattice of equilateral triangles of side 1.

A position is (down, across) in steps of √3/6 and 1/2. The lattice's points are then
(3 * row, column) with row + column even, and the triangles' centres are whole numbers too.
"""

import math
from collections.abc import Collection, Mapping

from tilefolio.catalog.path import Point
from tilefolio.solver.grids.grid import Cell, Shape
from tilefolio.solver.grids.picture import Picture, Spot, corner

# From a lattice point to the centres of the six triangles round it, clockwise from the top.
AROUND = ((-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1))


def to_point(down: float, across: float) -> Point:
    return across / 2, down * math.sqrt(3) / 6


def turned(position: Cell) -> Cell:
    """A sixth of a turn clockwise."""
    down, across = position
    return (3 * across + down) // 2, (across - down) // 2


def near_origin(spots: Collection[Spot], parity: int = 0) -> Shape:
    """The spots slid to the top left, so that those of this parity get an even row + column."""
    top, left = corner(spots)
    left -= (parity - top - left) % 2
    return frozenset((row - top, column - left) for row, column in spots)


def in_step(picture: Picture, parities: Mapping[Spot, int], advice: str) -> Shape:
    """The spots slid so that row + column is even for all. Raises if a row is out of step."""
    usual = int(2 * sum(parities.values()) > len(parities))
    for spot, parity in parities.items():
        if parity != usual:
            cause = f"row {spot[0] + 1} of '{picture.node.key}' is out of step. {advice}"
            raise picture.row(spot).error(cause)
    return near_origin(parities, usual)
