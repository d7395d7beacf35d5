"""Chooses the pages of a family: a calendar or an atlas."""

from collections.abc import Mapping
from functools import partial

from tilefolio.catalog.model import Catalog
from tilefolio.common.errors import InputError, option
from tilefolio.common.language import tr
from tilefolio.generator.booklet.atlas import atlas_pages
from tilefolio.generator.booklet.calendar import calendar_pages
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.layouts.layout import GRID_KEYS
from tilefolio.generator.typeset.document import notice_of
from tilefolio.generator.typeset.typesetter import Section

_FOR_ONE_PUZZLE = ("solutions", "only", "sections", "rotate", *GRID_KEYS)


def family_section(
    catalog: Catalog, title: str, year: int | None, keep: int | None, given: Mapping[str, object]
) -> Section | None:
    """The family's pages, or None for a single puzzle. Raises for options that don't apply."""
    is_calendar = catalog.family == "date" and bool(catalog.members)
    if not is_calendar:
        refuse_unused({"year": year}, ["year"], "on a puzzle that is no calendar")
    if not catalog.family:
        refuse_unused({"keep": keep}, ["keep"], "on a single puzzle")
        return None
    refuse_unused(
        given, _FOR_ONE_PUZZLE, f"on a family, unless {option('member')} picks one puzzle"
    )
    if not is_calendar:
        subtitles = {
            "convex": tr("An atlas of convex forms"),
            "pieces": tr("Every choice of pieces"),
        }
        subtitle = subtitles.get(catalog.family, tr("An atlas"))
        own_boards = catalog.family in ("boards", "convex")
        return Section(
            partial(atlas_pages, catalog, title, subtitle, own_boards, keep),
            notice=notice_of(catalog),
        )
    if keep not in (None, 1):
        raise InputError(f"a calendar shows one solution a day, so {option('keep')} must be 1.")
    return Section(partial(calendar_pages, catalog, title, year), notice=notice_of(catalog))
