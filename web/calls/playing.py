"""The calls for laying pieces by hand."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct

from tilefolio import solver
from tilefolio.catalog.disassembly import UNDECIDED
from tilefolio.common.context import Context
from tilefolio.products.screen.kits import Kit, LaidPiece, kit_of
from tilefolio.solver.analysis.challenges.moves import Laid as Worded
from tilefolio.solver.analysis.challenges.moves import Move
from tilefolio.solver.analysis.diagnosis import plain_obstacle
from tilefolio.solver.analysis.lookup.finding import Found, Match, find_laid
from tilefolio.solver.disassembly.mechanics import TESTED_UNASKED
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.tables import table_of
from tilefolio.web.assemblies import standing_alone
from tilefolio.web.jobs import CallJob
from tilefolio.web.rules import checked_moves
from tilefolio.web.sources import Source

_MOST_WAYS = 20_000  # to count in a list of solutions; a search stops at the second
_MOST_SEARCHED = 10  # assemblies to search for, if the first two are locked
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
    whole: bool = False  # it is solved
    ways: int = 0  # to finish; of a solid, only those that can be slid together
    exact: bool = True  # False if there may be more ways
    number: int | None = None
    view: str = ""  # how it differs from the printed solution
    hint: LaidPiece | None = None
    take_back: tuple[int, ...] = ()  # indices into the laid pieces
    unknown: bool = False  # no way to finish was found, but there may be one
    locked: bool = False  # the pieces fit, but no such assembly is known to slide together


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

    def look_up(moves: list[Move], limit: int = _MOST_WAYS if catalog else 2) -> Found:
        laid = [Worded(move, str(index - given)) for index, move in enumerate(moves)]
        return find_laid(puzzle, catalog, laid, limit, False, job.context)

    if not (found := look_up(moves)).total:
        back = list(map(int, found.take_back))
        if back and min(back) < 0:  # a challenge's own pieces stay, so compare with its answer
            start = look_up(moves[:given])
            tiling = start.matches[0].placements if start.matches else ()
            right = table.laid_in(start.catalog, tiling)
            back = [index for index, move in enumerate(moves[given:]) if move not in right]
        return GameVerdict(take_back=tuple(back))
    good, ways, is_sure = _buildable(puzzle, found, job.context)
    if not (good or is_sure or catalog):
        found = look_up(moves, _MOST_SEARCHED)
        good, ways, is_sure = _buildable(puzzle, found, job.context)
    if not good:
        for kept in reversed(range(given, len(moves))):
            if _buildable(puzzle, look_up(moves[:kept]), job.context)[0]:
                back = list(range(kept - given, len(moves) - given))
                return GameVerdict(take_back=tuple(back), unknown=not is_sure, locked=True)
        return GameVerdict(unknown=not is_sure, locked=True)
    match, hint = good[0], None
    if not found.whole:
        best = found.hint and found.hint.placement
        match = next((each for each in good if best in each.placements), match)
        placements = sorted(match.placements, key=lambda each: each != best)
        lying = (*puzzle.fixed, *moves)
        unlaid = (each for each in table.laid_in(found.catalog, placements) if each not in lying)
        hint = next((LaidPiece.of(puzzle, each) for each in unlaid), None)
    view = "" if match.view == found.catalog.views[0].name else match.view
    return GameVerdict(found.whole, ways, is_sure, match.number, view, hint)


def _buildable(puzzle: Puzzle, found: Found, context: Context) -> tuple[list[Match], int, bool]:
    """The matches that are known to be buildable, the ways to finish, and whether those are all.

    Every tiling of a flat puzzle can be built.
    """
    catalog, matches = found.catalog, found.matches
    indices = [match.number - 1 for match in matches if match.number]
    if len(indices) < len(matches):  # a search found them
        catalog = standing_alone(puzzle, catalog, [match.placements for match in matches])
        indices = list(range(len(matches)))
    catalog = solver.take_apart(catalog, sorted(set(indices))[:TESTED_UNASKED], context=context)
    if not catalog.disassemblies:
        return list(matches), found.total, found.complete
    tests = list(map(catalog.disassembly, indices))
    good = [match for match, test in zip(matches, tests, strict=True) if test and test.comes_apart]
    decided = sum(test is not None and test.verdict != UNDECIDED for test in tests)
    return good, len(good), found.complete and decided == found.total


def challenge(job: CallJob, request: ChallengeRequest) -> list[LaidPiece]:
    table = table_of(puzzle := request.source.single())
    book = solver.make_challenges(
        puzzle, 1, request.seed, levels=request.level, context=job.context
    )
    given = [each for each in book.challenges[0].given if each not in book.fixed]
    return [LaidPiece.of(puzzle, each) for each in table.laid_in(book, given)]
