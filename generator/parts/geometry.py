"""Between contours of lines and arcs, which files hold, and polygons, which can be offset."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import Contour, Edge, Matrix, Point, flattened, parse_path, transformed

Contours = tuple[Contour, ...]
Points = NDArray[np.float64]

SAG = 0.002  # mm between an arc and the chords that stand for it
COARSE = 0.02  # mm by which outlines are simplified for nesting
_STRAY = 0.0015  # mm between a polygon's corner and the arc that replaces it
_BULGE = 0.01  # mm between a polygon's side and that arc
_WIDEST_ARC = 2.2  # radians; nearer a half circle, rounding its ends would move its centre


def scaled(data: str, unit: float, at: Point = (0, 0)) -> Contours:
    """A catalog's path, moved by `at`, in millimetres."""
    return transformed(parse_path(data), (unit, 0, 0, unit, at[0] * unit, at[1] * unit))


def shape_in_place(catalog: Catalog, placement: int, unit: float) -> BaseGeometry:
    placed = catalog.placements[placement]
    return area_of(scaled(catalog.glyphs[placed.glyph].path, unit, placed.at))


def moved(shape: BaseGeometry, matrix: Matrix) -> BaseGeometry:
    linear = np.reshape(matrix[:4], (2, 2))
    return shapely.transform(shape, lambda points: points @ linear + matrix[4:])


def length(contours: Iterable[Contour]) -> float:
    return sum(
        edge.radius * abs(edge.arc()[2]) if edge.radius else math.dist(edge.start, edge.end)
        for contour in contours
        for edge in contour.edges
    )


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """The separate parts of a shape, largest first."""
    parts = (part for part in shapely.get_parts(shape) if isinstance(part, Polygon))
    return sorted((part for part in parts if not part.is_empty), key=lambda p: -round(p.area, 3))


def area_of(contours: Iterable[Contour], sag: float = SAG) -> BaseGeometry:
    """What closed contours enclose, by the even-odd rule."""
    rings = (flattened(contour, sag) for contour in contours)
    areas = (
        shapely.make_valid(Polygon(ring), method="structure", keep_collapsed=False)
        for ring in rings
        if len(ring) > 3
    )
    return reduce(BaseGeometry.symmetric_difference, areas, next(areas, Polygon()))


def grown(shape: BaseGeometry, distance: float) -> BaseGeometry:
    """The shape moved outward, or inward if `distance` is negative, with round joins."""
    if abs(distance) < 1e-9:
        return shape
    step = math.sqrt(8 * SAG / abs(distance))
    return shape.buffer(distance, quad_segs=max(4, math.ceil(math.pi / 2 / step)))


def widest_disc(shape: BaseGeometry, tolerance: float) -> tuple[shapely.Point, float]:
    """The centre and the radius of the largest circle inside the shape."""
    spoke = shapely.maximum_inscribed_circle(polygons(shape)[0], tolerance)
    return shapely.Point(spoke.coords[0]), spoke.length


def _arc_through(points: Sequence[Point]) -> Edge | None:
    """The arc that the points follow, if they do. Most runs are too short to gain from NumPy."""
    (x0, y0), (x1, y1), (x2, y2) = points[0], points[len(points) // 2], points[-1]
    ax, ay, bx, by = x1 - x0, y1 - y0, x2 - x0, y2 - y0
    cross = ax * by - ay * bx
    if abs(cross) < 1e-9:
        return None
    a, b = ax * ax + ay * ay, bx * bx + by * by
    to_x, to_y = (by * a - ay * b) / (2 * cross), (ax * b - bx * a) / (2 * cross)
    radius, sense = math.hypot(to_x, to_y), math.copysign(1, cross)
    before, sweep = complex(-to_x, -to_y), 0.0
    for x, y in points[1:]:
        spoke = complex(x - x0 - to_x, y - y0 - to_y)
        if abs(abs(spoke) - radius) > _STRAY:
            return None
        turn = cmath.phase(spoke / before) * sense
        before, sweep = spoke, sweep + turn
        if turn < 0 or sweep > _WIDEST_ARC or radius * turn**2 / 8 > _BULGE:
            return None
    return Edge(points[0], points[-1], radius, cross > 0)


def _edges(points: Sequence[Point]) -> Iterator[Edge]:
    """Lines and arcs along the points, each reaching as far as it can."""
    first, last = 0, len(points) - 1
    while first < last:
        edge, reached = Edge(points[first], points[first + 1]), 1
        # Any three points lie on a circle, so it takes four to show an arc.
        sides, too_many = 3, last - first + 1
        while reached < sides < too_many:
            if arc := _arc_through(points[first : first + sides + 1]):
                edge, reached = arc, sides
            elif sides == 3:
                break
            else:
                too_many = sides
            sides = min(2 * reached, (reached + too_many) // 2)
        yield edge
        first += reached


def refitted(line: LineString) -> Contour:
    """The line as few edges: runs of short sides become true arcs again."""
    points = shapely.get_coordinates(line.simplify(SAG / 20))
    corners = [(x, y) for x, y in points.tolist()]
    if closed := line.is_closed:
        # Start where a side is longest, so that no arc is split by the seam.
        start = int(np.hypot(*(points[1:] - points[:-1]).T).round(3).argmax())
        corners = corners[start:-1] + corners[: start + 1]
    return Contour(tuple(_edges(corners)), closed)


def outlines(shape: BaseGeometry) -> Contours:
    return tuple(refitted(part.exterior) for part in polygons(shape))


def seams(pieces: Iterable[BaseGeometry], board: BaseGeometry) -> Contours:
    """The lines between pieces that lie on the board, each once, in strokes that free a piece."""
    drawn, strokes = board.boundary.buffer(2 * SAG, quad_segs=1), []
    for piece in pieces:
        strokes += shapely.get_parts(shapely.line_merge(piece.boundary - drawn)).tolist()
        drawn |= piece.boundary.buffer(2 * SAG, quad_segs=1)
    return tuple(refitted(stroke) for stroke in strokes if stroke.length > 10 * SAG)


def holes(shape: BaseGeometry) -> Contours:
    return tuple(refitted(ring) for part in polygons(shape) for ring in part.interiors)


def traced(shape: BaseGeometry) -> Contours:
    return holes(shape) + outlines(shape)
