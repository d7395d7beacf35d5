"""A book, a deck or a file of challenges."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from tilefolio import catalog, generator, solver
from tilefolio.catalog.format import LEVELS
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError, option
from tilefolio.common.options import Option
from tilefolio.common.output import Target, output_format, path_of
from tilefolio.generator.layouts.given import refuse_unused
from tilefolio.generator.options import ChallengePageOptions
from tilefolio.products.product import Outcome, Product
from tilefolio.products.settings import layout_settings, picked
from tilefolio.products.solutions import save_results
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
    as it is, or only its --levels, unless --count or --seed asks for new ones.
    """
    from tilefolio.generator.challenges.challenges import check_challenges

    with CHALLENGES.request(puzzle, output, context, options) as job:
        kind, page = output_format(job.output, ("pdf", "json")), job.group(ChallengePageOptions)
        search = partial(challenges_of, job.source, job.context, **job.group(GradingOptions))
        path = path_of(job.output)

        def made(book: "Catalog") -> str:
            count = len(book.challenges)
            return f"{path or 'Written'}: {count} challenge{'s' * (count > 1)}"

        if kind == "json":
            refuse_unused(page, page, "on a .json file, which has no pages")
            book = save_results(job.source, job.output, search, challenges=True)
            return Outcome((path,) if path else (), made(book))
        check_challenges(job.output, **page)
        book = search()
        printed = generator.write_challenges(book, job.output, context=job.context, **page)
    report = f"{made(book)} on {printed.pages} pages\n{printed.instructions}".strip()
    return Outcome(printed.files, report, printed.pages)


def challenges_of(
    source: PuzzleSource,
    context: Context,
    exclude: Sequence["Catalog"] = (),
    avoid: Sequence["Catalog"] = (),
    **grading: Unpack[GradingOptions],
) -> "Catalog":
    """The challenges for the product or a book's section: new ones, or a challenges file's.

    None of those in `exclude` is among them. New ones also differ from those in `avoid`.
    """
    from tilefolio.solver.analysis.challenges.fingerprint import UsedSolutions
    from tilefolio.solver.analysis.challenges.grading import parse_levels

    given = source.single()
    anew = grading.keys() & {"count", "seed"}
    if anew or not isinstance(given, catalog.Catalog) or not given.challenges:
        return solver.make_challenges(given, exclude=[*exclude, *avoid], context=context, **grading)
    new_ones = f"{option('count')} or {option('seed')}"
    refuse_unused(grading, ["limit"], f"on a challenges file without {new_ones}")
    levels = parse_levels(grading["levels"]) if "levels" in grading else LEVELS
    if not (kept := [each for each in given.challenges if each.level in levels]):
        cause = f"has no challenges of these levels. Ask for new ones with {new_ones}."
        raise InputError(cause, source.name)
    if exclude:
        used = UsedSolutions(source.puzzle.single(), exclude)
        if not (kept := [each for each in kept if not used.has(given, each.solution)]):
            cause = f"all of these challenges are excluded. Ask for new ones with {new_ones}."
            raise InputError(cause, source.name)
    return replace(given, challenges=tuple(kept))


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
