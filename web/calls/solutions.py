"""The calls that count and list solutions."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Annotated

from cachetools import LRUCache, cached
from msgspec import Meta, Struct

from tilefolio import solver
from tilefolio.catalog.families import buildable
from tilefolio.catalog.model import Catalog
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.products.screen.figures import (
    DrawnFigure,
    Scene,
    Tile,
    TilePainter,
    board_figure,
    scene_of,
)
from tilefolio.products.screen.kits import LaidPiece
from tilefolio.products.screen.solids import Solid
from tilefolio.products.solutions import verdicts_in_words
from tilefolio.solver.analysis.challenges.moves import Laid as Worded
from tilefolio.solver.analysis.diagnosis import plain_obstacle, why_unsolvable
from tilefolio.solver.analysis.lookup.arrangement import is_whole
from tilefolio.solver.analysis.lookup.finding import find_laid
from tilefolio.solver.disassembly.kinds import mechanics_of
from tilefolio.solver.disassembly.mechanics import TESTED_UNASKED
from tilefolio.solver.model.family import Family, OpenFamily
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.topics import headings_of
from tilefolio.web.assemblies import assembly_of, standing_alone, view_of
from tilefolio.web.jobs import CallJob
from tilefolio.web.rules import checked_moves
from tilefolio.web.sources import Source

_MOST_PICTURED = 400  # members
_MOST_TRIED = 400  # members, in the search for one that can be solved


class About(Struct):
    source: Source


class SolutionCount(Struct):
    distinct: int
    total: int
    reason: str | None = None
    apart: int | None = None  # how many of a solid's assemblies come apart, if they were tested
    verdicts: str = ""  # of a solid: that in words


class MemberCard(Struct):
    name: str
    distinct: int | None = None  # null until it is counted
    figure: DrawnFigure | None = None
    date: tuple[int, int] | None = None  # month and day, from 1
    weekday: int | None = None  # Monday is 0


class FamilyOverview(Struct):
    kind: str
    members: list[MemberCard]
    today: str | None
    opening: str | None  # the member to show first: today's, or else one that can be solved
    headings: dict[str, dict[str, list[str]]]  # the members of each topic, and of each difficulty


class ListRequest(About):
    limit: Annotated[int, Meta(ge=1)] | None
    laid: list[LaidPiece]
    start: Annotated[int, Meta(ge=0, le=10**9)]
    count: Annotated[int, Meta(ge=0, le=500)]


class Listed(Struct):
    number: int
    view: str
    tiles: list[Tile]
    verdict: str = ""  # "locked" or "undecided", unless it comes apart or is flat


class BuiltRequest(About):
    laid: list[LaidPiece]


class SolutionPage(Struct):
    scene: Scene
    total: int
    complete: bool
    solutions: list[Listed]


def _figure(puzzle: Puzzle, catalog: Catalog, context: Context) -> DrawnFigure:
    """A first solution: of a solid, the first that is known to come apart, if any is."""
    if not len(catalog.solutions):
        return board_figure(puzzle)
    index = next(buildable(catalog), 0)
    tiles = TilePainter(catalog).solution(index)
    return DrawnFigure(scene_of(puzzle), tiles, assembly_of(catalog, index, context))


def answer(job: CallJob, request: About) -> SolutionCount:
    """Sends a first solution ahead of the count."""
    puzzle = request.source.single()
    if plain_obstacle(puzzle):
        job.early(board_figure(puzzle))
        return SolutionCount(0, 0, why_unsolvable(puzzle))
    first = solver.solve(puzzle, limit=1, context=job.context)
    job.early(_figure(puzzle, first, job.context))
    if not first.counts.total:
        return SolutionCount(0, 0, why_unsolvable(puzzle))
    mechanics = mechanics_of(puzzle)
    tally = (
        mechanics.tally(first, puzzle)
        if first.complete
        else solver.count(puzzle, context=job.context)
    )
    if tally.apart and not first.can_be_built(0):
        job.early(_figure(puzzle, request.source.catalog(job.context), job.context))
    found = SolutionCount(tally.distinct, tally.total, None, tally.apart)
    if mechanics.untested(tally):
        found.verdicts = (
            f"With more than {TESTED_UNASKED:,}, each is taken apart only when it is shown."
        )
    elif tally.apart is not None:
        found.verdicts = verdicts_in_words(
            tally.distinct, tally.apart, tally.level, tally.undecided
        )
    return found


def _cards(family: Family) -> list[MemberCard]:
    if isinstance(family, OpenFamily) and family.dates:
        dated = zip(family.names, family.dates, strict=True)
        return [MemberCard(name, date=date[:2], weekday=date.weekday) for name, date in dated]
    if len(family.names) > _MOST_PICTURED:
        return list(map(MemberCard, family.names))
    return [
        MemberCard(name, figure=board_figure(puzzle, bare=family.has_own_boards))
        for name, puzzle in zip(family.names, family, strict=True)
    ]


def _by_source(source: Source, *_: object) -> Source:
    return source


@cached(LRUCache(8), key=_by_source, lock=threading.Lock())
def _first_solvable(source: Source, family: Family, context: Context) -> str | None:
    """One solution is found much sooner than all are counted."""
    quiet = Context(context.jobs, warning=lambda _: None, cancelled=context.cancelled)
    for name, puzzle in islice(zip(family.names, family, strict=True), _MOST_TRIED):
        quiet.check()
        if not plain_obstacle(puzzle) and solver.solve(puzzle, limit=1, context=quiet).counts.total:
            return name
    return None


@cached(LRUCache(8), key=_by_source, lock=threading.Lock())
def _counts(source: Source, family: Family, context: Context) -> dict[str, int]:
    if not family.has_own_boards and plain_obstacle(family):
        return {}
    members = solver.count(family, context=context).members or ()
    return {each.name: each.distinct for each in members}


def family(job: CallJob, request: About) -> FamilyOverview:
    """Sends the members ahead, then again with the one to open on, and at last their counts."""
    if not isinstance(subject := request.source.puzzle(), Family):
        raise InputError("this is one puzzle, and no family.")
    today = None
    if subject.kind == "date":
        with suppress(InputError):
            today = subject.member("today").member
    job.early(
        overview := FamilyOverview(
            subject.kind, _cards(subject), today, today, headings_of(subject)
        )
    )
    if not today:
        overview.opening = _first_solvable(request.source, subject, job.context)
        if overview.opening:
            job.early(overview)
    counts = _counts(request.source, subject, job.context)
    for member in overview.members:
        member.distinct = counts.get(member.name, 0)
    solvable = (each.name for each in overview.members if each.distinct)
    overview.opening = overview.opening or next(solvable, None)
    return overview


def _window(
    puzzle: Puzzle, catalog: Catalog, laid: list[LaidPiece], start: int, count: int
) -> tuple[int, list[tuple[int, int, Sequence[int]]]]:
    """How many tilings have the laid pieces, and the solution, view and placements of some."""
    if not laid:
        indices = range(len(catalog.solutions))
        return len(indices), [(n, 0, catalog.solutions[n]) for n in indices[start : start + count]]
    numbers = {move: number for number, move in enumerate(table_of(puzzle).laid_in(catalog))}
    given = [numbers.get(move, -1) for move in checked_moves(puzzle, laid)]
    index = TilingSet.of(catalog)
    tilings = 0 if -1 in given else index.extending(given)
    return tilings.bit_count(), list(islice(index.listed(tilings), start, start + count))


def solutions(job: CallJob, request: ListRequest) -> SolutionPage:
    """Some of the solutions or, if pieces are laid, of the ways to finish."""
    puzzle = request.source.single()
    if plain_obstacle(puzzle):
        return SolutionPage(scene_of(puzzle), 0, True, [])
    catalog = request.source.catalog(job.context, request.limit)
    total, window = _window(puzzle, catalog, request.laid, request.start, request.count)
    catalog = solver.take_apart(catalog, [n for n, *_ in window], context=job.context)
    painter, listed = TilePainter(catalog), []
    for n, view, placements in window:
        tiles = painter.placements(placements) if request.laid else painter.solution(n)
        verdict = own.verdict if (own := catalog.disassembly(n)) and not own.comes_apart else ""
        listed.append(Listed(n + 1, catalog.views[view].name if view else "", tiles, verdict))
    return SolutionPage(scene_of(puzzle), total, catalog.complete, listed)


def assembly(job: CallJob, request: ListRequest) -> Solid | None:
    """The one of a solid's solutions that such a list has at `start`."""
    catalog = request.source.catalog(job.context, request.limit)
    for n, _, placements in _window(
        request.source.single(), catalog, request.laid, request.start, 1
    )[1]:
        return view_of(catalog, n + 1, placements, job.context)
    raise InputError("there is no such assembly.")


def built(job: CallJob, request: BuiltRequest) -> Solid | None:
    """The assembly that the laid pieces make, if they make a whole one."""
    moves = checked_moves(puzzle := request.source.single(), request.laid)
    if not is_whole(puzzle, (each.shape for each in (*puzzle.fixed, *moves))):
        return None
    found = find_laid(puzzle, None, [Worded(move, "") for move in moves], 1, False, job.context)
    if not found.matches:
        return None
    alone = standing_alone(puzzle, found.catalog, [found.matches[0].placements])
    return assembly_of(alone, 0, job.context)
