"""Snap joints: a square pin with barbed prongs at each end, and a socket in each of two parts.

A pin prints on its side, where its prongs are strong. A socket stands on a corner and ends in a
point, so that no wall leans more than 45°, whichever way its part lies on the bed.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection, Manifold

from tilefolio.generator.model.solids import fused
from tilefolio.generator.model.splitting import Contact, Cube, SplitPiece, contacts
from tilefolio.generator.parts.geometry import Points

LEAST_UNIT = 12  # mm. In a smaller cube the prongs would be too thin to print.
_BARB = 0.3  # mm by which each barb stands out. The gap must be less, for it to catch.
_SKIN = 0.002  # mm. A cut just beside a face leaves no slivers, as one in its plane may.


class Joint(NamedTuple):
    unit: float  # of the cubes that it joins
    gap: float  # between the pin and each wall of the socket

    @property
    def _half(self) -> float:
        return 0.11 * min(self.unit, 24)

    @property
    def _depth(self) -> float:
        return 0.27 * min(self.unit, 24)

    def pin(self) -> Manifold:
        """Lying along x, on the bed. It is the same for any gap."""
        half, end, barb = self._half, self._depth - 0.2, self._half + _BARB
        # The barb's slope meets the socket's own, and so pulls the two faces together.
        neck = 0.55 * self._depth - 0.1
        quarter = [(neck, half), (neck + barb - half, barb), (end, half - 0.25)]
        quarter += [(end, 0.3 * half), (0.1 * end, 0.3 * half)]
        side = [*((-x, y) for x, y in reversed(quarter)), *quarter]
        outline = [(x, -y) for x, y in side] + side[::-1]
        return CrossSection([outline]).extrude(2 * half)

    def socket(self) -> Manifold:
        """The hollow, with its mouth at the origin and its point up the z axis."""
        mouth, neck = self._half + self.gap, 0.55 * self._depth
        wide = mouth + _BARB
        squares = (
            [(-0.5, mouth), (self._depth, mouth)],
            [(neck, mouth), (neck + wide - mouth, wide), (self._depth, wide)],
        )
        corners = np.sqrt(2) * np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
        body, chamber = ([(*xy, z) for z, size in own for xy in corners * size] for own in squares)
        point = (0, 0, self._depth + 1.05 * wide)
        return Manifold.hull_points(np.array(body)) + Manifold.hull_points(
            np.array([*chamber, point])
        )


def _turn_up(way: Cube) -> Points:
    """The rotation that makes this direction point up."""
    across = np.roll(np.abs(way), 1)
    return np.array([across, np.cross(way, across), way], float)


def _moved(solid: Manifold, turn: Points, to: Points) -> Manifold:
    return solid.transform(np.c_[turn, to])


def parts_in_place(
    solid: Manifold, split: SplitPiece, joint: Joint, clearance: float
) -> Iterator[Manifold]:
    """Cut a piece, whose cubes have their centres at whole units, and sink the sockets.

    Cubes are smaller than the unit by the clearance. The bridge between two of them goes to a part
    that doesn't lie on that face, so that the face on the bed is flat.
    """
    unit, cell = joint.unit, Manifold.cube((joint.unit,) * 3, center=True)
    rooms = [
        fused(cell.translate(np.multiply(cube, unit)) for cube in sorted(part))
        for part in split.parts
    ]
    sockets, shift = [], clearance / 2 + _SKIN
    for giver, taker, face in contacts(split.parts):
        if np.dot(split.ups[taker], face.way) > 0 <= np.dot(split.ups[giver], face.way):
            giver, taker, face = taker, giver, _reversed(face)
        way = np.array(face.way)
        middle = (face.cube + way / 2) * unit
        bridge = Manifold.cube(np.where(way, 2 * shift, unit), center=True).translate(middle)
        rooms[giver], rooms[taker] = rooms[giver] - bridge, rooms[taker] + bridge
        if face in split.joints or _reversed(face) in split.joints:
            turn = _turn_up(face.way).T
            sockets += [
                _moved(joint.socket(), turn * (1, side, side), middle - shift * way)
                for side in (1, -1)
            ]
    left = solid - fused(sockets)
    for room in rooms:
        part, left = left.split(room)
        yield max(part.decompose(), key=lambda each: each.volume())


def _reversed(face: Contact) -> Contact:
    return Contact(face.other, (-face.way[0], -face.way[1], -face.way[2]))


def on_the_bed(part: Manifold, up: Cube) -> Manifold:
    turned = _moved(part, _turn_up(up), np.zeros(3))
    return turned.translate((0, 0, -turned.bounding_box()[2]))
