"""Short searches with one set after another of a pool's pieces, on a table that is made once."""

import functools
import hashlib
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tilefolio.common.context import Context
from tilefolio.solver.grids.grid import Cell
from tilefolio.solver.model.cell_puzzle import CellPuzzle
from tilefolio.solver.placements.cases import Copies
from tilefolio.solver.placements.cover import Rows
from tilefolio.solver.search.classes import row_keys
from tilefolio.solver.search.families.shared import SharedCases
from tilefolio.solver.search.jobs.running import run_work
from tilefolio.solver.search.jobs.work import Result
from tilefolio.solver.search.kernels.depth_first import ALWAYS, FIRST_MEMO_BYTES, Branch
from tilefolio.solver.search.kernels.watch import Watch
from tilefolio.solver.search.trials import Strategy

_MOST_LISTED = 1000  # solutions. Up to so many, listing stops sooner than counting does.
_MOST_SHARPENED = 5_000  # rows
_SETS_A_JOB = 200
_NO_IMAGE = np.iinfo(np.uint64).max


class PoolTable:
    """One board's placements of every piece of a pool. A hole may lie on any of its cells."""

    def __init__(self, puzzle: CellPuzzle, holes: int = 0, reused: bool = True) -> None:
        free = sorted(puzzle.board.difference(*(one.shape for one in puzzle.fixed)))
        self.cases = SharedCases(puzzle, [free] * holes, 0)
        self.arrays, self.cover = self.cases.table, self.cases.cover
        sharpened = reused and len(self.cover.rows) <= _MOST_SHARPENED
        # Holes make pockets anywhere, which a search in the order of the cells meets too late.
        strategy = Strategy(ALWAYS if holes else 0, (1,) * sharpened, FIRST_MEMO_BYTES)
        self.searcher = strategy.searcher(self.cover)
        self.views = () if holes else (*self.arrays.views, *self.arrays.partial_views)
        self._twins = [tuple(view.pieces.tolist()) for view in self.views]
        self._firsts = functools.cache(self._first_placements)

    def starts(self, copies: Copies) -> Sequence[tuple[int, ...]]:
        """Rows to start from, which between them lead to a view of every solution."""
        keeping = frozenset(
            twins
            for twins in set(self._twins)
            if all(
                not own[1] or (twin >= 0 and copies[twin] == own)
                for twin, own in zip(twins, copies, strict=True)
            )
        )
        fixed = {one.piece for one in self.arrays.puzzle.fixed}
        singles = [n for n, own in enumerate(copies) if own == (1, 1) and n not in fixed]
        if len(self.views) < 2 or not singles:
            return [()]
        return min((self._firsts(piece, keeping) for piece in singles), key=len)

    def _first_placements(
        self, piece: int, keeping: frozenset[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        """One of each class of the piece's placements, under the symmetries of a set."""
        rows = np.flatnonzero(self.arrays.piece == piece)
        images = [
            view.placements[rows]
            for view, twins in zip(self.views, self._twins, strict=True)
            if twins in keeping and twins[piece] == piece
        ]
        return [(row,) for row in rows[np.min(images, axis=0) == rows].tolist()]

    @functools.cached_property
    def _view_keys(self) -> tuple[np.ndarray, np.ndarray]:
        """For each view, the key of each row's image, and whether it has none. Holes have 0."""
        images = np.array([view.placements for view in self.views]).reshape(len(self.views), -1)
        holes = [(0, 0), (0, len(self.cover.rows) + 1 - len(self.arrays.rows))]
        return np.pad(row_keys(images.shape[1])[images], holes), np.pad(images < 0, holes)

    def class_keys(self, solutions: Rows) -> list[int]:
        """A number for each solution, which just its turned and mirrored images share."""
        keys, missing = (each[:, solutions] for each in self._view_keys)
        hashes = np.where(missing.any(axis=2), _NO_IMAGE, keys.sum(axis=2, dtype=np.uint64))
        return list(hashes.min(axis=0).tolist())


class SetSearch:
    """A search of the table's board, less the `holes`, with any set of the pool's pieces.

    `copies` are the fewest and the most of each piece of the pool.
    """

    def __init__(self, table: PoolTable, holes: Sequence[Cell] = ()) -> None:
        self.table, self.holes = table, tuple(table.cases.hole_rows(holes))

    def branch(self, copies: Copies, start: tuple[int, ...] = ()) -> Branch:
        return Branch(self.holes + start, (), (*copies, *self.table.cover.copies[len(copies) :]))

    def classes(self, copies: Copies, size: int, watch: Watch) -> Iterator[Rows]:
        """One solution of each class, up to `size` at a time."""
        table, seen = self.table, set[int]()
        for start in table.starts(copies):
            for batch in table.searcher.batches(self.branch(copies, start), watch, size):
                if len(batch) and table.views[1:]:
                    fresh = []
                    for index, key in enumerate(table.class_keys(batch)):
                        fresh += [index] * (key not in seen)
                        seen.add(key)
                    batch = batch[fresh]
                if len(batch):
                    yield batch

    def count(self, copies: Copies, most: int, watch: Watch) -> int:
        """The distinct solutions, or `most` if there are more."""
        if most <= _MOST_LISTED or self.table.views[1:]:
            counts: Iterator[int] = map(len, self.classes(copies, most, watch))
        else:
            counts = self.table.searcher.counts(self.branch(copies), watch)
        found = 0
        for found in itertools.accumulate(counts):
            if found >= most:
                return most
        return found

    def is_solvable(self, copies: Copies, nodes: int, watch: Watch) -> bool | None:
        """None if so many nodes don't tell. No other thread may be using the table."""
        searcher = self.table.searcher
        last = searcher.nodes + nodes
        for start in self.table.starts(copies):
            for batch in searcher.batches(self.branch(copies, start), watch, 1, paced=False):
                if len(batch) or searcher.nodes > last:
                    return True if len(batch) else None
        return False


class _SetJobs:
    """Each job's rows are the distinct solutions of a few sets, counted up to `most`."""

    def __init__(self, puzzle: CellPuzzle, sets: Sequence[tuple[int, ...]], most: int) -> None:
        self._task, self._search = (puzzle, sets, most), SetSearch(PoolTable(puzzle))
        self.split = list(range(0, len(sets), _SETS_A_JOB))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._task

    @property
    def fingerprint(self) -> str:
        task = repr(("sets", _SETS_A_JOB, *self._task[1:])).encode()
        return hashlib.sha256(task + self._search.table.cases.identity).hexdigest()

    def run(self, job: int, watch: Watch) -> Result:
        _, sets, most = self._task
        own = sets[self.split[job] : self.split[job] + _SETS_A_JOB]
        counts = [self._search.count(tuple((n, n) for n in each), most, watch) for each in own]
        return Result(sum(counts), np.array([counts], np.int32))


def solutions_of_each(
    puzzle: CellPuzzle, sets: Sequence[tuple[int, ...]], most: int, context: Context
) -> list[int]:
    """The distinct solutions with each of these copies of the pieces, counted up to `most`."""
    results = run_work(_SetJobs(puzzle, sets, most), context)
    return [count for result in results for count in result.rows[0].tolist()]
