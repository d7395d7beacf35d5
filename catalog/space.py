"""The cells of a solid as points in space, and the ways in which its pieces slide."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.disassembly import Vector
from tilefolio.catalog.model import Catalog

# For each solid grid, how far one column, one row and one layer go, where neighbours are 1 apart.
STEPS = {"cube": (1, 1, 1), "ball": (0.5, 0.5, math.sqrt(0.5))}


class Slides(NamedTuple):
    """How the pieces of a solid grid can slide."""

    # In the order that suits a builder: up first, then the front and the sides, down last.
    directions: tuple[Vector, ...]
    partway: bool  # they can also stop after whole steps, while still caught in each other


UP = (1, 0, 0)
CUBE_DIRECTIONS = (UP, (0, 1, 0), (0, 0, 1), (0, 0, -1), (0, -1, 0), (-1, 0, 0))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))
# Towards the twelve balls that touch a ball, and the six that are next nearest.
_BALL_DIRECTIONS = (
    (2, 0, 0),
    *((1, y, x) for y, x in _CORNERS),
    *((0, 2 * y, 2 * x) for _, y, x in CUBE_DIRECTIONS[1:5]),
    *((0, 2 * y, 2 * x) for y, x in _CORNERS),
    *((-1, y, x) for y, x in _CORNERS),
    (-2, 0, 0),
)
_SLIDES = {"cube": Slides(CUBE_DIRECTIONS, True), "ball": Slides(_BALL_DIRECTIONS, False)}


def slides_of(catalog: Catalog) -> Slides:
    return _SLIDES[catalog.board.grid]


def is_solid(catalog: Catalog) -> bool:
    return bool(catalog.board.pitch)


def is_of_balls(catalog: Catalog) -> bool:
    return catalog.board.grid == "ball"


def fills_a_box(catalog: Catalog) -> bool:
    """Whether the board is a block of cubes."""
    cells = np.array([cell.coordinates for cell in catalog.board.cells])
    return catalog.board.grid == "cube" and bool(len(cells) == (np.ptp(cells, axis=0) + 1).prod())


def points_of(catalog: Catalog, coordinates: Iterable[tuple[int, ...]]) -> NDArray[np.float64]:
    """The centres of these cells, with x to the right, y away from the viewer and z up."""
    across, down, up = STEPS[catalog.board.grid]
    cells = np.array(list(coordinates), float).reshape(-1, 3)
    points: NDArray[np.float64] = cells[:, ::-1] * (across, -down, up)
    return points


def board_points(catalog: Catalog) -> NDArray[np.float64]:
    """With the bottom layer at z = 0."""
    points = points_of(catalog, (cell.coordinates for cell in catalog.board.cells))
    points[:, 2] -= points[:, 2].min()
    return points
