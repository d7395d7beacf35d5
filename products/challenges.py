"""A book, a deck or a file of challenges."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from tilefolio import catalog, generator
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
from tilefolio.solver.options import DeckOptions, MemberOptions, PickOptions

if TYPE_CHECKING:
    from tilefolio.catalog import Catalog


class ChallengesRequest(DeckOptions, ChallengePageOptions, MemberOptions, PickOptions):
    pass


def make_challenges(
    puzzle: PuzzleLike,
    output: Target | None = None,
    *,
    context: Context | None = None,
    **options: Unpack[ChallengesRequest],
) -> Outcome:
    """Make graded challenges: starts, silhouettes, blockers or ladders.

    A start gives some pieces, and has exactly one completion. Silhouettes are outlines to fill,
    and the default for a family of boards. Blockers block some cells, and are the default for a
    puzzle that leaves cells open. Each step of a ladder adds a piece and a column.

    Besides the usual layouts, `--layout cards` prints 63 x 88 mm cards with crop marks, and
    `--layout true-size` prints boards with a 20 mm unit. A challenges file as PUZZLE is printed
    as it is, or only its --levels, unless --count or --seed asks for new ones.
    """
    from tilefolio.generator.challenges.challenges import check_challenges

    with CHALLENGES.request(puzzle, output, context, options) as job:
        kind, page = output_format(job.output, ("pdf", "json")), job.group(ChallengePageOptions)
        search = partial(challenges_of, job.source, job.context, **job.group(DeckOptions))
        path = path_of(job.output)

        def made(book: "Catalog") -> str:
            return f"{path or 'Written'}: {_summary(book)}"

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
    **options: Unpack[DeckOptions],
) -> "Catalog":
    """The deck for the product or a book's section: a new one, or a challenges file's.

    None of the challenges in `exclude` is in it. New ones also differ from those in `avoid`.
    """
    from tilefolio.catalog.decks import with_only
    from tilefolio.solver.analysis.challenges.decks import make_deck, unused
    from tilefolio.solver.analysis.challenges.levels import parse_levels
    from tilefolio.solver.disassembly.kinds import mechanics_of

    saved, kind = source.saved, _saved_kind(source)
    if not (saved and kind) or source.pick or _asks_for_new(options, kind):
        given = saved if saved and not saved.family else source.puzzle
        options = {"kind": kind or None, **options}
        return make_deck(given, exclude=[*exclude, *avoid], context=context, **options)
    new_ones = f"{option('count')} or {option('seed')}"
    refuse_unused(options, ["limit"], f"on a challenges file without {new_ones}")
    levels = parse_levels(options["levels"]) if "levels" in options else LEVELS
    if not any(each.challenge.level in levels for each in catalog.posed(saved)):
        cause = f"has no challenges of these levels. Ask for new ones with {new_ones}."
        raise InputError(cause, source.name)
    if not (kept := [each for each in unused(saved, exclude) if each.challenge.level in levels]):
        cause = f"all of these challenges are excluded. Ask for new ones with {new_ones}."
        raise InputError(cause, source.name)
    deck = with_only(saved, kept)
    return mechanics_of(deck).builder(deck, context).with_moves(deck)


def check_deck_of(source: PuzzleSource, options: Mapping[str, Any]) -> None:
    """Raise the errors of `challenges_of` that need no search."""
    from tilefolio.solver.analysis.challenges.decks import check_deck

    kind = _saved_kind(source)
    if not kind or _asks_for_new(options, kind):
        check_deck(source.puzzle, {"kind": kind, **options})


def _saved_kind(source: PuzzleSource) -> str:
    """The kind of the challenges in the source, if it is a challenges file."""
    every = catalog.posed(source.saved) if source.saved else []
    return every[0].challenge.kind if every else ""


def _asks_for_new(options: Mapping[str, Any], saved_kind: str) -> bool:
    shaping = options.keys() & {"count", "seed", "pieces", "sets", "layers"}
    return bool(shaping) or options.get("kind", saved_kind) != saved_kind


def _summary(deck: "Catalog") -> str:
    """Such as "12 challenges (silhouettes)"."""
    from tilefolio.catalog.decks import tasks

    every = [task[0].challenge for task in tasks(deck)]
    kind = f" ({every[0].kind})" * (every[0].kind != "starts")
    return f"{len(every)} challenge{'s' * (len(every) > 1)}{kind}"


def _settings(options: Mapping[str, Any]) -> dict[str, Any]:
    from tilefolio.generator.challenges.challenges import read_design

    return layout_settings(read_design(**picked(options, "layout"))[0])


CHALLENGES: Product = Product(
    "challenges",
    make_challenges,
    ChallengesRequest,
    "Challenges",
    "Graded starts, silhouettes, blockers or ladders, as a book or as cards.",
    Option("FILE", ".pdf or .json. Default: NAME-challenges.pdf."),
    ending="-challenges",
    leading=("kind", "count", "levels", "paper", "language"),
    settings=_settings,
)
