"""Closing up a layout: the sheet's far edges press in, and the parts slide to make room.

Two polygons are nearest at a corner of one of them, so each corner that is within the spacing of
another part's side is a spring. Points are complex numbers.
"""

from collections.abc import Callable, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from tilefolio.generator.drawing.geometry import compose, shift, turn
from tilefolio.generator.parts.geometry import COARSE, moved
from tilefolio.generator.parts.part import NestedPart, Size

Complexes = NDArray[np.complex128]

_SKIN = 1.5  # mm beyond the spacing within which a corner and a side are watched
_MOMENTUM = 0.9
# Each stage's pressure, as a share of the spacing, and its steps. The last lets the springs relax.
_STAGES = ((1, 170), (0.2, 60), (0.02, 40), (0, 50))


def _points(values: Complexes) -> NDArray[np.float64]:
    return np.stack([values.real, values.imag], axis=-1)


class _Press:
    def __init__(self, layout: Sequence[NestedPart], spacing: float, limit: Size) -> None:
        shapes = [moved(part.solid.simplify(COARSE), matrix) for part, matrix, _ in layout]
        rings = [shapely.get_coordinates(shape)[1:] @ (1, 1j) for shape in shapes]
        self.count, self.gap = len(rings), spacing + 2 * COARSE + 0.02
        self.owner = np.repeat(np.arange(self.count), [len(ring) for ring in rings])
        numbers = np.split(np.arange(len(self.owner)), np.flatnonzero(np.diff(self.owner)) + 1)
        self.following = np.concatenate([np.roll(each, -1) for each in numbers])
        self.start = np.array([ring.mean() for ring in rings])
        self.arms = np.concatenate(rings) - self.start[self.owner]
        self.reach = np.array([abs(ring - ring.mean()).max() for ring in rings])
        # A part with straight sides stays square, which cuts more cleanly and looks tidier.
        self.turns = np.array([each.part.curved for each in layout])
        self.at, self.angle = self.start.copy(), np.zeros(self.count)
        self.limit = np.array(limit, float)
        self.size = np.minimum(_points(self.corners()).max(axis=0) + spacing, self.limit)
        self.watch(self.corners())

    def corners(self) -> Complexes:
        corners: Complexes = self.at[self.owner] + self.arms * np.exp(1j * self.angle)[self.owner]
        return corners

    def away(self, corners: Complexes) -> Complexes:
        """For each watched pair of a side and a corner, the shortest vector from side to corner."""
        side = (corners[self.following] - corners)[self.side]
        to_corner = corners[self.corner] - corners[self.side]
        away: Complexes = to_corner - side * (to_corner / side).real.clip(0, 1)
        return away

    def watch(self, corners: Complexes) -> None:
        sides = shapely.linestrings(_points(np.stack([corners, corners[self.following]], axis=1)))
        reach, (x, y) = self.gap + _SKIN, _points(corners).T
        boxes = shapely.box(x - reach, y - reach, x + reach, y + reach)
        pairs = shapely.STRtree(np.asarray(sides)).query(boxes)
        self.corner, self.side = pairs = pairs[:, self.owner[pairs[0]] != self.owner[pairs[1]]]
        self.corner, self.side = pairs[:, abs(self.away(corners)) < reach]
        self.watched = corners

    def nudges(self, pressure: float) -> NDArray[np.float64]:
        """The next step: each part's x, y and turn, then the sheet's width and height."""
        corners = self.corners()
        if abs(corners - self.watched).max() > _SKIN / 2:
            self.watch(corners)
        away = self.away(corners)
        distance = abs(away)
        close = np.flatnonzero(distance < self.gap)
        springs = away[close] * (self.gap / distance[close].clip(1e-9) - 1)
        points = _points(corners)
        near, far = (self.gap - points).clip(0), (points + self.gap - self.size).clip(0)
        walls = (near - far) @ (1, 1j)
        edge, corner = np.flatnonzero(walls), self.corner[close]
        force = np.concatenate([springs, -springs, walls[edge]])
        part = self.owner[np.concatenate([corner, self.side[close], edge])]
        arm = corners[np.concatenate([corner, corner, edge])] - self.at[part]
        twist = (arm.conj() * force).imag / self.reach[part] * self.turns[part]
        # Each moves by the mean of its springs, so that many of them don't make it overshoot.
        shares = np.bincount(part, minlength=self.count) + 1
        moves = [
            np.bincount(part, each, self.count) / shares for each in (force.real, force.imag, twist)
        ]
        load = pressure * self.count**0.5 * self.size[::-1] / self.size.mean()
        return np.concatenate([*moves, (far.sum(axis=0) - load) / ((far > 0).sum(axis=0) + 2)])

    def run(self, check: Callable[[], None]) -> None:
        fastest = min(self.gap, _SKIN) / 6
        for pressure, steps in _STAGES:
            speed = np.zeros(3 * self.count + 2)
            for _ in range(steps):
                check()
                speed = _MOMENTUM * speed + self.nudges(pressure * self.gap)
                speed = speed.clip(-fastest, fastest)
                x, y, rim = speed[:-2].reshape(3, -1)
                self.at += x + 1j * y
                self.angle += rim / self.reach
                self.size = np.minimum(self.size + speed[-2:], self.limit)


def squeezed(
    layout: Sequence[NestedPart], limit: Size, spacing: float, check: Callable[[], None]
) -> list[NestedPart] | None:
    """The layout closed up, or None if that left a part too near another or the sheet's edge."""
    press = _Press(layout, spacing, limit)
    press.run(check)
    closer = []
    for placed, start, at, angle in zip(layout, press.start, press.at, press.angle, strict=True):
        about = compose(turn(np.degrees(angle)), shift(-float(start.real), -float(start.imag)))
        move = compose(shift(float(at.real), float(at.imag)), about)
        closer.append(placed._replace(matrix=compose(move, placed.matrix)))
    shapes = [moved(part.solid, matrix) for part, matrix, _ in closer]
    crowded = shapely.STRtree(shapes).query(shapes, "dwithin", spacing).shape[1] > len(shapes)
    left, top, right, bottom = shapely.total_bounds(shapes)
    outside = min(left, top, limit[0] - right, limit[1] - bottom) < spacing
    return None if crowded or outside else closer
