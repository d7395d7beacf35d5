"""The booklet of solutions."""

import datetime
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

from tilefolio import generator, solver
from tilefolio.common.context import Context
from tilefolio.common.options import Option
from tilefolio.common.output import Target
from tilefolio.generator.options import BookletOptions
from tilefolio.products.buildable import buildable_numbers, require_buildable
from tilefolio.products.product import Outcome, Product
from tilefolio.products.source import PuzzleLike, PuzzleSource
from tilefolio.solver.options import (
    ApartOptions,
    FamilyOptions,
    MemberOptions,
    PickOptions,
    SolveOptions,
)

if TYPE_CHECKING:
    from tilefolio.catalog import Catalog


class BookletRequest(
    SolveOptions, ApartOptions, FamilyOptions, BookletOptions, MemberOptions, PickOptions
):
    pass


def make_booklet(
    puzzle: PuzzleLike,
    output: Target | None = None,
    *,
    context: Context | None = None,
    **options: Unpack[BookletRequest],
) -> Outcome:
    """Print every solution as a PDF booklet. A family prints as a calendar or an atlas."""
    from tilefolio.generator.booklet.booklet import check_booklet
    from tilefolio.generator.layouts.ranges import chosen_numbers

    with BOOKLET.request(puzzle, output, context, options) as job:
        source, page = job.source, job.group(BookletOptions)
        check_booklet(job.output, **page)
        search = job.group(SolveOptions) | job.group(FamilyOptions) | job.group(ApartOptions)
        if not (source.saved or source.family_kind or search.get("apart")) and (
            bound := check_booklet(job.output, source.shapes(), **page)
        ):
            search["most"], search["too_many"] = bound
        catalog = solutions_to_print(source, job.context, page.get("year"), **search)
        if search.get("apart"):
            require_buildable(catalog, source.name, overridable=False)
            if not catalog.family and len(catalog.solutions):
                chosen = chosen_numbers(page.get("solutions"), len(catalog.solutions))
                page["solutions"] = buildable_numbers(catalog, chosen, source.name, quiet=True)
        printed = generator.write_booklet(
            catalog, job.output, context=job.context, keep=search.get("keep"), **page
        )
    return Outcome(printed.files, str(printed), printed.pages)


def solutions_to_print(
    source: PuzzleSource, context: Context, year: int | None, **search: Any
) -> "Catalog":
    """The solutions for a booklet or a book's section. Of a family, as many as it can show."""
    from tilefolio.generator.booklet.atlas import MOST_SHOWN
    from tilefolio.solver.model.family import OpenFamily

    if source.family_kind and not source.saved:
        search.setdefault("keep", 1 if source.family_kind == "date" else MOST_SHOWN)
        if isinstance(family := source.puzzle, OpenFamily) and search.get("having") is None:
            source = replace(source, loaded=family.in_year(year or datetime.date.today().year))
    return solver.take_apart(source.solutions(context, **search), context=context)


BOOKLET: Product = Product(
    "booklet",
    make_booklet,
    BookletRequest,
    "Booklet",
    "Every solution, numbered.",
    Option("FILE.pdf", "Default: the puzzle's name."),
    leading=("layout", "paper", "theme", "language"),
    about_family="An overview of the family: one solution of each member, or all if few.",
)
