"""A laser kit or a 3D model as finished things, from the parts that `cut` and `model` write."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from manifold3d import Manifold
from msgspec import structs
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.model import Catalog, Piece, face_up
from tilefolio.catalog.path import flattened
from tilefolio.catalog.space import board_points, is_of_balls, is_solid, points_of
from tilefolio.common.errors import InputError, option
from tilefolio.generator.cut import kit as laser
from tilefolio.generator.cut.box import BoxPanel, SlidingBox, box_for
from tilefolio.generator.cut.layers import plies
from tilefolio.generator.cut.settings import settings_from
from tilefolio.generator.drawing.colours import WHITE, lightness, mix
from tilefolio.generator.drawing.geometry import shift
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.model import kit as printer
from tilefolio.generator.model import solids
from tilefolio.generator.model.design import design_from
from tilefolio.generator.model.holders import FLOOR, seat_height
from tilefolio.generator.model.pieces import flat_pieces, print_cost
from tilefolio.generator.parts.design import KitDesign
from tilefolio.generator.parts.geometry import Contours, Points, area_of, grown, moved
from tilefolio.generator.parts.marks import cell_symbols
from tilefolio.generator.parts.options import BOX
from tilefolio.generator.parts.part import Part
from tilefolio.generator.parts.pieces import loose_pieces, materials_of
from tilefolio.generator.parts.sizing import Sizing, core
from tilefolio.generator.parts.space import from_above, posed_pieces, squares
from tilefolio.generator.parts.tray import Tray
from tilefolio.generator.picture.finishes import Acrylic, Finish, Plastic, Wood
from tilefolio.generator.picture.scene import Thing, pose

_SCORE = 0.4  # mm, the width of a scored line with its scorch
_BURR = 0.18  # mm of a face that the beam chars along its edge
_AJAR = 0.16  # the share of its length by which a box's lid is open
# Walnut, cherry, maple, padauk and oak, with how much the grain of each shows.
_WOODS = (
    ("#7d563b", 0.3),
    ("#c4854f", 0.22),
    ("#f0d9ae", 0.12),
    ("#ab5231", 0.26),
    ("#cfa468", 0.26),
)
_BIRCH, _BEECH = ("#f1dfbd", 0.12), ("#e3c08e", 0.17)
_DARK, _SLATE, _WHITE = "#2f3d4c", "#93a7b8", "#f4f3f0"


class FinishedKit(ABC):
    """The parts of a kit. Those of the tray are in place, with the board's coordinates."""

    tray: Tray
    holder: list[Thing]  # what the pieces lie in or on
    companions: list[list[Thing]]  # what stands behind it, such as the box
    floor: float  # the height at which the pieces lie

    def __init__(self, catalog: Catalog, tray: Tray) -> None:
        self.catalog, self.tray = catalog, tray
        self.holder, self.companions, self.floor = [], [], 0
        self._finishes = {
            piece.name: self._finish(piece, turn, colour)
            for turn, (piece, _, colour) in enumerate(materials_of(catalog, tray.design))
        }

    @abstractmethod
    def _finish(self, piece: Piece, turn: int, colour: str) -> Finish:
        """That of the piece with this number, which has this colour in print."""

    @abstractmethod
    def _flat(self, one: Catalog, finish: Finish) -> Thing:
        """The only piece of a catalog, as its only glyph lies."""

    @abstractmethod
    def _solid(self, points: Points) -> Manifold:
        """A piece with these cells, of which one at z = 0 would stand on z = 0."""

    def _glyph(self, index: int) -> Thing:
        catalog = self.tray.catalog
        glyph = catalog.glyphs[index]
        piece = next(each for each in catalog.pieces if each.name == glyph.piece)
        front = structs.replace(glyph, back=None)  # its back is out of sight
        one = replace(catalog, pieces=(structs.replace(piece, copies=1),), glyphs=(front,))
        return self._flat(one, self._finishes[piece.name])

    def placed(self, placement: int) -> Thing:
        """A piece where this placement lays it."""
        placed, unit = self.tray.catalog.placements[placement], self.tray.unit
        if not is_solid(self.catalog):
            x, y = placed.at
            return self._glyph(placed.glyph).moved(pose((x * unit, -y * unit, self.floor)))
        points = points_of(self.catalog, self.catalog.glyphs[placed.glyph].cells)
        points += board_points(self.catalog)[list(placed.cells)].min(axis=0) - points.min(axis=0)
        return self._solid_piece(placed.glyph, points.round(9)).moved(pose((0, 0, self.floor)))

    def _solid_piece(self, glyph: int, points: Points) -> Thing:
        """`points` are where the glyph's cells lie. The top cube of each column shows its mark."""
        name, unit = self.catalog.glyphs[glyph].piece or "", self.tray.unit
        marks = cell_symbols(self.catalog, glyph, 0.22 * unit)
        tops = {(points[n, 0], points[n, 1]): int(n) for n in points[:, 2].argsort()}
        shown = [
            moved(marks[n], shift(x * unit, -y * unit)) for (x, y), n in tops.items() if n in marks
        ]
        solid = self._solid(points)
        return Thing(f"piece {name}", solid, self._finishes[name], shapely.union_all(shown))

    @cached_property
    def _poses(self) -> dict[str, Points]:
        return posed_pieces(self.catalog, print_cost)

    def loose(self, name: str) -> Thing:
        """A piece as it lies on the table."""
        if not is_solid(self.catalog):
            return self._glyph(face_up(self.tray.catalog)[name])
        thing = self._solid_piece(face_up(self.catalog)[name], self._poses[name])
        return thing.moved(pose((0, 0, -thing.solid.bounding_box()[2])))


