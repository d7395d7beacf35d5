"""The frame, its islands, the base and the lid."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.path import bounds, transformed
from tilefolio.common.errors import InputError, option
from tilefolio.common.language import tr
from tilefolio.generator.drawing.geometry import Rect, shift
from tilefolio.generator.drawing.items import Style, rectangle
from tilefolio.generator.drawing.marks import beside_label
from tilefolio.generator.drawing.naming import label_texts, puzzle_title
from tilefolio.generator.parts import geometry, lettering
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.geometry import (
    Contours,
    area_of,
    grown,
    holes,
    moved,
    outlines,
    polygons,
    seams,
    traced,
)
from tilefolio.generator.parts.lids import LidArtwork, lid_artwork, side_by_side, sized, title_in
from tilefolio.generator.parts.links import link_marks, no_room, quiet_zone
from tilefolio.generator.parts.marks import symbols
from tilefolio.generator.parts.options import BOX
from tilefolio.generator.parts.part import Part
from tilefolio.generator.parts.sizing import beam_path, core

_FINGER = 9  # mm, the radius of a notch
PALE_WOOD = "#efe3cb"


class Tray:
    """A puzzle's tray. Its parts share the board's coordinates, scaled to millimetres."""

    def __init__(self, catalog: Catalog, unit: float, design: KitDesign) -> None:
        self.catalog, self.unit, self.design = catalog, unit, design
        # Narrowest first, so that in economy mode an island is cut before what holds it is free.
        rim = geometry.scaled(catalog.board.path, unit)
        self.rim = tuple(sorted(rim, key=lambda each: round(Rect(*bounds([each])).width, 3)))
        self.board = area_of(self.rim)
        self.box = Rect(*bounds(rim)).inset(-design.border)
        self.edge = self._edge(design.kerf / 2)
        self.plate = area_of(self.edge)

    def _edge(self, outward: float) -> Contours:
        radius = max(min(self.design.border * 0.6, 10), self.design.tip + 0.1)
        return rectangle(self.box.inset(-outward), Style(), max(0, radius + outward)).contours

    @functools.cached_property
    def opening(self) -> BaseGeometry:
        """The board blunted like a piece, so that the beam never doubles back in a cusp."""
        design = self.design
        return grown(core(self.board, design), design.tip + design.clearance + design.slack)

    @functools.cached_property
    def notches(self) -> BaseGeometry:
        """Discs on the opening's edge, in the middle of each side. None could hold a cell."""
        design, box = self.design, self.box
        if not design.notches:
            return Polygon()
        wall = max(3, 2 * design.tip + 1) + design.slack
        radius = min(_FINGER, 0.35 * self.unit, design.border - wall)
        if radius < 3:
            raise InputError(
                f"{option('notches')} need a larger {option('unit')} or {option('border')}."
            )
        x, y = box.centre
        middles = [(box.left, y), (box.right, y), (x, box.bottom), (x, box.top)]
        centres = []
        for middle in middles[: design.notches]:
            straight_in = shapely.LineString([middle, (x, y)]) & grown(self.board, 0.01)
            centres.append(nearest_points(straight_in or self.board, shapely.Point(middle))[0])
        return grown(shapely.MultiPoint(centres), radius)

    @functools.cached_property
    def _cores(self) -> list[Polygon]:
        """The frame and then the islands, each shrunk by the radius that blunts a point."""
        solid = area_of(self._edge(0)).difference(self.opening.union(self.notches))
        cores = polygons(grown(solid, -self.design.tip))
        return sorted(cores, key=lambda each: each.bounds[0] > self.box.left + 1 + self.design.tip)

    @functools.cached_property
    def pocket(self) -> BaseGeometry:
        """The opening that the finished frame and islands leave for the pieces."""
        frame, *islands = (grown(each, self.design.tip) for each in self._cores)
        return Polygon(polygons(frame)[0].exterior) - shapely.union_all([frame, *islands])

    def frame(self) -> list[Part]:
        frame, *islands = (beam_path(each, self.design) for each in self._cores)
        loose = (Part.of(f"tray island {n}", each) for n, each in enumerate(islands, 1))
        marks = self.frame_title(), self.makers_mark
        return [Part("tray frame", frame, self.edge, holes(frame), (), *marks, plate=True), *loose]

    def _shapes(self, placements: Sequence[int]) -> dict[int, BaseGeometry]:
        return {each: geometry.shape_in_place(self.catalog, each, self.unit) for each in placements}

    def in_place(self, solution: Sequence[int]) -> Part:
        """The pieces of a solution, cut where they lie, in their frame if that is wanted."""
        cuts = seams(self._shapes(solution).values(), self.board)
        if "tray" not in self.design.parts:
            return Part("pieces", self.board, self.rim, seams=cuts)
        arcs = shapely.line_merge(self.notches.boundary - self.board) if self.notches else None
        cuts += tuple(geometry.refitted(arc) for arc in shapely.get_parts(arcs))
        return Part("pieces in their frame", self.plate, self.edge, self.rim, cuts, plate=True)

    @functools.cached_property
    def labels(self) -> tuple[Contours, ...]:
        """The cells' labels and the board's marks, each where it lies."""
        found, texts = [], label_texts(self.catalog)
        for cell in self.catalog.board.cells:
            if text := lettering.one_line(texts[cell.label]):
                shape = area_of(geometry.scaled(cell.path, self.unit))
                air = 0.24 * geometry.widest_disc(shape, 0.01)[1]
                centre = cell.centre[0] * self.unit, cell.centre[1] * self.unit
                found.append((text, grown(shape, -air), centre))
        labels = tuple(lettering.in_cells(self.design.lettering_font, found, 0.45 * self.unit))
        # In a cell with a label, the symbol moves to the corner.
        labelled = {cell.coordinates for cell in self.catalog.board.cells if texts[cell.label]}
        marks = [beside_label(m) if m.cell in labelled else m for m in self.catalog.board.marks]
        return labels + symbols(self.catalog, marks, self.unit, within=grown(self.board, -0.6))

    @functools.cached_property
    def title(self) -> str:
        return puzzle_title(self.catalog) if self.design.title is None else self.design.title

    def _title_in(self, room: BaseGeometry, share: float, where: str) -> tuple[Contours, ...]:
        """The title's outlines in `room`, at a size that is `share` of the tray's shorter side."""
        size = share * min(self.box.width, self.box.height)
        return title_in(room, self.title, size, self.design, where)

    def base_title(self, solution: Sequence[int] = ()) -> tuple[Contours, ...]:
        """The title on the base. It avoids every line, so on a solution it lies within a piece."""
        if self.labels:
            return ()
        taken = [shapely.box(*bounds(mark)) for mark in self.base_link(solution)]
        room = self._floor(solution) - grown(shapely.union_all(taken), quiet_zone(self.design))
        return self._title_in(room, 1 / 10, "base")

    def _floor(self, solution: Sequence[int]) -> BaseGeometry:
        """The areas of the base that are clear of scored lines, where lettering can go."""
        shapes = self._shapes(solution or self.catalog.fixed)
        fixed = [shapes.pop(index) for index in self.catalog.fixed if index in shapes]
        spaces = list(shapes.values()) or [self.board.difference(shapely.union_all(fixed))]
        return shapely.union_all([grown(space, -0.5) for space in spaces])

    def base_link(self, solution: Sequence[int] = ()) -> tuple[Contours, ...]:
        """The QR code and its address, unless a lid has them."""
        design, lid = self.design, f"Add the lid to {option('parts')}, which then has them."
        if not design.link or {"lid", BOX} & {*design.parts}:
            return ()
        if self.labels:
            raise no_room(design, "base", lid)
        room, air = self._floor(solution), 2 * quiet_zone(design)
        # The title is to stand above it.
        lower = room & shapely.box(*self.box.trimmed(top=0.38 * self.box.height))
        for region in filter(None, (lower, room)):
            for mark in link_marks(design):
                box = Rect(*bounds(mark))
                if spot := lettering.spot_in(region, box.width + air, box.height + air):
                    (x, y), (u, v) = spot.centre, box.centre
                    return (transformed(mark, shift(x - u, y - v)),)
        raise no_room(design, "base", lid * bool(solution))

    def frame_title(self) -> tuple[Contours, ...]:
        """The title on the frame, if the cells' labels take up the base."""
        taken = shapely.union_all([shapely.box(*bounds(mark)) for mark in self.makers_mark])
        room = grown(self._cores[0] - taken, -2) if taken else self._cores[0]
        return self._title_in(room, 1 / 16, "frame") if self.labels else ()

    @functools.cached_property
    def makers_mark(self) -> tuple[Contours, ...]:
        """The brand's logo and name, along the frame's near side or else its far one."""
        design, box, border = self.design, self.box, self.design.border
        if not (brand := design.maker):
            return ()
        em = min(max(0.36 * border, design.smallest_type), 6)
        name = lettering.paragraph(design.lettering_font, brand.name, em, math.inf)
        logos = [sized(brand.logo.area, 5 * em, min(1.6 * em, 0.65 * border))] if brand.logo else []
        on_lid = bool({"lid", BOX} & {*design.parts})  # which then has the whole brand
        for shapes in filter(None, (logos + [name] * bool(name), logos * on_lid)):
            mark = side_by_side(shapes, em / 2)
            width = mark.bounds[2]
            for y in box.bottom - border / 2, box.top + border / 2:
                for x in box.centre[0] - width / 2, box.left + border:
                    if self._cores[0].contains(placed := moved(mark, shift(x, y))):
                        return (traced(placed),)
        if (name or logos) and not on_lid:
            raise InputError(
                f"the frame has no room for the brand. Choose a larger {option('border')}."
            )
        return ()

    def lid_artwork(self) -> LidArtwork:
        em = min(self.box.width, self.box.height) / 6
        return lid_artwork(self.box.inset(self.design.border), self.title, em, self.design)

    def _plate(self, name: str, lines: Contours, title: tuple[Contours, ...]) -> Part:
        scores = (*((line,) for line in lines), *title)
        return Part(name, self.plate, self.edge, scores=scores, plate=True, fill=PALE_WOOD)

    def base(self, solution: Sequence[int]) -> Part:
        """The base plate, scored to show where to glue the frame, islands and fixed pieces."""
        shapes = self._shapes(solution or self.catalog.fixed).values()
        guides = outlines(self.pocket) + holes(self.pocket) + seams(shapes, self.board)
        return replace(
            self._plate("base", guides, self.base_title(solution)),
            engravings=self.labels + self.base_link(solution),
        )

    def lid(self) -> Part:
        title, filled = self.lid_artwork()
        plate = self._plate("lid", self._edge(-self.design.border / 2), title)
        return replace(plate, engravings=filled)

    def sentences(self) -> list[str]:
        """The tray's size in words, for a kit's description."""
        outside, inside = self.box, Rect(*self.opening.bounds)
        sides = outside.width, outside.height, inside.width, inside.height
        a, b, c, d = (round(side, 2) for side in sides)
        return [
            tr("Finished tray {a} x {b} mm, with an opening of {c} x {d} mm.", a=a, b=b, c=c, d=d)
        ]
