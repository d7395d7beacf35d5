"""Sheets of chosen solutions, blank boards and paper pieces."""

from typing import Unpack

from tilefolio import generator
from tilefolio.common.context import Context
from tilefolio.common.errors import option
from tilefolio.common.limits import SOLUTIONS
from tilefolio.common.options import Option
from tilefolio.common.output import Target
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.options import IMPOSITION, SheetOptions
from tilefolio.products.product import Outcome, Product
from tilefolio.products.source import PuzzleLike
from tilefolio.solver.options import CountOptions, MemberOptions

_ADVICE = (
    f"A solution's number depends on all the others. Pass {option('limit', 1)} to draw the first "
    f"one found, or {option('blank')} and {option('pieces')}, which need no search."
)


class SheetRequest(CountOptions, SheetOptions, MemberOptions):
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

    with SHEET.request(puzzle, output, context, options) as job:
        source, page = job.source, job.group(SheetOptions)
        if check_sheet(job.output, **page):
            too_many = SOLUTIONS.refusal(SOLUTIONS.most + 1, str(source), advice=_ADVICE)
            catalog = source.own_solutions(
                job.context, most=SOLUTIONS.most, too_many=too_many, **job.group(CountOptions)
            )
        else:
            refuse_unused(job.options, ["limit"], f"here without {option('solutions')}")
            catalog = source.with_one_board(job.context).shapes()
        printed = generator.write_sheet(catalog, job.output, context=job.context, **page)
    return Outcome(printed.files, str(printed), printed.pages)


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