class FinishedCut(FinishedKit):
    """A laser kit, in wood or acrylic."""

    def __init__(self, catalog: Catalog, options: Mapping[str, Any], wooden: bool) -> None:
        if is_of_balls(catalog):
            raise InputError(f"balls can't be cut from a sheet. Use {option('finish', 'plastic')}.")
        # With no kerf, the paths are the outlines of the finished parts.
        settings = settings_from({"parts": "pieces,tray,base,box", **options, "kerf": 0})
        self.settings, self.wooden, ply = settings, wooden, settings.thickness
        tray = laser.tray_for(catalog, Sizing(from_above(catalog), settings), settings)
        super().__init__(catalog, tray)
        main = _brand_colour(settings) or _DARK
        outer, inner = (
            (Wood(*_BEECH, ply), Wood(*_BIRCH, ply)) if wooden else (Acrylic(main), Acrylic(_WHITE))
        )
        if "base" in settings.parts:
            self.holder, self.floor = [self._sheet(tray.base(()), inner)], ply
        if "tray" in settings.parts:
            raised = pose((0, 0, self.floor))
            self.holder += [self._sheet(part, outer).moved(raised) for part in tray.frame()]
        if BOX in settings.parts:
            self.companions.append(self._box(box_for(catalog, tray, settings), outer))
        if "lid" in settings.parts:
            self.companions.append([self._sheet(tray.lid(), outer)])

    def _sheet(self, part: Part | BoxPanel, finish: Finish) -> Thing:
        solid = _cut_out(part.shape, self.settings.thickness)
        return Thing(part.name, solid, finish, _marked(part.scores, part.engravings))

    def _box(self, box: SlidingBox, finish: Finish) -> list[Thing]:
        things = []
        for panel in box.panels:
            matrix = pose(panel.corner)
            matrix[:3, :3] = np.transpose(panel.axes)
            matrix[0, 3] += _AJAR * box.outside[0] * (panel.name == "lid")
            things.append(self._sheet(panel, finish).moved(matrix))
        return things

    def _finish(self, piece: Piece, turn: int, colour: str) -> Finish:
        if not self.wooden:
            return Acrylic(colour)
        colours, ply = self.settings.colours, self.settings.thickness
        if piece.colour and not colours:  # stained
            return Wood(piece.colour, 0.16, ply)
        return Wood(*_WOODS[turn % (colours or len(_WOODS)) % len(_WOODS)], ply)

    def _flat(self, one: Catalog, finish: Finish) -> Thing:
        [part] = loose_pieces(one, self.tray.unit, self.settings)
        return self._sheet(part, finish)

    def _solid(self, points: Points) -> Manifold:
        unit, settings = self.tray.unit, self.settings
        stack = plies(unit, settings) * settings.thickness
        lowest, layers = points[:, 2].min(), []
        for level in np.unique(points[:, 2]):
            plan = moved(squares(points[points[:, 2] == level]), (unit, 0, 0, unit, 0, 0))
            layer = _cut_out(grown(core(plan, settings), settings.tip), stack)
            layers.append(layer.translate((0, 0, lowest * unit + (level - lowest) * stack)))
        return solids.fused(layers)


