"""The calls that count and list solutions."""

import threading
from contextlib import suppress
from itertools import islice
from typing import Annotated

from cachetools import LRUCache, cached
from msgspec import Meta, Struct

from tilefolio import solver
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.products.screen.figures import (
    DrawnFigure,
    Scene,
    Tile,
    TilePainter,
    board_figure,
    first_figure,
    scene_of,
)
from tilefolio.products.screen.kits import LaidPiece
from tilefolio.solver.analysis.diagnosis import plain_obstacle, why_unsolvable
from tilefolio.solver.model.family import Family, OpenFamily
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.puzzlefile.topics import headings_of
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


class SolutionPage(Struct):
    scene: Scene
    total: int
    complete: bool
    solutions: list[Listed]


def answer(job: CallJob, request: About) -> SolutionCount:
    """Sends a first solution ahead of the count."""
    puzzle = request.source.single()
    if plain_obstacle(puzzle):
        job.early(board_figure(puzzle))
        return SolutionCount(0, 0, why_unsolvable(puzzle))
    first = solver.solve(puzzle, limit=1, context=job.context)
    job.early(first_figure(puzzle, first))
    if not first.counts.total:
        return SolutionCount(0, 0, why_unsolvable(puzzle))
    counts = first.counts if first.complete else solver.count(puzzle, context=job.context)
    return SolutionCount(counts.distinct, counts.total)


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


def solutions(job: CallJob, request: ListRequest) -> SolutionPage:
    """Some of the solutions or, if pieces are laid, of the ways to finish."""
    puzzle = request.source.single()
    if plain_obstacle(puzzle):
        return SolutionPage(scene_of(puzzle), 0, True, [])
    catalog = request.source.catalog(job.context, request.limit)
    painter, end = TilePainter(catalog), request.start + request.count
    if request.laid:
        numbers = {move: number for number, move in enumerate(table_of(puzzle).laid_in(catalog))}
        given = [numbers.get(move, -1) for move in checked_moves(puzzle, request.laid)]
        index = TilingSet.of(catalog)
        tilings = 0 if -1 in given else index.extending(given)
        total, views = tilings.bit_count(), [each.name for each in catalog.views]
        listed = [
            Listed(solution + 1, views[view] if view else "", painter.placements(placements))
            for solution, view, placements in islice(index.listed(tilings), request.start, end)
        ]
    else:
        total = len(catalog.solutions)
        listed = [Listed(n + 1, "", painter.solution(n)) for n in range(total)[request.start : end]]
    return SolutionPage(scene_of(puzzle), total, catalog.complete, listed)
