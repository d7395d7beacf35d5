"""Pieces of cubes as flat layers to glue. Each layer of cubes is a stack of equal plies."""

from collections.abc import Iterator
from dataclasses import replace

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.model import Catalog, Piece, face_up
from tilefolio.catalog.space import is_of_balls
from tilefolio.common.errors import InputError, option
from tilefolio.common.lengths import mm
from tilefolio.generator.cut.settings import Settings
from tilefolio.generator.drawing.geometry import shift
from tilefolio.generator.parts import lettering
from tilefolio.generator.parts.geometry import (
    Contours,
    Points,
    grown,
    moved,
    polygons,
    refitted,
    traced,
)
from tilefolio.generator.parts.marks import cell_symbols
from tilefolio.generator.parts.part import Part
from tilefolio.generator.parts.pieces import letter_on, materials_of
from tilefolio.generator.parts.sizing import Sizing, beam_path, core
from tilefolio.generator.parts.space import posed_pieces, squares

_HANDY_CUBE = 15  # mm


def plies(unit: float, settings: Settings) -> int:
    return max(1, round((unit - settings.clearance) / settings.thickness))


def stacked_unit(catalog: Catalog, sizing: Sizing, settings: Settings) -> float:
    """The unit nearest to the one asked for at which a stack of plies makes a true cube."""
    if is_of_balls(catalog):
        raise InputError("balls can't be cut from a sheet. Make a model for a 3D printer instead.")
    if settings.economy or settings.solution:
        raise InputError(f"{option('economy')} and {option('solution')} are for flat puzzles.")
    wanted = sizing.unit(_HANDY_CUBE)
    unit = plies(wanted, settings) * settings.thickness + settings.clearance
    if (settings.unit or settings.width) and abs(unit - wanted) > settings.clearance + 0.01:
        raise InputError(
            f"a cube is a whole number of plies, each {mm(settings.thickness)} thick. The nearest "
            f"size is {option('unit', f'{unit:g}')}, unless your {option('thickness')} is another."
        )
    if sizing.smallest(unit) > unit:
        raise InputError(f"cubes of {mm(unit)} would burn away. Choose a larger {option('unit')}.")
    return unit


def _layers(points: Points, unit: float = 1) -> list[BaseGeometry]:
    levels = range(round(points[:, 2].max()) + 1)
    return [moved(squares(points[points[:, 2] == z]), (unit, 0, 0, unit, 0, 0)) for z in levels]


def _cost(points: Points) -> tuple[float, ...]:
    """A sort key for a piece's poses: fewest parts to glue, then most cubes near the bottom."""
    return sum(len(polygons(layer)) for layer in _layers(points)), points[:, 2].sum()


def _name_on(
    region: BaseGeometry, text: str, unit: float, settings: Settings
) -> tuple[Contours, ...]:
    name = lettering.fitted(settings.lettering_font, text, grown(region, -0.1 * unit), 0.3 * unit)
    return (name,) if name else ()


def _stack(
    piece: Piece, points: Points, marks: dict[int, BaseGeometry], unit: float, settings: Settings
) -> Iterator[Part]:
    """A piece's plies, with each score where the next ply hides it. `marks` are cubes' symbols."""
    layers, count = _layers(points, unit), plies(unit, settings)
    for level, (layer, above) in enumerate(zip(layers, [*layers[1:], Polygon()], strict=True), 1):
        text = f"{piece.letter or piece.name}·{level}"
        for slab in polygons(core(layer, settings)):
            shape, name = beam_path(slab, settings), f"piece {piece.name} layer {level}"
            if count > 1:
                yield Part.of(
                    name, shape, scores=_name_on(shape, text, unit, settings), copies=count - 1
                )
            face = grown(slab, settings.tip)
            covered = grown(above, -settings.clearance / 2) & face
            lines = shapely.line_merge(covered.boundary & grown(face, -0.2)) if covered else None
            scores: tuple[Contours, ...] = tuple(
                (refitted(line),) for line in shapely.get_parts(lines) if line
            )
            on_top = (
                (points[n] * unit, own) for n, own in marks.items() if points[n, 2] == level - 1
            )
            shown = (
                shapely.union_all([moved(own, shift(x, -y)) for (x, y, _), own in on_top]) & face
            )
            engravings = (traced(shown),) if shown else ()
            if covered:
                scores += _name_on(covered - shown, text, unit, settings)
            elif level == len(layers) and settings.labels:
                scores += letter_on(piece, face, settings, engravings)
            yield Part.of(f"{name} top", shape, scores=scores, engravings=engravings)


def layered_pieces(catalog: Catalog, unit: float, settings: Settings) -> Iterator[Part]:
    """No ply may be flipped, or the piece might be glued as its mirror image."""
    poses = posed_pieces(catalog, _cost)
    for piece, colour, fill in materials_of(catalog, settings):
        marks = cell_symbols(catalog, face_up(catalog)[piece.name], 0.22 * unit)
        for part in _stack(piece, poses[piece.name], marks, unit, settings):
            yield replace(part, copies=part.copies * piece.copies, colour=colour, fill=fill)
