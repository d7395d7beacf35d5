"""The laser kit."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Unpack

from tilefolio import generator
from tilefolio.common.context import Context
from tilefolio.common.errors import option
from tilefolio.common.options import Option
from tilefolio.common.output import Target, path_of
from tilefolio.generator.cut.options import CutOptions, MachineOptions
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.parts.options import BOX, part_words
from tilefolio.products.buildable import LockedOptions, allows_locked, check_kit
from tilefolio.products.fit_test import wants_fit_test
from tilefolio.products.product import Outcome, Product
from tilefolio.products.settings import picked
from tilefolio.products.source import PuzzleLike
from tilefolio.solver.options import CountOptions, MemberOptions


class CutRequest(CutOptions, CountOptions, MemberOptions, LockedOptions, total=False):
    fit_test: Annotated[
        bool, Option("", "Instead of a puzzle, a small test of kerf and clearance.")
    ]
    preview: Annotated[
        Target | None, Option("FILE", "Also write a .png or .pdf to view.", kind=Path)
    ]
    diagram: Annotated[
        Target | None,
        Option(
            "FILE", "How the box goes together: .pdf or .png. Default: F-assembly.pdf.", kind=Path
        ),
    ]


def make_cut(
    puzzle: PuzzleLike | None,
    output: Target,
    *,
    context: Context | None = None,
    **options: Unpack[CutRequest],
) -> Outcome:
    """Write a laser kit: the pieces, a tray and its base, and on request a box.

    Lengths take units (20mm, 0.5in); a bare number is millimetres. Several sheets are F-1.svg,
    F-2.svg and so on. Start with `tilefolio cut --fit-test -o fit.svg`.
    """
    from tilefolio.generator.cut.files import settings_for

    if BOX in part_words(options.get("parts") or "") and (path := path_of(output)):
        options["diagram"] = options.get("diagram") or path.with_name(f"{path.stem}-assembly.pdf")
    with CUT.request(puzzle, output, context, options) as job:
        kit, preview, context = job.group(CutOptions), options.get("preview"), job.context
        if wants_fit_test(job, MachineOptions, "cut"):
            report = generator.write_fit_test(output, preview=preview, **kit)
            return Outcome(tuple(report.files), str(report))
        settings_for(output, preview, kit, diagram := options.get("diagram"))
        if not kit.get("solution"):
            refuse_unused(job.options, ["limit"], f"without {option('solution')}")
        source = job.source.for_kit(context)
        # A solution's number follows from the whole list; for economy mode, any one will do.
        if kit.get("solution"):
            catalog = source.own_solutions(context, **job.group(CountOptions))
        else:
            catalog = source.shapes()
            if kit.get("economy") and not len(catalog.solutions):
                catalog = source.solutions(context, limit=1)
        if not allows_locked(job.options):
            check_kit(source, context)
        report = generator.write_cut(
            catalog, output, preview=preview, diagram=diagram, context=context, **kit
        )
    return Outcome(tuple(report.files), str(report))


def _settings(options: Mapping[str, Any]) -> dict[str, Any]:
    """A machine and a material each bring their own lengths."""
    from tilefolio.generator.cut.settings import settings_from

    found = settings_from(picked(options, "machine", "material"))
    lengths = ("kerf", "clearance", "min_feature", "spacing", "thickness", "joint_grip")
    bed = found.bed and "{:g}x{:g}".format(*found.bed)
    return {name: getattr(found, name) for name in lengths} | {"bed": bed}


CUT: Product = Product(
    "cut",
    make_cut,
    CutRequest,
    "Laser kit",
    "The pieces, a tray and its base, and a box.",
    Option("FILE", "An .svg or .dxf to cut; a .png or .pdf to view."),
    formats=("svg", "dxf"),
    ending="-kit",
    leading=("machine", "material", "unit", "kerf"),
    preview="pdf",
    settings=_settings,
)
