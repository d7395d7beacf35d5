"""A puzzle's parts for a 3D printer, from the shapes in its catalog."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Unpack

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.space import is_of_balls, is_solid
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.common.language import listed, speaking, tr
from tilefolio.common.output import Target
from tilefolio.generator.drawing.naming import puzzle_title
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.model.assembled import assembled_pieces
from tilefolio.generator.model.design import ModelDesign, design_for
from tilefolio.generator.model.files import ModelReport, save_bodies
from tilefolio.generator.model.holders import LID_WALL, holder_for, lid_for
from tilefolio.generator.model.options import ModelOptions
from tilefolio.generator.model.pieces import flat_pieces, solid_pieces
from tilefolio.generator.model.plates import Body
from tilefolio.generator.parts.nesting import TooLargeError
from tilefolio.generator.parts.options import BOX, part_words
from tilefolio.generator.parts.sizing import Sizing
from tilefolio.generator.parts.space import from_above
from tilefolio.generator.parts.tray import Tray

_HANDY_CELL = 18  # mm, the most that a cube or a ball is by default


def write_model(
    catalog: Catalog,
    path: Target,
    *,
    preview: Target | None = None,
    context: Context | None = None,
    **options: Unpack[ModelOptions],
) -> ModelReport:
    """Write a puzzle's parts for a 3D printer, as .3mf or .stl. Only `assembled` needs a solution.

    The options are those of `tilefolio model`. `preview` is a .png of the parts on the bed.
    """
    with context or Context() as context, speaking(options.get("language"), options.get("phrases")):
        design = design_for(path, preview, options, is_solid(catalog))
        tray, chamfer, sizing = tray_for(catalog, design)
        bodies = []
        for body in _bodies(catalog, tray, design, chamfer):
            context.check()
            bodies.append(body)
        if design.split:
            design.check_count(sum(body.copies for body in bodies))
        words = [
            tray.title or puzzle_title(catalog),
            *_description(tray, bodies, design, chamfer),
        ]
        try:
            report = save_bodies(bodies, design, words, (path, preview), context)
        except TooLargeError as error:
            raise error.refusal(design, sizing.advice()) from None
    return replace(report, unit=tray.unit)


def tray_for(catalog: Catalog, design: ModelDesign) -> tuple[Tray, float, Sizing]:
    """The tray, which settles the unit; the pieces' chamfer; and the sizes that would work."""
    if is_solid(catalog):
        refuse_unused(design.given, ["thickness"], "on a solid, whose size is its unit")
    if is_of_balls(catalog) and design.notches:
        refuse_unused(design.given, ["notches"], "on a base for balls")
    design.check_count(sum(piece.copies for piece in catalog.pieces) * ("pieces" in design.parts))
    sizing = Sizing(from_above(catalog), design, design.clearance + LID_WALL)
    default = sizing.default(sizing.room(design.bed))
    unit = sizing.unit(min(default, _HANDY_CELL) if is_solid(catalog) else default)
    tray = Tray(sizing.catalog, unit, design)
    chamfer = design.chamfer_within(
        unit if is_solid(catalog) else design.thickness, 2 * sizing.heart * unit
    )
    design.check_chamfer(chamfer)
    return tray, chamfer, sizing


def _bodies(catalog: Catalog, tray: Tray, design: ModelDesign, chamfer: float) -> Iterator[Body]:
    if design.split and (catalog.board.grid != "cube" or "pieces" not in design.parts):
        refuse_unused(design.given, ["split"], "without pieces of cubes")
    if design.assembled:
        yield from assembled_pieces(catalog, tray.unit, design, chamfer)
        return
    if "pieces" in design.parts:
        pieces = solid_pieces if is_solid(catalog) else flat_pieces
        yield from pieces(catalog, tray.unit, design, chamfer)
    yield from holder_bodies(catalog, tray, design)


def holder_bodies(catalog: Catalog, tray: Tray, design: ModelDesign) -> Iterator[Body]:
    """The parts other than the pieces."""
    if design.parts == ("pieces",):
        return
    # A block of cubes gets its box, unless only a base is asked for.
    on_base = "base" in design.parts and not {"tray", BOX} & {*design.parts}
    only_tray = replace(design, parts=("tray",), given={})  # the options are checked already
    holder = holder_for(catalog, tray, design if on_base else only_tray)
    name, parts = holder.body.name, option("parts")
    if BOX in design.parts and name != BOX:
        raise InputError(f"{parts}: only a block of cubes has a box. This puzzle has a {name}.")
    if {"tray", "base", BOX} & {*design.parts}:
        yield holder.body
    if "lid" in design.parts and holder.filled:
        yield lid_for(tray, holder.height, holder.filled, design)
    elif "lid" in part_words(design.given.get("parts", "")):
        raise InputError(f"{parts}: these pieces stand on a base, which takes no lid.")


def _description(
    tray: Tray, bodies: Sequence[Body], design: ModelDesign, chamfer: float
) -> list[str]:
    supported = [body.name.removeprefix("piece ") for body in bodies if body.overhangs]
    sizes = tr(
        "Unit {unit} mm, clearance {clearance} mm, chamfer {chamfer} mm.",
        unit=tray.unit,
        clearance=design.clearance,
        chamfer=chamfer,
    )
    if design.assembled:
        return [sizes, tr("The pieces are put together, to be looked at.")]
    words = [sizes, *tray.sentences()]
    if any(body.name.startswith("pin ") for body in bodies):
        words.append(
            tr("Join each piece's parts in the order of their numbers, a pin to a socket.")
        )
    if not supported:
        return [*words, tr("No part needs support.")]
    return [*words, tr("Turn supports on for these pieces: {names}.", names=listed(supported))]
