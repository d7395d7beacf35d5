"""The one place that chooses a kernel, from sizes and node counts.

- Beam search finds the first few solutions of a big set.
- A long count with many kinds of piece goes breadth first, or meets in the middle if that pays.
- A long listing of rare solutions goes breadth first to find how they open, and then depth first.
- Everything else is searched depth first, with the settings that trials.py finds best.
"""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from tilefolio.solver.placements.cases import Case, Cases, Permutation
from tilefolio.solver.placements.cover import Cover, Rows, stacked
from tilefolio.solver.search import trials
from tilefolio.solver.search.kernels.beam_search import can_beam
from tilefolio.solver.search.kernels.breadth_first import BreadthFirst, can_sweep, remainder
from tilefolio.solver.search.kernels.depth_first import Branch, DepthFirst
from tilefolio.solver.search.kernels.front_graph import MOST_EDGES
from tilefolio.solver.search.kernels.meet_in_the_middle import Meeting, can_meet
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.symmetry import Subtree, starts
from tilefolio.solver.search.tuning import Tuning

# In breadth-first nodes, of which a second takes about a hundred million.
_JOB = 2_500_000_000  # states merge only within a job, so jobs are large
_WORTH_COMPARING = 1_000_000_000  # a count for which the graphs of several orders are compared
_A_TRY = 500_000_000  # for each so many, the graph of one more order is tried
_AN_ORDER = 2_000_000  # for each so many, the tree of one more order is sampled
_FEWEST_ORDERS = 4

_PIECES = 3  # that are tried for breaking the symmetry
_MOST_STARTS, _MOST_JOBS = 24, 600
_FINALISTS, _CAREFUL_SAMPLE = 5, 400  # orders that get a careful estimate, and its states an item
_OPENINGS_AT_ONCE = 32
_SHARES_OF_A_SECOND = 32  # enough for a search that short, as each costs a little


def case_for_beam(cases: Cases) -> Case | None:
    """The one case, if beam search should find its first solutions."""
    case = cases[cases.numbers[0]] if cases.by_beam else None
    return case if case and can_beam(case.cover) else None


