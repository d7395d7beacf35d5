"""A book, a deck or a file of challenges."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from tilefolio import catalog, generator, solver
from tilefolio.common.context import Context
from tilefolio.common.options import Option
from tilefolio.common.output import Target, output_format, path_of
from tilefolio.generator.options import ChallengePageOptions
from tilefolio.products.product import Outcome, Product
from tilefolio.products.settings import layout_settings, picked
from tilefolio.products.source import PuzzleLike, PuzzleSource
from tilefolio.solver.options import GradingOptions, MemberOptions

if TYPE_CHECKING:
    from tilefolio.catalog import Catalog


class ChallengesRequest(GradingOptions, ChallengePageOptions, MemberOptions):
    pass


def make_challenges(
    puzzle: PuzzleLike,
    output: Target | None = None,
    *,
    context: Context | None = None,
    **options: Unpack[ChallengesRequest],
) -> Outcome:
    """Make graded starting positions, each with exactly one completion.

    Besides the usual layouts, `--layout cards` prints 63 x 88 mm cards with crop marks, and
    `--layout true-size` prints boards with a 20 mm unit. A challenges file as PUZZLE is printed
    as it is, unless --count or --seed asks for new ones.
    """
    from tilefolio.generator.challenges.challenges import check_challenges

    with CHALLENGES.request(puzzle, output, context, options) as job:
        kind, page = output_format(job.output, ("pdf", "json")), job.group(ChallengePageOptions)
        check_challenges(job.output, **page)
        book = challenges_of(job.source, job.context, **job.group(GradingOptions))
        path, count = path_of(job.output), len(book.challenges)
        made = f"{path or 'Written'}: {count} challenge{'s' * (count > 1)}"
        if kind == "json":
            catalog.write_catalog(book, job.output)
            return Outcome((path,) if path else (), made)
        printed = generator.write_challenges(book, job.output, context=job.context, **page)
    report = f"{made} on {printed.pages} pages\n{printed.instructions}".strip()
    return Outcome(printed.files, report, printed.pages)


def challenges_of(
    source: PuzzleSource,
    context: Context,
    exclude: Sequence["Catalog"] = (),
    **grading: Unpack[GradingOptions],
) -> "Catalog":
    """The challenges for the product or a book's section: a challenges file's, or new ones."""
    given = source.single()
    anew = grading.keys() & {"count", "seed", "levels"}
    if anew or not isinstance(given, catalog.Catalog) or not given.challenges:
        return solver.make_challenges(given, exclude=exclude, context=context, **grading)
    return given


def _settings(options: Mapping[str, Any]) -> dict[str, Any]:
    from tilefolio.generator.challenges.challenges import read_design

    return layout_settings(read_design(**picked(options, "layout"))[0])


CHALLENGES: Product = Product(
    "challenges",
    make_challenges,
    ChallengesRequest,
    "Challenges",
    "Graded starting positions, each with one way to finish.",
    Option("FILE", ".pdf or .json. Default: NAME-challenges.pdf."),
    ending="-challenges",
    leading=("count", "levels", "paper", "language"),
    single=True,
    settings=_settings,
)
