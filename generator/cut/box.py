"""A finger-jointed box with a sliding lid.

In space, x runs along the box, y across it and z up, from an outer corner of the floor. The lid
slides out along x, over the low end. It runs in a groove on each side, between a liner that stands
on the floor and a rail that is flush with the rim, so no glued part needs measuring into place.

Along each joint, the two panels take turns to fill the edge that they share. The sides fill the
box's corners.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.model import Catalog, face_up
from tilefolio.catalog.space import board_points, is_solid, points_of
from tilefolio.common.language import tr
from tilefolio.generator.cut.settings import Settings
from tilefolio.generator.drawing.geometry import Rect
from tilefolio.generator.drawing.items import Style, rectangle
from tilefolio.generator.parts import lettering
from tilefolio.generator.parts.geometry import Contours, Points, area_of, grown, scaled
from tilefolio.generator.parts.lids import lid_artwork, side_by_side
from tilefolio.generator.parts.part import Part
from tilefolio.generator.parts.sizing import face_paths
from tilefolio.generator.parts.tray import PALE_WOOD, Tray

_AIR = 1.0  # mm on each side of the contents, and above them
_LEAST_PLAY = 0.3  # mm by which the groove is wider than the lid
_LEAST_SIDE = 30  # mm inside, so that the lid has room for its grip
_GRIP = 5  # mm, the width of the slot for a fingertip
_PACKING = 0.5  # the share of a layer that loose pieces fill

# The directions in space of a panel's right, its top and its engraved face.
_LYING = ((1, 0, 0), (0, 1, 0), (0, 0, 1))
_FACING_FRONT = ((1, 0, 0), (0, 0, 1), (0, -1, 0))
_FACING_BACK = ((-1, 0, 0), (0, 0, 1), (0, 1, 0))
_FACING_RIGHT = ((0, 1, 0), (0, 0, 1), (1, 0, 0))
_FACING_LEFT = ((0, -1, 0), (0, 0, 1), (-1, 0, 0))


class BoxPanel(NamedTuple):
    """A finished part of the box, drawn with y down from a corner that is its bottom left."""

    name: str
    shape: BaseGeometry
    axes: tuple[tuple[int, int, int], ...]
    corner: tuple[float, float, float]  # of the face that isn't engraved
    scores: tuple[Contours, ...] = ()
    engravings: tuple[Contours, ...] = ()

    def in_space(self, points: Points, depth: float) -> Points:
        """Where these points of the drawing are, at this depth towards the engraved face."""
        own = np.c_[points * (1, -1), np.full(len(points), depth)]
        placed: Points = own @ np.array(self.axes) + self.corner
        return placed


def cut_path(finished: BaseGeometry, kerf: float) -> BaseGeometry:
    """The beam's path round a part with square notches.

    A round beam would leave a fillet in each inside corner, which keeps a joint from closing. So
    the path reaches into the corner until the beam's edge has cleared it.
    """
    path = grown(finished, kerf / 2)
    ring = shapely.get_coordinates(shapely.get_exterior_ring(shapely.orient_polygons(path)))
    sides = np.diff(ring, axis=0) @ (1, 1j)
    inside = ring[:-1][np.angle(sides / np.roll(sides, 1)) < -1]
    reach = (math.sqrt(2) - 1) * kerf / 2
    return path - shapely.MultiPoint(inside.tolist()).buffer(1.1 * reach, quad_segs=2)


def _upright(left: float, low: float, right: float, high: float) -> BaseGeometry:
    """A rectangle on a panel, with heights measured up from its bottom."""
    return shapely.box(left, -high, right, -low)


@dataclass(frozen=True)
class SlidingBox:
    """`inside` is the clear length, width and depth under the lid, in millimetres."""

    inside: tuple[float, float, float]
    title: str
    settings: Settings
    ornament: BaseGeometry | None = None  # for the lid

    @property
    def play(self) -> float:
        return max(_LEAST_PLAY, 2 * self.settings.clearance)

    @property
    def lid_level(self) -> float:
        """The height of the lid's underside."""
        return self.settings.thickness + self.inside[2]

    @property
    def rail_level(self) -> float:
        return self.lid_level + self.settings.thickness + self.play

    @property
    def outside(self) -> tuple[float, float, float]:
        (length, width, _), ply = self.inside, self.settings.thickness
        return length + 2 * ply, width + 4 * ply, self.rail_level + max(4, 1.5 * ply)

    def _notches(self, start: float, end: float, first: bool) -> Iterator[tuple[float, float]]:
        """Where a panel is notched along a finger joint. With `first`, it is notched at both ends.

        Each flank gains a quarter of the grip, so a finger is that much wider than its notch.
        """
        finger, gain = max(8, 3.5 * self.settings.thickness), self.settings.joint_grip / 4
        count = max(3, 2 * round(((end - start) / finger - 1) / 2) + 1)
        marks = [-math.inf, *np.linspace(start, end, count + 1)[1:-1].tolist(), math.inf]
        for index in range(0 if first else 1, count, 2):
            yield max(marks[index] + gain, -1), min(marks[index + 1] - gain, 2 * end)

    def _wall(
        self, length: float, height: float, joints: tuple[float, float], end: bool
    ) -> BaseGeometry:
        """`joints` are the heights of the joints at its left and its right."""
        ply = self.settings.thickness
        notches = [_upright(a, -1, b, ply) for a, b in self._notches(ply, length - ply, False)]
        for top, left in zip(joints, (-ply, length - ply), strict=True):
            notches += [
                _upright(left, low, left + 2 * ply, high)
                for low, high in self._notches(ply, top, end)
            ]
        return (_upright(0, 0, length, height) - shapely.union_all(notches)).simplify(0)

    def _floor(self) -> BaseGeometry:
        (length, width, _), ply = self.outside, self.settings.thickness
        notches = [
            _upright(a, low, b, low + 2 * ply)
            for a, b in self._notches(ply, length - ply, True)
            for low in (-ply, width - ply)
        ]
        notches += [
            _upright(left, a, left + 2 * ply, b)
            for a, b in self._notches(ply, width - ply, True)
            for left in (-ply, length - ply)
        ]
        return (_upright(0, 0, length, width) - shapely.union_all(notches)).simplify(0)

    def _lid(self) -> BoxPanel:
        """The sliding lid. When shut, it touches the box's high end and covers its low one."""
        (length, width, _), ply = self.outside, self.settings.thickness
        face = Rect(0, 2 * ply + self.play - width, length - ply, 0)
        margin = min(ply + 6, face.height / 5)
        x, y, half = face.right - ply - 1.5 * _GRIP, face.centre[1], min(10, face.height / 8)
        grip = grown(shapely.LineString([(x, y - half), (x, y + half)]), _GRIP / 2)
        frame = face.trimmed(margin, margin, ply + 3 * _GRIP, margin)
        room = frame.inset(0.08 * min(frame.width, frame.height))
        em = min(face.width, face.height) / 7.5
        artwork = lid_artwork(room, self.title, em, self.settings, self.ornament)
        border = rectangle(frame, Style(), margin / 3).contours
        corner = ply, ply + self.play / 2, self.lid_level
        return BoxPanel("lid", shapely.box(*face) - grip, _LYING, corner, (border,), artwork.marks)

    def _spine(self) -> tuple[Contours, ...]:
        """The title on a side, for a box on a shelf, if there is room."""
        (length, _, height), ply = self.outside, self.settings.thickness
        room = grown(_upright(ply, ply, length - ply, height), -2)
        em = min(9, 0.3 * height)
        title = lettering.fitted(self.settings.lettering_font, self.title, room, em)
        return (title,) if title else ()

    @cached_property
    def panels(self) -> tuple[BoxPanel, ...]:
        """In the order in which they go together."""
        (length, width, height), ply = self.outside, self.settings.thickness
        low, spine, rails = self.lid_level - self.play / 2, self._spine(), self.rail_level
        front = self._wall(length, height, (height, low), False)
        back = self._wall(length, height, (low, height), False)
        high_end = self._wall(width, height, (height, height), True)
        low_end = self._wall(width, low, (low, low), True)
        liner = _upright(0, 0, self.inside[0] - self.play, self.inside[2])
        rail, start = _upright(0, 0, length - ply, height - rails), ply + self.play / 2
        return (
            BoxPanel("floor", self._floor(), _LYING, (0, 0, 0)),
            BoxPanel("high end", high_end, _FACING_LEFT, (ply, width, 0)),
            BoxPanel("low end", low_end, _FACING_RIGHT, (length - ply, 0, 0)),
            BoxPanel("side", front, _FACING_FRONT, (0, ply, 0), engravings=spine),
            BoxPanel("side", back, _FACING_BACK, (length, width - ply, 0), engravings=spine),
            *(BoxPanel("liner", liner, _FACING_FRONT, (start, y, ply)) for y in self._linings),
            *(BoxPanel("rail", rail, _FACING_FRONT, (ply, y, rails)) for y in self._linings),
            self._lid(),
        )

    @property
    def _linings(self) -> tuple[float, float]:
        """The y of the far faces of the parts that are glued inside the sides."""
        return 2 * self.settings.thickness, self.outside[1] - self.settings.thickness

    def parts(self) -> list[Part]:
        return [
            Part.of(
                f"box {panel.name}",
                cut_path(panel.shape, self.settings.kerf),
                scores=panel.scores,
                engravings=panel.engravings,
                plate=True,
                fill=PALE_WOOD,
            )
            for panel in self.panels
        ]

    def sentences(self) -> list[str]:
        """The box in words, for a kit's description."""
        sides = (round(side, 1) for side in (*self.outside, *self.inside))
        return [
            tr(
                "Box {a} x {b} x {c} mm, with {d} x {e} x {f} mm inside.",
                **dict(zip("abcdef", sides, strict=True)),
            ),
            tr(
                "Its joints are for a sheet {thickness} mm thick, with a grip of {grip} mm. "
                "Measure your sheet.",
                thickness=self.settings.thickness,
                grip=self.settings.joint_grip,
            ),
        ]


