"""Which solutions extend an arrangement."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import islice
from operator import and_, or_
from os import PathLike
from typing import NamedTuple

from tilefolio.catalog.model import Catalog, piece_of
from tilefolio.catalog.notation import Letters, Lines, notation_of
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common import limits
from tilefolio.common.context import Context
from tilefolio.common.errors import InputError
from tilefolio.solver.analysis.challenges.moves import Laid
from tilefolio.solver.analysis.challenges.source import (
    most_listed,
    puzzle_and_catalog,
    warn_of_search,
    with_laid,
)
from tilefolio.solver.analysis.lookup.arrangement import is_whole, read_arrangement
from tilefolio.solver.disassembly.mechanics import TESTED_UNASKED
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.solving import check_limit, count, describe, solve, take_apart

_UNNUMBERED = 10  # matches to list when they have no numbers, and so must be shown in full


class Match(NamedTuple):
    """A tiling that extends the arrangement."""

    number: int | None  # of the solution, as printed; None if the puzzle wasn't listed
    view: str  # how this tiling differs from the printed one, such as "half turn"
    placements: tuple[int, ...]  # of `Found.catalog`, as the tiling lies


class Hint(NamedTuple):
    piece: str
    text: str  # where it goes, as listings print it
    placement: int  # of `Found.catalog`


@dataclass(frozen=True)
class Found:
    catalog: Catalog
    whole: bool  # the arrangement fills the board
    total: int  # tilings of the fixed board that extend it
    complete: bool  # False if a limit ended the count
    matches: tuple[Match, ...]  # all of them if they have numbers, and otherwise a few
    hint: Hint | None = None  # a next piece that still leads to a solution that can be built
    take_back: tuple[str, ...] = ()  # at a dead end, pieces whose removal opens it again

    @cached_property
    def _notation(self) -> Letters | Lines:
        return notation_of(self.catalog)

    def text(self, match: Match) -> str:
        """The tiling as listings print it."""
        return self._notation.text(match.placements)


def find(
    puzzle: Puzzle | Catalog,
    given: str | None,
    jobs: int = 1,
    *,
    limit: int | None = None,
    numbers: bool = True,
    file: str | PathLike[str] | None = None,
    context: Context | None = None,
) -> Found:
    """Look up a whole or partial arrangement, typed as listings print it, in any view.

    None stands for the empty board.
    Numbers need the list of all solutions, so pass a catalog to spare the search. Without
    `numbers`, only the open part of the board is searched. `limit` is the most matches to find.
    `file` is where the arrangement came from, for messages.
    """
    check_limit(limit)
    with context or Context(jobs) as context:
        puzzle, catalog = puzzle_and_catalog(puzzle)
        try:
            shapes = catalog or describe(puzzle)
            laid = [] if given is None else read_arrangement(puzzle, shapes, given)
        except InputError as error:
            raise InputError(error.cause, file, error.place) from None
        return find_laid(puzzle, catalog, laid, limit, numbers, context)


def find_laid(
    puzzle: Puzzle,
    catalog: Catalog | None,
    laid: Sequence[Laid],
    limit: int | None,
    numbers: bool,
    context: Context,
) -> Found:
    """As `find`, for moves that keep the rules. The fixed pieces are not among them."""
    whole = is_whole(puzzle, (each.shape for each in (*puzzle.fixed, *(move for move, _ in laid))))
    if catalog is not None and not catalog.complete:
        if whole and (found := _look_up(puzzle, catalog, laid, whole, limit)).total:
            return found  # under the number that this catalog's own booklet prints
        if len(catalog.solutions):
            warn_of_search("the catalog is incomplete" + " and lacks this solution" * whole)
        catalog = None
    if catalog is None and numbers:
        catalog = _listed(context, puzzle, whole)
    if catalog is not None:
        return _look_up(puzzle, catalog, laid, whole, limit)
    return _search(context, puzzle, laid, whole, limit)


def _listed(context: Context, puzzle: Puzzle, whole: bool) -> Catalog | None:
    """List all solutions, if feasible. To number a whole arrangement, a long list is allowed."""
    catalog = solve(puzzle, limit=min(most_listed(puzzle), limits.SOLUTIONS.most), context=context)
    if catalog.complete:
        return catalog
    if whole and count(puzzle, limit=limits.SOLUTIONS.most, apart=False, context=context).complete:
        return solve(puzzle, context=context)
    return None


def _look_up(
    puzzle: Puzzle, catalog: Catalog, laid: Sequence[Laid], whole: bool, limit: int | None
) -> Found:
    table, tilings = table_of(puzzle), TilingSet.of(catalog)
    numbers = {move: number for number, move in enumerate(table.laid_in(catalog))}
    # A move whose marks are open stands for each way that its piece can lie on those cells.
    ways = {
        each.move: [numbers[way] for way in own if way in numbers]
        for each in laid
        for own in [table.ways(each.move) if each.move.marks is None else [each.move]]
    }

    def extending(kept: Sequence[Laid]) -> int:
        either = (reduce(or_, map(tilings.holding, ways[each.move]), 0) for each in kept)
        return reduce(and_, either, tilings.extending(()))

    if not (found := extending(laid)):
        return Found(catalog, whole, 0, True, (), None, _take_back(laid, extending))
    kept = tuple(
        Match(index + 1, catalog.views[view].name, tiling)
        for index, view, tiling in islice(tilings.listed(found), limit or limits.SOLUTIONS.most)
    )
    given = [*(way for own in ways.values() for way in own), *catalog.fixed]
    indices = sorted({match.number - 1 for match in kept if match.number})
    catalog = take_apart(catalog, indices[:TESTED_UNASKED])
    buildable = [match for match in kept if catalog.can_be_built((match.number or 1) - 1)]
    hint = _hint(catalog, given, buildable) if buildable and not whole else None
    return Found(catalog, whole, len(kept), len(kept) == found.bit_count(), kept, hint)


def _hint(catalog: Catalog, given: Sequence[int], matches: Sequence[Match]) -> Hint:
    """The move that keeps the most solutions open."""
    uses = Counter(placement for match in matches for placement in match.placements)
    best = max(sorted(uses.keys() - given), key=uses.__getitem__)
    notation = notation_of(catalog)
    shown = [*given, best] if isinstance(notation, Letters) else [best]
    return Hint(piece_of(catalog, best), notation.text(shown), best)


def _search(
    context: Context, puzzle: Puzzle, laid: Sequence[Laid], whole: bool, limit: int | None
) -> Found:
    def solvable(kept: Sequence[Laid]) -> int:
        rest = with_laid(puzzle, (each.move for each in kept))
        try:
            describe(rest)
        except InputError:  # the solver refuses a polygon that lies on none of the board's grids
            return 0
        return count(rest, limit=1, apart=False, context=context).total

    if not solvable(laid):
        return Found(describe(puzzle), whole, 0, True, (), None, _take_back(laid, solvable))
    rest = with_laid(puzzle, (each.move for each in laid))
    shown = min(limit or _UNNUMBERED, _UNNUMBERED)
    sample = solve(rest, limit=shown, all_views=True, context=context)
    found = _look_up(puzzle, sample, laid, whole, shown)
    total, complete = sample.counts.total, sample.complete
    if not complete:
        tally = count(rest, limit=limit, apart=False, context=context)
        total, complete = tally.total, tally.complete
    matches = tuple(match._replace(number=None, view="") for match in found.matches)
    return replace(found, total=total, complete=complete, matches=matches)


def _take_back(laid: Sequence[Laid], solvable: Callable[[Sequence[Laid]], int]) -> tuple[str, ...]:
    for each in reversed(laid):
        if solvable([other for other in laid if other is not each]):
            return (each.words,)
    kept: list[Laid] = []
    for each in laid:
        if solvable([*kept, each]):
            kept.append(each)
    if not kept and not solvable([]):
        return ()
    return tuple(each.words for each in laid if each not in kept)
