"""Counts the members of a family of open cells one by one, on the cover that they all share.

This spares each member a table of its own, and unlike one search for all, it lists no solution.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from tilefolio.common.context import Context
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.search.families.shared import SharedCases
from tilefolio.solver.search.jobs.running import run_work
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.depth_first import ALWAYS, DepthFirst
from tilefolio.solver.search.kernels.watch import Watch

_JOBS = 64
_MEMO_BYTES = 1 << 25


@dataclass(frozen=True)
class _CountingJobs:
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
        totals = []
        for start in starts:
            if limit:
                totals.append(len(searcher.find(start, None, limit, watch)))
            else:
                totals.append(searcher.count(start, None, watch))
            watch.done, watch.found = len(totals) / len(starts), watch.found + totals[-1]
        return Result(min(sum(totals), 1 << 62), facts=totals)


def tilings_of_each(
    cases: SharedCases, choices: Sequence[Sequence[Cell]], limit: int | None, context: Context
) -> list[int]:
    """For each choice of open cells, the number of its tilings, up to `limit`."""
    starts = list(map(cases.hole_rows, choices))
    item = {row: int(cases.cover.rows[row][0]) for row in cases.holes.values()}
    # Members that differ only where the search begins share their endings, which the memo keeps.
    order = sorted(range(len(starts)), key=lambda n: sorted(item[row] for row in starts[n])[::-1])
    jobs = _CountingJobs(cases, [starts[index] for index in order], limit)
    totals = (total for result in run_work(jobs, context) for total in result.facts)
    return [total for _, total in sorted(zip(order, totals, strict=True))]
