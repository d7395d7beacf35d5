"""What the enumerator takes from a puzzle, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.catalog.model import Catalog, Counts
from tilefolio.solver.model.puzzle import Fixed
from tilefolio.solver.placements.cover import Cover, Rows

Permutation = NDArray[np.int32]  # the image of each number
Copies = tuple[tuple[int, int], ...]  # the fewest and the most of each piece
FEW = 10_000  # solutions. A search for no more than these is planned to meet its first ones soon.


class Coarse(NamedTuple):
    """A simpler cover. Each solution of a case becomes one of its solutions, a *pattern*."""

    cover: Cover
    rows: NDArray[np.int32]  # the row that each of the case's rows becomes


@dataclass(frozen=True, eq=False)
class Case:
    """An exact cover that holds some of a puzzle's solutions. No class lies in two cases."""

    name: str
    cover: Cover
    laid: Callable[[int], Fixed[Any]]  # the piece that a row stands for, as it lies on the board
    # Of the rows, without the identity. A row that is in no solution may have the image -1.
    symmetries: Sequence[Permutation] = ()
    fixed: tuple[int, ...] = ()  # rows that every solution must have
    weight: int = 1  # how many turned and mirrored copies of the case it stands for
    fault: str | None = None  # why it has no solution, if that takes no search
    irregular: bool = False  # its items lie on several grids, so no scan order suits them
    # Other good orders of the items, each as their places, among which a long count may choose.
    orders: Callable[[], Sequence[Permutation]] = tuple
    # Lists of the items, in orders in which a beam search may cover them.
    endings: Callable[[], Sequence[NDArray[np.int64]]] = tuple
    coarse: Callable[[], Coarse | None] = lambda: None

    @property
    def views(self) -> int:
        """The number of the puzzle's symmetries."""
        return self.weight * (len(self.symmetries) + 1)


@dataclass(frozen=True, eq=False)
class CaseResult:
    """The solutions found in one case."""

    number: int
    fault: str | None
    solutions: Rows  # one from each class, in any view
    total: int  # the tilings that they stand for


def counts_of(results: Sequence[CaseResult]) -> Counts:
    return Counts(sum(len(each.solutions) for each in results), sum(each.total for each in results))


def mirrorable_copies(copies: Sequence[tuple[int, int]], twins: Sequence[int]) -> Copies | None:
    """The bounds within which a solution's mirror image has its pieces too. None if it never has.

    `twins` gives the piece that is each piece's mirror image, or -1.
    """
    mirrored = [copies[twin] if twin >= 0 else (0, 0) for twin in twins]
    both = tuple((max(a, c), min(b, d)) for (a, b), (c, d) in zip(copies, mirrored, strict=True))
    possible = all(fewest <= most for fewest, most in both) and any(most for _, most in both)
    return both if possible else None


class Cases(ABC):
    """A batch of a puzzle's cases, each made when it is asked for. A cluster gets it pickled."""

    numbers: range  # among all of the puzzle's cases
    views: int  # the number of the puzzle's symmetries
    by_beam = False  # it is one case, of which a few solutions are best found by beam search
    # If the board has a mirror that is a symmetry of some solutions only, the pieces of those.
    # `views` and the cases' symmetries are then the turns alone.
    mirrorable: Copies | None = None
    is_last = False  # True if it is known that no batch follows

    @property
    def most_repeats(self) -> int:
        """Into how many classes, at most, the search parts one class, for lack of partial views.

        Only a list of the solutions can merge them, unless they are `mirrorable`.
        """
        return 2 if self.mirrorable else 1

    @property
    @abstractmethod
    def identity(self) -> bytes:
        """All that decides the cases and the numbers of their rows, and nothing that is tuned."""

    @abstractmethod
    def __getitem__(self, number: int) -> Case: ...

    @abstractmethod
    def catalog(
        self, results: Sequence[CaseResult], complete: bool, all_views: bool = False
    ) -> Catalog:
        """The catalog of the results of this batch and the earlier ones."""

    def undrawn(self, results: Sequence[CaseResult], complete: bool) -> Catalog:
        """A catalog for analysis alone, which may lack all paths, since drawing them takes time."""
        return self.catalog(results, complete)