def _spare_depth(catalog: Catalog, unit: float, floor: float, ply: float) -> float:
    """The depth of the layers of optional pieces that are left when the board is full."""
    used = [piece for piece in catalog.pieces if piece.copies]
    if is_solid(catalog):
        cells = {name: catalog.glyphs[glyph].cells for name, glyph in face_up(catalog).items()}
        spare = sum(len(cells[p.name]) * p.copies for p in used) - len(catalog.board.cells)
        flattest = (np.ptp(points_of(catalog, cells[p.name]), axis=0).min() + 1 for p in used)
        area, layer = spare * unit**2, float(max(flattest)) * unit
    else:
        areas = {
            name: area_of(scaled(path, unit)).area for name, path in face_paths(catalog).items()
        }
        board = area_of(scaled(catalog.board.path, unit)).area
        area, layer = sum(areas[p.name] * p.copies for p in used) - 1.001 * board, ply
    return layer * max(0, math.ceil(area / (_PACKING * floor)))


def _ornament(catalog: Catalog, tray: Tray) -> BaseGeometry | None:
    """A few of the flat pieces in a row."""
    if is_solid(catalog) or not tray.title:
        return None
    paths = list(face_paths(tray.catalog).values())
    some = [area_of(scaled(path, 20)) for path in paths[:: max(1, len(paths) // 4)][:4]]
    return side_by_side(some, 0.35 * math.sqrt(some[0].area))


def box_for(catalog: Catalog, tray: Tray, settings: Settings) -> SlidingBox:
    """The box for the solved puzzle on its base, with any spare pieces and the cards on top.

    It has room for the tray whether or not that is cut in the same run.
    """
    ply, plan, height = settings.thickness, tray.box, settings.thickness
    if is_solid(catalog):
        points = board_points(catalog) * (1, -1, 1) * tray.unit
        solid = Rect(*points[:, :2].min(axis=0), *points[:, :2].max(axis=0))
        plan = Rect.around([plan, solid.inset(-tray.unit / 2)])
        height = float(points[:, 2].max()) + tray.unit
    sides = sorted((plan.width, plan.height))
    if settings.insert_depth:
        sides = list(map(max, sides, sorted(settings.insert_size)))
    width, length = (max(float(side) + 2 * _AIR, _LEAST_SIDE, 6 * ply) for side in sides)
    depth = ply + height + ply * ("lid" in settings.parts) + settings.insert_depth + _AIR
    depth += _spare_depth(catalog, tray.unit, length * width, ply)
    inside = length, width, max(depth, 9, 3 * ply)
    return SlidingBox(inside, tray.title, settings, _ornament(catalog, tray))
