"""Where things lie on the table: the tray in front, the box behind it, and loose pieces round."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.model import piece_of
from tilefolio.generator.parts.geometry import Points
from tilefolio.generator.picture.camera import ASPECT, view_axes
from tilefolio.generator.picture.kits import FinishedKit
from tilefolio.generator.picture.scene import Thing, footprint, pose

MOST_LOOSE = 40  # of those that no solution in the tray accounts for
_SWING = 24  # degrees by which a solid's tray is turned; a flat one, which is read, turns less
_SPOTS = 900  # tried for each thing


class _Table:
    """Things are added one at a time, each where it widens the picture least."""

    def __init__(self, elevation: float, seed: int) -> None:
        self.things: list[Thing] = []
        self.random, self._view = np.random.default_rng(seed), view_axes(elevation)[:2].T
        self._taken: BaseGeometry = shapely.Polygon()
        self._hidden = 0.55 / np.tan(np.radians(elevation))

    def _claim(self, group: Sequence[Thing]) -> Points:
        """The outline of the table that a group stands on, or mostly hides."""
        corners = np.vstack([thing.corners for thing in group])
        behind = corners[:, :2] + corners[:, 2:] * (0, self._hidden)
        hull = shapely.LineString(np.vstack([corners[:, :2], behind])).convex_hull
        return shapely.get_coordinates(hull.simplify(0.3))

    def _frame(self, group: Sequence[Thing]) -> Points:
        """The corners of a group in the picture."""
        seen = np.vstack([thing.corners for thing in group]) @ self._view
        return np.array([seen.min(axis=0), seen.max(axis=0)])

    def put(self, group: Sequence[Thing]) -> None:
        if group:
            self.things += group
            self._taken |= shapely.Polygon(self._claim(group))

    def add(self, group: Sequence[Thing], degrees: float, near: Points, pull: float) -> None:
        """`pull` weighs the distance from `near` against the picture's width."""
        group = [thing.moved(pose(degrees=degrees)) for thing in group]
        middle = footprint(group).centroid
        group = [thing.moved(pose((-middle.x, -middle.y, 0))) for thing in group]
        if not self.things:
            return self.put(group)
        outline, frame = self._claim(group), self._frame(self.things)
        reach = float(np.hypot(*outline.T).max())
        gap = min(12, reach * self.random.uniform(0.12, 0.3))
        taken = self._taken.buffer(gap, quad_segs=2)
        low, high = np.reshape(taken.bounds, (2, 2)) + np.outer((-1, 1), (reach, reach))
        # Nothing is in the way at the last spot.
        spots = np.vstack([self.random.uniform(low, high, (_SPOTS, 2)), (high[0] + 1, near[1])])
        shapely.prepare(taken)
        spots = spots[~shapely.intersects(taken, shapely.polygons(outline + spots[:, None]))]
        own = self._frame(group) + (spots @ self._view[:2])[:, None]
        sides = np.maximum(own[:, 1], frame[1]) - np.minimum(own[:, 0], frame[0])
        costs = (sides * (1, ASPECT)).max(axis=1) + pull * np.hypot(*(spots - near).T)
        self.put([thing.moved(pose((*spots[costs.argmin()], 0))) for thing in group])

    def scatter(self, things: Sequence[Thing], near: Points) -> None:
        for thing in things:
            self.add([thing], self.random.uniform(0, 360), near, 0.12)


def _on_top(pieces: dict[int, Thing], movable: Sequence[int], unit: float) -> int:
    """The piece to lift next: one on which none rests, high up, and near the front right."""

    def rank(placement: int) -> tuple[bool, float]:
        own = pieces[placement]
        solid = own.solid.transform(own.pose[:3]).translate((0, 0, unit / 2))
        others = (each for each in pieces.values() if each is not own)
        high = (
            each for each in others if each.corners[:, 2].max() > own.corners[:, 2].min() + unit
        )
        buried = any((solid ^ each.solid.transform(each.pose[:3])).volume() > 1 for each in high)
        return not buried, float(own.corners.mean(axis=0) @ (0.6, -1, 3))

    return max(movable, key=rank)


def arranged(
    kit: FinishedKit, solution: Sequence[int], loose: int | None, elevation: float, seed: int
) -> list[Thing]:
    """The kit with this solution in its tray, but for `loose` pieces. It may have no pieces."""
    catalog, table = kit.catalog, _Table(elevation, seed)
    with_pieces = "pieces" in kit.tray.design.parts
    laid = [each for each in (*solution, *catalog.fixed) if with_pieces and piece_of(catalog, each)]
    pieces = {placement: kit.placed(placement) for placement in laid}
    spare = Counter({piece.name: piece.copies * with_pieces for piece in catalog.pieces})
    spare -= Counter(piece_of(catalog, placement) for placement in pieces)
    movable, names = [each for each in pieces if each not in catalog.fixed], []
    for _ in range(min(len(movable), min(6, round(len(movable) / 3)) if loose is None else loose)):
        movable.remove(lifted := _on_top(pieces, movable, kit.tray.unit))
        names.append(piece_of(catalog, lifted))
        del pieces[lifted]
    names += list(spare.elements())[:MOST_LOOSE]

    swing = -_SWING if elevation < 45 else -_SWING / 2
    table.put([thing.moved(pose(degrees=swing)) for thing in (*kit.holder, *pieces.values())])
    lying = sorted(map(kit.loose, names), key=lambda each: -each.solid.volume())
    if not table.things:  # with no tray, the pieces take its place in front
        table.scatter(lying, np.zeros(2))
        lying = []
    low, high = np.reshape(footprint(table.things).bounds if table.things else [0] * 4, (2, 2))
    sides = high - low
    for group in kit.companions:
        table.add(group, swing, high + sides * (0.1, 0.3), 0.8)
    table.scatter(lying, low + sides * (1.15, 0.15))
    return table.things
