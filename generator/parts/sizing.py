"""Kerf, clearance and blunting, and the sizes at which they leave a sound puzzle.

A piece's *core* is its outline moved in by half the clearance and by the radius of a blunted point.
The finished piece is the core grown by that radius again: every disc of the minimum feature's width
that fits. The beam's path is half a kerf farther out.

This is monotonic: a larger shape has a larger core. So a piece that lies on the board lies in the
tray, and any piece keeps the *heart* of each of its cells, the widest disc in that cell less the
clearance, provided that the heart is no narrower than the minimum feature. Two pieces on one cell
then both hold its heart, as do a piece off the board and the frame, so a wrong assembly can't fit.
"""

import bisect
import math
from collections.abc import Iterable

from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.model import Catalog, face_up
from tilefolio.catalog.path import bounds, parse_path, transformed
from tilefolio.common.errors import InputError, option, warn
from tilefolio.generator.drawing.geometry import Rect, shift
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.geometry import area_of, grown, polygons, scaled, widest_disc
from tilefolio.generator.parts.marks import as_made, least_unit_for_tabs
from tilefolio.generator.parts.part import Size

# For a catalog that lists no cells: the gap between three discs has the least heart on any grid.
# The least that two doms on one grid can share is a little more, with a radius of 0.085.
THINNEST = 1 / math.sqrt(3) - 1 / 2

_ROUND_UNITS = (100, 80, 60, 50, 40, 30, 25, 20, 18, 15, 12, 10, 8)
_HANDY_PIECE = 2000  # mm², a pentomino of 20 mm squares


def core(shape: BaseGeometry, design: KitDesign) -> BaseGeometry:
    return grown(shape, -design.clearance / 2 - design.tip)


def beam_path(core: BaseGeometry, design: KitDesign) -> BaseGeometry:
    return grown(core, design.tip + design.kerf / 2)


def face_paths(catalog: Catalog) -> dict[str, str]:
    """The outline, face up, of each piece that a solution may use."""
    first = face_up(catalog)
    return {p.name: catalog.glyphs[first[p.name]].path for p in catalog.pieces if p.copies}


def heart(catalog: Catalog) -> float:
    """The radius of the widest disc that fits in every cell, in the grid's unit."""
    radii: dict[tuple[float, ...], float] = {}
    for cell in catalog.board.cells:
        outline = transformed(parse_path(cell.path), shift(-cell.centre[0], -cell.centre[1]))
        key = tuple(round(side, 3) for side in bounds(outline))
        if key not in radii and (shape := area_of(outline, 1e-5)):
            radii[key] = widest_disc(shape, 1e-4)[1]
    return min(radii.values(), default=THINNEST)


