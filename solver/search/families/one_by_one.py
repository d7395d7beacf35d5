"""Searches the members of a family of open cells one by one, on the cover that they all share.

This spares each member a table of its own, and unlike one search for all, it can stop early.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tilefolio.common.context import Context
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.placements.cover import Rows, in_order, padded, stacked
from tilefolio.solver.placements.images import ordered
from tilefolio.solver.search.families.shared import SharedCases
from tilefolio.solver.search.jobs.running import run_work
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.depth_first import ALWAYS, Branch, DepthFirst
from tilefolio.solver.search.kernels.watch import Watch

_JOBS = 64
_MEMO_BYTES = 1 << 25


@dataclass(frozen=True)
class _MemberBatches:
    """A job's facts are its members' totals, and its rows the solutions that `cases` keeps."""

    cases: SharedCases
    starts: Sequence[Sequence[int]]  # the rows that leave each member's cells open
    limit: int | None

    @property
    def split(self) -> list[int]:
        """Each job's first member."""
        return list(range(0, len(self.starts), self._size))

    @property
    def _size(self) -> int:
        return 1 + len(self.starts) // _JOBS

    @property
    def fingerprint(self) -> str:
        own = repr(("one by one", self.starts, self.limit)).encode()
        return hashlib.sha256(self.cases.identity + own).hexdigest()

    def run(self, job: int, watch: Watch) -> Result:
        starts, limit = self.starts[job * self._size :][: self._size], self.limit
        # Looking for the scarcest cell pays for a first solution, or to show that there is none.
        searcher = DepthFirst(self.cases.cover, ALWAYS * (limit == 1), 0, _MEMO_BYTES)
        totals, kept = [], []
        for start in starts:
            if limit:
                total, rows = self._first(searcher, start, limit, watch)
            elif self.cases.keep:
                total, rows = self._least(start, watch)
            else:
                total, rows = searcher.count(start, None, watch), stacked([])
            totals.append(total)
            kept.append(rows)
            watch.done, watch.found = len(totals) / len(starts), watch.found + total
        return Result(min(sum(totals), 1 << 62), stacked(kept), totals)

    def _kept(self, rows: Rows) -> Rows:
        """The first in the catalog's order."""
        return ordered(in_order(rows))[: self.cases.keep]

    def _first(
        self, searcher: DepthFirst, start: Sequence[int], limit: int, watch: Watch
    ) -> tuple[int, Rows]:
        """The last one that it finds is not kept: it only shows that there are more."""
        rows = searcher.find(start, None, limit, watch)
        return len(rows), self._kept(rows[: limit - 1]) if self.cases.keep else rows[:0]

    def _least(self, start: Sequence[int], watch: Watch) -> tuple[int, Rows]:
        """Meeting every solution repays a cover of just the member's rows, which sharpens well."""
        cover, holes = self.cases.cover, len(self.cases.table.rows)
        rows, pieces = padded(cover.rows), np.asarray(cover.pieces)
        clear = ~np.isin(rows[:holes], rows[list(start), 0]).any(axis=1)
        own = np.concatenate([start, np.flatnonzero(clear)])
        searcher = DepthFirst(replace(cover, rows=rows[own], pieces=pieces[own]), 0, 1, 1 << 20)
        total, kept, numbers = 0, stacked([]), np.append(own, -1).astype(np.int32)
        for found in searcher.batches(Branch(tuple(range(len(start)))), watch):
            total, kept = total + len(found), self._kept(stacked([kept, numbers[found]]))
        return total, kept


def tilings_of_each(
    cases: SharedCases, choices: Sequence[Sequence[Cell]], limit: int | None, context: Context
) -> list[tuple[int, Rows]]:
    """For each choice of open cells, the number of its tilings up to `limit`, and those kept."""
    starts = list(map(cases.hole_rows, choices))
    item = {row: int(cases.cover.rows[row][0]) for row in cases.holes.values()}
    # Members that differ only where the search begins share their endings, which the memo keeps.
    order = sorted(range(len(starts)), key=lambda n: sorted(item[row] for row in starts[n])[::-1])
    jobs = _MemberBatches(cases, [starts[index] for index in order], limit)
    most, found = min(cases.keep, limit - 1) if limit else cases.keep, list[tuple[int, Rows]]()
    for result in run_work(jobs, context):
        ends = np.cumsum([min(total, most) for total in result.facts])
        found += zip(result.facts, np.split(result.rows, ends[:-1]), strict=True)
    return [found[place] for place in np.argsort(order).tolist()]
