"""Exact fingerprints of boards and solutions, for recognising those of an earlier volume."""

from collections.abc import Hashable, Iterable

from tilefolio.catalog.model import Catalog
from tilefolio.solver.analysis.challenges.source import puzzle_of
from tilefolio.solver.grids.marks import MarkedShape
from tilefolio.solver.model.puzzle import Puzzle
from tilefolio.solver.placements.congruence import congruence_key
from tilefolio.solver.placements.tables import table_of


def board_fingerprint(puzzle: Puzzle) -> Hashable:
    """A fingerprint of the board that turning and mirroring don't change."""
    return congruence_key(puzzle, [])


class UsedSolutions:
    """The solutions of the challenges in earlier catalogs, to be avoided in one puzzle."""

    def __init__(self, puzzle: Puzzle, earlier: Iterable[Catalog]) -> None:
        self._puzzle = puzzle
        self._used: dict[bool, set[Hashable]] = {True: set(), False: set()}
        for catalog in filter(lambda each: each.challenges, earlier):
            own = puzzle_of(catalog)
            # Fixed pieces and open cells can tell apart solutions that are alike in shape. That
            # counts only where both puzzles have the same ones.
            same = congruence_key(own, _setting(own)) == congruence_key(puzzle, _setting(puzzle))
            numbers = (challenge.solution for challenge in catalog.challenges)
            self._used[same].update(_fingerprint(own, catalog, n, same) for n in numbers)

    def __len__(self) -> int:
        return sum(map(len, self._used.values()))

    def has(self, catalog: Catalog, solution: int) -> bool:
        """Whether this solution, from a catalog of the puzzle, was used in any view."""
        return any(
            _fingerprint(self._puzzle, catalog, solution, same) in used
            for same, used in self._used.items()
            if used
        )


def _setting(puzzle: Puzzle) -> list[list[object]]:
    """The shapes besides the board that a symmetry must keep."""
    fixed = [table_of(puzzle).standard(each.shape) for each in puzzle.fixed]
    return [fixed, [puzzle.spare.cells] if puzzle.spare else []]


def _fingerprint(puzzle: Puzzle, catalog: Catalog, solution: int, with_setting: bool) -> Hashable:
    laid = table_of(puzzle).laid_in(catalog, catalog.solutions[solution])
    shapes = [MarkedShape(each.shape, each.marks) if each.marks else each.shape for each in laid]
    return congruence_key(puzzle, [shapes, *(_setting(puzzle) if with_setting else ())])