class Sizing:
    """Which units suit a puzzle. `beyond` is how far any part reaches beyond the tray."""

    def __init__(self, catalog: Catalog, design: KitDesign, beyond: float = 0) -> None:
        self.catalog, self.design, self.beyond = as_made(catalog, design), design, beyond
        self._for_tabs, catalog = least_unit_for_tabs(catalog, design), self.catalog
        self.board, self.heart = Rect(*bounds(parse_path(catalog.board.path))), heart(catalog)
        self.paths = face_paths(catalog)
        areas = [self._shape(name, 100).area / 100**2 for name in self.paths]
        if not (areas and all(areas) and area_of(scaled(catalog.board.path, 100))):
            raise InputError("the board or a piece has no area, so there is nothing to make.")
        self.mean_area = sum(areas) / len(areas)
        # Below this, blunting could take a cell's heart.
        self.least = _rounded_up((design.clearance / 2 + design.tip) / self.heart + 0.01)

    def _shape(self, name: str, unit: float) -> BaseGeometry:
        return area_of(scaled(self.paths[name], unit))

    def broken(self, unit: float, names: Iterable[str]) -> list[str]:
        """The pieces that vanish, or that have a neck thinner than the minimum feature."""
        cores = {name: core(self._shape(name, unit), self.design) for name in names}
        return [name for name, shape in cores.items() if len(polygons(shape)) != 1]

    def smallest(self, unit: float) -> float:
        """The least unit, from this one up, at which the puzzle is sound."""
        low = max(unit, self.least, self._for_tabs)
        if not (names := self.broken(low, self.paths)):
            return low
        high = 1000 + 200 * low
        if hopeless := self.broken(high, names):
            raise InputError(
                f"{_listed(hopeless)} would fall apart at any size: parts that are separate, or "
                "that meet only at a corner, can't be made as one piece."
            )
        tenths = range(math.floor(10 * low) + 1, math.ceil(10 * high) + 1)
        sound = bisect.bisect(tenths, False, key=lambda each: not self.broken(each / 10, names))
        return self.smallest(tenths[sound] / 10)

    def room(self, bed: Size) -> Size:
        """The largest board whose tray fits the bed."""
        design = self.design
        edges = 2 * (design.border + design.spacing + self.beyond) + design.kerf + 0.2
        return bed[0] - edges, bed[1] - edges

    def _fitting(self, room: Size) -> float:
        sides = sorted((self.board.width, self.board.height))
        return min(length / side for length, side in zip(sorted(room), sides, strict=True))

    def default(self, room: Size) -> float:
        """A round unit that gives pieces for the hand, and a board that fits the room."""
        most = min(1.001 * math.sqrt(_HANDY_PIECE / self.mean_area), self._fitting(room))
        return next((unit for unit in _ROUND_UNITS if unit <= most), _ROUND_UNITS[-1])

    def advice(self) -> str:
        """Advice for when a part is larger than the bed."""
        if self.design.bed and self.design.parts != ("pieces",):
            unit = math.floor(10 * self._fitting(self.room(self.design.bed))) / 10
            if unit > 0 and self.smallest(unit) == unit:
                return f"The tray fits with {option('unit', f'{unit:g}')} or less."
        return f"Choose a smaller size or a larger {option('bed')}."

    def unit(self, default: float) -> float:
        """The unit that the design asks for, if the puzzle is sound at that size."""
        design = self.design
        if design.width:
            unit = (design.width - 2 * design.border) / self.board.width
        else:
            unit = design.unit or default
        smallest = self.smallest(unit)
        if smallest > unit and (design.unit or design.width):
            width = _rounded_up(self.board.width * smallest + 2 * design.border)
            raise InputError(
                f"{self._harm(unit)} The smallest size that works is "
                f"{option('unit', f'{smallest:g}')} ({option('width', f'{width:g}')}), "
                f"unless you lower {option('min_feature')} or {option('clearance')}."
            )
        self._warn_if_loose(smallest)
        return smallest

    def _harm(self, unit: float) -> str:
        if 0 < unit < self._for_tabs:
            return "at this size, tabs would go into sockets that they don't match."
        if unit <= 0:
            return "the frame's border alone takes that width."
        if broken := self.broken(unit, self.paths):
            return f"at a unit of {unit:.3g} mm, {_listed(broken)} would fall apart or burn away."

        def kept(name: str) -> float:
            shape = self._shape(name, unit)
            return round(grown(core(shape, self.design), self.design.tip).area / shape.area, 3)

        return (
            f"at a unit of {unit:.3g} mm, blunting would take so much from the points of "
            f"{_listed([min(self.paths, key=kept)])} that a wrong assembly could fit."
        )

    def _warn_if_loose(self, unit: float) -> None:
        """The gaps along a row add up, and pieces can be pushed aside by their sum."""
        design = self.design
        across = max(self.board.width, self.board.height) / math.sqrt(self.mean_area)
        play = design.clearance * (across + 1) + 2 * design.slack
        if play > 2 * self.heart * unit - design.clearance:
            warn(
                f"the gaps add up to about {play:.1f} mm across the tray, so loose that a wrong "
                f"assembly might be forced in. Lower {option('clearance')} or {option('slack')}, "
                f"or raise {option('unit')}."
            )


def _rounded_up(length: float) -> float:
    return math.ceil(round(length * 10, 6)) / 10


def _listed(names: list[str]) -> str:
    shown = ", ".join(f"'{name}'" for name in names[:12])
    more = f" and {len(names) - 12} more" if names[12:] else ""
    return f"piece{'s' if names[1:] else ''} {shown}{more}"