class FinishedModel(FinishedKit):
    """A 3D model, in plastic."""

    def __init__(self, catalog: Catalog, options: Mapping[str, Any]) -> None:
        refuse_unused(options, ("insert_size", "insert_depth"), "in plastic")
        self.design = design = design_from({"parts": "all", **options}, is_solid(catalog))
        tray, self.chamfer, _ = printer.tray_for(catalog, design)
        super().__init__(catalog, tray)
        colour = _brand_colour(design) or _SLATE
        if lightness(colour) < 0.5:  # the engravings would be lost
            colour = mix(colour, WHITE, (0.5 - lightness(colour)) / (1 - lightness(colour)))
        for body in printer.holder_bodies(catalog, tray, design):
            top = body.solid.bounding_box()[5]
            finish = Plastic(colour, (top - solids.ENGRAVING, FLOOR - solids.ENGRAVING))
            thing = Thing(body.name, body.solid, finish)
            if body.name == "lid":  # it is printed upside down
                upright = body.solid.rotate((0, 180, 0)).translate((0, 0, top))
                self.companions.append([replace(thing, solid=upright)])
            elif body.name == BOX:  # it would hide the pieces
                self.companions.append([thing])
            else:
                self.holder, self.floor = [thing], FLOOR
        if self.holder and is_of_balls(catalog):
            self.floor = seat_height(tray.unit, design) - (tray.unit - design.clearance) / 2

    def _finish(self, piece: Piece, turn: int, colour: str) -> Finish:
        return Plastic(colour, (self.design.thickness - solids.ENGRAVING,))

    def _flat(self, one: Catalog, finish: Finish) -> Thing:
        [body] = flat_pieces(one, self.tray.unit, self.design, self.chamfer)
        return Thing(body.name, body.solid, finish)

    def _solid(self, points: Points) -> Manifold:
        unit, clearance = self.tray.unit, self.design.clearance
        if is_of_balls(self.catalog):
            solid = solids.balls(points, unit, clearance)
        else:
            solid = solids.cubes(points, unit, clearance, self.chamfer)
        return solid.translate((0, 0, (unit - clearance) / 2))


def _cut_out(shape: BaseGeometry, height: float) -> Manifold:
    """The charred rim is a shallow chamfer, which shows on the far edges too."""
    return solids.slab(shape, 2 * height, min(_BURR, height / 4)).scale((1, 1, 0.5))


def _brand_colour(design: KitDesign) -> str | None:
    return design.maker.colours.main if design.maker else None


def _marked(scores: Sequence[Contours], engravings: Sequence[Contours]) -> BaseGeometry:
    """The area of a face that the beam darkens."""
    lines = [shapely.LineString(flattened(line, 0.02)) for score in scores for line in score]
    scored = shapely.buffer(lines, _SCORE / 2, quad_segs=2).tolist()
    return shapely.union_all([*scored, *(area_of(each, 0.02) for each in engravings)])
