"""Measurements of outlines: their boxes, thickness, holes, spots for labels, and contacts."""

import functools
import itertools
import math
from collections.abc import Hashable, Sequence

import cachetools
import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import Point, bounds, flattened, format_path
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import contours_of


@functools.lru_cache(maxsize=8192)
def box_of(path: str) -> Rect:
    return Rect(*bounds(contours_of(path)))


def _rings(path: str) -> list[list[Point]]:
    return [flattened(contour) for contour in contours_of(path)]


def thickness(paths: Sequence[str]) -> float:
    """How wide these shapes typically are: twice their area over their perimeter."""
    area = perimeter = 0.0
    for path in paths:
        sides = [list(itertools.pairwise(ring)) for ring in _rings(path)]
        areas = (abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in ring)) / 2 for ring in sides)
        area += max(areas, default=0)
        perimeter += sum(math.dist(a, b) for ring in sides for a, b in ring)
    return 2 * area / perimeter if area else 1


def holes(path: str) -> str:
    """The outline's inner contours. Filled even-odd, they are its holes."""
    if len(contours := contours_of(path)) < 2:
        return ""
    import shapely

    areas = [shapely.make_valid(shapely.Polygon(ring + ring[:1] * 2)) for ring in _rings(path)]
    tree, inner = shapely.STRtree(areas), []
    for contour, area in zip(contours, areas, strict=True):
        around = tree.query(area.representative_point(), "within") if area.area else ()
        if any(areas[other].area > area.area for other in around):
            inner.append(contour)
    return format_path(inner)


@functools.lru_cache(maxsize=8192)
def label_spot(path: str) -> Point:
    """The middle if there is room there, or else the point deepest inside."""
    import shapely

    from tilefolio.generator.parts.geometry import area_of

    shape = area_of(contours_of(path), 0.004)
    if shape.is_empty or not isinstance(shape, shapely.Polygon | shapely.MultiPolygon):
        return 0, 0
    deepest, middle = shapely.maximum_inscribed_circle(shape), shape.centroid
    roomy = shape.contains(middle.buffer(0.9 * deepest.length))
    x, y = (middle if roomy else deepest).coords[0]
    return x, y


def empty_corner(path: str, width: float, height: float) -> Rect | None:
    """A rectangle of this size in a corner of the outline's box that the outline leaves empty."""
    import shapely

    box, parts = box_of(path), [shapely.Polygon(ring + ring[:1] * 2) for ring in _rings(path)]
    for top, left in itertools.product(
        (box.top, box.bottom - height), (box.left, box.right - width)
    ):
        corner = Rect.at(left, top, width, height)
        if not shapely.intersects(parts, shapely.box(*corner.inset(height / 50))).any():
            return corner
    return None


@functools.lru_cache(maxsize=8192)
def _corners(path: str) -> NDArray[np.float64]:
    return np.array([edge.start for contour in contours_of(path) for edge in contour.edges], float)


@functools.lru_cache(maxsize=8192)
def _chain(path: str) -> tuple[NDArray[np.float64], list[int]]:
    """The points of all the outline's rings, and the number of each point's ring."""
    rings = _rings(path)
    return np.concatenate(rings), [number for number, ring in enumerate(rings) for _ in ring]


class Contacts:
    """Which corners lie on each placement's outline, as bits.

    A border between two pieces ends in corners, so neighbours have two or more bits in common.
    """

    def __init__(self, catalog: Catalog) -> None:
        import shapely

        self._catalog = catalog
        places: dict[int, list[Point]] = {}
        for each in catalog.placements:
            places.setdefault(each.glyph, []).append(each.at)
        corners = np.concatenate(
            [
                (_corners(catalog.glyphs[glyph].path) + np.array(at)[:, None]).ravel()
                for glyph, at in places.items()
            ]
        )
        # As complex numbers, points sort many times faster than as rows.
        distinct = np.unique(corners.round(3).view(complex))
        self._corners = shapely.STRtree(np.asarray(shapely.points(distinct.real, distinct.imag)))
        self._known: dict[Hashable, int] = {}

    @cachetools.cachedmethod(lambda self: self._known)
    def of(self, index: int) -> int:
        import shapely

        placement = self._catalog.placements[index]
        points, rings = _chain(self._catalog.glyphs[placement.glyph].path)
        lines = np.asarray(shapely.linestrings(points + placement.at, indices=rings))
        touched = self._corners.query(lines, "dwithin", 0.005)[1]
        return sum(1 << corner for corner in set(touched.tolist()))
