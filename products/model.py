"""The kit for a 3D printer."""

from pathlib import Path
from typing import Annotated, Unpack

from tilefolio import generator
from tilefolio.common.context import Context
from tilefolio.common.options import Option
from tilefolio.common.output import Target
from tilefolio.generator.model.options import ModelOptions, PrinterOptions
from tilefolio.products.buildable import LockedOptions, allows_locked, check_kit, first_to_build
from tilefolio.products.fit_test import wants_fit_test
from tilefolio.products.product import Outcome, Product
from tilefolio.products.source import PuzzleLike
from tilefolio.solver.options import MemberOptions


class ModelRequest(ModelOptions, MemberOptions, LockedOptions, total=False):
    fit_test: Annotated[
        bool, Option("", "Instead of a puzzle, a small test of clearance and joints.")
    ]
    preview: Annotated[Target | None, Option("FILE", "Also write a .png to view.", kind=Path)]


def make_model(
    puzzle: PuzzleLike | None,
    output: Target,
    *,
    context: Context | None = None,
    **options: Unpack[ModelRequest],
) -> Outcome:
    """Write parts for a 3D printer: the pieces, and a tray, box or base.

    Lengths take units (20mm, 0.5in); a bare number is millimetres. Parts that overflow the bed go
    into F-1.3mf, F-2.3mf and so on. Start with `tilefolio model --fit-test -o fit.3mf`.
    """
    from tilefolio.generator.model.design import design_for

    with MODEL.request(puzzle, output, context, options) as job:
        kit, preview, context = job.group(ModelOptions), options.get("preview"), job.context
        if wants_fit_test(job, PrinterOptions, "print"):
            report = generator.write_model_fit_test(output, preview=preview, **kit)
        else:
            design, source = design_for(output, preview, kit), job.source.for_kit(context)
            catalog = source.shapes()
            if not allows_locked(job.options):
                check_kit(source, context, in_box=bool({"tray", "box"} & {*design.parts}))
            if design.assembled:
                catalog = first_to_build(source, context)
            report = generator.write_model(catalog, output, preview=preview, context=context, **kit)
    return Outcome(tuple(report.files), str(report))


MODEL: Product = Product(
    "model",
    make_model,
    ModelRequest,
    "3D model",
    "The pieces and a tray or box, for a 3D printer.",
    Option("FILE", "A .3mf or .stl."),
    formats=("3mf", "stl"),
    leading=("unit", "clearance", "bed"),
    preview="png",
    settings=lambda _: {},
)
