"""One search for all the members that share a board, with its solutions sorted out among them.

Each list of open cells becomes a piece, a hole, that covers one of them. A solution's *key* is a
hash of its holes or, in a family of pieces, of the pieces that it uses.
"""

import sys
from collections.abc import Sequence
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilefolio.common.context import Context
from tilefolio.common.errors import option
from tilefolio.common.limits import MEMBERS, SOLUTIONS
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.placements.cases import Case
from tilefolio.solver.placements.cells.arrays import with_holes
from tilefolio.solver.placements.cells.cases import CellCases
from tilefolio.solver.placements.cover import Rows, in_order, stacked
from tilefolio.solver.placements.images import ordered
from tilefolio.solver.search.case_jobs import CaseJobs, Goal, watched
from tilefolio.solver.search.classes import Hashes, row_keys
from tilefolio.solver.search.enumerator import run_jobs
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.watch import Watch

_AT_ONCE = 200_000  # solutions that wait to be sorted out
_HALF = 31  # bits of a total in each of two columns


class Sorted(NamedTuple):
    """Solutions in the order of their keys, and then in the catalog's."""

    rows: Rows
    totals: NDArray[
        np.int64
    ]  # how many each stands for: a key's first for all, the others for none


class SharedCases(CellCases):
    """The whole board as one case. `keep` is the most solutions to hold of each key."""

    def __init__(self, puzzle: CellPuzzle, lists: Sequence[Sequence[Cell]], keep: int) -> None:
        super().__init__(puzzle)
        table, self.lists, self.keep, self.views = self.table, lists, keep, 1
        cover, self.holes = table.cover, dict[tuple[int, Cell], int]()
        for index, cells in enumerate(lists):
            self.holes |= {(index, cell): len(cover.rows) + n for n, cell in enumerate(cells)}
            cover = with_holes(cover, table.numbers(cells), (1, 1))
        self.cover = table.scanned(cover)
        noise = row_keys(len(cover.rows))
        self.keys = (noise if lists else noise[np.append(cover.pieces, -1)]).copy()
        self.keys[slice(len(table.rows)) if lists else slice(len(table.rows), None)] = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return SharedCases, (self.table.puzzle, self.lists, self.keep)

    @property
    def identity(self) -> bytes:
        return super().identity + repr(("shared", self.lists, self.keep)).encode()

    def __getitem__(self, number: int) -> Case:
        return Case("", self.cover, self._laid)

    def hole_rows(self, cells: Sequence[Cell]) -> list[int]:
        """The rows that leave open one cell of each list."""
        return [self.holes[choice] for choice in enumerate(cells)]

    def keys_of(self, rows: Rows) -> Hashes:
        keys: Hashes = self.keys[rows].sum(axis=1, dtype=np.uint64)
        return keys

    def merged(self, parts: Sequence[Sorted]) -> Sorted:
        rows = stacked([part.rows for part in parts])
        _, first, key = np.unique(self.keys_of(rows), return_index=True, return_inverse=True)
        sums = np.zeros(len(first), np.int64)
        np.add.at(sums, key, np.concatenate([sums[:0], *(part.totals for part in parts)]))
        if not self.keep or not len(rows):
            return Sorted(rows[first], sums)
        lines = ordered(np.column_stack([key.astype(np.int32), in_order(rows)]))
        rank = np.arange(len(lines)) - np.searchsorted(lines[:, 0], lines[:, 0])
        lines, rank = lines[rank < self.keep], rank[rank < self.keep]
        return Sorted(lines[:, 1:], np.where(rank, 0, sums[lines[:, 0]]))


class _SharedJobs(CaseJobs):
    """A job gives a line for each solution that it keeps: its total, and then its rows."""

    cases: SharedCases

    def run(self, job: int, watch: Watch) -> Result:
        searcher, parts = self.search(0).searcher(watch), list[Sorted]()
        for part in watched(self.split[job].parts or (), watch):
            for batch in searcher.batches(part.branch, watch):
                parts.append(Sorted(batch, np.ones(len(batch), np.int64)))
                watch.found += len(batch)
                parts = _condensed(self.cases, parts)
        rows, totals = self.cases.merged(parts)
        halves = np.column_stack([totals >> _HALF, totals & (1 << _HALF) - 1]).astype(np.int32)
        return Result(watch.found, np.hstack([halves, rows]))


def _condensed(cases: SharedCases, parts: list[Sorted]) -> list[Sorted]:
    """The parts, merged once the new ones outweigh the first, so that the work stays linear."""
    if sum(len(part.rows) for part in parts[1:]) < max(_AT_ONCE, len(parts[0].rows)):
        return parts
    merged, origin = cases.merged(parts), cases.table.puzzle.origin
    if not cases.lists:
        MEMBERS.check(int(np.count_nonzero(merged.totals)), origin)
    advice = f"Pass {option('keep', 'N')} for the first N of each member."
    SOLUTIONS.check(len(merged.rows), origin, advice=advice)
    return [merged]


def search_shared(cases: SharedCases, context: Context) -> dict[int, tuple[int, Rows]]:
    """For each key, how many tilings have it, and those that are kept."""
    parts: list[Sorted] = []
    with closing(run_jobs(_SharedJobs(cases, Goal(sys.maxsize)), context)) as finished:
        for _, result in finished:
            high, low = result.rows[:, :2].astype(np.int64).T
            parts = _condensed(cases, [*parts, Sorted(result.rows[:, 2:], high << _HALF | low)])
    rows, totals = cases.merged(parts)
    starts = np.flatnonzero(totals)
    groups = zip(totals[starts].tolist(), np.split(rows, starts[1:]), strict=False)
    return dict(zip(cases.keys_of(rows[starts]).tolist(), groups, strict=True))
