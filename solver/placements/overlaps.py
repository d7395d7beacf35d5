"""Whether polygons overlap: exactly for a pair, and as shared items for many."""

import functools
import operator
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
import shapely

from tilefolio.solver.grids import polygons
from tilefolio.solver.grids.polygons import Corner, Polygon

_ROUNDING = 1e-9  # corners closer than this are one, and faces thinner than it are none


def _sides(polygon: Polygon) -> Iterator[tuple[Corner, Corner]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def _clipped(polygon: Polygon, start: Corner, end: Corner) -> Polygon:
    """The part of a polygon that lies to the left of a line."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    heights = [dx * (v - y) - dy * (u - x) for u, v in polygon]
    kept = []
    for (a, b), here, there in zip(
        _sides(polygon), heights, heights[1:] + heights[:1], strict=True
    ):
        if here >= 0:
            kept.append(a)
        if here * there < 0:
            share = here / (here - there)
            kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
    return tuple(kept)


def common_area(one: Polygon, other: Polygon) -> Fraction:
    """The exact area that two anticlockwise polygons share.

    `one` is the signed sum of the triangles that fan out from its first corner, and each of those
    clips `other`.
    """
    total = Fraction(0)
    for axis in (0, 1):
        these, those = ([corner[axis] for corner in each] for each in (one, other))
        if max(these) <= min(those) or max(those) <= min(these):
            return total
    for side in list(_sides(one))[1:-1]:
        triangle, part = (one[0], *side), other
        if size := polygons.area(triangle):
            for start, end in _sides(triangle if size > 0 else triangle[::-1]):
                part = _clipped(part, start, end)
            total += polygons.area(part) if size > 0 else -polygons.area(part)
    return total


def shared_items(shapes: Sequence[Any]) -> list[list[int]]:
    """For each shape some numbers, such that two shapes overlap just if they share one.

    The sides of all shapes cut the plane into faces, and each shape is a union of those. An item
    is a face, and a face is left out if other items already show every overlap that it does.
    """
    if not shapes:
        return []
    figures = np.array([polygons.figure(shape) for shape in shapes])
    sides = {tuple(sorted(side)) for shape in shapes for side in _sides(shape)}
    lines = shapely.union_all(
        shapely.linestrings(np.array(sorted(sides), float)), grid_size=_ROUNDING
    )
    faces = shapely.get_parts(shapely.polygonize([lines]))
    faces = faces[shapely.area(faces) > _ROUNDING * shapely.length(faces)]
    spots = shapely.STRtree(shapely.point_on_surface(faces))
    shape_of, face_of = spots.query(figures, "contains")
    covering = np.zeros((len(faces), len(shapes)), bool)
    covering[face_of, shape_of] = True

    items: list[list[int]] = [[] for _ in shapes]
    meets, count = [0] * len(shapes), 0  # as bits, the shapes that share an item with each
    for face in np.argsort(-covering.sum(axis=1), kind="stable"):
        own = np.flatnonzero(covering[face]).tolist()
        bits = int.from_bytes(np.packbits(covering[face], bitorder="little"), "little")
        if functools.reduce(operator.and_, map(meets.__getitem__, own), bits) != bits:
            for shape in own:
                meets[shape] |= bits
                items[shape].append(count)
            count += 1
    return items