class CasePlan:
    """The kernels for the parts of one case. Any number of threads may use it."""

    def __init__(
        self, case: Case, counting: bool, estimating: bool, any_order: bool, tuning: Tuning
    ) -> None:
        self._case = case
        self.starts = [] if case.fault else starts(case, counting)
        branches, cover = [start.branch for start in self.starts], case.cover
        trial = None if case.irregular else trials.best_trial(cover, branches, estimating, tuning)
        # With few kinds of piece, the depth-first search's memo does better.
        long = trial and not (trial.settled or trial.strategy.careful)
        rare = trial and sum(trial.counts) * tuning.nodes_a_solution < tuning.trial_nodes
        wanted = long and (counting or (any_order and rare))
        sweeping = wanted and trials.is_varied(cover) and can_sweep(cover)
        self.trial, self._sweeps = trial, _SweepPlan(case, counting, tuning) if sweeping else None
        self._counting = counting
        self._searcher = trial.searcher if trial else None
        self._lock = threading.Lock()

    def searcher(self, watch: Watch | None = None) -> DepthFirst:
        """The kernel that lists solutions."""
        with self._lock:
            if self._searcher is None:
                strategy = self.trial.strategy if self.trial else trials.IRREGULAR
                self._searcher = strategy.searcher(self._case.cover, watch)
            return self._searcher

    def counts(self, part: Subtree, watch: Watch) -> Iterator[int]:
        """The part's solutions in each slice of the work, by the kernel that suits it."""
        if swept := self._sweeps and self._sweeps.count(part):
            return swept.counts(watch)
        return self.searcher(watch).counts(part.branch, watch)

    def batches(self, part: Subtree, watch: Watch, size: int) -> Iterator[Rows]:
        """The part's solutions, some at a time."""
        searcher = self.searcher(watch)
        if not (swept := self._sweeps and self._sweeps.count(part)):
            yield from searcher.batches(part.branch, watch, size)
            return
        openings = swept.sweepers[0].openings(watch, swept.nodes)
        while some := list(islice(openings, _OPENINGS_AT_ONCE)):
            branches = (Branch((*part.rows, *opening), part.banned) for opening in some)
            yield stacked([rows for own in branches for rows in searcher.batches(own, watch, 64)])

    def shares(self, count: int) -> list[tuple[Subtree, ...]]:
        """The search in `count` shares, or in as many as its trial called for."""
        if self._sweeps and (swept := self._sweeps.split(DepthFirst(self._case.cover, careful=0))):
            return [(part,) for part in swept]
        if self._counting and self._sweeps and self._sweeps.is_short:
            count = min(count, _SHARES_OF_A_SECOND)
        elif self.trial:
            return [(part,) for part in self.parts_of(self.trial.parts)]
        branches = tuple(enumerate(start.branch for start in self.starts))
        parts = self.parts_of(branches and trials.split(self.searcher(), branches, 2 * count - 1))
        cuts = [len(parts) * share // count for share in range(count + 1)]
        return [tuple(parts[cuts[share] : cuts[share + 1]]) for share in range(count)]

    def parts_of(self, branches: Sequence[tuple[int, Branch]]) -> list[Subtree]:
        """Each branch comes with the number of the start that it lies in."""
        return [replace(self.starts[start], rows=branch.rows) for start, branch in branches]


class _LongCount(NamedTuple):
    """The count of one branch, by meeting in the middle or else by a sweep."""

    nodes: int  # of the smallest tree
    sweepers: list[BreadthFirst]  # the one with that tree; for a very long count, the others too
    can_meet: bool
    tuning: Tuning
    planned: list[Meeting]  # one that the plan has built already, until the count takes it

    def meeting(self, watch: Watch) -> Meeting | None:
        if self.planned:
            return self.planned.pop()
        if not self.can_meet:
            return None
        sweepers = self.sweepers
        if len(sweepers) > 1:
            sweepers = sorted(sweepers, key=lambda each: each.rough_edges(watch))
        most = min(MOST_EDGES, int(self.nodes / self.tuning.nodes_an_edge) + 1)
        tried = (each.meeting(most, watch) for each in sweepers[: 1 + self.nodes // _A_TRY])
        return next((meeting for meeting in tried if meeting and meeting.pays), None)

    def counts(self, watch: Watch) -> Iterator[int]:
        """The solutions counted in each slice of the work."""
        meeting = self.meeting(watch)
        return meeting.counts(watch) if meeting else self.sweepers[0].counts(watch, self.nodes)


def _long_count(
    cover: Cover, branch: Branch, orders: Sequence[Permutation], tuning: Tuning
) -> _LongCount | None:
    """None if the rows fit the kernel's window in none of the orders."""
    lefts = [left for order in orders if (left := remainder(cover, branch, order))]
    if not lefts:
        return None
    sweepers = sorted(map(BreadthFirst, lefts), key=BreadthFirst.estimate)
    finalists = min(_FINALISTS, 1 + len(orders) // 4)
    sizes = [each.estimate(_CAREFUL_SAMPLE) for each in sweepers[:finalists]]
    sweepers.insert(0, sweepers.pop(sizes.index(min(sizes))))
    kept = len(sweepers) if min(sizes) > _WORTH_COMPARING else 1
    return _LongCount(min(sizes), sweepers[:kept], can_meet(lefts[0].copies), tuning, [])


class _SweepPlan:
    """Plans a count for the breadth-first kernel, by sampling the trees that it could search."""

    def __init__(self, case: Case, counting: bool, tuning: Tuning) -> None:
        self._case, self._counting, self._tuning = case, counting, tuning
        self._best: dict[Subtree, _LongCount | None] = {}
        self._estimates: dict[Branch, int | None] = {}

    @cached_property
    def _orders(self) -> list[Permutation]:
        return [np.arange(self._case.cover.items, dtype=np.int32), *self._case.orders()]

    @cached_property
    def _nodes(self) -> float:
        return self._rough(starts(self._case, True))

    @property
    def is_short(self) -> bool:
        return self._nodes <= self._tuning.long_nodes

    @property
    def _is_long(self) -> bool:
        """Whether the count is long, and can be swept."""
        return self._tuning.long_nodes < self._nodes < np.inf

    def _rough(self, parts: list[Subtree]) -> float:
        """Their nodes in the usual order. Infinite if they can't be swept."""
        for branch in {part.branch for part in parts} - self._estimates.keys():
            left = remainder(self._case.cover, branch)
            self._estimates[branch] = BreadthFirst(left).estimate(200) if left else None
        nodes = [own for part in parts if (own := self._estimates[part.branch]) is not None]
        return sum(nodes) * len(parts) / len(nodes) if nodes else np.inf

    def count(self, part: Subtree) -> _LongCount | None:
        """The part's count in its best order, if sweeping it pays."""
        if part in self._best:
            return self._best[part]
        if not (self._is_long and self._tuning.part_nodes < (size := self._rough([part])) < np.inf):
            return None
        orders = self._orders[: _FEWEST_ORDERS + int(size // _AN_ORDER)]
        return _long_count(self._case.cover, part.branch, orders, self._tuning)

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
            # A part that is small in any order is left for its job to plan, on its own thread.
            unsure = (part for part in parts if len(parts) == 1 or self._size(part) > _JOB)
            self._best |= {part: self.count(part) for part in unsure if len(parts) <= _MOST_STARTS}
            sizes = {part: self._size(part) for part in parts}
            large = [part for part in parts if sizes[part] > _JOB or len(parts) == 1]
            largest = self._best.get(max(large, key=sizes.__getitem__)) if large else None
            # The work of a meeting grows as the root of the tree, so a split only adds to it.
            if largest and self._counting and (meeting := largest.meeting(Watch())):
                largest.planned.append(meeting)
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
