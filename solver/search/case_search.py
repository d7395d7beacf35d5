"""Counts and lists the solutions of one case up to symmetry, on the kernels of its plan."""

from collections.abc import Iterator

import numpy as np

from tilefolio.solver.placements.cases import Case
from tilefolio.solver.placements.cover import Rows, in_order
from tilefolio.solver.placements.images import before, image
from tilefolio.solver.search.classes import Hashes, ViewHasher, class_sizes, first_of_class
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.planner import CasePlan
from tilefolio.solver.search.symmetry import Subtree, symmetric_case
from tilefolio.solver.search.tuning import USUAL_TUNING, Tuning

# A sample of the tree is unbiased, so it overshoots by this factor at most once in as many times,
# and the middle of three samples far more seldom.
_BENEFIT_OF_THE_DOUBT = 10


class CaseSearch:
    """Searches parts of one case, from any number of threads."""

    def __init__(
        self,
        case: Case,
        counting: bool,
        estimating: bool = False,
        any_order: bool = False,
        tuning: Tuning = USUAL_TUNING,
    ) -> None:
        self.case, self._tuning = case, tuning
        self.plan = CasePlan(case, counting, estimating, any_order, tuning)
        self.starts, self._trial = self.plan.starts, self.plan.trial
        self._hashers: dict[tuple[int, ...], ViewHasher] = {}

    def _hasher(self, unbroken: tuple[int, ...]) -> ViewHasher:
        if unbroken not in self._hashers:
            symmetries = [self.case.symmetries[view] for view in unbroken]
            self._hashers[unbroken] = ViewHasher(len(self.case.cover.pieces), symmetries)
        return self._hashers[unbroken]

    def hashes(self, solutions: Rows) -> Hashes:
        """The hashes of every view of the solutions."""
        return self._hasher(tuple(range(len(self.case.symmetries))))(solutions)

    def sizes(self, solutions: Rows) -> Rows:
        """The tilings in each solution's class."""
        return class_sizes(self.hashes(solutions), self.case.views)

    @property
    def known_total(self) -> int | None:
        """The tilings, if the trial that chose the strategy came to the end."""
        return self.fewest_tilings if self._trial and self._trial.settled else None

    @property
    def fewest_tilings(self) -> int:
        """A number of tilings that the case is all but sure to reach."""
        if self._trial is None:
            return 0
        weights = [start.weight * self.case.weight for start in self.starts]
        found = sum(weight * n for weight, n in zip(weights, self._trial.counts, strict=True))
        return max(found, int(self._trial.likely * min(weights, default=0) / _BENEFIT_OF_THE_DOUBT))

    @property
    def burnside_views(self) -> tuple[int, ...]:
        """The symmetries whose unchanged solutions must be counted, to know the classes."""
        needed = self.starts and self.starts[0].weight and self.known_total != 0
        return tuple(range(len(self.case.symmetries))) if needed else ()

    def counts(self, part: Subtree, watch: Watch) -> Iterator[tuple[int, int]]:
        """For each slice of the search, its tilings and its term of Burnside's sum.

        With the terms from `unchanged`, that sum is the classes times the puzzle's symmetries.
        """
        case = self.case
        if part.weight:
            for found in self.plan.counts(part, watch):
                yield (tilings := found * part.weight * case.weight), tilings
            return
        # Of a class's solutions, this start meets those that have its row. The least one counts.
        row = part.rows[len(case.fixed)]
        for batch in self.plan.searcher(watch).batches(part.branch, watch):
            kept = in_order(batch)
            for symmetry in case.symmetries:
                other = image(kept, symmetry)
                kept = kept[~(before(other, kept) & (other == row).any(axis=1))]
            yield int(self.sizes(kept).sum()), len(kept) * case.views

    def unchanged(self, view: int, watch: Watch) -> int:
        """The tilings that a symmetry leaves unchanged, which is its term of Burnside's sum."""
        if (case := symmetric_case(self.case, self.case.symmetries[view])) is None:
            return 0
        search = CaseSearch(case, counting=True, tuning=self._tuning)
        if (known := search.known_total) is not None:
            return known
        return sum(tilings for tilings, _ in search.counts(search.starts[0], watch))

    def classes(
        self, part: Subtree, watch: Watch, size: int, seen: set[int] | None
    ) -> Iterator[tuple[Rows, Rows]]:
        """The sizes of the classes in each slice of the search, and a solution from each.

        With a set of the classes `seen`, the first view that is met stands for its class.
        Without, the view with the least hash does, so that no two parts give the same class.
        """
        for batch in self.plan.batches(part, watch, size):
            if not part.unbroken:
                yield np.full(len(batch), self.case.views, np.int32), batch
                continue
            hashes = self._hasher(part.unbroken)(batch)
            kept = hashes[0] == hashes.min(axis=0) if seen is None else first_of_class(hashes, seen)
            yield class_sizes(hashes[:, kept], self.case.views), batch[kept]
