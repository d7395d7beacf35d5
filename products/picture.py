"""The picture of the finished puzzle."""

from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Unpack

from tilefolio import generator, solver
from tilefolio.common.context import Context
from tilefolio.common.options import Option
from tilefolio.common.output import Target
from tilefolio.generator.picture.options import ENOUGH_SOLUTIONS, PictureOptions
from tilefolio.products.product import Outcome, Product
from tilefolio.products.source import PuzzleLike, PuzzleSource
from tilefolio.solver.options import MemberOptions

if TYPE_CHECKING:
    from tilefolio.catalog import Catalog

_MEMBERS_TRIED = 12


class PictureRequest(PictureOptions, MemberOptions, total=False):
    unsolved: Annotated[bool, Option("", "Leave the tray empty. This takes no search.")]


def make_picture(
    puzzle: PuzzleLike,
    output: Target | None = None,
    *,
    context: Context | None = None,
    **options: Unpack[PictureRequest],
) -> Outcome:
    """Render a picture of the finished kit or model, for a shop's page.

    The tray holds part of a solution only if the puzzle has plenty, so nothing is given away. The
    kit's options are those of `cut`, or in plastic of `model`.
    """
    from tilefolio.generator.picture.picture import scene_options

    with PICTURE.request(puzzle, output, context, options) as job:
        chosen, context = job.group(PictureOptions), job.context
        scene_options(job.output, chosen)
        source = job.source.for_kit(context)
        # A member that was picked for its board is one of the shapes that the player is to make.
        if job.options.get("unsolved") or source.member != job.source.member:
            catalog = solver.describe(source.puzzle)
        else:
            catalog = _with_solutions(source, context)
        report = generator.write_picture(catalog, job.output, context=context, **chosen)
    return Outcome(report.files, str(report))


def _with_solutions(source: PuzzleSource, context: Context) -> "Catalog":
    """A catalog with enough solutions to show one, if there are. Of a family, a member's."""
    from tilefolio.solver.model.family import Family

    if source.saved and source.saved.challenges:  # any solution might be one of their answers
        return source.saved
    if not isinstance(family := source.puzzle, Family):
        return source.saved or source.solutions(context, limit=ENOUGH_SOLUTIONS)
    for member in islice(family, _MEMBERS_TRIED):
        titled = replace(member, title=family.title)
        catalog = solver.solve(titled, limit=ENOUGH_SOLUTIONS, context=context)
        if catalog.counts.distinct >= ENOUGH_SOLUTIONS:
            return catalog
    return source.shapes()


PICTURE: Product = Product(
    "picture",
    make_picture,
    PictureRequest,
    "Picture",
    "The finished puzzle, for a shop's page.",
    Option("FILE.png", "Default: NAME-picture.png."),
    formats=("png",),
    ending="-picture",
    leading=("finish", "colours", "background", "brand"),
    settings=lambda _: {},
)
