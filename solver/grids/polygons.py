"""Polygons with exact corners, as on the dom grid."""

import functools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    import shapely

Number = TypeVar("Number", int, Fraction)
Corner = tuple[Fraction, Fraction]
Polygon = tuple[Corner, ...]  # in order round the outline, with y up as in a puzzle file

# Each side's squared length and its dot and cross products with the next, from the least side on.
Outline = tuple[tuple[Fraction, Fraction, Fraction], ...]


def _turn(a: tuple[Number, Number], b: tuple[Number, Number], c: tuple[Number, Number]) -> Number:
    return (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])


def _ahead(a: Corner, b: Corner, c: Corner) -> Fraction:
    return (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1])


def _triples(corners: Sequence[Corner]) -> Iterator[tuple[Corner, Corner, Corner]]:
    for index, corner in enumerate(corners):
        yield corners[index - 1], corner, corners[(index + 1) % len(corners)]


def area(polygon: Polygon) -> Fraction:
    """Positive if the corners run anticlockwise, with y up."""
    return sum((a[0] * b[1] - a[1] * b[0] for a, b, _ in _triples(polygon)), Fraction(0)) / 2


def true_corners(points: Sequence[Corner]) -> Polygon:
    """The points without repeats, and without those that lie along a straight side."""
    distinct = [point for _, point, after in _triples(points) if point != after]
    return tuple(b for a, b, c in _triples(distinct) if _turn(a, b, c) or _ahead(a, b, c) < 0)


def crossing(polygon: Polygon) -> tuple[int, int] | None:
    """Two sides that cross or touch, each by the index of its first corner."""
    scale = math.lcm(*(number.denominator for corner in polygon for number in corner))
    points = [(int(x * scale), int(y * scale)) for x, y in polygon]
    sides = list(zip(points, points[1:] + points[:1], strict=True))
    for first, (a, b) in enumerate(sides):
        if _turn(a, b, points[(first + 2) % len(points)]) == 0:  # it doubles back
            return first, (first + 1) % len(points)
        for second in range(first + 2, len(sides) - (first == 0)):
            c, d = sides[second]
            if (
                max(min(a, b), min(c, d)) <= min(max(a, b), max(c, d))
                and _turn(a, b, c) * _turn(a, b, d) <= 0
                and _turn(c, d, a) * _turn(c, d, b) <= 0
            ):
                return first, second
    return None


def outlines(polygon: Polygon, flip: bool) -> frozenset[Outline]:
    """A key for an anticlockwise polygon's shape and, with `flip`, for its mirror image's."""
    faces = [polygon, tuple((-x, y) for x, y in reversed(polygon))] if flip else [polygon]
    found = set()
    for face in faces:
        steps = [(-_ahead(a, b, a), _ahead(a, b, c), _turn(a, b, c)) for a, b, c in _triples(face)]
        found.add(min(tuple(steps[start:] + steps[:start]) for start in range(len(steps))))
    return frozenset(found)


def angles(polygon: Polygon) -> list[float]:
    """The angle inside each corner of an anticlockwise polygon."""
    return [math.pi - math.atan2(_turn(*triple), _ahead(*triple)) for triple in _triples(polygon)]


@functools.lru_cache(maxsize=1024)
def figure(polygon: Polygon) -> "shapely.Polygon":
    """The polygon for Shapely, which tests overlaps in floats."""
    import shapely

    return shapely.Polygon([(float(x), float(y)) for x, y in polygon])
