"""Rectangles and matrices on a page, in millimetres with y down."""

import math
from collections.abc import Iterable
from typing import NamedTuple, Self

from tilefolio.catalog.path import Box, Matrix, Point, apply

POINT = 25.4 / 72  # the printer's point, in millimetres


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def at(cls, left: float, top: float, width: float, height: float) -> Self:
        return cls(left, top, left + width, top + height)

    @classmethod
    def around(cls, boxes: Iterable[Box]) -> Self:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        left, top, right, bottom = self
        return (left, top), (right, top), (right, bottom), (left, bottom)

    def inset(self, x: float, y: float | None = None) -> "Rect":
        y = x if y is None else y
        return self.trimmed(x, y, x, y)

    def trimmed(
        self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0
    ) -> "Rect":
        return Rect(self.left + left, self.top + top, self.right - right, self.bottom - bottom)

    def cells(self, rows: int, columns: int, gap: float = 0) -> list["Rect"]:
        """Equal parts, `gap` apart, in reading order."""
        across, down = (self.width + gap) / columns, (self.height + gap) / rows
        return [
            Rect.at(self.left + column * across, self.top + row * down, across - gap, down - gap)
            for row in range(rows)
            for column in range(columns)
        ]

    def moved(self, matrix: Matrix) -> "Rect":
        """The upright rectangle round this one's image."""
        xs, ys = zip(*[apply(matrix, at) for at in self.corners], strict=True)
        return Rect(min(xs), min(ys), max(xs), max(ys))

    def common(self, other: "Rect") -> "Rect":
        """The part that lies in both. Its width or height is negative if there is none."""
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))


def shift(x: float, y: float) -> Matrix:
    return (1, 0, 0, 1, x, y)


def turn(degrees: float, scale: float = 1) -> Matrix:
    """A clockwise turn about the origin."""
    angle = math.radians(degrees)
    cos, sin = round(math.cos(angle), 12) * scale, round(math.sin(angle), 12) * scale
    return (cos, sin, -sin, cos, 0, 0)


def compose(outer: Matrix, inner: Matrix) -> Matrix:
    """The matrix that applies `inner` and then `outer`."""
    a, b, c, d, _, _ = outer
    g, h, i, j, x, y = inner
    return (a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, *apply(outer, (x, y)))


def inverse(matrix: Matrix) -> Matrix:
    a, b, c, d, x, y = matrix
    det = a * d - b * c
    return (d / det, -b / det, -c / det, a / det, (c * y - d * x) / det, (b * x - a * y) / det)


def scale_of(matrix: Matrix) -> float:
    return math.hypot(matrix[0], matrix[1])


def fit(box: Box, rect: Rect, turned: bool = False, scale: float | None = None) -> Matrix:
    """The matrix that centres `box` in `rect`, as large as fits unless `scale` is given.

    `turned` gives it a quarter turn clockwise first.
    """
    angle = 90 if turned else 0
    if scale is None:
        upright = Rect(*box).moved(turn(angle))
        scale = min(rect.width / upright.width, rect.height / upright.height)
    a, b, c, d, _, _ = matrix = turn(angle, scale)
    (x, y), (to_x, to_y) = apply(matrix, Rect(*box).centre), rect.centre
    return (a, b, c, d, to_x - x, to_y - y)
