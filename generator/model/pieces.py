"""The pieces, as they are printed."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely
from manifold3d import Manifold
from shapely.geometry.base import BaseGeometry

from tilefolio.catalog.model import Catalog, face_up
from tilefolio.catalog.space import is_of_balls
from tilefolio.common.errors import InputError, option
from tilefolio.generator.model import solids
from tilefolio.generator.model.design import ModelDesign
from tilefolio.generator.model.joints import LEAST_UNIT, Joint, on_the_bed, parts_in_place
from tilefolio.generator.model.plates import Body
from tilefolio.generator.model.splitting import Cubes, components, is_lifted, split_piece
from tilefolio.generator.parts.geometry import Points, area_of, grown, moved
from tilefolio.generator.parts.marks import cell_symbols
from tilefolio.generator.parts.pieces import letter_on, loose_pieces, materials_of
from tilefolio.generator.parts.space import posed_pieces, squares

# In diameters. A ball stands on a flat this deep, which stops short of where any neighbour touches.
_FLAT = 0.08
_MOAT = 0.05  # in units: the sunken band from which a symbol stands out
# The turns that take a cube's top to each of its faces.
_TO_FACES = ((0, 0, 0), (180, 0, 0), (90, 0, 0), (90, 0, 90), (90, 0, 180), (90, 0, 270))


def flat_pieces(
    catalog: Catalog, unit: float, design: ModelDesign, chamfer: float
) -> Iterator[Body]:
    """Flat pieces, extruded face up."""
    height = design.thickness
    for part in loose_pieces(catalog, unit, design):
        depth, face = min(solids.ENGRAVING, height / 3), grown(part.shape, -chamfer - 0.4)
        solid = solids.slab(part.shape, height, chamfer) - solids.engraving(
            part.scores, height, depth
        )
        for symbols, level in (part.engravings, height), (part.back, 0):
            if symbols:
                moat = _moat(shapely.union_all(list(map(area_of, symbols))), unit) & face
                solid -= solids.prism(moat, level - depth, level + depth)
        yield Body(part.name, solid, part.fill, part.copies)


def _moat(symbols: BaseGeometry, unit: float) -> BaseGeometry:
    """A band round the symbols. Sinking it leaves them in relief, level with the piece's face."""
    return grown(symbols, max(0.8, _MOAT * unit)) - symbols


def _embossing(
    marks: dict[int, BaseGeometry], points: Points, unit: float, half: float, balls: bool
) -> Manifold:
    """To subtract: each cell's symbol on every open face of its cube, or on top of its ball."""
    cells, cutters = set(map(tuple, np.rint(points).tolist())), []
    for index, symbol in marks.items():
        cutter = solids.prism(
            _moat(symbol, unit), half - solids.ENGRAVING - _FLAT * unit * balls, half + 0.01
        )
        for turn in _TO_FACES[: 1 if balls else None]:
            turned = cutter.rotate(turn)
            outward = np.reshape(turned.bounding_box(), (2, 3)).mean(axis=0) / half
            if balls or tuple(np.rint(points[index] + outward).tolist()) not in cells:
                cutters.append(turned.translate(points[index] * unit))
    return solids.fused(cutters)


def _overhang(points: Points) -> float:
    """The height of the support that cells need, summed. One that stands on another needs none."""
    columns = {(x, y, round(z, 6)) for x, y, z in points.tolist()}
    return round(sum(z for x, y, z in columns if (x, y, z - 1) not in columns), 3)


def print_cost(points: Points) -> tuple[float, float]:
    """A sort key for a piece's poses: least support needed, then lowest."""
    return _overhang(points), round(points[:, 2].sum(), 3)


def solid_pieces(
    catalog: Catalog, unit: float, design: ModelDesign, chamfer: float
) -> Iterator[Body]:
    """Pieces of cubes or balls, each in the lowest pose that needs the least support."""
    poses, half = posed_pieces(catalog, print_cost), (unit - design.clearance) / 2
    for piece, _, colour in materials_of(catalog, design):
        points, depth = poses[piece.name], solids.ENGRAVING
        if is_of_balls(catalog):
            sole, depth = half - _FLAT * unit, depth + _FLAT * unit
            solid = solids.balls(points, unit, design.clearance).trim_by_plane((0, 0, 1), -sole)
        else:
            sole, solid = half, solids.cubes(points, unit, design.clearance, chamfer)
        if marks := cell_symbols(catalog, face_up(catalog)[piece.name], 0.2 * unit):
            solid -= _embossing(marks, points, unit, half, is_of_balls(catalog))
        if design.labels:
            top = points[np.argmax(points[:, 2])] * unit
            face = grown(squares(top[None]).centroid, 0.7 * half)
            if (highest := int(np.argmax(points[:, 2]))) in marks:
                face = shapely.box(-0.9 * half, -0.9 * half, 0.9 * half, 0.9 * half) - grown(
                    marks[highest], 1
                )
                face = moved(face, (1, 0, 0, 1, top[0], -top[1]))
            solid -= solids.engraving(letter_on(piece, face, design), top[2] + half, depth)
        # The letter is the name that is engraved, and that the instructions use.
        name = f"piece {piece.name}"
        if piece.letter not in ("", piece.name):
            name = f"piece {piece.letter} ({piece.name})"
        body = Body(name, solid, colour, piece.copies, _overhang(points) > 0)
        cubes = frozenset((x, y, z) for x, y, z in points.round().astype(int).tolist())
        if design.split and body.overhangs and cubes in components(cubes):
            yield from _in_parts(body, cubes, Joint(unit, design.joint_gap), design.clearance)
        else:
            yield replace(body, solid=solid.translate((0, 0, sole)))


def _in_parts(piece: Body, cubes: Cubes, joint: Joint, clearance: float) -> Iterator[Body]:
    """The parts of a piece that would need support, in the order to join them, and their pins."""
    if joint.unit < LEAST_UNIT:
        raise InputError(
            f"{option('split')}: snap joints need cubes of {LEAST_UNIT} mm or more, and these have "
            f"{joint.unit:g} mm. Give a larger {option('unit')}."
        )
    split = split_piece(cubes)
    parts = parts_in_place(piece.solid, split, joint, clearance)
    for index, (part, up) in enumerate(zip(parts, split.ups, strict=True)):
        name, lifted = f"{piece.name}, part {index + 1}", is_lifted(split, index)
        yield replace(piece, name=name, solid=on_the_bed(part, up), overhangs=lifted)
    yield Body(f"pin for {piece.name}", joint.pin(), piece.colour, piece.copies * len(split.joints))
