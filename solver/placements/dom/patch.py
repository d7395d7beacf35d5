"""The part of one grid that a form reaches, with sets of its doms and cells as bit masks.

A cell has 8 bits, one for each half of an edge. A dom covers 5 of them in its big cell, where its
right angle is, and 3 in its small cell. Doms overlap exactly when their bits do, or leave a gap
that no dom can fill.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilefolio.solver.placements.dom.plane import (
    ONE,
    Edge,
    Isometry,
    Lattice,
    Outline,
    Point,
    cross,
    dot,
    minus,
)

# The 8 kinds of dom, as the directions of the long and the short leg from the right angle.
# The other half of a dom's domino is of kind `kind ^ 4`.
KINDS = tuple(
    ((sign * ax, sign * ay), (sign * bx, sign * by))
    for sign in (1, -1)
    for ax, ay, bx, by in ((1, 0, 0, 1), (1, 0, 0, -1), (0, 1, -1, 0), (0, 1, 1, 0))
)

# A point just inside each half-edge, in sixteenths from the cell's centre.
_PROBES = ((-4, -7), (4, -7), (7, -4), (7, 4), (4, 7), (-4, 7), (-7, 4), (-7, -4))


def _half_edges(kind: int, cell: int) -> tuple[int, ...]:
    long, short = KINDS[kind]
    return tuple(
        half
        for half, probe in enumerate(_PROBES)
        if (dot(probe, long) + 8 + 16 * cell) + 2 * (dot(probe, short) + 8) < 32
    )


BIG_HALVES = tuple(_half_edges(kind, 0) for kind in range(8))
SMALL_HALVES = tuple(_half_edges(kind, 1) for kind in range(8))
_MARGIN = 3  # keeps a shifted mask, or a dom that sticks out, from wrapping into the next line


def big_cell(corner: Point, kind: int) -> Point:
    """The lowest corner of the cell in which a dom has its right angle."""
    (ax, ay), (bx, by) = KINDS[kind]
    return corner[0] + min(0, ax + bx), corner[1] + min(0, ay + by)


def bits_of(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


@dataclass(frozen=True, eq=False, slots=True)
class Dom:
    """A dom on a patch. It lies to the left of its hypotenuse."""

    patch: "Patch"
    number: int  # 8 times its big cell, plus its kind
    mask: int
    hypotenuse: Edge
    corner: Point  # the right angle


def union(doms: Iterable[Dom]) -> int:
    mask = 0
    for dom in doms:
        mask |= dom.mask
    return mask


class Patch:
    """Cells are numbered line by line. A set of whole cells is given by their lowest bits."""

    def __init__(self, grid: Lattice, outline: Outline) -> None:
        self.grid = grid
        xs, ys = zip(*map(grid.local, outline), strict=True)
        self.left: int = min(xs) - _MARGIN
        self.bottom: int = min(ys) - _MARGIN
        # An odd width makes the cells' colours alternate with their numbers.
        self.width: int = (max(xs) + _MARGIN + 1 - self.left) | 1
        self.height = max(ys) + _MARGIN + 1 - self.bottom
        self.size = self.width * self.height
        self.cells = int.from_bytes(b"\1" * self.size, "little")
        self.black = int.from_bytes(b"\xff\0" * (self.size // 2 + 1), "little")
        self.reach = tuple(ax + ay * self.width for (ax, ay), _ in KINDS)  # big cell to small
        self._doms: dict[Edge, Dom] = {}

    def cell(self, x: int, y: int) -> int:
        return (y - self.bottom) * self.width + x - self.left

    def position(self, cell: int) -> Point:
        y, x = divmod(cell, self.width)
        return x + self.left, y + self.bottom

    def dom(self, start: Point, end: Point) -> Dom:
        """The dom to the left of a hypotenuse."""
        if (start, end) not in self._doms:
            a, b = self.grid.local(start), self.grid.local(end)
            self._doms[start, end] = self._dom(a, b)
        return self._doms[start, end]

    def _dom(self, a: Point, b: Point) -> Dom:
        corner = (a[0], b[1]) if (b[0] - a[0]) * (b[1] - a[1]) > 0 else (b[0], a[1])
        short, long = sorted((minus(a, corner), minus(b, corner)), key=lambda leg: dot(leg, leg))
        kind = KINDS.index(((long[0] // 2, long[1] // 2), short))
        big = self.cell(*big_cell(corner, kind))
        mask = sum(1 << 8 * big + half for half in BIG_HALVES[kind])
        mask += sum(1 << 8 * (big + self.reach[kind]) + half for half in SMALL_HALVES[kind])
        point = self.grid.point
        return Dom(self, 8 * big + kind, mask, (point(*a), point(*b)), point(*corner))

    def frame(self, number: int) -> Isometry:
        """The motion that carries the dom (0,0) (2,0) (0,1) onto this one."""
        cell, kind = divmod(number, 8)
        x, y = minus(self.position(cell), big_cell((0, 0), kind))
        long, short = KINDS[kind]
        corner = self.grid.point(x, y)
        unit = minus(self.grid.point(x + long[0], y + long[1]), corner)
        return Isometry(corner, unit, cross(long, short) < 0)

    def place(self, frame: Isometry) -> tuple[Point, int]:
        """The big cell and the kind of a dom on this grid."""
        corner = self.grid.local(frame.origin)
        long, short = (minus(self.grid.local(frame(leg)), corner) for leg in ((ONE, 0), (0, ONE)))
        kind = KINDS.index((long, short))
        return big_cell(corner, kind), kind

    def number(self, frame: Isometry) -> int | None:
        """The inverse of `frame`; None for a dom that is not on this patch."""
        points = frame.origin, frame((ONE, 0))
        if any(self.grid.point(*self.grid.local(point)) != point for point in points):
            return None
        (x, y), kind = self.place(frame)
        inside = 0 <= x - self.left < self.width and 0 <= y - self.bottom < self.height
        return 8 * self.cell(x, y) + kind if inside else None

    def enclosed(self, edges: Iterable[Edge]) -> int | None:
        """What lies to the left of the edges; None unless they enclose it just once.

        Exact for edges on this grid. Others are first moved by less than a thousandth of a cell.
        """
        probes, parts = (np.array(_PROBES) + 8) * 125, 16 * 125
        xs = (np.arange(self.width)[None, :, None] + self.left) * parts + probes[:, 0]
        ys = (np.arange(self.height)[:, None, None] + self.bottom) * parts + probes[:, 1]
        winding: NDArray[np.int64] = np.zeros((self.height, self.width, 8), np.int64)
        for start, end in edges:
            a, b = self.grid.local(start, parts), self.grid.local(end, parts)
            (x0, y0), (x1, y1) = (a, b) if a[1] < b[1] else (b, a)
            left = ((x1 - x0) * (ys - y0) > (y1 - y0) * (xs - x0)) & (y0 <= ys) & (ys < y1)
            winding += left * (1 if a[1] < b[1] else -1)
        if winding.min() < 0 or winding.max() > 1:
            return None
        return int.from_bytes(np.packbits(winding, bitorder="little").tobytes(), "little")

    def imbalance(self, mask: int) -> int:
        """Black bits less white bits, on a chessboard."""
        return 2 * (mask & self.black).bit_count() - mask.bit_count()
