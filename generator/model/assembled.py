"""The puzzle put together, to look at in a slicer or a 3D viewer."""

from collections.abc import Iterator

from tilefolio.catalog.families import buildable
from tilefolio.catalog.model import Catalog, piece_of
from tilefolio.catalog.space import board_points, is_of_balls, is_solid
from tilefolio.common.errors import InputError, option
from tilefolio.generator.model import solids
from tilefolio.generator.model.design import ModelDesign
from tilefolio.generator.model.plates import Body
from tilefolio.generator.parts.geometry import grown, shape_in_place
from tilefolio.generator.parts.pieces import materials_of


def assembled_pieces(
    catalog: Catalog, unit: float, design: ModelDesign, chamfer: float
) -> Iterator[Body]:
    """The pieces of the first solution that can be built, each where it lies, without marks."""
    if not len(catalog.solutions):
        raise InputError(f"{option('assembled')} needs a solution.", catalog.puzzle.name)
    colours = {piece.name: colour for piece, _, colour in materials_of(catalog, design)}
    for placement in catalog.solutions[next(buildable(catalog), 0)]:
        if is_solid(catalog):
            points = board_points(catalog)[list(catalog.placements[placement].cells)]
            if is_of_balls(catalog):
                solid = solids.balls(points, unit, design.clearance)
            else:
                solid = solids.cubes(points, unit, design.clearance, chamfer)
            solid = solid.translate((0, 0, (unit - design.clearance) / 2))
        else:
            shape = grown(shape_in_place(catalog, placement, unit), -design.clearance / 2)
            solid = solids.slab(shape, design.thickness, chamfer)
        name = piece_of(catalog, placement)
        yield Body(f"piece {name}", solid, colours[name])
