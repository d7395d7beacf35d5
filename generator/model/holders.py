"""What holds the pieces: a tray for flat ones, a box or a base for solid ones, and a lid."""

from typing import NamedTuple

import numpy as np
import shapely
from manifold3d import Manifold

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import board_points, is_of_balls, is_solid
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.model import solids
from tilefolio.generator.model.design import ModelDesign
from tilefolio.generator.model.plates import Body
from tilefolio.generator.parts.geometry import grown, shape_in_place, traced
from tilefolio.generator.parts.space import squares
from tilefolio.generator.parts.tray import Tray

FLOOR = 2.0  # mm under the pieces
LID_WALL = 1.6
_GROOVE = 0.4  # half the width of the line round a fixed piece
_BITE = 0.35  # mm by which a lid's ridges reach into the holder's wall
_DIMPLE = 0.35  # the depth of a ball's seat, in diameters


class Holder(NamedTuple):
    body: Body
    height: float
    filled: float | None  # its height with the pieces in it, if a lid can go over them


def _hollowed(tray: Tray, depth: float, chamfer: float) -> Manifold:
    """The floor and the frame in one, with the labels and the title engraved."""
    height, fixed = FLOOR + depth, tray.catalog.fixed
    lines = [shape_in_place(tray.catalog, each, tray.unit).boundary for each in fixed]
    grooves = grown(shapely.union_all(lines), _GROOVE) & grown(tray.pocket, -2 * _GROOVE)
    on_floor = [*tray.labels, *tray.base_title(), *tray.base_link(), traced(grooves)]
    solid = solids.slab(tray.plate, height, chamfer) - solids.prism(tray.pocket, FLOOR, height + 1)
    on_frame = tray.frame_title() + tray.makers_mark
    return solid - solids.engraving(on_floor, FLOOR) - solids.engraving(on_frame, height)


def _thumb_slots(tray: Tray, depth: float) -> Manifold:
    """Down the middle of a box's two shorter walls, to lift its pieces out."""
    box = tray.box
    radius = min(0.35 * tray.unit, 9, depth / 3)
    slot = Manifold.cylinder(2 * max(box.width, box.height), radius, -1, 48, center=True)
    slot = slot.rotate((0, 90, 0) if box.width >= box.height else (90, 0, 0))
    x, y = box.centre
    ends = (slot.translate((x, -y, FLOOR + z)) for z in (depth / 4 + radius, 2 * depth))
    return Manifold.batch_hull(list(ends))


def _skirt(filled: float) -> float:
    """How far a lid reaches down over a holder whose pieces stand this high."""
    return min(filled - 0.5, max(12, filled / 3))


def _catches(tray: Tray, height: float, filled: float, reach: float, play: float = 0) -> Manifold:
    """A ridge along the middle of each longer wall, where a lid snaps on.

    It bites into the wall, and starts `reach` outside it. Its slopes of 45° need no support.
    """
    box, rim = tray.box, filled - _skirt(filled)
    length, width = max(box.width, box.height), min(box.width, box.height)
    level, tip = (rim + min(height, rim + 4)) / 2, width / 2 - _BITE - play
    half, wall = min(20, length / 6) + 2 * play, width / 2 + reach
    heights = np.clip([level - wall + tip, level + wall - tip], rim - play, filled)
    section = [(tip, level), *((wall, z) for z in heights)]
    ridge = Manifold.hull_points([(x, y, z) for x in (-half, half) for y, z in section])
    both = (ridge + ridge.rotate((0, 0, 180))).rotate((0, 0, 90 * (box.height > box.width)))
    return both.translate((box.centre[0], -box.centre[1], 0))


def _lidded(name: str, solid: Manifold, tray: Tray, height: float, filled: float) -> Holder:
    """A holder with the grooves for a lid, which may be printed later."""
    grooves = _catches(tray, height, filled, 0.01, 0.1)
    return Holder(Body(name, solid - grooves), height, filled)


def seat_height(unit: float, design: ModelDesign) -> float:
    """The height of the centres of the balls that rest on a base."""
    return FLOOR + (unit + design.clearance) / 2 + design.slack


def holder_for(catalog: Catalog, tray: Tray, design: ModelDesign) -> Holder:
    """`tray` is that of the puzzle from above."""
    unit, chamfer = tray.unit, design.chamfer_within(design.border, FLOOR * 1.5)
    if not is_solid(catalog):
        depth = design.thickness * 0.75  # so that fingers can grip the pieces
        solid = _hollowed(tray, depth, chamfer)
        return _lidded("tray", solid, tray, FLOOR + depth, FLOOR + design.thickness)
    points = board_points(catalog)
    bottom = points[points[:, 2] == 0]
    if is_of_balls(catalog):
        refuse_unused(design.given, ["link"], "on a base for balls, which has no flat floor")
        seats = solids.balls(bottom, unit, -design.clearance - 2 * design.slack)
        height, centre = FLOOR + _DIMPLE * unit, seat_height(unit, design)
        base = solids.slab(tray.plate, height, chamfer) - seats.translate((0, 0, centre))
        return Holder(Body("base", base - solids.engraving(tray.makers_mark, height)), height, None)
    layers, plan = round(points[:, 2].max()) + 1, squares(points)
    is_block = len(points) == layers * round(plan.envelope.area)
    if not (is_block and "tray" in design.parts):
        depth = unit / 3
        return Holder(Body("base", _hollowed(tray, depth, chamfer)), FLOOR + depth, None)
    depth = layers * unit
    box = _hollowed(tray, depth, chamfer) - _thumb_slots(tray, depth)
    return _lidded("box", box, tray, FLOOR + depth, FLOOR + depth)


def lid_for(tray: Tray, holder_height: float, filled: float, design: ModelDesign) -> Body:
    """A cap that snaps over the holder and its pieces. It is printed upside down."""
    inside = grown(tray.plate, design.clearance)
    height = LID_WALL + _skirt(filled)
    cap = solids.slab(grown(inside, LID_WALL), height, design.chamfer_within(LID_WALL))
    cap -= solids.prism(inside, -1, height - LID_WALL)
    cap -= solids.engraving(tray.lid_artwork().marks, height)
    ridges = _catches(tray, holder_height, filled, design.clearance + 0.1)
    cap += ridges.translate((0, 0, _skirt(filled) - filled))
    return Body("lid", cap.rotate((0, 180, 0)).translate((0, 0, height)))
