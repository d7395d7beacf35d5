"""Solid puzzles: their cells as points in space, and how they look from above."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
import shapely
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.model import Board, Catalog, Glyph, face_up
from tilefolio.catalog.path import apply, format_path, parse_path, transformed
from tilefolio.catalog.space import board_points, is_of_balls, is_solid, points_of
from tilefolio.generator.drawing.geometry import turn
from tilefolio.generator.parts.geometry import Points, area_of, moved, traced

_WORTH_TURNING = 0.9  # the most that a turned tray may take of the area that it took before
_AXES = [(0, 0, 1), (1, 0, 0), (0, 1, 0)]
# Close-packed balls lie in square layers across three directions, and triangular ones across four.
_ROOT = math.sqrt(2)
_LAYERS = [
    (0, 0, 1),
    (1, 1, 0),
    (1, -1, 0),
    (_ROOT, 0, 1),
    (-_ROOT, 0, 1),
    (0, _ROOT, 1),
    (0, -_ROOT, 1),
]


def _poses(points: Points, ball: bool) -> Iterator[Points]:
    """The piece standing on each of its layers, with its lowest cells at z = 0."""
    for direction in _LAYERS if ball else _AXES:
        for up in np.outer((1, -1), direction) / np.linalg.norm(direction):
            level = np.cross((0, 0, 1), up) if abs(up[2]) < 1 else np.array([1.0, 0, 0])
            across = level / np.linalg.norm(level)
            turned = (points @ np.stack([across, np.cross(up, across), up], axis=1)).round(9)
            yield turned - turned.min(axis=0)


def posed_pieces(
    catalog: Catalog, cost: Callable[[Points], tuple[float, ...]]
) -> dict[str, Points]:
    """The cells of each piece that a solution may use, in the pose that costs least."""
    first, ball = face_up(catalog), is_of_balls(catalog)
    return {
        piece.name: min(
            _poses(points_of(catalog, catalog.glyphs[first[piece.name]].cells), ball), key=cost
        )
        for piece in catalog.pieces
        if piece.copies
    }


def squares(points: Points) -> BaseGeometry:
    """A unit square round each point, as on a page."""
    x, y = points[:, 0], -points[:, 1]
    return shapely.union_all(shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5)).simplify(0)


def from_above(catalog: Catalog) -> Catalog:
    """A flat puzzle to size a tray by: the board with its open cells or, for a solid, the bottom
    layer and a square for each piece.
    """
    if not is_solid(catalog):
        board = catalog.board
        whole = structs.replace(board, path=board.frame, cells=board.cells + board.open)
        return _squared_up(replace(catalog, board=whole) if board.open else catalog)
    points = board_points(catalog)
    cells = [
        structs.replace(cell, path=_path(point[None]), centre=(point[0], -point[1]))
        for cell, point in zip(catalog.board.cells, points, strict=True)
        if not point[2]
    ]
    board = Board(_path(points[points[:, 2] == 0]), cells=tuple(cells))
    glyphs = tuple(Glyph(piece.name, cells[0].path) for piece in catalog.pieces)
    return replace(catalog, board=board, glyphs=glyphs, fixed=())


def _squared_up(catalog: Catalog) -> Catalog:
    """A convex board that stands on a corner, as the tangram's square does, is laid on a side.

    A figure or a board with labels or marks has a right way up, and keeps it.
    """
    board = catalog.board
    shape = area_of(parse_path(board.path))
    hull, upright = shape.convex_hull, catalog.marks or any(cell.label for cell in board.cells)
    if not 0 < hull.area < 1.001 * shape.area or upright:
        return catalog
    sides = np.diff(shapely.get_coordinates(hull), axis=0)
    angles = (-np.degrees(np.arctan2(sides[:, 1], sides[:, 0])) % 90).round(4).tolist()
    areas = {angle: round(moved(hull, turn(angle)).envelope.area, 3) for angle in sorted(angles)}
    best = min(areas, key=areas.__getitem__)
    if areas[best] > _WORTH_TURNING * hull.envelope.area:
        return catalog
    matrix = turn(best)

    def turned(path: str) -> str:
        return format_path(transformed(parse_path(path), matrix))

    cells = tuple(
        structs.replace(cell, path=turned(cell.path), centre=apply(matrix, cell.centre))
        for cell in board.cells
    )
    return replace(
        catalog,
        board=Board(turned(board.path), cells=cells),
        glyphs=tuple(Glyph(glyph.piece, turned(glyph.path)) for glyph in catalog.glyphs),
        placements=tuple(
            structs.replace(each, at=apply(matrix, each.at)) for each in catalog.placements
        ),
    )


def _path(points: Points) -> str:
    return format_path(traced(squares(points)))
