"""Deciding whether givens force a solution: no other tiling with the same pieces has them all."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from tilefolio.catalog.model import Catalog
from tilefolio.catalog.tilings import TilingSet
from tilefolio.common.context import Context, quietly
from tilefolio.solver.analysis.challenges.moves import Moves, copies_in
from tilefolio.solver.analysis.challenges.source import with_laid
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.tables import table_of
from tilefolio.solver.search.kernels.depth_first import Branch, DepthFirst
from tilefolio.solver.solving import count

_MOST_TRIES = 5_000  # sets of givens to try for one solution, in looking for the smallest
_MOST_NODES = 200_000  # in one proof; givens that need a longer one aren't used


class ListJudge:
    """Judges by a complete catalog, which has every tiling."""

    def __init__(self, catalog: Catalog) -> None:
        self._tilings = TilingSet.of(catalog)
        self._holding, self._rivals = self._tilings.holding, cache(self._tilings.rivals)

    def unique(self, solution: int, given: Collection[int]) -> bool:
        return not self._rivals(solution) & self._tilings.extending(given)

    def smallest(self, solution: int, choices: Sequence[int], fewer_than: int) -> list[int] | None:
        """The smallest set of givens that forces the solution, if one has `fewer_than` pieces."""
        tries = _MOST_TRIES

        def extend(rivals: int, left: Sequence[int], room: int) -> list[int] | None:
            nonlocal tries
            tries -= 1
            if not rivals or not room or tries < 0:
                return None if rivals else []
            # Some given must rule this rival out, so only those that it lacks need trying.
            rival = rivals & -rivals
            for placement in [each for each in left if not self._holding(each) & rival]:
                left = [each for each in left if each != placement]
                rest = extend(rivals & self._holding(placement), left, room - 1)
                if rest is not None:
                    return [placement, *rest]
            return None

        found = (extend(self._rivals(solution), choices, size) for size in range(fewer_than))
        return next((given for given in found if given is not None), None)


class CoverJudge:
    """Searches for a second completion, where one case holds every move."""

    def __init__(self, catalog: Catalog, moves: Moves) -> None:
        self._catalog, self._searcher, self._moves = catalog, DepthFirst(moves.case(0).cover), moves

    def unique(self, solution: int, given: Collection[int]) -> bool:
        searcher, found = self._searcher, 0
        last = searcher.nodes + _MOST_NODES
        rows = tuple(self._moves.row(solution, placement) for placement in given)
        for batch in searcher.batches(Branch(rows, (), self._moves.copies(solution)), size=2):
            found += len(batch)
            if found > 1 or searcher.nodes > last:
                return False
        return found == 1


class SolverJudge:
    """Solves the puzzle again with the givens fixed, which works on any grid."""

    def __init__(self, catalog: Catalog, puzzle: Puzzle, context: Context) -> None:
        self._catalog, self._puzzle = catalog, puzzle
        self._context = quietly(context)

    def unique(self, solution: int, given: Collection[int]) -> bool:
        puzzle: Any = self._puzzle
        copies = zip(puzzle.pieces, copies_in(self._catalog, solution), strict=True)
        pieces = tuple(replace(piece, fewest=n, most=n) for piece, (n, _) in copies)
        laid = table_of(puzzle).laid_in(
            self._catalog, sorted(set(given) - set(self._catalog.fixed))
        )
        rest = with_laid(replace(puzzle, pieces=pieces), laid)
        return count(rest, limit=2, context=self._context).total == 1
