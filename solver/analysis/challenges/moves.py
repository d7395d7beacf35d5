"""Moves: pieces as they lie on the board, and the rows of a search that stand for them."""

from collections import Counter, defaultdict
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from tilefolio.catalog.model import Catalog, piece_of
from tilefolio.common.errors import InputError
from tilefolio.solver.grids.marks import NO_MARKS
from tilefolio.solver.model.puzzle import Fixed, Puzzle
from tilefolio.solver.placements.cases import Case
from tilefolio.solver.puzzlefile.definition import geometry_of
from tilefolio.solver.search.tables import tried_table

# A piece and its cells, or its corners in the table's standard form.
Move = Fixed[Any]


class Laid(NamedTuple):
    """A move that someone made, and the words by which a message refers to it."""

    move: Move
    words: str


def copies_in(catalog: Catalog, solution: int) -> tuple[tuple[int, int], ...]:
    """The solution's copies of each piece, as both the fewest and the most."""
    used = Counter(piece_of(catalog, placement) for placement in catalog.solutions[solution])
    return tuple((used[piece.name],) * 2 for piece in catalog.pieces)


class Moves:
    """The moves that a person could try on the way to each of a catalog's solutions.

    They are the rows of the solution's case: on the dom grid, those on the rings that it shows.
    """

    def __init__(self, puzzle: Puzzle, catalog: Catalog) -> None:
        self._puzzle, self._catalog, self._table = puzzle, catalog, tried_table(puzzle, catalog)
        self._cases: dict[str, tuple[Case, dict[Any, list[int]]]] = {}
        self._laid = cache(lambda placement: self._table.laid_in(catalog, [placement])[0])
        self.shape = cache(lambda placement: self._laid(placement).shape)
        self.spot = cache(lambda placement: self._table.spot(self.shape(placement)))
        self.rim = cache(geometry_of(puzzle).rim)

    def _indexed(self, solution: int) -> tuple[Case, dict[Any, list[int]]]:
        name, _ = self._table.case_of(self._catalog, solution)
        if name not in self._cases:
            case, rows = self._cases[name] = self._table.case(name), defaultdict(list)
            for row in range(len(case.cover.pieces)):
                laid = case.laid(row)
                rows[self._table.standard(laid.shape), laid.marks].append(row)
        return self._cases[name]

    def case(self, solution: int) -> Case:
        return self._indexed(solution)[0]

    def holes(self, solution: int) -> list[int]:
        """The rows that leave open the cells that the solution doesn't cover."""
        if not self._puzzle.spare:
            return []
        bare = self._puzzle.spare.cells.difference(
            *map(self.shape, self._catalog.solutions[solution])
        )
        return [
            self._indexed(solution)[1][frozenset({cell}), NO_MARKS][-1] for cell in sorted(bare)
        ]

    def copies(self, solution: int) -> tuple[tuple[int, int], ...]:
        """The solution's copies of each of its case's pieces, the last of which may be holes."""
        holes = len(self.holes(solution))
        return copies_in(self._catalog, solution) + ((holes, holes),) * bool(self._puzzle.spare)

    def row(self, solution: int, placement: int) -> int:
        """The row of the solution's case that makes one of its placements."""
        if view := self._table.case_of(self._catalog, solution)[1]:
            placement = self._catalog.symmetries[view].placements.index(placement)
        with suppress(KeyError, IndexError):
            return self._indexed(solution)[1][self.shape(placement), self._laid(placement).marks][0]
        cause = f"solution {solution + 1} doesn't lie on the rings recorded for it"
        raise InputError(f"{cause}. Solve the puzzle again.", self._puzzle.origin)
