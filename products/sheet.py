"""Sheets of chosen solutions, blank boards and paper pieces."""

from typing import TYPE_CHECKING, Any, Unpack

from tilefolio import generator, solver
from tilefolio.common.context import Context
from tilefolio.common.errors import option
from tilefolio.common.limits import SOLUTIONS
from tilefolio.common.options import Option
from tilefolio.common.output import Target
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.options import IMPOSITION, SheetOptions
from tilefolio.products.buildable import (
    LockedOptions,
    allows_locked,
    buildable_numbers,
    require_buildable,
)
from tilefolio.products.product import Outcome, Product, ProductRequest
from tilefolio.products.source import PuzzleLike
from tilefolio.solver.options import ApartOptions, CountOptions, MemberOptions

if TYPE_CHECKING:
    from tilefolio.catalog import Catalog

_ADVICE = (
    f"A solution's number depends on all the others. Pass {option('limit', 1)} to draw the first "
    f"one found, or {option('blank')} and {option('pieces')}, which need no search."
)


class SheetRequest(CountOptions, SheetOptions, MemberOptions, ApartOptions, LockedOptions):
    pass


def make_sheet(
    puzzle: PuzzleLike,
    output: Target | None = None,
    *,
    context: Context | None = None,
    **options: Unpack[SheetRequest],
) -> Outcome:
    """Draw chosen solutions large or at true size, a blank board, or paper pieces."""
    from tilefolio.generator.sheet.sheet import check_sheet
    from tilefolio.solver.disassembly.kinds import require_sliding

    with SHEET.request(puzzle, output, context, options) as job:
        source, page = job.source, job.group(SheetOptions)
        if check_sheet(job.output, **page):
            too_many = SOLUTIONS.refusal(SOLUTIONS.most + 1, str(source), advice=_ADVICE)
            catalog = source.own_solutions(
                job.context, most=SOLUTIONS.most, too_many=too_many, **job.group(CountOptions)
            )
            if catalog.disassemblies:
                catalog = _with_moves(job, catalog, page)
            elif job.options.get("apart"):
                require_sliding(source.puzzle)
        else:
            refuse_unused(
                job.options,
                ["limit", "apart", "allow_locked"],
                f"here without {option('solutions')}",
            )
            catalog = source.with_one_board(job.context).shapes()
        printed = generator.write_sheet(catalog, job.output, context=job.context, **page)
    return Outcome(printed.files, str(printed), printed.pages)


def _with_moves(job: ProductRequest, catalog: "Catalog", page: dict[str, Any]) -> "Catalog":
    """Test the chosen assemblies of a solid, and leave in `page` those that can be built."""
    from tilefolio.generator.layouts.ranges import chosen_numbers

    if job.options.get("apart"):
        refuse_unused(job.options, ["allow_locked"], f"with {option('apart')}")
    strict, name = not allows_locked(job.options), job.source.name
    if "solutions" not in page:
        if not any(each.comes_apart for each in catalog.disassemblies):
            catalog = solver.take_apart(catalog, context=job.context)
        if strict:
            require_buildable(catalog, name)
        return catalog
    numbers = chosen_numbers(page["solutions"], len(catalog.solutions))
    catalog = solver.take_apart(catalog, [n - 1 for n in numbers], context=job.context)
    if strict:
        page["solutions"] = buildable_numbers(
            catalog, numbers, name, job.options.get("apart", False)
        )
    return catalog


SHEET: Product = Product(
    "sheet",
    make_sheet,
    SheetRequest,
    "Sheet",
    "Chosen solutions large, a blank board, or paper pieces.",
    Option("FILE", ".pdf, .svg or .png. Default: NAME-sheet.pdf."),
    formats=("pdf", "svg", "png"),
    ending="-sheet",
    without=(*IMPOSITION, "stock"),
    leading=("solutions", "unit", "blank", "pieces", "paper"),
    single=True,
)
