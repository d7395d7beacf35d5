"""How real pieces go in and come out: all that the rest of the program needs to know of it.

These base classes describe flat pieces, which lift out, so every solution can be built and there
are no moves to record. `sliding.py` and `building.py` have those of solids, and `kinds.py` chooses.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice

from tilefolio.catalog.disassembly import Disassembly, Slide
from tilefolio.catalog.model import Catalog
from tilefolio.common.context import Context
from tilefolio.solver.counting import Tally, tallied, tally_in
from tilefolio.solver.model.family import Subject

TESTED_UNASKED = 1000  # assemblies that are taken apart by default


class Builder:
    """Judges the starts of a catalog's challenges: can the other pieces go in round those given?"""

    obstacle = "no piece whose place is forced"  # what a solution without a start has

    def comes_apart(self, solution: int) -> bool:
        return True

    def moves(self, solution: int, given: frozenset[int]) -> tuple[Slide, ...] | None:
        """The moves that take the other pieces out, or None if the start is impossible."""
        return ()

    def allows(self, solution: int, given: Collection[int]) -> bool:
        return self.moves(solution, frozenset(given)) is not None

    def likely_starts(
        self, whole: frozenset[int], loose: Sequence[int]
    ) -> Iterator[frozenset[int]]:
        """Sets of given placements. If none of them is a start, the solution has none."""
        return (whole - {each} for each in loose)

    def choose(
        self, solutions: Iterable[int], needed: int, fewest_given: Callable[[int], int]
    ) -> list[int]:
        """Up to `needed` of the solutions. The first will carry the hardest challenges."""
        return list(islice(solutions, needed))

    def with_moves(self, deck: Catalog) -> Catalog:
        """This catalog's challenges with their moves, less those that can't be built."""
        return deck


class Mechanics:
    """Counts and tests solutions with regard to whether they can be built."""

    nouns = "solution", "solutions"

    def count(
        self, puzzle: Subject, limit: int | None, having: int | str | None, context: Context
    ) -> Tally:
        """The counts, with the verdicts too if those are cheap."""
        return tallied(puzzle, limit, having, context)

    def tally(self, catalog: Catalog, puzzle: Subject) -> Tally:
        """The counts and the verdicts that a catalog holds."""
        return tally_in(catalog, puzzle)

    def untested(self, tally: Tally) -> int:
        """How many of the distinct solutions are still in need of a verdict."""
        return 0

    def take_apart(
        self, catalog: Catalog, solutions: Iterable[int] | None, most: int | None, context: Context
    ) -> Catalog:
        """The catalog with the verdicts of these solutions, or else of the first `most`."""
        return catalog

    def any_apart(self, trials: Iterable[Disassembly]) -> bool:
        """Whether some solution comes apart. The trials are run only as far as is needed."""
        return True

    def can_build(self, puzzle: Subject, tries: int, context: Context) -> bool:
        """Of a puzzle that has solutions, whether one of the first `tries` comes apart."""
        return True

    def to_list(self, wanted: int, tries: int) -> int:
        """How many solutions to list for `wanted` to show: `tries`, if some may not come apart."""
        return wanted

    def builder(self, catalog: Catalog, context: Context) -> Builder:
        return Builder()
