"""The calls that count and list solutions."""

from contextlib import suppress
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from tilefolio import solver
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common.errors import InputError
from tilefolio.solver.analysis.challenges.moves import moves_of
from tilefolio.solver.analysis.diagnosis import plain_obstacle, why_unsolvable
from tilefolio.web.drafts import Laid
from tilefolio.web.figures import Figure, Painter, Scene, Tile, board_figure, first_figure, scene_of
from tilefolio.web.jobs import Job
from tilefolio.web.kept import Kept
from tilefolio.web.rules import checked_moves
from tilefolio.web.sources import Source

_MOST_PICTURED = 400  # members


class About(Struct):
    source: Source


class Tally(Struct):
    distinct: int
    total: int
    reason: str | None = None


class Member(Struct):
    name: str
    distinct: int | None
    figure: Figure | None


class Family(Struct):
    members: list[Member]
    today: str | None


class ListRequest(About):
    limit: Annotated[int, Meta(ge=1)] | None
    laid: list[Laid]
    start: Annotated[int, Meta(ge=0, le=10**9)]
    count: Annotated[int, Meta(ge=0, le=500)]


class Listed(Struct):
    number: int
    view: str
    tiles: list[Tile]


class Listing(Struct):
    scene: Scene
    total: int
    complete: bool
    solutions: list[Listed]


_FAMILIES = Kept[dict[str, int]](4)


def answer(job: Job, request: About) -> Tally:
    """Sends a first solution ahead of the count."""
    puzzle = request.source.single()
    if reason := plain_obstacle(puzzle):
        job.early(board_figure(puzzle))
        return Tally(0, 0, reason)
    first = solver.solve(puzzle, limit=1, context=job.context)
    job.early(first_figure(puzzle, first))
    if not first.counts.total:
        return Tally(0, 0, why_unsolvable(puzzle))
    counts = first.counts if first.complete else solver.count(puzzle, context=job.context)
    return Tally(counts.distinct, counts.total)


def family(job: Job, request: About) -> Family:
    """Sends the members ahead of their counts."""
    puzzle, today = request.source.puzzle(), None
    if not (own := puzzle.family):
        raise InputError("this is one puzzle, and no family.")
    if own.kind == "date":
        with suppress(InputError):
            today = own.member("today").member
    pictured = own.kind in ("boards", "convex") and len(own.names) <= _MOST_PICTURED
    members = [
        Member(name, None, board_figure(own[index], bare=True) if pictured else None)
        for index, name in enumerate(own.names)
    ]
    job.early(Family(members, today))

    def count() -> dict[str, int]:
        if plain_obstacle(puzzle) and own.kind != "boards":
            return {}
        tally = solver.count(puzzle, context=job.context)
        return {each.name: each.distinct for each in tally.members or ()}

    counts = _FAMILIES.of(request.source, count)
    for member in members:
        member.distinct = counts.get(member.name, 0)
    return Family(members, today)


def solutions(job: Job, request: ListRequest) -> Listing:
    """Some of the solutions or, if pieces are laid, of the ways to finish."""
    puzzle = request.source.single()
    if plain_obstacle(puzzle):
        return Listing(scene_of(puzzle), 0, True, [])
    catalog = request.source.catalog(job.context, request.limit)
    painter, end = Painter(catalog), request.start + request.count
    if request.laid:
        numbers = {move: number for number, move in enumerate(moves_of(puzzle, catalog))}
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
    return Listing(scene_of(puzzle), total, catalog.complete, listed)
