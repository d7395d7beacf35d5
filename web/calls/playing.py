"""The calls for laying pieces by hand."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct

from tilefolio import solver
from tilefolio.products.screen.kits import Kit, LaidPiece, kit_of
from tilefolio.solver.analysis.challenges.moves import Laid as Worded
from tilefolio.solver.analysis.challenges.moves import Move
from tilefolio.solver.analysis.diagnosis import plain_obstacle
from tilefolio.solver.analysis.lookup.finding import Found, find_laid
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.tables import table_of
from tilefolio.web.jobs import CallJob
from tilefolio.web.rules import checked_moves
from tilefolio.web.sources import Source

_MOST_WAYS = 20_000  # to count in a list of solutions; a search stops at the second
_SAMPLE = 20_000  # solutions that show where pieces may lie off the grid


class KitRequest(Struct):
    source: Source


class JudgeRequest(Struct):
    source: Source
    listed: bool  # the solutions are few enough to list, and so to have numbers
    given: list[LaidPiece]
    laid: list[LaidPiece]


class ChallengeRequest(Struct):
    source: Source
    level: Annotated[int, Meta(ge=1, le=5)]
    seed: int


class GameVerdict(Struct, rename="camel"):
    whole: bool = False
    ways: int = 0
    exact: bool = True
    number: int | None = None
    view: str = ""  # how it differs from the printed solution
    hint: LaidPiece | None = None
    take_back: tuple[int, ...] = ()  # indices into the laid pieces
    unknown: bool = False  # no way to finish was found, but there may be one


def kit(job: CallJob, request: KitRequest) -> Kit:
    table = table_of(puzzle := request.source.single())
    solvable = not plain_obstacle(puzzle)

    def solved() -> Iterator[Fixed[Any]]:
        """Only a table that can't list every placement reads these, and so starts a search."""
        if solvable:
            yield from table.laid_in(request.source.catalog(job.context, _SAMPLE))

    found = kit_of(puzzle, solved())
    if not found.complete:
        found.complete = not solvable or request.source.catalog(job.context, _SAMPLE).complete
    if solvable and not found.scene.lines:
        found.scene.lines = table.describe().board.lines
    return found


def judge(job: CallJob, request: JudgeRequest) -> GameVerdict:
    if plain_obstacle(puzzle := request.source.single()):
        return GameVerdict()
    table = table_of(puzzle)
    moves, given = checked_moves(puzzle, request.given + request.laid), len(request.given)
    catalog = request.source.catalog(job.context) if request.listed else None

    def look_up(moves: list[Move]) -> Found:
        laid = [Worded(move, str(index - given)) for index, move in enumerate(moves)]
        return find_laid(puzzle, catalog, laid, _MOST_WAYS if catalog else 2, False, job.context)

    if not (found := look_up(moves)).total:
        back = list(map(int, found.take_back))
        if back and min(back) < 0:  # a challenge's own pieces stay, so compare with its answer
            start = look_up(moves[:given])
            tiling = start.matches[0].placements if start.matches else ()
            right = table.laid_in(start.catalog, tiling)
            back = [index for index, move in enumerate(moves[given:]) if move not in right]
        return GameVerdict(found.whole, take_back=tuple(back))
    match, hint = found.matches[0], None
    if found.hint:
        hint = LaidPiece.of(puzzle, table.laid_in(found.catalog, [found.hint.placement])[0])
    view = "" if match.view == found.catalog.views[0].name else match.view
    return GameVerdict(found.whole, found.total, found.complete, match.number, view, hint)


def challenge(job: CallJob, request: ChallengeRequest) -> list[LaidPiece]:
    table = table_of(puzzle := request.source.single())
    book = solver.make_challenges(
        puzzle, 1, request.seed, levels=request.level, context=job.context
    )
    given = [each for each in book.challenges[0].given if each not in book.fixed]
    return [LaidPiece.of(puzzle, each) for each in table.laid_in(book, given)]
