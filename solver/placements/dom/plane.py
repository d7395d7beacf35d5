"""Exact geometry for polydoms, with y up.

Every coordinate is a fraction whose denominator is a power of 5, so it is kept as a whole number
of 1/ONE. Each tilt costs one factor of 5, and no form within the limits comes near using them up.
"""

import functools
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

DEEPEST_TILT = 12  # of an edge of a form or piece; rings may go further
ONE = 5**60

Point = tuple[int, int]
Edge = tuple[Point, Point]
Outline = tuple[Point, ...]  # anticlockwise, from the first corner in reading order


def plus(a: Point, b: Point) -> Point:
    return a[0] + b[0], a[1] + b[1]


def minus(a: Point, b: Point) -> Point:
    return a[0] - b[0], a[1] - b[1]


def times(a: Point, b: Point) -> Point:
    """The product as complex numbers."""
    return (a[0] * b[0] - a[1] * b[1]) // ONE, (a[0] * b[1] + a[1] * b[0]) // ONE


def conjugate(a: Point) -> Point:
    return a[0], -a[1]


def cross(a: Point, b: Point) -> int:
    return a[0] * b[1] - a[1] * b[0]


def dot(a: Point, b: Point) -> int:
    return a[0] * b[0] + a[1] * b[1]


def reading(point: Point) -> Point:
    """Sorts points from the top down, then from the left."""
    return -point[1], point[0]


def edges_of(corners: Sequence[Point]) -> list[Edge]:
    return list(zip(corners, [*corners[1:], corners[0]], strict=True))


def twice_area(corners: Sequence[Point]) -> int:
    return sum(cross(a, b) for a, b in edges_of(corners))


def without_straight(corners: Sequence[Point]) -> list[Point]:
    """The corners of a closed line at which it really turns."""
    points = [a for a, b in edges_of(corners) if a != b]
    return [
        point
        for index, point in enumerate(points)
        if cross(minus(point, points[index - 1]), minus(points[(index + 1) % len(points)], point))
    ]


def outline_of(corners: Iterable[Point]) -> Outline:
    """A polygon in its canonical form, which is the same however its corners were listed."""
    points = without_straight(list(corners))
    return _from_first(points if twice_area(points) > 0 else points[::-1])


def _from_first(points: list[Point]) -> Outline:
    first = points.index(min(points, key=reading))
    return (*points[first:], *points[:first])


class Isometry(NamedTuple):
    """Mirror in the x axis or not, then turn (1, 0) onto `unit`, then move by `origin`."""

    origin: Point = (0, 0)
    unit: Point = (ONE, 0)
    mirrored: bool = False

    def __call__(self, point: Point) -> Point:
        return plus(self.origin, times(self.unit, conjugate(point) if self.mirrored else point))

    def each(self, points: Iterable[Point]) -> list[Point]:
        return [self(point) for point in points]

    def outline(self, outline: Outline) -> Outline:
        return _from_first(self.each(outline[:: -1 if self.mirrored else 1]))

    def inverse(self) -> "Isometry":
        turn = Isometry(unit=self.unit if self.mirrored else conjugate(self.unit))
        x, y = turn._replace(mirrored=self.mirrored)(self.origin)
        return Isometry((-x, -y), turn.unit, self.mirrored)

    def after(self, first: "Isometry") -> "Isometry":
        unit = times(self.unit, conjugate(first.unit) if self.mirrored else first.unit)
        return Isometry(self(first.origin), unit, self.mirrored != first.mirrored)


def congruences(source: Outline, target: Outline) -> Iterator[Isometry]:
    """Every motion that carries one polygon onto the other."""
    if len(source) != len(target):
        return
    for mirrored in (False, True):
        start, end = Isometry(mirrored=mirrored).outline(source)[:2]
        old = minus(end, start)
        for a, b in edges_of(target):
            new, size = minus(b, a), dot(old, old)
            if dot(new, new) == size:
                unit = dot(old, new) * ONE // size, cross(old, new) * ONE // size
                motion = Isometry(minus(a, times(unit, start)), unit, mirrored)
                if motion.outline(source) == target:
                    yield motion


@functools.cache
def unit_of(tilt: int) -> Point:
    """One step along a grid that is turned anticlockwise by `tilt` times λ = atan(3/4)."""
    if tilt < 0:
        return conjugate(unit_of(-tilt))
    return times(unit_of(tilt - 1), (4 * ONE // 5, 3 * ONE // 5)) if tilt else (ONE, 0)


def tilt_of(unit: Point) -> int:
    """The tilt of the grid on which `unit` is one step."""
    tilts = (tilt for size in itertools.count() for tilt in (size, -size))
    return next(tilt for tilt in tilts if 0 in times(unit, conjugate(unit_of(tilt))))


class Lattice(NamedTuple):
    """A square grid. Its own coordinates are small whole numbers."""

    tilt: int
    origin: Point

    @classmethod
    def through(cls, point: Point, tilt: int) -> "Lattice":
        x, y = times(point, conjugate(unit_of(tilt)))
        return cls(tilt, times((x % ONE, y % ONE), unit_of(tilt)))

    def point(self, x: int, y: int) -> Point:
        u, v = unit_of(self.tilt)
        return self.origin[0] + x * u - y * v, self.origin[1] + x * v + y * u

    def local(self, point: Point, parts: int = 1) -> Point:
        """A point in the grid's coordinates, in so many parts of a step, rounded down."""
        x, y = times(minus(point, self.origin), conjugate(unit_of(self.tilt)))
        return x * parts // ONE, y * parts // ONE


# A grid shares the hypotenuses in these directions with the grids of the next higher (+1) or
# lower (-1) tilt. Each list goes anticlockwise round a segment.
SHARED = {
    1: ((2, -1), (1, 2), (-2, 1), (-1, -2)),
    -1: ((2, 1), (-1, 2), (-2, -1), (1, -2)),
}


class Stretch(NamedTuple):
    """A straight line as a whole number of equal steps on a grid."""

    tilts: tuple[int, ...]  # one for steps along legs; two for hypotenuses, which two grids share
    steps: int


def stretch_of(edge: Edge) -> Stretch | None:
    """The edge as whole legs or hypotenuses on a grid of some tilt, or None."""
    for tilt in sorted(range(-DEEPEST_TILT, DEEPEST_TILT + 1), key=abs):
        x, y = times(minus(edge[1], edge[0]), conjugate(unit_of(tilt)))
        if x % ONE == y % ONE == 0:
            steps = math.gcd(x, y) // ONE
            step = x // ONE // steps, y // ONE // steps
            if 0 in step:
                return Stretch((tilt,), steps)
            for way, directions in SHARED.items():
                if step in directions:
                    return Stretch((tilt, tilt + way), steps)
    return None
