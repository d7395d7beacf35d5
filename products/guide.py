"""The guide to a puzzle."""

from typing import Unpack

from tilefolio import generator, solver
from tilefolio.common.context import Context
from tilefolio.common.options import Option
from tilefolio.common.output import Target
from tilefolio.generator.options import PageOptions
from tilefolio.products.product import Outcome, Product
from tilefolio.products.source import PuzzleLike
from tilefolio.solver.options import CountOptions, MemberOptions


class GuideRequest(CountOptions, PageOptions, MemberOptions):
    pass


def make_guide(
    puzzle: PuzzleLike,
    output: Target | None = None,
    *,
    context: Context | None = None,
    **options: Unpack[GuideRequest],
) -> Outcome:
    """Explain a puzzle: its pieces, symmetry and rings, and how to solve it by hand."""
    from tilefolio.generator.typeset.document import check_pages

    with GUIDE.request(puzzle, output, context, options) as job:
        check_pages(job.output, **(page := job.group(PageOptions)))
        catalog = job.source.own_solutions(job.context, **job.group(CountOptions))
        catalog = solver.take_apart(catalog, context=job.context)
        printed = generator.write_guide(catalog, job.output, context=job.context, **page)
    return Outcome(printed.files, str(printed), printed.pages)


GUIDE: Product = Product(
    "guide",
    make_guide,
    GuideRequest,
    "Guide",
    "The pieces, their symmetry, and how to solve it by hand.",
    Option("FILE.pdf", "Default: NAME-guide.pdf."),
    ending="-guide",
    leading=("paper", "theme", "language"),
    single=True,
)
