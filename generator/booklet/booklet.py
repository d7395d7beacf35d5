"""A booklet as a list of sections."""

from collections.abc import Callable
from functools import cache, partial
from typing import Unpack

from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.common.language import tr
from tilefolio.common.limits import PAGES
from tilefolio.common.output import Target, output_format
from tilefolio.generator.booklet.colophon import colophon
from tilefolio.generator.booklet.families import family_section
from tilefolio.generator.booklet.plan import PagePlan, PagePosition
from tilefolio.generator.booklet.solutions import FEWER_PAGES, SolutionPages, scope_of
from tilefolio.generator.booklet.thumb_index import lookup
from tilefolio.generator.figures.kinds import painter_for
from tilefolio.generator.layouts.layout import Layout
from tilefolio.generator.layouts.layoutfile import load_layout
from tilefolio.generator.layouts.ranges import chosen_numbers, parse_ranges
from tilefolio.generator.options import BookletOptions, Chosen, LocateOptions
from tilefolio.generator.typeset.common_pages import contents, piece_key
from tilefolio.generator.typeset.cover import first_page, puzzle_artwork
from tilefolio.generator.typeset.cover_design import FrontCover
from tilefolio.generator.typeset.document import Document, Printed, notice_of, printing, title_of
from tilefolio.generator.typeset.typesetter import Leaf, Section, Typesetter


def write_booklet(
    catalog: Catalog,
    path: Target,
    *,
    context: Context | None = None,
    keep: int | None = None,
    **options: Unpack[BookletOptions],
) -> Printed:
    """Write the solutions as a PDF: all of them, or those that `solutions` names, as "1,5-9".

    A family prints as a calendar or as an atlas, which shows up to `keep` solutions of each member.
    """
    with printing(context, options):
        output_format(path, ("pdf",))
        solutions, year = options.pop("solutions", None), options.pop("year", None)
        layout = load_layout(**options)
        title, given = title_of(catalog, layout), {**layout.given, "solutions": solutions}
        if section := family_section(catalog, title, year, keep, given):
            return Document([section], layout, title).save(path, context)
        return make_booklet(catalog, layout, solutions).save(path, context)


def check_booklet(
    path: Target, shapes: Catalog | None = None, **options: Unpack[BookletOptions]
) -> tuple[int, InputError] | None:
    """Raise every error that needs no solutions, so that a slip costs no search.

    Given the puzzle's shapes, it tells how many solutions the limit on pages allows, and the error
    for any more. A booklet of chosen solutions has no such bound.
    """
    output_format(path, ("pdf",))
    solutions, _ = options.pop("solutions", None), options.pop("year", None)
    layout = load_layout(**options)
    per_page = PagePlan(painter_for(shapes, layout), []).full_page.count if shapes else 0
    if (solutions is not None and parse_ranges(solutions)) or not per_page:
        return None
    return per_page * PAGES.most, PAGES.refusal(PAGES.most + 1, advice=FEWER_PAGES)


def locate(catalog: Catalog, number: int, **options: Unpack[LocateOptions]) -> PagePosition:
    """Where the booklet with these options prints the solution with this number."""
    if not 1 <= number <= len(catalog.solutions):
        raise InputError(
            f"there is no solution {number}: the catalog has {len(catalog.solutions)}."
        )
    return locator(catalog, **options)(number)


def locator(catalog: Catalog, **options: Unpack[LocateOptions]) -> Callable[[int], PagePosition]:
    """`locate`, for many numbers."""
    layout = load_layout(**options)
    if layout.shop:  # its gutter goes by the booklet's thickness
        layout = make_booklet(catalog, layout).layout
    painter = painter_for(catalog, layout if catalog.complete else layout.with_notice())
    return PagePlan(painter, range(1, len(catalog.solutions) + 1)).position


def make_booklet(catalog: Catalog, layout: Layout, solutions: Chosen | None = None) -> Document:
    numbers = chosen_numbers(solutions, len(catalog.solutions))
    title, scope = title_of(catalog, layout), scope_of(catalog, len(numbers))
    pages = cache(lambda setter: SolutionPages(setter, catalog, numbers))

    def key(setter: Typesetter) -> list[Leaf]:
        return setter.pour([piece_key(setter, setter.painter(catalog), 5)], tr("The pieces"))

    parts = {
        "cover": first_page(FrontCover(title, scope), partial(puzzle_artwork, catalog)),
        "contents": contents(),
        "key": Section(key, front=True),
        "lookup": Section(lambda setter: lookup(pages(setter)), front=True, refers=True),
        "solutions": Section(lambda setter: pages(setter).leaves()),
        "colophon": Section(partial(colophon, catalog, len(numbers))),
    }
    wanted = {
        *layout.sections,
        "solutions",
        "lookup" * (layout.thumb_index and any(layout.sections)),
    }
    sections = [parts[name]._replace(notice=notice_of(catalog)) for name in parts if name in wanted]
    return Document(sections, layout, title, scope)
