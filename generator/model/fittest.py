"""One small print that shows how each clearance and each snap joint feels."""

from typing import Unpack

import shapely
from shapely.geometry.base import BaseGeometry

from tilefolio.common.context import Context
from tilefolio.common.language import figures, speaking, tr
from tilefolio.common.options import declared
from tilefolio.common.output import Target
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.model.design import ModelDesign, design_for
from tilefolio.generator.model.files import ModelReport, save_bodies
from tilefolio.generator.model.joints import Joint
from tilefolio.generator.model.options import PrinterOptions
from tilefolio.generator.model.plates import Body
from tilefolio.generator.model.solids import engraving, slab
from tilefolio.generator.parts.geometry import grown
from tilefolio.generator.parts.lettering import label

CLEARANCES = (0.1, 0.15, 0.2, 0.3, 0.4, 0.5)
JOINT_GAPS = (0.05, 0.1, 0.15, 0.2)
_UNIT = 18  # of the cubes whose joints are tried
_KEY, _PITCH = 10, 16
_WIDTH, _DEPTH, _HEIGHT = 100, 26, 4
_KEY_COLOUR = "#ea7a5f"


def _gauge(design: ModelDesign) -> list[Body]:
    """Each hole is the key with a clearance all round, as a piece has among its neighbours."""
    chamfer, plate = design.chamfer_within(_HEIGHT), grown(shapely.box(2, 2, 98, _DEPTH - 2), 2)
    holes, marks = [], []
    for index, clearance in enumerate(CLEARANCES):
        x = _WIDTH / 2 + (index - (len(CLEARANCES) - 1) / 2) * _PITCH
        holes.append(grown(_key(x), clearance))
        marks.append(label(design.lettering_font, figures(clearance), (x, 22.5), 6))
    gauge = slab(plate - shapely.union_all(holes), _HEIGHT, chamfer) - engraving(marks, _HEIGHT)
    return [Body("gauge", gauge), Body("key", slab(_key(0), 3 * _HEIGHT, chamfer), _KEY_COLOUR)]


def _sockets(design: ModelDesign) -> list[Body]:
    """A socket for each gap, in the side of a bar, and pins to try in them."""
    width, depth, height = _PITCH * len(JOINT_GAPS), 14, 12
    bar = slab(shapely.box(0, 0, width, depth), height, design.chamfer_within(_HEIGHT))
    marks = []
    for index, gap in enumerate(JOINT_GAPS):
        x = (index + 0.5) * _PITCH
        bar -= Joint(_UNIT, gap).socket().rotate((-90, 0, 0)).translate((x, -depth, height / 2))
        marks.append(label(design.lettering_font, figures(gap), (x, depth / 2), 6))
    pins = Body("pin", Joint(_UNIT, 0).pin(), _KEY_COLOUR, len(JOINT_GAPS))
    return [Body("sockets", bar - engraving(marks, height)), pins]


def _key(x: float) -> BaseGeometry:
    half = _KEY / 2 - 0.5
    return grown(shapely.box(x - half, 9 - half, x + half, 9 + half), 0.5)


def write_model_fit_test(
    path: Target,
    *,
    preview: Target | None = None,
    context: Context | None = None,
    **options: Unpack[PrinterOptions],
) -> ModelReport:
    """Write a gauge with its key, and sockets with their pins, as .3mf or .stl."""
    design = design_for(path, preview, options)
    refuse_unused(options, sorted(options.keys() - declared(PrinterOptions)), "on the fit test")
    design.check_chamfer(design.chamfer_within(_HEIGHT))
    with context or Context() as context, speaking(options.get("language"), options.get("phrases")):
        words = [
            tr("Fit test"),
            tr("The gauge should come out {width} mm long.", width=_WIDTH),
            tr("The clearance is the number of the smallest hole that the key drops through."),
            tr("The joint gap is the number of the smallest socket that a pin snaps into."),
        ]
        return save_bodies(
            [*_gauge(design), *_sockets(design)], design, words, (path, preview), context
        )
