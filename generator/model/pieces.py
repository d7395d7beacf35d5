"""The pieces, as they are printed."""

from collections.abc import Iterator

import numpy as np

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import is_of_balls
from tilefolio.generator.model import solids
from tilefolio.generator.model.design import ModelDesign
from tilefolio.generator.model.plates import Body
from tilefolio.generator.parts.geometry import Points, grown
from tilefolio.generator.parts.pieces import letter_on, loose_pieces, materials_of
from tilefolio.generator.parts.space import posed_pieces, squares

# In diameters. A ball stands on a flat this deep, which stops short of where any neighbour touches.
_FLAT = 0.08


def flat_pieces(
    catalog: Catalog, unit: float, design: ModelDesign, chamfer: float
) -> Iterator[Body]:
    """Flat pieces, extruded face up."""
    height = design.thickness
    for part in loose_pieces(catalog, unit, design):
        letter = solids.engraving(part.scores, height, min(solids.ENGRAVING, height / 3))
        yield Body(
            part.name, solids.slab(part.shape, height, chamfer) - letter, part.fill, part.copies
        )


def _overhang(points: Points) -> float:
    """The height of the support that cells need, summed. One that stands on another needs none."""
    columns = {(x, y, round(z, 6)) for x, y, z in points.tolist()}
    return round(sum(z for x, y, z in columns if (x, y, z - 1) not in columns), 3)


def print_cost(points: Points) -> tuple[float, float]:
    """Little support first, and then a low pose."""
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
        if design.labels:
            top = points[np.argmax(points[:, 2])] * unit
            face = grown(squares(top[None]).centroid, 0.7 * half)
            solid -= solids.engraving(letter_on(piece, face, design), top[2] + half, depth)
        standing = solid.translate((0, 0, sole))
        yield Body(f"piece {piece.name}", standing, colour, piece.copies, _overhang(points) > 0)
