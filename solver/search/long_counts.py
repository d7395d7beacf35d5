"""Plans a long count for the breadth-first kernel, by sampling the trees that it could search."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from tilefolio.solver.placements.cases import Case, Permutation
from tilefolio.solver.search.kernels.breadth_first import (
    BreadthFirst,
    LongCount,
    long_count,
    remainder,
)
from tilefolio.solver.search.kernels.depth_first import DepthFirst
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.symmetry import Subtree, starts

# In nodes, of which a second takes about a hundred million.
LONG = 100_000_000  # a search that repays the planning
_JOB = 2_500_000_000  # states merge only within a job, so jobs are large
_WORTH_SETTING_UP = 1_000_000
_PIECES = 3  # that are tried for breaking the symmetry
_MOST_STARTS, _MOST_JOBS = 24, 600


class Sweeps:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._best: dict[Subtree, LongCount | None] = {}

    @cached_property
    def _orders(self) -> list[Permutation]:
        return [np.arange(self._case.cover.items, dtype=np.int32), *self._case.orders()]

    @cached_property
    def _nodes(self) -> float:
        return self._rough(starts(self._case, True))

    @property
    def is_short(self) -> bool:
        return self._nodes <= LONG

    @property
    def _is_long(self) -> bool:
        """And it can be swept."""
        return LONG < self._nodes < np.inf

    def _rough(self, parts: list[Subtree]) -> float:
        """Their nodes in the usual order. Infinite if they can't be swept."""
        lefts = [remainder(self._case.cover, part.branch) for part in parts]
        nodes = [BreadthFirst(left).estimate(200) for left in lefts if left]
        return sum(nodes) * len(lefts) / len(nodes) if nodes else np.inf

    def count(self, part: Subtree) -> LongCount | None:
        """The part's count in its best order, if sweeping it pays."""
        if part not in self._best:
            worth = self._is_long and _WORTH_SETTING_UP < self._rough([part]) < np.inf
            return long_count(self._case.cover, part.branch, self._orders) if worth else None
        return self._best[part]

    def _size(self, part: Subtree) -> float:
        best = self._best.get(part)
        return best.nodes if best else np.nan_to_num(self._rough([part]), posinf=0)

    def split(self, searcher: DepthFirst) -> list[Subtree] | None:
        """A job for each subtree, the largest first. None if the search is short."""
        if not self._is_long:
            return None
        choices = [starts(self._case, True, choice) for choice in range(_PIECES)]
        few = (parts for parts in choices[1:] if len(parts) <= _MOST_STARTS)
        parts = min(choices[0], *few, choices[0], key=self._rough)
        if len(parts) > _MOST_STARTS:
            return parts
        while len(parts) < _MOST_JOBS:
            self._best |= {part: self.count(part) for part in parts if len(parts) <= _MOST_STARTS}
            sizes = {part: self._size(part) for part in parts}
            large = [part for part in parts if sizes[part] > _JOB or len(parts) == 1]
            largest = self._best.get(max(large, key=sizes.__getitem__)) if large else None
            # The work of a meeting grows as the root of the tree, so a split only adds to it.
            if largest and largest.meeting(Watch()):
                return sorted(parts, key=sizes.__getitem__, reverse=True)
            finer = [
                replace(part, rows=own.rows)
                for part in large
                for own in searcher.children(part.branch)
            ]
            if finer == large or len(parts) + len(finer) > 2 * _MOST_JOBS:
                return sorted(parts, key=sizes.__getitem__, reverse=True)
            parts = [part for part in parts if part not in large] + finer
        return parts
