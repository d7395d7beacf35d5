"""Draws flat pieces that are made of beads, on a board with a dimple for each."""

import math
from itertools import combinations

import numpy as np

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import Contour, Edge, Point, format_path, polyline
from tilefolio.generator.drawing.colours import WHITE, mix
from tilefolio.generator.drawing.items import Group, Item, Stamp, Style
from tilefolio.generator.figures.fills import Palette
from tilefolio.generator.figures.outlines import thickness
from tilefolio.generator.figures.painter import Painter
from tilefolio.generator.layouts.layout import Layout

# In distances between neighbouring beads.
_STEPS = {"square": [(0, 1), (1, 0)], "hex": [(0, math.sqrt(3) / 2), (0.5, 0)]}  # a row; a column
_BEAD, _NECK, _DIMPLE, _GLINT = 0.42, 0.19, 0.26, 0.09


def is_of_beads(catalog: Catalog) -> bool:
    known = catalog.board.grid in _STEPS and catalog.board.cells
    return bool(catalog.puzzle.definition.get("beads") and known)


def _circles(centres: list[Point], radius: float) -> str:
    ends = [((x - radius, y), (x + radius, y)) for x, y in centres]
    return format_path(
        Contour((Edge(a, b, radius, True), Edge(b, a, radius, True)), True) for a, b in ends
    )


def _neck(one: Point, other: Point, half: float) -> Contour:
    """A bar that joins two beads. It ends inside them, clear of their other bars."""
    start, step = complex(*one), complex(*other) - complex(*one)
    side = 1j * step / abs(step) * half
    near, far = start + 0.33 * step, start + 0.67 * step
    corners = near + side, far + side, far - side, near - side
    return polyline([(z.real, z.imag) for z in corners], True)


class BeadPainter(Painter):
    """For the square and hex grids."""

    def __init__(self, catalog: Catalog, layout: Layout, palette: Palette | None = None) -> None:
        super().__init__(catalog, layout, palette)
        self._centres = [cell.centre for cell in catalog.board.cells]
        self._pitch = 2 * thickness([catalog.board.cells[0].path])
        self._steps = self._pitch * np.array(_STEPS[catalog.board.grid])

    def ground(self, scale: float, lines: bool = True, fill: str | None = None) -> list[Item]:
        blank = super().ground(scale, False, fill)
        faint = Style(stroke=self.theme.rule, width=self.line_width(scale, 0.5))
        dimples = Stamp(_circles(self._centres, _DIMPLE * self._pitch), faint)
        return [*blank, dimples] if lines else blank

    def _beads(self, glyph: int) -> list[Point]:
        own = self.catalog.glyphs[glyph]
        return [(x, y) for x, y in (np.array(own.cells) @ self._steps + own.anchor).tolist()]

    def _new_stamp(self, glyph: int, at: Point, fill: str, width: float, fade: float = 0) -> Item:
        if self.catalog.glyphs[glyph].marks:  # they need the whole of each cell
            return super()._new_stamp(glyph, at, fill, width, fade)
        beads, pitch = self._beads(glyph), self._pitch
        pairs = (pair for pair in combinations(beads, 2) if math.dist(*pair) < 1.01 * pitch)
        necks = format_path(_neck(*pair, _NECK * pitch) for pair in pairs)
        glints = [(x - 0.17 * pitch, y - 0.17 * pitch) for x, y in beads]
        # The outlines come first, twice as wide, so that only their outer half shows.
        parts = [path for path in (necks, _circles(beads, _BEAD * pitch)) if path]
        items: list[Item] = [
            Stamp(p, Style(None, self.theme.outline, 1.4 * width), at) for p in parts
        ]
        items += [Stamp(path, Style(fill), at) for path in parts]
        if not self.letters:
            items.append(Stamp(_circles(glints, _GLINT * pitch), Style(mix(fill, WHITE, 0.55)), at))
        return Group(items)

    def _find_spots(self, index: int) -> list[Point]:
        [spot] = super()._find_spots(index)
        return [min(self._beads(index), key=lambda bead: math.dist(bead, spot))]
