"""The instruction card."""

from collections.abc import Mapping
from typing import Any, Unpack

from tilefolio import generator, solver
from tilefolio.common.context import Context
from tilefolio.common.options import Option
from tilefolio.common.output import Target
from tilefolio.generator.options import IMPOSITION, CardOptions
from tilefolio.products.buildable import LockedOptions, allows_locked, require_buildable
from tilefolio.products.product import Outcome, Product
from tilefolio.products.settings import layout_settings, picked
from tilefolio.products.source import PuzzleLike
from tilefolio.solver.options import CountOptions, MemberOptions, PickOptions


class CardRequest(CountOptions, CardOptions, MemberOptions, PickOptions, LockedOptions):
    pass


def make_card(
    puzzle: PuzzleLike,
    output: Target | None = None,
    *,
    context: Context | None = None,
    **options: Unpack[CardRequest],
) -> Outcome:
    """Make the instruction card that goes in a puzzle's box: A6, and folded for a solid."""
    from tilefolio.generator.card.card import card_layout

    with CARD.request(puzzle, output, context, options) as job:
        card_layout(job.output, **(page := job.group(CardOptions)))
        catalog = job.source.some_solutions(job.context, job.options.get("limit"))
        catalog = solver.take_apart(catalog, context=job.context)
        if not allows_locked(job.options):
            require_buildable(catalog, job.source.name)
        printed = generator.write_card(catalog, job.output, context=job.context, **page)
    return Outcome(printed.files, str(printed), printed.pages)


def _settings(options: Mapping[str, Any]) -> dict[str, Any]:
    from tilefolio.generator.card.card import card_layout

    return layout_settings(card_layout("card.pdf", **picked(options, "layout")))


CARD: Product = Product(
    "card",
    make_card,
    CardRequest,
    "Card",
    "The instructions that go in the box.",
    Option("FILE.pdf", "Default: NAME-card.pdf."),
    ending="-card",
    without=(*IMPOSITION, "header", "footer", "stock"),
    leading=("theme", "language"),
    settings=_settings,
)
